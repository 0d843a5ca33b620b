//! Keeps each exchange's headers, bodies and messages, and makes the HAR of them when all secrets are known.

use std::time::{SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use surefoot_evidence::Redactor;
use surefoot_evidence::bundle::{EventId, har};
use surefoot_protocol::Destination::{Document, Font, Iframe, Image, Script, Style, Worker};
use surefoot_protocol::{Destination, Headers, Request, ResponseHead};
use url::Url;

use crate::session::{MAX_SAMPLE_BYTES, Sample};

/// What a HAR holds of one body or message, and of all together.
#[derive(Clone, Copy)]
pub(super) struct Room {
    each: usize,
    all: usize,
    /// The bodies of documents, and the headers of assets that loaded.
    has_routine: bool,
}

impl Room {
    /// Enough to compare a failure with.
    pub const FOR_A_PASS: Room = Room { each: 4 << 10, all: 128 << 10, has_routine: false };
    pub const FOR_A_FAILURE: Room = Room { each: 64 << 10, all: 8 << 20, has_routine: true };
}

/// Redacted with what is kept and then dropped, so that no secret is cut in two.
const MARGIN: usize = 8 << 10;
const MAX_KEPT_BYTES: usize = 16 << 20;

pub(super) struct Exchange {
    pub event: EventId,
    pub request: Request,
    pub sent: Sample,
    pub began: SystemTime,
    pub answered: Option<SystemTime>,
    pub status: Option<u16>,
    pub head: Option<ResponseHead>,
    pub location: String,
    pub received: Sample,
    pub failure: Option<String>,
    pub messages: Vec<Message>,
    /// The events for its outcome, and for each message that came in.
    pub response: Option<EventId>,
    pub incoming: Vec<EventId>,
}

pub(super) struct Message {
    pub sent: bool,
    pub is_text: bool,
    pub wall: SystemTime,
    pub content: Sample,
}

#[derive(Default)]
pub(super) struct Traffic {
    pub exchanges: Vec<Exchange>,
    kept: usize,
    /// The first exchange that still has its bodies.
    oldest: usize,
}

impl Traffic {
    /// Returns its index.
    pub fn begin(&mut self, event: EventId, request: Request, sent: Sample, began: SystemTime) -> usize {
        self.make_room(sent.start.len());
        let (answered, status, head, location, received, failure, messages, response, incoming) = Default::default();
        self.exchanges.push(Exchange {
            event,
            request,
            sent,
            began,
            answered,
            status,
            head,
            location,
            received,
            failure,
            messages,
            response,
            incoming,
        });
        self.exchanges.len() - 1
    }

    pub fn add_data(&mut self, index: usize, data: Sample) {
        let received = &mut self.exchanges[index].received;
        let room = if received.start.len() == received.size { MAX_SAMPLE_BYTES - received.size } else { 0 };
        let kept = data.start.len().min(room);
        received.start.extend(&data.start[..kept]);
        received.size += data.size;
        self.make_room(kept);
    }

    pub fn add_message(&mut self, index: usize, mut message: Message) {
        self.make_room(message.content.start.len());
        if self.kept > MAX_KEPT_BYTES {
            self.kept -= std::mem::take(&mut message.content.start).len();
        }
        self.exchanges[index].messages.push(message);
    }

    /// The oldest bodies go, as a failure is nearer to the newest.
    fn make_room(&mut self, bytes: usize) {
        self.kept += bytes;
        while let Some(exchange) = self.exchanges.get_mut(self.oldest).filter(|_| self.kept > MAX_KEPT_BYTES) {
            self.kept -= std::mem::take(&mut exchange.sent.start).len();
            self.kept -= std::mem::take(&mut exchange.received.start).len();
            self.oldest += 1;
        }
    }

    pub fn entries(&self, redactor: &Redactor, room: Room) -> Vec<har::Entry> {
        let mut maker = Maker { redactor, room };
        let mut entries: Vec<_> = self.exchanges.iter().rev().map(|exchange| maker.entry(exchange)).collect();
        entries.reverse();
        entries
    }
}

struct Maker<'a> {
    redactor: &'a Redactor,
    room: Room,
}

