//! "Since the last action began": the requests made, and what was visible for however short a time.
//!
//! The page can only watch for what it was told about, so each action looks ahead to the expectations after it.

use surefoot_journey::{Expectation, Intent, Step};
use surefoot_protocol::{Command, Reply, Target};

use super::Run;
use super::halt::Outcome;
use crate::session::RequestRecord;

#[derive(Default)]
pub(super) struct Window {
    first_request: usize,
    watched: Vec<Watched>,
}

struct Watched {
    target: Target,
    seen: bool,
}

/// The targets that `steps` ask about before they act again, and those of `after` if they never do.
pub(super) fn upcoming<'a>(steps: &[&'a Step], after: &[&'a Target]) -> Vec<&'a Target> {
    let mut targets = Vec::new();
    if !steps.iter().any(|step| gather(&step.intent, &mut targets)) {
        targets.extend(after);
    }
    targets
}

/// True if the intent is sure to act, which ends the window.
fn gather<'a>(intent: &'a Intent, targets: &mut Vec<&'a Target>) -> bool {
    let mut note = |expectation: &'a Expectation| {
        if let Expectation::BrieflySee(target) | Expectation::NeverSee(target) | Expectation::Disappear(target) =
            expectation
        {
            targets.push(target);
        }
    };
    match intent {
        Intent::Act(_) | Intent::Api(surefoot_journey::api::Api::Call(_)) => return true,
        Intent::Api(_) => {}
        Intent::Expect(expectation) => note(expectation),
        Intent::If { condition, then } => {
            note(condition);
            gather(then, targets);
        }
        Intent::Ideally(inner) => return gather(inner, targets),
        Intent::Goal(goal) if goal.locked.is_empty() => return !goal.only_looks(),
        Intent::Goal(goal) => return goal.locked.iter().any(|step| gather(&step.intent, targets)),
        Intent::Do { journey: Some(journey), .. } => {
            return journey.settings.entrypoint.is_some()
                || journey.sequence().iter().any(|step| gather(&step.intent, targets));
        }
        Intent::Remember { .. } | Intent::Do { .. } => {}
    }
    false
}

impl<'a> Run<'a> {
    pub(super) async fn open_window(&mut self, upcoming: &[&'a Target]) -> Outcome {
        let mut targets = upcoming.to_vec();
        for (_, invariant) in self.guards.invariants() {
            gather(&invariant.intent, &mut targets);
        }
        let targets: Vec<_> = targets.into_iter().filter_map(|target| self.fill(target).ok()).collect();
        let was_watching = !self.window.watched.is_empty();
        self.window = Window { first_request: self.session.log().requests().len(), watched: Vec::new() };
        if was_watching || !targets.is_empty() { self.watch(targets).await } else { Ok(()) }
    }

    /// Adds to what is watched for. What is visible now counts as seen.
    async fn watch(&mut self, targets: Vec<Target>) -> Outcome {
        for target in targets {
            let seen = self.glance(&target).await?.is_some();
            self.window.watched.push(Watched { target, seen });
        }
        let targets = self.window.watched.iter().map(|watched| watched.target.clone()).collect();
        self.session.command(Command::Watch { targets }).await?;
        Ok(())
    }

    pub(super) async fn was_seen(&mut self, target: &Target) -> Outcome<bool> {
        if let Reply::Sightings(sightings) = self.session.command(Command::Sightings).await? {
            self.window.watched.iter_mut().zip(sightings).for_each(|(watched, seen)| watched.seen |= seen);
        }
        let Some(index) = self.window.watched.iter().position(|watched| watched.target == *target) else {
            // It holds a value that was remembered after the action.
            self.watch(vec![target.clone()]).await?;
            return Ok(self.window.watched.last().is_some_and(|watched| watched.seen));
        };
        if !self.window.watched[index].seen {
            self.window.watched[index].seen = self.glance(target).await?.is_some();
        }
        Ok(self.window.watched[index].seen)
    }

    pub(super) fn recent_requests(&self) -> &[RequestRecord] {
        &self.session.log().requests()[self.window.first_request..]
    }
}
