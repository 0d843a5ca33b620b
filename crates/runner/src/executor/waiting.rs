//! Waiting: a step looks at the page only at settled moments, until its timeout.

use std::sync::atomic::Ordering;
use std::time::Duration;

use surefoot_protocol::{Micros, PersonId};

use super::Run;
use super::halt::{Halt, Outcome};
use super::recovery::Rule;
use crate::session::{Change, Patience, Settling};

/// How much page time may pass before Ctrl-C, or the end of loading, is noticed.
const SLICE: Duration = Duration::from_millis(500);
const FIRST_PAUSE: Duration = Duration::from_millis(25);
/// The most times that invariants are checked during one `Wait`.
const CHECKS_IN_A_WAIT: u32 = 2000;

/// While this stays the same, so does all that a step can see.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Moment {
    generation: u64,
    action: u32,
    loading: bool,
    person: PersonId,
}

impl Run<'_> {
    pub(super) fn moment(&self) -> Moment {
        let activity = self.session.activity();
        let (action, person) = (self.session.action(), self.session.person());
        Moment { generation: activity.generation, action, loading: activity.loading, person }
    }

    pub(super) fn check_interruption(&self) -> Outcome {
        if self.options.interrupted.load(Ordering::Relaxed) && !self.tearing_down {
            Err(Halt::Interrupted)
        } else {
            Ok(())
        }
    }

    /// Repeats `attempt` at each settled moment, until it is met or the step's time is up.
    pub(super) async fn until<T>(
        &mut self,
        patience: Patience,
        attempt: impl AsyncFnMut(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut trigger = None;
        let outcome = self.repeat(patience, attempt, &mut trigger).await;
        if let Some((rule, reason)) = trigger {
            self.note_recovery(rule, reason, outcome.is_ok());
        }
        self.with_offers(outcome).await
    }

    /// `trigger` gets what first made it wait.
    async fn repeat<T>(
        &mut self,
        patience: Patience,
        mut attempt: impl AsyncFnMut(&mut Self) -> Outcome<T>,
        trigger: &mut Option<(Rule, String)>,
    ) -> Outcome<T> {
        let mut deadline = self.session.deadline(self.timeout);
        let mut pause = FIRST_PAUSE;
        loop {
            if self.come_to_rest(deadline, patience).await? {
                deadline = self.session.deadline(self.timeout);
            }
            let before = self.moment();
            let outcome = attempt(self).await;
            let waited = |reason| format!("after {:?}, {reason}", self.timeout);
            match outcome {
                Err(Halt::Unmet(reason)) if self.session.now() < deadline => {
                    trigger.get_or_insert((Rule::for_unmet(&reason), reason));
                }
                Err(Halt::Ambiguous(reason)) if self.session.now() < deadline => {
                    trigger.get_or_insert((Rule::AmbiguousTarget, reason));
                }
                Err(Halt::Unmet(reason)) => return Err(Halt::Failed(waited(reason))),
                Err(Halt::Ambiguous(reason)) => return Err(Halt::Unknown(reason)),
                other => return other,
            }
            if self.moment() == before {
                self.wait_for_change(deadline).await?;
                continue;
            }
            // The attempt itself hovered or scrolled. That may have been enough, or it may happen every time.
            let again = deadline.min(self.session.deadline(pause));
            pause = (pause * 2).min(SLICE);
            while self.session.now() < again {
                self.wait_for_change(again).await?;
            }
        }
    }

    /// Lets the page settle after an action.
    pub(super) async fn rest(&mut self) -> Outcome {
        self.come_to_rest(self.session.deadline(self.timeout), Patience::Action).await.map(drop)
    }

    /// Settles the page, then applies `strict`, the recoveries and the invariants. True if a recovery ran.
    async fn come_to_rest(&mut self, deadline: Micros, patience: Patience) -> Outcome<bool> {
        let patience = if self.guards.have_invariants() { Patience::Expectation } else { patience };
        self.offer_sign_in();
        self.settle(deadline, patience).await?;
        Box::pin(self.apply_guards(true)).await
    }

    pub(super) async fn settle(&mut self, deadline: Micros, patience: Patience) -> Outcome {
        let had_time = self.session.now() < deadline;
        if self.session.settle(deadline, patience).await? == Settling::TimedOut && had_time {
            let reason = self.session.unsettled_reason();
            self.recorder.warn(&format!("step {}: the page did not settle in {:?}: {reason}", self.step, self.timeout));
        }
        self.absorb()
    }

    pub(super) async fn wait_for_change(&mut self, deadline: Micros) -> Outcome {
        let before = self.moment();
        while self.session.now() < deadline && self.moment() == before {
            self.check_interruption()?;
            if self.session.wait_for_change(deadline.min(self.session.deadline(SLICE))).await? == Change::Changed {
                break;
            }
        }
        Ok(())
    }

    /// The `Wait` step. It stops on the way for the invariants, which a timer may break for only a while.
    pub(super) async fn pass_time(&mut self, duration: Duration) -> Outcome {
        let end = self.session.deadline(duration);
        let shortest = (duration / CHECKS_IN_A_WAIT).max(SLICE);
        while self.session.now() < end {
            self.check_interruption()?;
            let next_due = self.session.activity().next_due.unwrap_or(end);
            let stop = next_due.max(self.session.deadline(shortest)).min(end);
            self.session.pass_time(Duration::from_micros(stop - self.session.now())).await?;
            if self.guards.have_invariants() && stop < end {
                self.settle(end, Patience::Action).await?;
                Box::pin(self.apply_guards(false)).await?;
            }
        }
        Ok(())
    }
}
