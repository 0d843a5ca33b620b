//! Has a planner reach a goal, or put an expectation into checks.

use surefoot_journey::{Goal, Intent, Step};
use surefoot_planner::Task;
use surefoot_planner::proposal::{Expect, Move, Proposal};
use surefoot_planner::view::{PageState, quoted};

use super::dialogue::{Answer, Dialogue};
use super::proof::Proof;
use super::sentences::literal;
use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome};
use crate::executor::steps::Place;
use crate::planning::Stop;

struct Attempt<'a> {
    /// The steps that held.
    steps: Vec<&'a Step>,
    proof: Proof,
    /// A check that did not hold. It stays, so that a weaker one cannot take its place.
    owed: Option<&'a Step>,
}

impl<'a> Run<'a> {
    pub(super) async fn solve(&mut self, goal: &'a Goal, place: &Place<'a>) -> Outcome {
        let Some(planner) = &self.options.planning.planner else {
            return Err(Halt::Unknown("the lock file has no steps for it, and there is no planner".into()));
        };
        // A planner is told of every variable in the goal, so each has to have its value.
        self.fill(&goal.text)?;
        let (task, noun) = if goal.only_looks() { (Task::Judge, "expectation") } else { (Task::Reach, "goal") };
        let brief = format!("The {noun}: {}", goal.text);
        let mut dialogue = Dialogue::new(task, goal, place, brief, self.values_for(goal, place.journey), planner);
        let mut steps = Vec::new();
        if self.current_tab().await?.url == "about:blank" && task == Task::Reach {
            let home = format!("Go to {}", literal(&self.options.base_url[url::Position::BeforePath..]));
            steps.push(self.planned(home, goal, place)?);
            self.step(steps[0], &dialogue.next_place()).await?;
        }
        self.rest().await?;
        let proof = Proof::new(self.page_news(&mut dialogue.reader).await?.scene);
        let mut attempt = Attempt { steps, proof, owed: None };
        self.converse(&mut dialogue, async |run, dialogue, proposal| match proposal {
            Proposal::Act(act) => run.make_moves(&act.steps, dialogue, &mut attempt).await,
            Proposal::Expect(expect) => run.make_checks(&expect, dialogue, &mut attempt).await,
            _ => Err(Halt::Unmet("that tool has no use here".into())),
        })
        .await?;
        self.note_solution(goal, place, attempt.steps, Vec::new());
        Ok(())
    }

    /// Goes on only while the page is the one that the moves were chosen on.
    async fn make_moves(
        &mut self,
        moves: &[Move],
        dialogue: &mut Dialogue<'a>,
        attempt: &mut Attempt<'a>,
    ) -> Outcome<Answer> {
        for id in moves.iter().flat_map(|step| [step.id, step.to]).filter(Option::is_some) {
            dialogue.element(id)?;
        }
        let setting = |state: &PageState| (state.scene.url.clone(), state.scene.behind > 0, state.current_tab);
        let chosen_on = setting(&self.page_state().await?);
        for (done, proposed) in moves.iter().enumerate() {
            let taken = async {
                let sentence = self.word_move(proposed, dialogue).await?;
                let step = self.planned(sentence, dialogue.goal, &dialogue.place)?;
                self.try_step(step, dialogue).await.map(|()| step)
            };
            let step = taken.await.map_err(|halt| match halt {
                Halt::Unmet(reason) if moves.len() > 1 => Halt::Unmet(format!("after {done} of the steps: {reason}")),
                other => other,
            })?;
            attempt.steps.push(step);
            let state = self.page_state().await?;
            attempt.proof.note(step, &state.scene);
            dialogue.values = self.values_for(dialogue.goal, dialogue.place.journey);
            if setting(&state) != chosen_on && done + 1 < moves.len() {
                return Ok(Answer::Paused(format!("did {} of the steps; then the page moved on", done + 1)));
            }
        }
        Ok(Answer::Told("did that".into()))
    }

    /// Takes a planner's step. One that does not work is a refusal, unless it broke a rule of the run.
    pub(super) async fn try_step(&mut self, step: &'a Step, dialogue: &mut Dialogue<'a>) -> Outcome {
        self.step(step, &dialogue.next_place()).await.map_err(|halt| match halt.is_forgivable() {
            true => Halt::Unmet(format!("{} did not work: {}", quoted(&step.text, 200), cause(&halt.reason()))),
            false => halt,
        })
    }

    async fn make_checks(
        &mut self,
        expect: &Expect,
        dialogue: &mut Dialogue<'a>,
        attempt: &mut Attempt<'a>,
    ) -> Outcome<Answer> {
        let (goal, scene) = (dialogue.goal, self.page_state().await?.scene);
        let mut checks: Vec<_> = attempt.owed.into_iter().collect();
        let mut proof = attempt.proof.clone();
        for check in &expect.checks {
            let sentence = self.word_check(check, dialogue, &scene).await?;
            let step = self.planned(sentence, goal, &dialogue.place)?;
            proof.weigh(check, step, dialogue, &scene)?;
            if checks.iter().all(|other| other.text != step.text) {
                checks.push(step);
            }
        }
        let is_last = expect.done || dialogue.task == Task::Judge;
        let mut verdict = if is_last { proof.suffices(dialogue) } else { Ok(()) };
        // Once it has acted on a goal that expects something, a check that fails ends the run, however little it proves.
        if !(goal.expects() && proof.has_acted) {
            std::mem::replace(&mut verdict, Ok(()))?;
        }
        for step in checks {
            if goal.expects() {
                let outcome = self.step(step, &dialogue.next_place()).await;
                outcome.inspect_err(|_| self.plans.report().stopped = Some(Stop::CheckFailed))?;
            } else {
                attempt.owed = Some(step);
                self.try_step(step, dialogue).await.map_err(|halt| match halt {
                    Halt::Unmet(reason) => {
                        Halt::Unmet(format!("{reason}. The goal is not done until that check holds"))
                    }
                    other => other,
                })?;
                attempt.owed = None;
            }
            attempt.steps.extend(matches!(step.intent, Intent::Expect(_)).then_some(step));
        }
        attempt.proof = proof;
        verdict.map(|()| if is_last { Answer::Done } else { Answer::Told("the checks held".into()) })
    }
}

/// The executor's own words may quote what nobody can see, such as a hidden candidate, and that is not for a model.
fn cause(reason: &str) -> &'static str {
    const CAUSES: [(&str, &str); 6] = [
        ("nothing visible matches", "nothing visible matches"),
        ("equal candidates", "several elements match"),
        ("it is disabled", "the element is disabled"),
        ("covered by", "something covers the element"),
        ("read-only", "the field is read-only"),
        ("option", "it has no such option; `look` at it"),
    ];
    CAUSES.iter().find(|(sign, _)| reason.contains(sign)).map_or("the page is not as it needs", |(_, cause)| cause)
}
