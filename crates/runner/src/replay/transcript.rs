//! Writes the log's lines again from what a replayed page sends, and holds the run's log to them.

use std::collections::HashMap;

use surefoot_protocol::{Destination, FromPage, NetEvent, Reply, RequestId, ToPage, wire};

use crate::evidence::Happening;
use crate::session::EventRecord;

/// How the lines start that nothing but the page can have led to. A request's line may also be a redirect's.
const FROM_THE_PAGE: [&str; 4] = ["  console.", "  now at ", "  downloaded ", "  unsupported: "];
/// A frame beyond this size carries a body, and is not worth decoding.
const LARGEST_HEAD: usize = 64 << 10;

/// What a replay compared with its run, and found the same.
#[derive(Debug, Default)]
pub struct Comparison {
    pub messages: usize,
    pub snapshots: usize,
    /// Lines of the log that were written again from the page's messages.
    pub lines: usize,
}

#[derive(Default)]
pub(super) struct Transcript {
    pub comparison: Comparison,
    /// How each unanswered request's line starts.
    requests: HashMap<RequestId, String>,
    /// The lines that the log has not had yet, and how often.
    lines: HashMap<String, usize>,
}

impl Transcript {
    pub fn note_input(&mut self, frame: &[u8]) {
        let message = frame.get(4..).filter(|body| body.len() <= LARGEST_HEAD).and_then(|body| wire::decode(body).ok());
        let (id, outcome) = match message {
            Some(ToPage::Net { id, event: NetEvent::Head(head), .. }) => (id, format!("answered {}", head.status)),
            Some(ToPage::Net { id, event: NetEvent::Failed(reason), .. }) => (id, format!("failed: {reason}")),
            _ => return,
        };
        self.requests.remove(&id).into_iter().for_each(|request| self.add(&format!("{request} {outcome}")));
    }

    pub fn note_output(&mut self, message: FromPage) {
        self.comparison.messages += 1;
        match message {
            FromPage::Reply(Reply::Snapshot(_) | Reply::Changes(_)) => self.comparison.snapshots += 1,
            FromPage::Request(request) => {
                let method = if request.destination == Destination::WebSocket { "WebSocket" } else { &request.method };
                self.requests.insert(request.id, format!("{method} {}", request.url));
            }
            FromPage::Event { cause, at, event } => {
                Happening::Event(&EventRecord { cause, at, event }).describe().iter().for_each(|text| self.add(text));
            }
            _ => {}
        }
    }

    /// The error is a line of `log` that tells of something which the page has not done.
    pub fn check<'a>(&mut self, log: &'a str) -> Result<(), &'a str> {
        for line in log.lines() {
            // Redacting or shortening a line leaves these marks.
            let is_verbatim = !line.contains(['[', '…']);
            match self.lines.get_mut(line).filter(|count| **count > 0) {
                Some(count) => (*count, self.comparison.lines) = (*count - 1, self.comparison.lines + 1),
                None if is_verbatim && FROM_THE_PAGE.iter().any(|start| line.starts_with(start)) => return Err(line),
                None => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, text: &str) {
        let entry = format!("  {text}").replace(|c: char| c.is_control() && c != '\n', " ");
        entry.lines().for_each(|line| *self.lines.entry(line.into()).or_default() += 1);
    }
}

#[cfg(test)]
mod tests {
    use surefoot_protocol::{Cause, PageEvent};

    use super::*;

    #[test]
    fn the_log_may_tell_only_what_the_page_did_and_only_as_often() {
        let mut transcript = Transcript::default();
        let event = PageEvent::Console { level: "log".into(), text: "a\tb".into() };
        transcript.note_output(FromPage::Event { cause: Cause::default(), at: 0, event });
        assert_eq!(transcript.check("1. Reload\n  console.log: c\n"), Err("  console.log: c"));
        assert_eq!(transcript.check("1. Reload\n  console.log: a b\n"), Ok(()));
        assert_eq!(transcript.check("  console.log: a b\n"), Err("  console.log: a b"));
    }
}
