//! All that passed between a page and the world, in order, until the run's evidence takes it.

use std::time::{Duration, SystemTime};

use surefoot_evidence::Redactor;
use surefoot_net::{Failure, Progress};
use surefoot_protocol::{
    Cause, Destination, Micros, Mutation, Request, RequestId, ResponseHead, SocketCommand, SocketMessage,
};

use super::Session;

/// How much of one body or message is kept.
pub const MAX_SAMPLE_BYTES: usize = 72 << 10;
/// A page that does more than this within one wait leaves a gap in the evidence.
const MAX_WAITING: usize = 100_000;
const MAX_WAITING_BYTES: usize = 32 << 20;
const SOURCE_LIMIT: Duration = Duration::from_secs(5);

/// The start of a body or message.
#[derive(Debug, Default)]
pub struct Sample {
    pub start: Vec<u8>,
    pub size: usize,
}

#[derive(Debug)]
pub struct Trace {
    pub at: Micros,
    pub wall: SystemTime,
    pub what: Traced,
}

/// A `usize` is an index into the log's requests or events.
#[derive(Debug)]
pub enum Traced {
    Action(u32),
    Event(usize),
    Mutated {
        cause: Cause,
        changes: Vec<Mutation>,
        more: u32,
    },
    /// The request is without its body.
    Request(usize, Box<Request>, Sample),
    Redirected {
        from: usize,
        to: usize,
    },
    Head(usize, Box<ResponseHead>),
    Data(usize, Sample),
    Failed(usize, Failure),
    Aborted(RequestId),
    Sent {
        socket: RequestId,
        cause: Cause,
        is_text: bool,
        message: Sample,
    },
    Received {
        socket: usize,
        is_text: bool,
        message: Sample,
    },
    Closing {
        socket: RequestId,
        code: Option<u16>,
        reason: String,
    },
    Closed {
        socket: usize,
        code: u16,
        reason: String,
    },
}

#[derive(Debug, Default)]
pub struct Trail {
    waiting: Vec<Trace>,
    bytes: usize,
    now: Micros,
}

impl Trail {
    pub(super) fn add(&mut self, what: Traced) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push(Trace { at: self.now, wall: SystemTime::now(), what });
        }
    }

    pub(super) fn at(&mut self, now: Micros) -> &mut Self {
        self.now = self.now.max(now);
        self
    }

    pub(super) fn request(&mut self, record: usize, request: &Request) {
        let body = self.sample(request.body.as_deref().unwrap_or_default(), true);
        let Request { id, cause, method, url, headers, destination, referrer, .. } = request;
        let (method, url, headers, referrer) = (method.clone(), url.clone(), headers.clone(), referrer.clone());
        let (id, cause, destination) = (*id, *cause, *destination);
        let request = Request { id, cause, method, url, headers, destination, referrer, ..Request::default() };
        self.add(Traced::Request(record, Box::new(request), body));
    }

    /// Redirects and failures come by way of the log.
    pub(super) fn progress(&mut self, record: usize, destination: Destination, progress: &Progress) {
        use Destination::{Font, Image, Script, Style, Worker};
        if let Progress::Whole { head, .. } | Progress::Opened(head) = progress {
            self.add(Traced::Head(record, Box::new(head.clone())));
        }
        let is_wanted = !matches!(destination, Font | Image | Script | Style | Worker);
        let what = match progress {
            Progress::Whole { body, .. } => Traced::Data(record, self.sample(body, is_wanted)),
            Progress::Data(body) => Traced::Data(record, self.sample(body, is_wanted)),
            Progress::Message(message) => {
                let (is_text, message) = self.message(message);
                Traced::Received { socket: record, is_text, message }
            }
            Progress::Closed { code, reason, .. } => {
                Traced::Closed { socket: record, code: *code, reason: reason.clone() }
            }
            _ => return,
        };
        self.add(what);
    }

    pub(super) fn command(&mut self, socket: RequestId, command: &SocketCommand) {
        let what = match command {
            SocketCommand::Send { cause, message } => {
                let (is_text, message) = self.message(message);
                Traced::Sent { socket, cause: *cause, is_text, message }
            }
            SocketCommand::Close { code, reason } => Traced::Closing { socket, code: *code, reason: reason.clone() },
        };
        self.add(what);
    }

    fn message(&mut self, message: &SocketMessage) -> (bool, Sample) {
        match message {
            SocketMessage::Text(text) => (true, self.sample(text.as_bytes(), true)),
            SocketMessage::Binary(bytes) => (false, self.sample(bytes, true)),
        }
    }

    fn sample(&mut self, content: &[u8], is_wanted: bool) -> Sample {
        let kept = if is_wanted && self.bytes < MAX_WAITING_BYTES { content.len().min(MAX_SAMPLE_BYTES) } else { 0 };
        self.bytes += kept;
        Sample { start: content[..kept].into(), size: content.len() }
    }
}

impl Session {
    /// What has happened since the last call.
    pub fn take_trail(&mut self) -> Vec<Trace> {
        self.log.trail.bytes = 0;
        std::mem::take(&mut self.log.trail.waiting)
    }

    /// Tells `redactor` of the cookies that may be credentials, which a page or a server could repeat anywhere.
    pub fn share_cookies(&self, redactor: &mut Redactor) {
        let mut learn = |name: &str, value: &str, http_only: bool| {
            if http_only || Redactor::is_credential(name) || value.contains(|it: char| it.is_ascii_digit()) {
                redactor.learn(value.trim_matches('"'));
            }
        };
        self.people.brokers().for_each(|broker| broker.each_cookie(&mut learn));
    }

    /// Reads a script or its source map under the run's policy. The page and the log know nothing of it.
    pub async fn read_source(&self, url: &str) -> Option<(ResponseHead, Vec<u8>)> {
        let request =
            Request { method: "GET".into(), url: url.into(), destination: Destination::Script, ..Request::default() };
        match self.people.of_actor().fetch_whole(request, SOURCE_LIMIT).await.pop()? {
            Progress::Whole { head, body } if head.status == 200 => Some((head, body.into())),
            _ => None,
        }
    }
}
