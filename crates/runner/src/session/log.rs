//! What a run has seen: requests, policy denials and page events.

use surefoot_net::{Failure, Progress};
use surefoot_protocol::{Cause, Destination, Micros, PageEvent, Request};

use super::trail::{Traced, Trail};

/// A page that goes past one of these is stopped; console messages past theirs are only dropped.
const MAX_RECORDS: usize = 500_000;
const MAX_CONSOLE_MESSAGES: usize = 10_000;
const MAX_EVENT_BYTES: usize = 1 << 30;
/// How much of each body is kept, and of all together.
const MAX_BODY_BYTES: usize = 64 << 10;
const MAX_BODIES_BYTES: usize = 16 << 20;

/// One exchange with a server. Each hop of a redirect has its own.
#[derive(Debug, Clone, PartialEq)]
pub struct RequestRecord {
    pub method: String,
    pub url: String,
    pub destination: Destination,
    pub cause: Cause,
    pub at: Micros,
    /// What the server answered, even where CORS kept it from the page.
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    /// The journey or chaos made up the outcome; the server was not asked.
    pub staged: bool,
    /// The start of a document or of data, if the session keeps bodies.
    pub body: Vec<u8>,
}

impl RequestRecord {
    pub fn is_write(&self) -> bool {
        !matches!(self.method.as_str(), "" | "GET" | "HEAD" | "OPTIONS")
    }

    /// The origin to `--allow`, if policy denied this request.
    pub fn denied_origin(&self) -> Option<&str> {
        match &self.failure {
            Some(Failure::Denied { origin, .. }) => Some(origin),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct EventRecord {
    pub cause: Cause,
    pub at: Micros,
    pub event: PageEvent,
}

/// Both lists only grow, so an index into one stays valid. A request gains its status or failure later.
#[derive(Debug, Default)]
pub struct Log {
    requests: Vec<RequestRecord>,
    events: Vec<EventRecord>,
    first_request_of_action: usize,
    console_messages: usize,
    event_bytes: usize,
    body_bytes: usize,
    revision: u64,
    pub(super) trail: Trail,
}

impl Log {
    pub fn requests(&self) -> &[RequestRecord] {
        &self.requests
    }

    pub fn requests_since_action(&self) -> &[RequestRecord] {
        &self.requests[self.first_request_of_action..]
    }

    /// The requests that policy refused.
    pub fn denials(&self) -> impl Iterator<Item = &RequestRecord> {
        self.requests.iter().filter(|request| request.denied_origin().is_some())
    }

    pub fn events(&self) -> &[EventRecord] {
        &self.events
    }

    /// Changes with anything here that a step could be waiting for.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn is_full(&self) -> bool {
        self.requests.len().max(self.events.len()) > MAX_RECORDS || self.event_bytes > MAX_EVENT_BYTES
    }

    pub(super) fn begin_action(&mut self, action: u32) {
        self.trail.add(Traced::Action(action));
        self.first_request_of_action = self.requests.len();
    }

    /// Returns the record's index.
    pub(super) fn add_request(&mut self, request: &Request, at: Micros) -> usize {
        self.trail.at(at).request(self.requests.len(), request);
        let Request { method, url, destination, cause, .. } = request;
        let (method, url) = (method.clone(), url.clone());
        self.push(RequestRecord {
            method,
            url,
            destination: *destination,
            cause: *cause,
            at,
            status: None,
            failure: None,
            staged: false,
            body: Vec::new(),
        })
    }

    /// Closes record `index` with a redirect, and returns the index of the next hop.
    pub(super) fn add_hop(&mut self, index: usize, status: u16, method: String, url: String) -> usize {
        let next = RequestRecord { method, url, ..self.requests[index].clone() };
        self.set_status(index, status);
        self.trail.add(Traced::Redirected { from: index, to: self.requests.len() });
        self.push(next)
    }

    /// Notes a response, or a part of one, for the run's evidence.
    pub(super) fn observe(&mut self, index: usize, progress: &Progress, at: Micros) {
        self.trail.at(at).progress(index, self.requests[index].destination, progress);
    }

    pub(super) fn set_status(&mut self, index: usize, status: u16) {
        self.requests[index].status = Some(status);
        self.revision += 1;
    }

    pub(super) fn set_staged(&mut self, index: usize) {
        self.requests[index].staged = true;
    }

    pub(super) fn set_body(&mut self, index: usize, body: &[u8]) {
        let record = &mut self.requests[index];
        let is_content = matches!(record.destination, Destination::Document | Destination::Iframe | Destination::Fetch);
        if is_content && self.body_bytes < MAX_BODIES_BYTES {
            record.body = body[..body.len().min(MAX_BODY_BYTES)].into();
            self.body_bytes += record.body.len();
        }
    }

    pub(super) fn set_failure(&mut self, index: usize, failure: Failure) {
        self.trail.add(Traced::Failed(index, failure.clone()));
        let record = &mut self.requests[index];
        if let Failure::Cors { status: Some(status), .. } = failure {
            record.status = Some(status);
        }
        record.failure = Some(failure);
        self.revision += 1;
    }

    pub(super) fn add_event(&mut self, record: EventRecord, bytes: usize) {
        if let PageEvent::Mutated { changes, more } = record.event {
            return self.trail.at(record.at).add(Traced::Mutated { cause: record.cause, changes, more });
        }
        if matches!(record.event, PageEvent::Console { .. }) {
            self.console_messages += 1;
            if self.console_messages > MAX_CONSOLE_MESSAGES {
                return;
            }
        } else {
            self.revision += 1;
        }
        self.event_bytes += bytes;
        self.trail.at(record.at).add(Traced::Event(self.events.len()));
        self.events.push(record);
    }

    fn push(&mut self, record: RequestRecord) -> usize {
        self.revision += 1;
        self.requests.push(record);
        self.requests.len() - 1
    }
}
