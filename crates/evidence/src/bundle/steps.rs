//! Each step's record, gathered from the events, and the way that the steps took through the graph.

use std::collections::HashSet;

use serde::Serialize;

use super::{Bundle, Event, EventId, Receipt, Verdict, What};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Step {
    /// `4`, or `4.2` for the second step of the journey that step 4 includes.
    pub label: String,
    /// The action, as it was written.
    pub text: String,
    pub intent: String,
    /// How many steps it is inside of.
    pub depth: usize,
    /// Its first and last events.
    pub begin: EventId,
    pub end: EventId,
    /// The page's clock.
    pub began_ms: u64,
    pub ended_ms: u64,
    /// The latest `state` events at its beginning and its end, for [`Bundle::state_at`].
    pub before: Option<EventId>,
    pub after: Option<EventId>,
    /// None if the run was killed during it.
    pub receipt: Option<Receipt>,
}

pub(super) fn of(events: &[Event]) -> Vec<Step> {
    let (mut steps, mut open, mut state) = (Vec::<Step>::new(), Vec::new(), None);
    for event in events {
        match &event.what {
            What::Step { text, intent } => {
                steps.push(Step {
                    label: event.step.clone(),
                    text: text.clone(),
                    intent: intent.clone(),
                    depth: open.len(),
                    begin: event.id,
                    began_ms: event.at_ms,
                    before: state,
                    ..Step::default()
                });
                open.push(steps.len() - 1);
            }
            What::State(_) => state = Some(event.id),
            What::Receipt(receipt) => {
                let Some(step) = open.pop().map(|index| &mut steps[index]) else { continue };
                (step.end, step.ended_ms, step.after) = (event.id, event.at_ms, state);
                step.receipt = Some((**receipt).clone());
            }
            _ => {}
        }
    }
    for (index, last) in open.into_iter().zip(events.last().into_iter().cycle()) {
        (steps[index].end, steps[index].ended_ms, steps[index].after) = (last.id, last.at_ms, state);
    }
    steps
}

impl Step {
    /// Whether it works on the page, rather than looking at it or holding other steps.
    pub fn acts(&self) -> bool {
        !self.was_skipped() && !matches!(self.intent.as_str(), "assert" | "extract" | "include")
    }

    pub fn was_refused(&self) -> bool {
        self.receipt.as_ref().is_some_and(|receipt| !receipt.accepted)
    }

    /// Its condition did not hold.
    pub fn was_skipped(&self) -> bool {
        self.receipt.as_ref().is_some_and(|receipt| receipt.accepted && receipt.reason.is_some())
    }
}

impl Bundle {
    /// The step that this event begins.
    pub fn step_at(&self, begin: EventId) -> Option<&Step> {
        self.steps.binary_search_by_key(&begin, |step| step.begin).ok().map(|index| &self.steps[index])
    }

    /// The innermost step that ended the run.
    ///
    /// The steps around a failed one end with it, so the verdict comes right after a run of refusals, innermost first.
    pub fn failed_step(&self) -> Option<&Step> {
        let verdict = self
            .events
            .iter()
            .find(|event| matches!(event.what, What::Verdict { verdict, .. } if verdict != Verdict::Pass))?;
        let mut ended: Vec<_> = self.steps.iter().filter(|step| step.end < verdict.id).collect();
        ended.sort_by_key(|step| std::cmp::Reverse(step.end));
        let nested =
            ended.into_iter().enumerate().take_while(|(depth, step)| step.depth == *depth && step.was_refused());
        nested.last().map(|(_, step)| step)
    }

    /// The ids of the graph's nodes that the run went through, in order.
    pub fn path(&self) -> Vec<String> {
        let mut path = vec!["start".to_owned()];
        for event in &self.events {
            if let Some(step) = self.step_at(event.id) {
                path.extend([format!("checkpoint{}", step.label), format!("step{}", step.label)]);
                path.extend((!step.was_skipped()).then(|| format!("step{}_then", step.label)));
            } else if let What::Verdict { verdict, .. } = event.what {
                path.push(verdict.to_string());
            }
        }
        let known: HashSet<_> = self.run.graph.nodes.iter().map(|node| &node.id).collect();
        path.retain(|id| known.contains(id));
        path
    }
}
