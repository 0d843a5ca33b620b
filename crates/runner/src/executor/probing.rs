//! Describes the page after a step, for `cargo xtask compare`.

use std::time::Duration;

use serde_json::json;
use surefoot_protocol::{Command, PageEvent, Reply};

use super::Run;
use super::halt::Outcome;
use crate::session::Patience;

/// A page that stays the same for this long is at rest. It is `LONG_MS` in xtask/compare/clock.mjs.
const QUIET: Duration = Duration::from_millis(600);
/// The real time that a server with an open socket or stream gets for each of those, while page time stands still.
const SERVER_QUIET: Duration = Duration::from_millis(1500);
const MOST_LOOKS: usize = 6;

impl Run<'_> {
    /// Lets exit animations and pushes from the server end, as they have by the time that Chromium is looked at.
    async fn survey_at_rest(&mut self) -> Outcome<Reply> {
        let mut survey = self.session.command(Command::Survey).await?;
        for _ in 0..MOST_LOOKS {
            if self.session.expects_news() {
                tokio::time::sleep(SERVER_QUIET).await;
            }
            let before = self.moment();
            self.session.pass_time(QUIET).await?;
            self.settle(self.session.deadline(self.timeout), Patience::Expectation).await?;
            if self.moment() == before {
                break;
            }
            let later = self.session.command(Command::Survey).await?;
            if std::mem::replace(&mut survey, later) == survey {
                break;
            }
        }
        Ok(survey)
    }

    pub(super) async fn probe(&mut self) -> Outcome {
        let Some(source) = self.options.probe.clone() else { return Ok(()) };
        self.settle(self.session.deadline(self.timeout), Patience::Expectation).await?;
        let survey = self.survey_at_rest().await?;
        let result = self.session.command(Command::Evaluate { source }).await?;
        let log = self.session.log();
        let requests: Vec<_> =
            log.requests().iter().map(|request| json!([request.method, request.url, request.status])).collect();
        let exceptions = log.events().iter().filter_map(|record| match &record.event {
            PageEvent::Exception { message, .. } => Some(message),
            _ => None,
        });
        let exceptions: Vec<_> = exceptions.collect();
        let line = json!({
            "step": self.step, "time": self.session.now() / 1000, "survey": survey, "result": result,
            "requests": requests, "exceptions": exceptions,
        });
        self.recorder.probed(&line.to_string());
        Ok(())
    }
}
