//! Describes the page after a step, for `cargo xtask compare`.

use serde_json::json;
use surefoot_protocol::{Command, PageEvent};

use super::Run;
use super::halt::Outcome;
use crate::session::Patience;

impl Run<'_> {
    pub(super) async fn probe(&mut self) -> Outcome {
        let Some(source) = self.options.probe.clone() else { return Ok(()) };
        self.settle(self.session.deadline(self.timeout), Patience::Expectation).await?;
        let survey = self.session.command(Command::Survey).await?;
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
            "step": self.step, "survey": survey, "result": result, "requests": requests, "exceptions": exceptions,
        });
        self.recorder.probed(&line.to_string());
        Ok(())
    }
}
