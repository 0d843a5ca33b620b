//! `--chaos`: the disturbances that a seed chooses. `docs/repeatability.md` lists them.
//!
//! Each choice depends only on the seed and on what it is about, such as the second `GET /api/items`. So leaving one
//! disturbance out does not move the others, which is what lets a failing seed be shrunk.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::time::Duration;

use serde::Serialize;
use sha2::{Digest, Sha256};
use surefoot_protocol::{Destination, Micros, Request};

/// One run in this many may get a fault. The others only have their timing disturbed, so they can fail.
const FAULTY_RUNS: u64 = 3;
/// In such a run, one in this many requests, or actions with a socket open, is struck, until one has been.
const FAULTY_REQUESTS: u64 = 12;
const FAULTY_SOCKETS: u64 = 6;
const JITTERY_RUNS: u64 = 2;
const TIMER_LATENESS_MS: Range<u64> = 1..17;
const SLOW_DATA: u64 = 3;
const SLOW_ASSETS: u64 = 8;
const SHORT_DELAY_MS: Range<u64> = 20..400;
const LONG_DELAY_MS: Range<u64> = 400..1500;
const BACKOFF_MS: Range<u64> = 50..250;
const MAX_DISTURBANCES: usize = 200;

/// Which of a seed's disturbances happen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ChaosPlan {
    All,
    Only(BTreeSet<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DisturbanceKind {
    Latency,
    TimerJitter,
    DroppedConnection,
    Unavailable,
    CutSocket,
    ExpiredLogin,
}

impl DisturbanceKind {
    /// A correct app need not get past a fault, so a failure after one proves nothing.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Latency | Self::TimerJitter)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Disturbance {
    pub id: String,
    pub kind: DisturbanceKind,
    pub text: String,
}

/// What a request is to suffer.
pub enum Blow {
    Delay(Micros),
    Fault(DisturbanceKind),
}

pub struct Chaos {
    plan: ChaosPlan,
    seed: u64,
    unique: String,
    /// How often each kind of request has been made.
    counts: HashMap<String, u32>,
    step_timeout_ms: u64,
    /// The delays given in this action to data, and to all else.
    delayed_ms: [u64; 2],
    applied: Vec<Disturbance>,
    actions: u32,
    /// Nothing is disturbed or counted.
    pub(super) is_paused: bool,
}

impl Chaos {
    pub fn new(plan: ChaosPlan, seed: u64, unique: String, step_timeout: Duration) -> Self {
        let step_timeout_ms = step_timeout.as_millis() as u64;
        let (counts, delayed_ms, applied) = Default::default();
        Self { plan, seed, unique, counts, step_timeout_ms, delayed_ms, applied, actions: 0, is_paused: false }
    }

    pub(super) fn applied(&self) -> &[Disturbance] {
        &self.applied
    }

    pub(super) fn fault(&self) -> Option<&Disturbance> {
        self.applied.iter().find(|disturbance| disturbance.kind.is_fault())
    }

    /// How long a request whose fault is mended waits for its second try.
    pub(super) fn backoff(&self) -> Micros {
        self.pick("backoff", BACKOFF_MS).min(self.step_timeout_ms / 10) * 1000
    }

    pub(super) fn end(&mut self) {
        self.plan = ChaosPlan::Only(BTreeSet::new());
    }

    pub(super) fn begin_action(&mut self) {
        self.delayed_ms = [0; 2];
        self.actions += 1;
    }

    /// All timers are late by the same time, so they keep the order that a browser promises.
    pub(super) fn timer_lateness_ms(&mut self) -> Option<u32> {
        let late = self.pick("timers", TIMER_LATENESS_MS);
        let text = format!("timers fired {late} ms late");
        (self.one_in("jitter", JITTERY_RUNS) && self.apply("timers", DisturbanceKind::TimerJitter, text))
            .then_some(late as u32)
    }

    pub(super) fn cuts_socket(&mut self, url: &str) -> bool {
        let subject = format!("socket {}", self.actions);
        self.strikes(&subject, FAULTY_SOCKETS)
            && self.apply(&subject, DisturbanceKind::CutSocket, format!("the socket to {url} was cut"))
    }

    /// `signed_in` says whether the request carries cookies or a token.
    pub(super) fn blow_for(&mut self, request: &Request, signed_in: bool) -> Option<Blow> {
        use Destination::{Fetch, Iframe, Image, Script, Style};
        if !matches!(request.destination, Fetch | Iframe | Image | Script | Style) {
            return None;
        }
        let subject = self.subject_of(request);
        let what = format!("{} {}", request.method, request.url);
        let is_data = request.destination == Fetch;
        if is_data && self.strikes(&subject, FAULTY_REQUESTS) {
            let (kind, text) = match self.pick(&format!("{subject} kind"), 0..if signed_in { 3 } else { 2 }) {
                0 => (DisturbanceKind::DroppedConnection, format!("the connection for {what} was dropped")),
                1 => (DisturbanceKind::Unavailable, format!("{what} was answered with 503")),
                _ => (DisturbanceKind::ExpiredLogin, format!("the login expired before {what}")),
            };
            if self.apply(&subject, kind, text) {
                return Some(Blow::Fault(kind));
            }
        }
        if !self.one_in(&format!("{subject} slow"), if is_data { SLOW_DATA } else { SLOW_ASSETS }) {
            return None;
        }
        let long = is_data && self.one_in(&format!("{subject} long"), 2);
        let delay = self.pick(&format!("{subject} delay"), if long { LONG_DELAY_MS } else { SHORT_DELAY_MS });
        // An action's delays add up to half its timeout at most, so that they alone cannot make it run out.
        let (account, allowance) =
            if is_data { (0, self.step_timeout_ms * 2 / 5) } else { (1, self.step_timeout_ms / 10) };
        let text = format!("the answer to {what} came {delay} ms late");
        if self.delayed_ms[account] + delay > allowance || !self.apply(&subject, DisturbanceKind::Latency, text) {
            return None;
        }
        self.delayed_ms[account] += delay;
        Some(Blow::Delay(delay * 1000))
    }

    /// Names a request by what stays the same from run to run: no port, query, id or `{{unique}}`.
    fn subject_of(&mut self, request: &Request) -> String {
        let path = request.url.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
        let varies = |part: &str| part.contains(|c: char| c.is_ascii_digit()) || part.contains(&self.unique);
        let parts: Vec<_> = path.split('/').skip(3).map(|part| if varies(part) { "*" } else { part }).collect();
        let name = format!("{:?} {} {}", request.destination, request.method, parts.join("/"));
        let count = self.counts.entry(name.clone()).or_default();
        *count += 1;
        format!("{name} {count}")
    }

    fn strikes(&self, subject: &str, rarity: u64) -> bool {
        self.one_in("faults", FAULTY_RUNS) && self.fault().is_none() && self.one_in(&format!("{subject} fault"), rarity)
    }

    /// Records the disturbance, unless the plan leaves it out.
    fn apply(&mut self, subject: &str, kind: DisturbanceKind, text: String) -> bool {
        let id = format!("{:08x}", self.pick(&format!("{subject} {kind:?}"), 0..1 << 32));
        let planned = match &self.plan {
            ChaosPlan::All => self.applied.len() < MAX_DISTURBANCES,
            ChaosPlan::Only(ids) => ids.contains(&id),
        };
        if planned {
            self.applied.push(Disturbance { id, kind, text });
        }
        planned
    }

    fn one_in(&self, question: &str, count: u64) -> bool {
        self.pick(question, 0..count) == 0
    }

    fn pick(&self, question: &str, range: Range<u64>) -> u64 {
        let hash = Sha256::digest(format!("{} {question}", self.seed));
        let number = hash.iter().take(8).fold(0u64, |number, byte| (number << 8) | u64::from(*byte));
        range.start + number % (range.end - range.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn disturbances(plan: ChaosPlan, seed: u64, unique: &str, port: u16) -> Vec<(String, DisturbanceKind)> {
        let mut chaos = Chaos::new(plan, seed, unique.into(), Duration::from_secs(10));
        for _ in 0..30 {
            chaos.begin_action();
            let url = format!("http://app:{port}/{unique}/items/{port}?at={port}");
            chaos.blow_for(&Request { method: "GET".into(), url, ..Request::default() }, true);
        }
        chaos.applied.into_iter().map(|disturbance| (disturbance.id, disturbance.kind)).collect()
    }

    #[test]
    fn a_seed_chooses_the_same_in_every_run_and_each_choice_stands_alone() {
        for seed in 0..20 {
            let all = disturbances(ChaosPlan::All, seed, "abcdefgh", 80);
            assert_eq!(all, disturbances(ChaosPlan::All, seed, "zyxwvuts", 81));
            assert!(all.iter().filter(|(_, kind)| kind.is_fault()).count() <= 1);
            let last = all.last().unwrap().clone();
            assert_eq!(disturbances(ChaosPlan::Only([last.0.clone()].into()), seed, "abcdefgh", 80), [last]);
        }
    }
}
