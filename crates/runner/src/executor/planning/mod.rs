//! Goals: their locked steps where there are some, and otherwise a planner's.
//!
//! A planner only proposes. Each proposal becomes a sentence of the journey language and is then run as any other step,
//! so what the lock file says is exactly what was done.

mod asking;
mod dialogue;
mod healing;
mod locking;
mod proof;
mod sentences;
mod solving;
mod values;

use surefoot_evidence::bundle::{Decision, What};
use surefoot_journey::{Goal, Intent, Journey, Step, lock};
use surefoot_planner::{History, Spent, Taken};
use typed_arena::Arena;

use super::halt::{Halt, Outcome};
use super::steps::Place;
use super::{Run, sightings};
use crate::evidence::shortened;
use crate::planning::{PlanningReport, Solution};

const MAX_SUMMARY_CHARACTERS: usize = 2000;

pub(super) struct Plans<'a> {
    /// The steps that are made during the run.
    steps: &'a Arena<Step>,
    history: History,
    /// None until a planner is turned to.
    report: Option<PlanningReport>,
    /// By the goal that is under way.
    spent: Spent,
    /// What a pass will lock.
    solved: Vec<(&'a Journey, &'a Goal, Vec<&'a Step>)>,
}

impl<'a> Plans<'a> {
    pub fn new(steps: &'a Arena<Step>) -> Self {
        Self { steps, history: History::default(), report: None, spent: Spent::default(), solved: Vec::new() }
    }

    fn report(&mut self) -> &mut PlanningReport {
        self.report.get_or_insert_default()
    }
}

impl<'a> Run<'a> {
    pub(super) async fn pursue(&mut self, goal: &'a Goal, place: &Place<'a>) -> Outcome {
        // A recovery's goal may interrupt another.
        let outer = std::mem::take(&mut self.plans.spent);
        let locked = self.locked_steps(goal, place.journey);
        let outcome =
            if locked.is_empty() { self.solve(goal, place).await } else { self.follow_lock(goal, locked, place).await };
        self.plans.spent = outer;
        outcome
    }

    /// Adds a step that has ended to what a planner is told of the run.
    pub(super) fn note_for_planner(&mut self, step: &Step, place: &Place, held: bool) {
        if self.options.planning.planner.is_some() {
            self.plans.history.push(Taken {
                label: place.label.clone(),
                text: self.recorder.redactor.redact(&step.text.replace('\n', " ")),
                checkpoint: self.current_checkpoint(),
                is_check: matches!(step.intent.core(), Intent::Expect(_)),
                held,
            });
        }
    }

    /// Puts a decision into the log and the bundle.
    fn decide(&mut self, decision: Decision) {
        let summary = shortened(&self.recorder.redactor.redact(&decision.summary), MAX_SUMMARY_CHARACTERS);
        self.recorder.log(&format!("planner: {} {summary}", decision.outcome));
        self.recorder.journal.add_to_step(What::Planner(Decision { summary, ..decision }));
    }

    fn current_checkpoint(&self) -> Option<String> {
        self.journey.steps.get((self.step as usize).checked_sub(1)?)?.checkpoint.clone()
    }

    fn locked_steps(&self, goal: &Goal, journey: &Journey) -> Vec<&'a Step> {
        match self.plans.solved.iter().rfind(|(_, solved, _)| std::ptr::eq(*solved, goal)) {
            Some((.., steps)) => steps.clone(),
            None => self.plans.steps.alloc_extend(self.options.planning.locked(journey, goal)).iter().collect(),
        }
    }

    async fn follow_lock(&mut self, goal: &'a Goal, locked: Vec<&'a Step>, place: &Place<'a>) -> Outcome {
        let earlier_problem = self.trouble.latest_problem().map(str::to_owned);
        let (mut taken, mut diff) = (Vec::new(), Vec::new());
        for (index, &step) in locked.iter().enumerate() {
            let upcoming = sightings::upcoming(&locked[index + 1..], &place.upcoming);
            let place = Place { journey: place.journey, label: format!("{}.{}", place.label, index + 1), upcoming };
            let Err(halt) = self.step(step, &place).await else {
                taken.push(step);
                continue;
            };
            // After an exception or a server error, what is missing is likely missing because of it.
            if !halt.is_forgivable() || self.trouble.latest_problem() != earlier_problem.as_deref() {
                return Err(halt);
            }
            let healed = self.heal(goal, step, &place, halt).await?;
            diff.push(format!("- {}", step.text));
            diff.extend(healed.iter().map(|step| format!("+ {}", step.text)));
            taken.extend(healed);
        }
        if !diff.is_empty() {
            self.recorder.warn(&format!("step {} was healed:\n{}", place.label, diff.join("\n")));
            self.note_solution(goal, place, taken, diff);
        }
        Ok(())
    }

    fn note_solution(&mut self, goal: &'a Goal, place: &Place<'a>, steps: Vec<&'a Step>, diff: Vec<String>) {
        let redact = |text: &String| self.recorder.redactor.redact(text);
        let solution = Solution {
            step: place.label.clone(),
            goal: redact(&goal.text),
            steps: steps.iter().map(|step| redact(&step.text)).collect(),
            diff: diff.iter().map(redact).collect(),
        };
        let (outcome, lines) = if diff.is_empty() { ("solved", &solution.steps) } else { ("healed", &solution.diff) };
        self.decide(Decision::new(outcome, lines.join("; ")));
        self.plans.report().goals.push(solution);
        self.plans.solved.push((place.journey, goal, steps));
    }

    /// The step that a sentence is, for the goal at `place`. [`Halt::Unmet`] tells why it is none.
    fn planned(&self, text: String, goal: &Goal, place: &Place<'a>) -> Outcome<&'a Step> {
        let holder = place.journey.steps.iter().find(|step| step.number == goal.step);
        let step = holder.zip(lock::page_step(&text)).map(|(holder, intent)| Step { text, intent, ..holder.clone() });
        Ok(self.plans.steps.alloc(step.ok_or_else(|| Halt::Unmet("that cannot be written as a step".into()))?))
    }
}
