//! A request that a step makes itself.

use std::time::Duration;

use surefoot_net::{Failure, Progress};
use surefoot_protocol::{Cause, Request};

use super::Session;

impl Session {
    /// Returns the status and the body. It passes the gate, shares the page's cookies and is logged as the page's requests
    /// are, but the page hears nothing of it, and neither routes nor chaos apply.
    pub async fn call(&mut self, request: Request, limit: Duration) -> Result<(u16, Vec<u8>), Failure> {
        let request = Request { cause: Cause { action: self.action, ..Cause::default() }, ..request };
        let mut record = self.log.add_request(&request, self.now());
        let mut answer = Ok((0, Vec::new()));
        for progress in self.people.of_actor().fetch_whole(request, limit).await {
            match (&progress, &mut answer) {
                (Progress::Whole { head, body }, _) => answer = Ok((head.status, body.to_vec())),
                (Progress::Opened(head), _) => answer = Ok((head.status, Vec::new())),
                (Progress::Data(data), Ok((_, body))) => body.extend(data),
                (Progress::Failed(failure), _) => answer = Err(failure.clone()),
                _ => {}
            }
            self.note_progress(&mut record, progress);
        }
        answer
    }
}
