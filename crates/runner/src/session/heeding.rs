//! The session stands still while the gate holds a request, and ends when the gate stops the run.

use std::time::Duration;

use surefoot_policy::Gate;

use super::turn::Holding;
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
        let Err(stop) = self.options.gate.check() else { return Ok(unnoticed) };
        // Otherwise the log would show what was refused as sent and never answered.
        self.flights.refresh(self.now());
        while let Some(id) = self.flights.first_refused() {
            self.deliver(id, Holding::Nothing).await?;
        }
        Err(stop.into())
    }
}
