//! Finds the element of a locked action again, when the app has renamed or moved it.
//!
//! Only the target of an action can change. What is typed, the steps after it and every expectation stay as they are.

use surefoot_journey::variables::{self, Texts};
use surefoot_journey::{Action, Goal, Intent, Step};
use surefoot_planner::Task;
use surefoot_planner::proposal::{Move, Proposal};
use surefoot_protocol::{Command, Purpose, Reply, Scope, Target};

use super::dialogue::{Answer, Dialogue};
use super::proof::{folded, surroundings};
use super::sentences::literal;
use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome, require};
use crate::executor::steps::Place;
use crate::planning::Locks;
use crate::{Limit, Recovery};

/// How many steps may bring the element into reach.
const MAX_REVEALING: usize = 3;

/// An action whose target may be replaced: the words before that, and those after it.
struct Broken<'a> {
    target: &'a Target,
    purpose: Purpose,
    before: String,
    after: String,
}

impl<'a> Broken<'a> {
    fn of(step: &'a Step) -> Option<Self> {
        use Action::*;
        let Intent::Act(action) = &step.intent else { return None };
        let list = |texts: &[String]| texts.iter().map(|text| literal(text)).collect::<Vec<_>>().join(" and ");
        let (target, purpose, before) = match action {
            Click(target) => (target, Purpose::Click, "Click".into()),
            DoubleClick(target) => (target, Purpose::Click, "Double-click".into()),
            RightClick(target) => (target, Purpose::Click, "Right-click".into()),
            Hover(target) => (target, Purpose::Click, "Hover over".into()),
            ScrollTo(target) => (target, Purpose::Click, "Scroll to".into()),
            Fill { target, .. } => (target, Purpose::Fill, "Fill in".into()),
            Type { target, text } => (target, Purpose::Fill, format!("Type {} into", literal(text))),
            Select { target, options } => (target, Purpose::Select, format!("Select {} from", list(options))),
            SetChecked { target, checked } => {
                (target, Purpose::Toggle, if *checked { "Check" } else { "Uncheck" }.into())
            }
            Upload { target, files } => (target, Purpose::Upload, format!("Upload {} to", list(files))),
            _ => return None,
        };
        let after = if let Fill { text, .. } = action { format!(" with {}", literal(text)) } else { String::new() };
        Some(Self { target, purpose, before, after })
    }

    /// The texts that say which record the step is about. If that record is gone, the app is wrong.
    fn anchors(&self, goal: &Goal) -> Vec<String> {
        let is_row = |text: &String| self.target.scopes.contains(&Scope::RowContaining(text.clone()));
        let is_anchor = |text: &String| is_row(text) || variables::names(text).next().is_some() || goal.quotes(text);
        self.target.clone().texts().into_iter().map(|text| text.clone()).filter(is_anchor).collect()
    }
}

impl<'a> Run<'a> {
    /// The steps that took the place of `step`, or else its `halt`.
    pub(super) async fn heal(
        &mut self,
        goal: &'a Goal,
        step: &'a Step,
        place: &Place<'a>,
        halt: Halt,
    ) -> Outcome<Vec<&'a Step>> {
        let planning = &self.options.planning;
        let may_heal = planning.locks == Locks::Kept && self.options.chaos.is_none() && self.trouble.doubt().is_none();
        let (Some(planner), Some(broken)) = (planning.planner.as_ref().filter(|_| may_heal), Broken::of(step)) else {
            return Err(halt);
        };
        // An element that is there but disabled or covered is the app's fault.
        let find = Command::Find { target: self.fill(broken.target)?, purpose: broken.purpose };
        if !matches!(self.session.command(find).await?, Reply::Missing { .. } | Reply::Ambiguous(_)) {
            return Err(halt);
        }
        let brief = format!("The goal: {}\nThe broken step: {}", goal.text, step.text);
        let mut dialogue = Dialogue::new(Task::Heal, goal, place, brief, self.values_for(goal, place.journey), planner);
        let mut steps = Vec::new();
        let outcome = self
            .converse(&mut dialogue, async |run, dialogue, proposal| match proposal {
                Proposal::Act(act) => run.reveal(&act.steps, dialogue, &mut steps).await,
                Proposal::Retarget(new) => {
                    steps.push(run.retarget(&broken, new.id, dialogue).await?);
                    Ok(Answer::Done)
                }
                _ => Err(Halt::Unmet("that tool has no use here".into())),
            })
            .await;
        let (rule, strategy, recovered) = ("locked_step", "heal", outcome.is_ok());
        let (trigger, limit) = (halt.reason(), Limit::Times(1));
        self.recorder.recovery(Recovery { step: String::new(), rule, trigger, strategy, limit, recovered });
        match outcome {
            Ok(()) => Ok(steps),
            Err(failure) if failure.is_forgivable() => {
                self.recorder.warn(&format!("step {} was not healed: {}", place.label, failure.reason()));
                Err(halt)
            }
            Err(other) => Err(other),
        }
    }

    async fn reveal(
        &mut self,
        moves: &[Move],
        dialogue: &mut Dialogue<'a>,
        steps: &mut Vec<&'a Step>,
    ) -> Outcome<Answer> {
        require(steps.len() + moves.len() <= MAX_REVEALING, || {
            format!("at most {MAX_REVEALING} steps may come first")
        })?;
        for proposed in moves {
            let sentence = self.word_move(proposed, dialogue).await?;
            let step = self.planned(sentence, dialogue.goal, &dialogue.place)?;
            self.try_step(step, dialogue).await?;
            if self.recent_requests().iter().any(|request| request.is_write() && !request.cause.repeating) {
                return Err(Halt::Unknown(format!(
                    "{} changed the app's data, and so did more than open a way",
                    step.text
                )));
            }
            steps.push(step);
        }
        Ok(Answer::Told("did that".into()))
    }

    async fn retarget(
        &mut self,
        broken: &Broken<'a>,
        id: Option<u32>,
        dialogue: &mut Dialogue<'a>,
    ) -> Outcome<&'a Step> {
        let around = surroundings(&self.page_state().await?.scene, dialogue.element(id)?);
        for anchor in broken.anchors(dialogue.goal) {
            let text = folded(&self.recorder.redactor.redact(&self.fill(&anchor)?));
            require(around.contains(&text), || format!("that element has nothing to do with {}", literal(&anchor)))?;
        }
        let phrase = self.planned_phrase(id, broken.purpose, dialogue).await?;
        let step =
            self.planned(format!("{} {phrase}{}", broken.before, broken.after), dialogue.goal, &dialogue.place)?;
        self.try_step(step, dialogue).await.map(|()| step)
    }
}
