//! Where page time has to keep step with the server's: polls, and replies on sockets.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use surefoot_protocol::{Destination, Micros, Request};
use tokio::time::Instant;

/// How long a message on a socket is given to draw a reply.
const REPLY_LIMIT: Duration = Duration::from_secs(1);
/// How long a new socket, on which the page says nothing, is given for the server to speak first.
const GREETING_LIMIT: Duration = Duration::from_millis(500);
/// The silence after a reply that shows the server to have finished.
const QUIET: Duration = Duration::from_millis(100);
/// Equal requests that are closer together than this are a burst, not a poll.
const SHORTEST_POLL: Micros = 40_000;
/// The most of its earlier jumps that the clock makes up for when it turns to real pace.
const LONGEST_LEAD: Micros = 1_000_000;

pub fn micros(duration: Duration) -> Micros {
    duration.as_micros().try_into().unwrap_or(Micros::MAX)
}

/// What the page's current work began with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    Command,
    Timer,
    /// A response; `timed` if a timer led to its request, and `long_poll` is its [`shape`] if it was background.
    Response {
        timed: bool,
        long_poll: Option<u64>,
    },
    /// A message on a socket, or a part of a stream.
    Push,
}

impl Trigger {
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Timer | Self::Response { timed: true, .. })
    }
}

/// Equal for requests that differ only in their numbers, as a poll's counters and cache busters do.
pub fn shape(request: &Request) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (path, query) = request.url.split_once('?').unwrap_or((&request.url, ""));
    (&request.method, path).hash(&mut hasher);
    let rest = query.bytes().chain(request.body.iter().flatten().copied().take(4096));
    rest.filter(|byte| !byte.is_ascii_digit()).for_each(|byte| hasher.write_u8(byte));
    hasher.finish()
}

pub fn is_write(request: &Request) -> bool {
    !matches!(request.method.as_str(), "" | "GET" | "HEAD" | "OPTIONS")
}

/// The clock jumps freely; a poll then waits to be sent until real time has caught up. So only polls cost time.
pub struct Pace {
    /// A page time, and the real time that counts as the same moment.
    anchor: (Micros, Instant),
    /// For each shape that a timer has requested, under which action and when.
    timed_requests: HashMap<u64, (u32, Micros)>,
    wrote: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { anchor: (0, Instant::now()), timed_requests: HashMap::new(), wrote: false }
    }
}

impl Pace {
    pub fn begin_action(&mut self, now: Micros) {
        self.wrote = false;
        self.restart(now);
    }

    /// Forgets how far the page has run ahead.
    pub fn restart(&mut self, now: Micros) {
        self.anchor = (now, Instant::now());
    }

    /// A write may have started a job, whose time counts from here. Otherwise real time that the page spent
    /// standing still must not be credited to later polls.
    pub fn note_response(&mut self, now: Micros, to_write: bool) {
        self.wrote |= to_write;
        if to_write || self.real_time_of(now) < Instant::now() {
            self.restart(now);
        }
    }

    pub fn real_time_of(&self, page_time: Micros) -> Instant {
        self.anchor.1 + Duration::from_micros(page_time.saturating_sub(self.anchor.0))
    }

    pub fn page_time_now(&self) -> Micros {
        self.anchor.0 + micros(self.anchor.1.elapsed())
    }

    /// Before waiting at real pace: the page is not behind, and owes the server no more than a short lead.
    pub fn align(&mut self, now: Micros) {
        let lead = micros(self.real_time_of(now).saturating_duration_since(Instant::now()));
        self.restart(now.saturating_sub(lead.min(LONGEST_LEAD)));
    }

    /// Notes a request that a timer led to, and says whether a timer has made the same one before.
    pub fn repeats(&mut self, request: &Request, shape: u64, now: Micros) -> bool {
        if matches!(request.destination, Destination::Image | Destination::Font) {
            return false;
        }
        let earlier = self.timed_requests.insert(shape, (request.cause.action, now));
        earlier.is_some_and(|(action, at)| action == request.cause.action && now.saturating_sub(at) >= SHORTEST_POLL)
    }

    /// Whether a timer's request looks like the first of a poll, or a single check on a job.
    pub fn may_be_poll(&self, request: &Request) -> bool {
        request.destination == Destination::Fetch && (request.cause.repeating || (self.wrote && !is_write(request)))
    }
}

/// A message that a step sent on a socket, and what has come back since.
#[derive(Default)]
pub struct Conversation {
    sent: Option<Instant>,
    heard: Option<Instant>,
    /// When a socket opened on which nothing has been said yet.
    opened: Option<Instant>,
}

impl Conversation {
    pub fn note_sent(&mut self) {
        *self = Self { sent: Some(Instant::now()), ..Self::default() };
    }

    /// Whether a greeting comes with the handshake or just after it is chance, which must not change a run.
    pub fn expect_greeting(&mut self) {
        self.opened = Some(Instant::now());
    }

    pub fn expect_no_greeting(&mut self) {
        self.opened = None;
    }

    pub fn greeting_ends(&self) -> Option<Instant> {
        Some(self.opened? + GREETING_LIMIT).filter(|end| *end > Instant::now())
    }

    pub fn note_heard(&mut self) {
        self.expect_no_greeting();
        if self.ends().is_some() {
            self.heard = Some(Instant::now());
        }
    }

    /// The message may have been held for `held` before it left.
    pub fn postpone(&mut self, held: Duration) {
        self.sent = self.sent.map(|sent| (sent + held).min(Instant::now()));
    }

    pub fn awaits_reply(&self) -> bool {
        self.heard.is_none() && self.ends().is_some()
    }

    /// When to stop listening, if that is still ahead. A server that never falls quiet is not waited out.
    pub fn ends(&self) -> Option<Instant> {
        let limit = self.sent? + REPLY_LIMIT;
        let end = self.heard.map_or(limit, |heard| heard.min(limit) + QUIET);
        (end > Instant::now()).then_some(end)
    }
}
