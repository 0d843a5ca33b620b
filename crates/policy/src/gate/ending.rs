//! Stopping and cancelling a run, its teardown, and its end.

use std::pin::pin;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::json;
use tokio::time::Instant;

use super::{Gate, Outcome, Shared, State};
use crate::Stop;

/// How often a supervisor is asked about cancellation while nothing is written.
const POLL: Duration = Duration::from_millis(50);

impl State {
    /// Returns the first reason, which is the one that counts.
    pub(super) fn halt(&mut self, stop: Stop) -> Stop {
        let first = self.stop.get_or_insert(stop).clone();
        if let Stop::Denied(denial) = &first
            && !self.tearing_down
        {
            self.ledger.outcome.blocked_by = Some((**denial).clone());
        }
        first
    }

    fn give_up_on_writes(&mut self) -> Vec<String> {
        let unknown: Vec<_> = std::mem::take(&mut self.in_flight).into_values().collect();
        self.ledger.outcome.unknown_outcome.extend(unknown.clone());
        unknown
    }
}

impl Gate {
    /// An error once the run may not go on: it was blocked or cancelled, or its time is up.
    pub fn check(&self) -> Result<(), Stop> {
        self.notice_cancellation(POLL);
        self.state().stop.clone().map_or(Ok(()), Err)?;
        self.check_clocks()
    }

    /// Asks the supervisor only if that was last done longer ago than `patience`.
    pub(super) fn notice_cancellation(&self, patience: Duration) {
        let is_due = {
            let mut state = self.state();
            if state.cancelled || state.tearing_down {
                return;
            }
            let is_due = state.polled.is_none_or(|polled| polled.elapsed() >= patience);
            state.polled = if is_due { Some(Instant::now()) } else { state.polled };
            is_due
        };
        let supervisor = self.policy().supervisor.as_ref().filter(|_| is_due);
        if self.0.interrupted.load(Ordering::Relaxed) {
            self.end_with(Stop::Interrupted);
        } else if let Some(by) = supervisor.and_then(|supervisor| supervisor.cancelled_by(&self.run().id)) {
            self.cancel(&by);
        }
    }

    /// Nothing more is sent, but for teardown. Open questions are withdrawn, and approvals and tokens are void.
    pub fn cancel(&self, by: &str) {
        self.end_with(Stop::Cancelled(self.clean(by)));
    }

    fn end_with(&self, stop: Stop) {
        let (revocations, unknown) = {
            let mut state = self.state();
            if std::mem::replace(&mut state.cancelled, true) {
                return;
            }
            state.halt(stop.clone());
            (std::mem::take(&mut state.on_cancel), state.give_up_on_writes())
        };
        let by = if let Stop::Cancelled(by) = &stop { by } else { "a signal" };
        self.audit("cancelled", json!({ "by": by, "unknown_outcome": unknown }));
        revocations.into_iter().for_each(|revoke| revoke());
    }

    /// It stays so during teardown.
    pub fn is_cancelled(&self) -> bool {
        self.notice_cancellation(POLL);
        self.state().cancelled
    }

    /// `revoke` runs when the run is cancelled, or at once if it has been.
    pub fn on_cancel(&self, revoke: impl FnOnce() + Send + 'static) {
        let mut state = self.state();
        if !state.cancelled {
            return state.on_cancel.push(Box::new(revoke));
        }
        drop(state);
        revoke();
    }

    /// Drops `work` as soon as the run may not go on.
    pub async fn unless_stopped<T>(&self, work: impl Future<Output = T>) -> Result<T, Stop> {
        let mut work = pin!(work);
        loop {
            self.check()?;
            if let Ok(done) = tokio::time::timeout(POLL, &mut work).await {
                return Ok(done);
            }
        }
    }

    /// Called before each step of teardown, with the number that the session's next action will have.
    ///
    /// The contracts' rules still hold, but not their limits. If the run was stopped, what its page had under way
    /// stays stopped: only what the steps of teardown cause is sent.
    pub fn begin_teardown_step(&self, next_action: u32) {
        self.notice_cancellation(Duration::ZERO);
        let mut state = self.state();
        if state.stop.take().is_some() || (!state.tearing_down && state.ledger.navigation.is_some()) {
            state.fence = next_action;
        }
        state.tearing_down = true;
    }

    pub fn is_tearing_down(&self) -> bool {
        self.state().tearing_down
    }

    /// Ends the run. Nothing is sent after it.
    pub fn finish(&self, verdict: &str) -> Outcome {
        if verdict == "inconclusive" {
            self.notice_cancellation(Duration::ZERO);
        }
        let (rule, unknown) = {
            let mut state = self.state();
            let ledger = &mut state.ledger;
            let blocked_by = ledger.outcome.blocked_by.take().or(ledger.navigation.take());
            ledger.outcome.blocked_by = blocked_by.filter(|_| verdict == "blocked");
            let rule = ledger.outcome.blocked_by.as_ref().map(|denial| denial.rule.clone());
            let unknown = if rule.is_some() { state.give_up_on_writes() } else { Vec::new() };
            (rule, unknown)
        };
        if !std::mem::replace(&mut self.state().finished, true) {
            self.audit("run_ended", json!({ "verdict": verdict, "rule": rule, "unknown_outcome": unknown }));
            self.0.leave();
        }
        let state = self.state();
        Outcome {
            run: self.run().id.clone(),
            contracts: self.policy().bindings().iter().map(|binding| binding.name.clone()).collect(),
            hash: self.policy().hash().into(),
            cancelled: state.cancelled,
            ..state.ledger.outcome.clone()
        }
    }
}

impl Shared {
    fn leave(&self) {
        self.policy.supervisor.iter().for_each(|supervisor| supervisor.leave(&self.run.id));
    }
}

/// For a session that has no verdict, and for a run that was dropped.
impl Drop for Shared {
    fn drop(&mut self) {
        if !self.state().finished {
            // There is nobody left to tell if this fails.
            let _ = self.policy.audit.as_ref().map(|log| log.append(Some(&self.run.id), "run_ended", &json!({})));
            self.leave();
        }
    }
}
