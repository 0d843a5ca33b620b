//! "Since the last action began": the requests made, and what was visible for however short a time.
//!
//! The page can only watch for what it was told about, so each action looks ahead to the expectations after it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use surefoot_journey::{Expectation, Intent, Step};
use surefoot_protocol::{Command, PersonId, Reply, Target};

use super::Run;
use super::halt::Outcome;
use crate::session::RequestRecord;

#[derive(Default)]
pub(super) struct Window {
    first_request: usize,
    /// One person's action may show another something, so each one's page is watched.
    watched: BTreeMap<PersonId, Vec<Watched>>,
    opened: Option<Timestamp>,
    /// When the latest of the earlier windows opened in which a write was sent.
    wrote: Option<Timestamp>,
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
        Intent::Evaluate(_) | Intent::Run(_) => return true,
        Intent::Mail(mail) => return mail.opens(),
        Intent::Api(_) | Intent::ContinueAs(_) => {}
        Intent::Expect(expectation) => note(expectation),
        Intent::If { condition, then } => {
            note(condition);
            gather(then, targets);
        }
        Intent::Ideally(inner) | Intent::As { then: inner, .. } => return gather(inner, targets),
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
        let was_watching = self.window.watched.values().any(|watched| !watched.is_empty());
        let (first_request, wrote) = (self.session.log().requests().len(), self.last_write());
        self.window = Window { first_request, watched: BTreeMap::new(), opened: Some(Timestamp::now()), wrote };
        if was_watching || !targets.is_empty() {
            let acting = self.session.person();
            for person in self.session.people().into_iter().filter(|person| *person != acting).chain([acting]) {
                self.session.switch_person(person).await?;
                self.watch(targets.clone()).await?;
            }
        }
        Ok(())
    }

    /// When the latest action began that sent a write.
    pub(super) fn last_write(&self) -> Option<Timestamp> {
        let wrote = self.recent_requests().iter().any(|request| request.is_write() && !request.cause.repeating);
        if wrote { self.window.opened } else { self.window.wrote }
    }

    fn watched(&mut self) -> &mut Vec<Watched> {
        self.window.watched.entry(self.session.person()).or_default()
    }

    /// Adds to what is watched for. What is visible now counts as seen.
    async fn watch(&mut self, targets: Vec<Target>) -> Outcome {
        for target in targets {
            let seen = self.glance(&target).await?.is_some();
            self.watched().push(Watched { target, seen });
        }
        let targets = self.watched().iter().map(|watched| watched.target.clone()).collect();
        self.session.command(Command::Watch { targets }).await?;
        Ok(())
    }

    pub(super) async fn was_seen(&mut self, target: &Target) -> Outcome<bool> {
        if let Reply::Sightings(sightings) = self.session.command(Command::Sightings).await? {
            self.watched().iter_mut().zip(sightings).for_each(|(watched, seen)| watched.seen |= seen);
        }
        let Some(index) = self.watched().iter().position(|watched| watched.target == *target) else {
            // It holds a value that was remembered after the action.
            self.watch(vec![target.clone()]).await?;
            return Ok(self.watched().last().is_some_and(|watched| watched.seen));
        };
        if !self.watched()[index].seen {
            self.watched()[index].seen = self.glance(target).await?.is_some();
        }
        Ok(self.watched()[index].seen)
    }

    pub(super) fn recent_requests(&self) -> &[RequestRecord] {
        &self.session.log().requests()[self.window.first_request..]
    }
}
