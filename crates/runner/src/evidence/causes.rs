//! Turns a session's trail into events, each linked to the event that caused it.

use std::collections::HashMap;
use std::time::SystemTime;

use surefoot_evidence::Redactor;
use surefoot_evidence::bundle::{Change, EventId, Response, What};
use surefoot_protocol::{Cause, Headers, Mutation, PageEvent, Request, RequestId};

use super::traffic::{Message, destination_name, is_text, redacted_start};
use super::{Happening, Journal};
use crate::session::{EventRecord, Log, MAX_SAMPLE_BYTES, Sample, Trace, Traced};

/// How much of a message or download its event holds.
const MESSAGE_BYTES: usize = 300;
const DOWNLOAD_BYTES: usize = 4 << 10;

/// From the page's numbers to ours. A page that replaces a dead one counts from the start again, and overwrites them.
#[derive(Default)]
pub(super) struct Links {
    steps: HashMap<u32, EventId>,
    /// Exchanges, by the page's id for the request and by their place in the session's log.
    by_id: HashMap<RequestId, usize>,
    by_record: HashMap<usize, usize>,
    timers: HashMap<(EventId, u32), EventId>,
}

impl Journal {
    /// Takes in what the page has done.
    pub fn follow(&mut self, trail: Vec<Trace>, log: &Log) {
        if trail.is_empty() {
            return;
        }
        for Trace { at, wall, what } in trail {
            self.now = at / 1000;
            if self.has_room() {
                self.trace(what, wall, log);
            }
        }
        self.writer.flush();
    }

    fn trace(&mut self, what: Traced, wall: SystemTime, log: &Log) -> Option<()> {
        match what {
            Traced::Action(action) => drop(self.links.steps.insert(action, self.open.last()?.begin)),
            Traced::Event(index) => self.page_event(&log.events()[index]),
            Traced::Mutated { cause, changes, more } => {
                let change = |Mutation { how, element, text }| Change { how, element, text };
                let cause = self.resolve(cause);
                self.add(cause, What::Mutation { changes: changes.into_iter().map(change).collect(), more });
            }
            Traced::Request(record, request, body) => {
                let cause = self.resolve(request.cause);
                self.request(record, cause, *request, body, wall);
            }
            Traced::Redirected { from, to } => {
                let (index, next) = (*self.links.by_record.get(&from)?, &log.requests()[to]);
                let response = self.outcome(from, None, wall, log)?;
                let exchange = &mut self.traffic.exchanges[index];
                exchange.location = next.url.clone();
                let request =
                    Request { method: next.method.clone(), url: next.url.clone(), ..exchange.request.clone() };
                self.request(to, Some(response), request, Sample::default(), wall);
            }
            Traced::Head(record, head) => {
                self.learn_from_headers(&head.headers);
                self.traffic.exchanges[*self.links.by_record.get(&record)?].head = Some(*head);
                self.outcome(record, None, wall, log);
            }
            Traced::Data(record, data) => {
                self.learn_from(&data);
                self.traffic.add_data(*self.links.by_record.get(&record)?, data);
            }
            Traced::Failed(record, failure) => drop(self.outcome(record, Some(failure.to_string()), wall, log)),
            Traced::Aborted(id) => {
                let request = self.traffic.exchanges[*self.links.by_id.get(&id)?].event;
                self.add(Some(request), What::Note { text: "the page cancelled the request".into() });
            }
            Traced::Sent { socket, cause, is_text, message } => {
                let (index, cause) = (*self.links.by_id.get(&socket)?, self.resolve(cause));
                self.frame(index, cause, Message { sent: true, is_text, wall, content: message });
            }
            Traced::Received { socket, is_text, message } => {
                let index = *self.links.by_record.get(&socket)?;
                let opened = self.traffic.exchanges[index].response;
                let frame = self.frame(index, opened, Message { sent: false, is_text, wall, content: message });
                self.traffic.exchanges[index].incoming.push(frame);
            }
            Traced::Closing { socket, code, reason } => {
                let socket = self.traffic.exchanges[*self.links.by_id.get(&socket)?].event;
                self.add(Some(socket), What::SocketClosed { socket, by_page: true, code, reason });
            }
            Traced::Closed { socket, code, reason } => {
                let index = *self.links.by_record.get(&socket)?;
                let socket = self.traffic.exchanges[index].event;
                let closed = What::SocketClosed { socket, by_page: false, code: Some(code), reason };
                self.traffic.exchanges[index].response = Some(self.add(Some(socket), closed));
            }
        }
        Some(())
    }

