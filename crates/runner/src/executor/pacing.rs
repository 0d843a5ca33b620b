//! The pauses that `pace: human` puts between steps, keys, and the two halves of a click.

use std::time::Duration;

use surefoot_journey::api::Api;
use surefoot_journey::{Action, Intent};
use tokio::time::{Instant, sleep_until};

use super::Run;
use super::halt::Outcome;

/// The page time between two keys: enough for a render, and far less than any debounce.
const KEY_GAP: Duration = Duration::from_millis(2);
const HUMAN_KEY_GAP: Duration = Duration::from_millis(120);
/// Past the horizon of a settled page, so that it takes in an autosave or a late start-up.
const HUMAN_STEP_GAP: Duration = Duration::from_secs(1);
const HUMAN_PRESS: Duration = Duration::from_millis(80);
/// How far the page's clock and the real one may part within a pause.
const STRIDE: Duration = Duration::from_millis(100);

impl Run<'_> {
    fn is_human(&self) -> bool {
        !self.journey.settings.pace.is_fast()
    }

    /// An expectation gets none: it waits by itself, and a pause would only make it miss what is shown briefly.
    pub(super) async fn pause_before(&mut self, intent: &Intent) -> Outcome {
        let acts = match intent {
            Intent::Act(Action::Wait(_) | Action::Network(_) | Action::AnswerDialog { .. }) => false,
            Intent::Mail(mail) => mail.opens(),
            other => matches!(other, Intent::Act(_) | Intent::Api(Api::Call(_)) | Intent::Evaluate(_) | Intent::Run(_)),
        };
        if acts && self.is_human() && self.session.action() > 0 { self.linger(HUMAN_STEP_GAP).await } else { Ok(()) }
    }

    pub(super) async fn pause_between_keys(&mut self) -> Outcome {
        if self.is_human() { self.linger(HUMAN_KEY_GAP).await } else { Ok(self.session.tick(KEY_GAP).await?) }
    }

    pub(super) async fn hold_button(&mut self) -> Outcome {
        if self.is_human() { Ok(self.session.tick(HUMAN_PRESS).await?) } else { Ok(()) }
    }

    /// Timers run and responses arrive. The session keeps real pace for polls and sockets by itself. A write may have
    /// left the server with work that the page knows nothing of, so from the first one on, real time passes as well.
    async fn linger(&mut self, length: Duration) -> Outcome {
        let end = self.session.deadline(length);
        while self.session.now() < end {
            let (real_start, start, stop) =
                (Instant::now(), self.session.now(), end.min(self.session.deadline(STRIDE)));
            while self.session.now() < stop {
                self.wait_for_change(stop).await?;
            }
            if self.session.log().requests().iter().any(|request| request.is_write()) {
                sleep_until(real_start + Duration::from_micros(stop - start)).await;
            }
        }
        Ok(())
    }
}
