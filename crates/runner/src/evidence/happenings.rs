//! Reads a session's log once through: each event, and each request when its outcome is known.

use surefoot_protocol::{Destination, PageEvent};

use crate::session::{EventRecord, Log, RequestRecord};

pub(crate) enum Happening<'a> {
    Event(&'a EventRecord),
    Request(&'a RequestRecord),
}

#[derive(Default)]
pub(crate) struct Happenings {
    events: usize,
    requests: usize,
    unanswered: Vec<usize>,
}

impl Happenings {
    /// What is new since the last call, in order of page time.
    pub fn take<'a>(&mut self, log: &'a Log) -> Vec<Happening<'a>> {
        let requests = log.requests();
        self.unanswered.extend(self.requests..requests.len());
        let answered = |index: &mut usize| requests[*index].status.is_some() || requests[*index].failure.is_some();
        let mut new: Vec<_> =
            self.unanswered.extract_if(.., answered).map(|index| Happening::Request(&requests[index])).collect();
        new.extend(log.events()[self.events..].iter().map(Happening::Event));
        (self.events, self.requests) = (log.events().len(), requests.len());
        new.sort_by_key(|happening| match happening {
            Happening::Event(record) => record.at,
            Happening::Request(record) => record.at,
        });
        new
    }
}

impl Happening<'_> {
    pub fn describe(&self) -> Option<String> {
        let with_stack =
            |text: String, stack: &str| stack.lines().fold(text, |text, line| text + "\n    " + line.trim());
        let event = match self {
            Happening::Request(request) => return Some(describe_request(request)),
            Happening::Event(record) => &record.event,
        };
        Some(match event {
            PageEvent::Console { level, text } => format!("console.{level}: {text}"),
            PageEvent::Exception { message, stack } => with_stack(message.clone(), stack),
            PageEvent::Unsupported { feature, stack } => with_stack(format!("unsupported: {feature}"), stack),
            PageEvent::Navigated { top_level: true, url, .. } => format!("now at {url}"),
            PageEvent::Navigated { .. } | PageEvent::FileChooser { .. } => return None,
            PageEvent::Mutated { .. } | PageEvent::Probed { .. } | PageEvent::DroppedCss { .. } => return None,
            PageEvent::TabOpened { tab } => format!("tab {tab} opened"),
            PageEvent::TabClosed { tab } => format!("tab {tab} closed"),
            PageEvent::Download { name, content, .. } => format!("downloaded {name}, {} bytes", content.len()),
        })
    }
}

pub(crate) fn describe_request(request: &RequestRecord) -> String {
    let method = if request.destination == Destination::WebSocket { "WebSocket" } else { &request.method };
    match (&request.failure, request.status) {
        (Some(failure), _) => format!("{method} {} failed: {failure}", request.url),
        (None, Some(status)) => format!("{method} {} answered {status}", request.url),
        (None, None) => format!("{method} {} has no answer yet", request.url),
    }
}
