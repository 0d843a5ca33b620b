//! The session stands still while the gate holds a request, and ends when the gate stops the run.

use std::time::Duration;

use surefoot_policy::Gate;

use super::{Session, SessionError};

impl Session {
    pub fn gate(&self) -> &Gate {
        &self.options.gate
    }

    /// Returns the real time for which requests were held while the session was waiting for something else.
    pub async fn heed_gate(&mut self) -> Result<Duration, SessionError> {
        let gate = &self.options.gate;
        let unnoticed = gate.time_held() - self.time_held;
        gate.released().await;
        let held = gate.time_held() - self.time_held;
        if !held.is_zero() {
            // What was held has only just left, so the server's time starts now.
            self.time_held += held;
            self.flights.postpone(held);
            self.conversation.postpone(held);
            self.pace.restart(self.now());
        }
        gate.check()?;
        Ok(unnoticed)
    }
}