    /// The event that a task's cause stands for.
    fn resolve(&mut self, cause: Cause) -> Option<EventId> {
        let exchange = self.links.by_id.get(&cause.response).filter(|_| cause.response != 0);
        let heard = exchange.map(|index| &self.traffic.exchanges[*index]).and_then(|exchange| match cause.message {
            0 => exchange.response,
            number => exchange.incoming.get(number as usize - 1).copied(),
        });
        let root = heard.or_else(|| self.links.steps.get(&cause.action).copied())?;
        if cause.waited_ms == 0 {
            return Some(root);
        }
        if let Some(timer) = self.links.timers.get(&(root, cause.waited_ms)) {
            return Some(*timer);
        }
        let timer = self.add(Some(root), What::Timer { delay_ms: cause.waited_ms, repeating: cause.repeating });
        self.links.timers.insert((root, cause.waited_ms), timer);
        Some(timer)
    }

    fn page_event(&mut self, record: &EventRecord) {
        let what = match &record.event {
            PageEvent::Console { level, text } => {
                self.writer.redactor.learn_from(text);
                What::Console { level: level.clone(), text: self.bounded(text), source: None }
            }
            PageEvent::Exception { message, stack } => {
                What::Exception { message: self.bounded(message), stack: self.bounded(stack), source: None }
            }
            PageEvent::Navigated { top_level, same_document, url, .. } => {
                self.writer.redactor.learn_from(url);
                What::Navigation { url: self.bounded(url), top_level: *top_level, same_document: *same_document }
            }
            PageEvent::Download { name, url, content } => {
                let start =
                    Sample { start: content[..content.len().min(MAX_SAMPLE_BYTES)].into(), size: content.len() };
                let text = is_text(&start.start).then(|| self.excerpt(&start, DOWNLOAD_BYTES));
                What::Download { name: self.bounded(name), url: self.bounded(url), bytes: content.len() as u64, text }
            }
            _ => match Happening::Event(record).describe() {
                Some(text) => What::Note { text: self.bounded(&text) },
                None => return,
            },
        };
        let cause = self.resolve(record.cause);
        self.add(cause, what);
    }

    fn request(&mut self, record: usize, cause: Option<EventId>, request: Request, body: Sample, wall: SystemTime) {
        self.writer.redactor.learn_from(&request.url);
        self.learn_from_headers(&request.headers);
        self.learn_from(&body);
        let (method, url) = (self.bounded(&request.method), self.bounded(&request.url));
        let event = self.add(cause, What::Request { method, url, destination: destination_name(request.destination) });
        let id = request.id;
        let index = self.traffic.begin(event, request, body, wall);
        self.links.by_id.insert(id, index);
        self.links.by_record.insert(record, index);
    }

    fn outcome(&mut self, record: usize, failure: Option<String>, wall: SystemTime, log: &Log) -> Option<EventId> {
        let (index, known) = (*self.links.by_record.get(&record)?, &log.requests()[record]);
        let response = Response { status: known.status, failure: failure.clone(), staged: known.staged };
        let event = self.add(Some(self.traffic.exchanges[index].event), What::Response(response));
        let exchange = &mut self.traffic.exchanges[index];
        (exchange.status, exchange.failure, exchange.response) = (known.status, failure, Some(event));
        exchange.answered.get_or_insert(wall);
        Some(event)
    }

    fn frame(&mut self, index: usize, cause: Option<EventId>, message: Message) -> EventId {
        self.learn_from(&message.content);
        let frame = What::Frame {
            socket: self.traffic.exchanges[index].event,
            sent: message.sent,
            text: message.is_text.then(|| self.excerpt(&message.content, MESSAGE_BYTES)),
            bytes: message.content.size as u64,
        };
        self.traffic.add_message(index, message);
        self.add(cause, frame)
    }

    fn excerpt(&self, content: &Sample, most: usize) -> String {
        String::from_utf8_lossy(&redacted_start(&self.writer.redactor, content, most)).into()
    }

    fn learn_from(&mut self, content: &Sample) {
        self.writer.redactor.learn_from(&String::from_utf8_lossy(&content.start));
    }

    fn learn_from_headers(&mut self, headers: &Headers) {
        for (_, value) in headers.iter().filter(|(name, _)| Redactor::is_credential(name)) {
            value.split(' ').for_each(|part| self.writer.redactor.learn(part));
        }
    }
}
