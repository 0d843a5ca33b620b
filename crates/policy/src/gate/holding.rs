//! While a request waits for a person or for its turn under the rate, the run stands still.

use std::time::Duration;

use tokio::time::Instant;

use super::Gate;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Person,
    Rate,
}

/// How long there has been at least one hold.
#[derive(Debug, Default)]
struct Stopwatch {
    holds: usize,
    since: Option<Instant>,
    earlier: Duration,
}

#[derive(Debug, Default)]
pub(super) struct Holds {
    any: Stopwatch,
    for_a_person: Stopwatch,
}

pub(super) struct Hold<'a>(&'a Gate, Cause);

impl Stopwatch {
    fn change(&mut self, by: isize) {
        self.earlier = self.total();
        self.holds = self.holds.saturating_add_signed(by);
        self.since = (self.holds > 0).then(Instant::now);
    }

    fn total(&self) -> Duration {
        self.earlier + self.since.map(|since| since.elapsed()).unwrap_or_default()
    }
}

impl Gate {
    pub(super) fn hold(&self, cause: Cause) -> Hold<'_> {
        self.change_holds(cause, 1);
        Hold(self, cause)
    }

    fn change_holds(&self, cause: Cause, by: isize) {
        self.0.holds.send_modify(|holds| {
            holds.any.change(by);
            holds.for_a_person.change(if cause == Cause::Person { by } else { 0 });
        });
    }

    pub fn is_waiting_for_a_person(&self) -> bool {
        self.0.holds.borrow().for_a_person.holds > 0
    }

    /// Returns once no request is held.
    pub async fn released(&self) {
        // The sender lives as long as the gate.
        let _ = self.0.holds.subscribe().wait_for(|holds| holds.any.holds == 0).await;
    }

    /// The real time for which requests have been held so far. It must not count against the app.
    pub fn time_held(&self) -> Duration {
        self.0.holds.borrow().any.total()
    }

    pub(super) fn time_waited_for_people(&self) -> Duration {
        self.0.holds.borrow().for_a_person.total()
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.0.change_holds(self.1, -1);
    }
}