impl Maker<'_> {
    fn entry(&mut self, exchange: &Exchange) -> har::Entry {
        let wait = exchange.answered.and_then(|answered| answered.duration_since(exchange.began).ok());
        let wait = wait.map_or(0.0, |wait| wait.as_micros() as f64 / 1000.0);
        har::Entry {
            started_date_time: timestamp(exchange.began),
            time: wait,
            request: self.request(exchange),
            response: self.response(exchange),
            timings: har::Timings { wait, ..har::Timings::default() },
            event: exchange.event,
            resource_type: destination_name(exchange.request.destination),
            messages: exchange.messages.iter().map(|message| self.message(message)).collect(),
            ..har::Entry::default()
        }
    }

    fn request(&mut self, Exchange { request, sent, .. }: &Exchange) -> har::Request {
        let url = self.redactor.redact(request.url.split('#').next().unwrap_or_default());
        let query: Headers = Url::parse(&url).map(|url| url.query_pairs().into_owned().collect()).unwrap_or_default();
        let post_data = (sent.size > 0).then(|| {
            let (text, comment) = self.text(sent);
            let mime_type = self.header(&request.headers, "content-type");
            har::PostData { mime_type, text: text.unwrap_or_default(), comment }
        });
        har::Request {
            method: self.redactor.redact(&request.method),
            url,
            headers: self.pairs(&request.headers),
            query_string: self.pairs(&query),
            post_data,
            headers_size: -1,
            body_size: sent.size as i64,
            ..har::Request::default()
        }
    }

    fn response(&mut self, exchange: &Exchange) -> har::Response {
        let headers = exchange.head.as_ref().map_or(&[][..], |head| &head.headers);
        let mime_type = self.header(headers, "content-type");
        let is_thin = !self.room.has_routine && exchange.status < Some(400);
        let (headers, (text, comment)) = match exchange.request.destination {
            Script | Style | Image | Font | Worker if is_thin => (&[][..], (None, None)),
            Document | Iframe if is_thin => (headers, (None, None)),
            _ => (headers, self.text(&exchange.received)),
        };
        har::Response {
            status: exchange.status.unwrap_or(0),
            status_text: exchange.head.as_ref().map(|head| self.redactor.redact(&head.status_text)).unwrap_or_default(),
            headers: self.pairs(headers),
            content: har::Content { size: exchange.received.size as i64, mime_type, text, comment },
            redirect_url: self.redactor.redact(&exchange.location),
            headers_size: -1,
            body_size: -1,
            error: exchange.failure.as_deref().map(|failure| self.redactor.redact(failure)),
            ..har::Response::default()
        }
    }

    fn message(&mut self, message: &Message) -> har::Message {
        let content = self.kept(&message.content);
        har::Message {
            direction: if message.sent { "send" } else { "receive" }.into(),
            time: message.wall.duration_since(UNIX_EPOCH).map_or(0.0, |since| since.as_millis() as f64 / 1000.0),
            opcode: if message.is_text { 1 } else { 2 },
            data: if message.is_text { String::from_utf8_lossy(&content).into() } else { STANDARD.encode(content) },
        }
    }

    /// The body if it is text, and what is missing of it. Other bodies could hold a secret in any form.
    fn text(&mut self, body: &Sample) -> (Option<String>, Option<String>) {
        if body.start.is_empty() || self.room.all == 0 {
            return (None, None);
        } else if !is_text(&body.start) {
            return (None, Some("not text".into()));
        }
        let is_whole = body.size == body.start.len() && body.size <= self.room.each;
        (Some(String::from_utf8_lossy(&self.kept(body)).into()), (!is_whole).then(|| "cut short".into()))
    }

    fn kept(&mut self, content: &Sample) -> Vec<u8> {
        let most = if self.room.all == 0 { 0 } else { self.room.each };
        let kept = redacted_start(self.redactor, content, most);
        self.room.all = self.room.all.saturating_sub(kept.len());
        kept
    }

    fn pairs(&self, pairs: &[(String, String)]) -> Vec<har::Pair> {
        let pair = |(name, value): &(String, String)| har::Pair {
            name: self.redactor.redact(name),
            value: self.redactor.redact_named(name, value),
        };
        pairs.iter().map(pair).collect()
    }

    fn header(&self, headers: &[(String, String)], wanted: &str) -> String {
        let found = headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        found.map(|(_, value)| self.redactor.redact(value)).unwrap_or_default()
    }
}

/// About `most` bytes from the start of `content`.
pub(super) fn redacted_start(redactor: &Redactor, content: &Sample, most: usize) -> Vec<u8> {
    if most == 0 {
        return Vec::new();
    }
    let read = &content.start[..content.start.len().min(most + MARGIN)];
    let mut redacted = redactor.redact_bytes(read);
    if read.len() < content.size {
        redacted.truncate(redacted.len().saturating_sub(MARGIN / 2));
    }
    if content.size > most {
        redacted.truncate(most);
    }
    redacted
}

/// It may end in the middle of a character.
pub(super) fn is_text(start: &[u8]) -> bool {
    str::from_utf8(start).map_or_else(|error| error.error_len().is_none(), |_| true) && !start.contains(&0)
}

pub(super) fn destination_name(destination: Destination) -> String {
    format!("{destination:?}").to_lowercase()
}

pub(super) fn timestamp(time: SystemTime) -> String {
    format!("{:.3}", jiff::Timestamp::try_from(time).unwrap_or_default())
}
