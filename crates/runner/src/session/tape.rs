//! The tape: all that entered a page, and a fingerprint of all that left it. A fresh page that is fed the one must
//! give the other.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use surefoot_protocol::{Command, FromPage, NetEvent, Reply, ToPage, wire};

use super::process::PageProcess;
use super::{SessionError, Zygote};

/// A run that takes in more goes on, but its tape ends there.
const MAX_TAPE_BYTES: usize = 1 << 30;
/// A smaller response would take no less room in a file of its own.
const LARGE: usize = 4096;
const MAX_OF_ONE_LENGTH: usize = 8;
const REPLAY_TURN_LIMIT: Duration = Duration::from_secs(90);

/// It holds every response and all typed text, secrets included.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tape {
    pub entries: Vec<Entry>,
    pub marks: Vec<Mark>,
    bytes: usize,
    /// The latest few large bodies of each length, so that one which comes again is held once.
    #[serde(skip)]
    bodies: HashMap<usize, Vec<Bytes>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// A [`ToPage`] as it went over the wire, less its `body`.
    #[serde(with = "serde_bytes")]
    pub frame: Vec<u8>,
    /// A large part of a response, which is stored apart.
    #[serde(skip)]
    pub(crate) body: Option<Bytes>,
    /// One for each message that the page sent before its next input.
    fingerprints: Vec<u64>,
    /// The last of them ended its turn.
    went_idle: bool,
}

/// Where a step ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub step: String,
    /// How many messages had entered the page.
    pub inputs: usize,
    /// How long the run's log was.
    pub log_bytes: usize,
}

impl Entry {
    /// The frame with its body in place. None if it is no message that takes one.
    pub(crate) fn whole_frame(&self) -> Option<Cow<'_, [u8]>> {
        let Some(body) = &self.body else { return Some(Cow::Borrowed(&self.frame)) };
        let mut message = wire::decode(self.frame.get(4..)?).ok()?;
        let ToPage::Net { event: NetEvent::Data(data), .. } = &mut message else { return None };
        *data = body.to_vec();
        wire::encode(&message).ok().map(Cow::Owned)
    }
}

impl Tape {
    pub(super) fn record_input(&mut self, message: &ToPage, mut frame: Vec<u8>) {
        self.bytes += frame.len();
        if !self.is_complete() {
            return;
        }
        let mut body = None;
        if let &ToPage::Net { id, event: NetEvent::Data(ref data), wall_floor_ms } = message
            && data.len() > LARGE
            && let Ok(emptied) = wire::encode(&ToPage::Net { id, event: NetEvent::Data(Vec::new()), wall_floor_ms })
        {
            (frame, body) = (emptied, Some(self.held(data, || Bytes::copy_from_slice(data))));
        }
        self.entries.push(Entry { frame, body, fingerprints: Vec::new(), went_idle: false });
    }

    /// Offers the memory of a body that is about to be recorded, which the HTTP cache may hold as well.
    pub(super) fn share(&mut self, body: &Bytes) {
        if body.len() > LARGE && self.is_complete() {
            self.held(body, || body.clone());
        }
    }

    fn held(&mut self, content: &[u8], make: impl FnOnce() -> Bytes) -> Bytes {
        let alike = self.bodies.entry(content.len()).or_default();
        alike.iter().find(|body| **body == content).cloned().unwrap_or_else(|| {
            alike.truncate(MAX_OF_ONE_LENGTH - 1);
            alike.insert(0, make());
            alike[0].clone()
        })
    }

    pub(super) fn record_output(&mut self, message: &FromPage, body: &[u8]) {
        if self.is_complete()
            && let Some(entry) = self.entries.last_mut()
        {
            entry.fingerprints.push(fingerprint(body));
            entry.went_idle = matches!(message, FromPage::Idle(_));
        }
    }

    pub(super) fn mark(&mut self, step: String, log_bytes: usize) {
        if self.is_complete() {
            self.marks.push(Mark { step, inputs: self.entries.len(), log_bytes });
        }
    }

    /// Whether the page was waiting for its next input after this many, rather than dead or stuck.
    pub fn was_idle_at(&self, inputs: usize) -> bool {
        self.entries.get(inputs.wrapping_sub(1)).is_some_and(|entry| entry.went_idle)
    }

    /// False if the run outgrew the limit on a tape's size.
    pub fn is_complete(&self) -> bool {
        self.bytes <= MAX_TAPE_BYTES
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3))
}

/// The first place where a replay differs from its run.
#[derive(Debug, Clone, PartialEq)]
pub struct Departure {
    pub input: usize,
    pub given: Option<ToPage>,
    /// What the page sent in place of the recorded message.
    pub got: FromPage,
}

pub enum Played<'a> {
    Input(&'a [u8]),
    Output(FromPage),
}

/// Feeds a tape to a fresh page, with no network.
pub struct Player<'a> {
    page: PageProcess,
    tape: &'a Tape,
    played: usize,
}

impl<'a> Player<'a> {
    pub async fn start(zygote: &Zygote, tape: &'a Tape) -> Result<Self, SessionError> {
        Ok(Self { page: PageProcess::start(zygote, REPLAY_TURN_LIMIT).await?, tape, played: 0 })
    }

    /// Goes on until that many inputs have entered the page, or the page departs from the tape.
    pub async fn play_to(&mut self, inputs: usize) -> Result<Option<Departure>, SessionError> {
        self.play_and_tell(inputs, |_| {}).await
    }

    /// The same, telling `listener` of each message that goes in, and each that comes out as recorded.
    pub async fn play_and_tell(
        &mut self,
        inputs: usize,
        mut listener: impl FnMut(Played),
    ) -> Result<Option<Departure>, SessionError> {
        for entry in self.tape.entries.iter().take(inputs).skip(self.played) {
            let frame = entry.whole_frame().ok_or_else(|| SessionError::Stopped("its tape is damaged".into()))?;
            self.page.send(&frame, true).await?;
            listener(Played::Input(&frame));
            for expected in &entry.fingerprints {
                let (got, body) = self.page.receive().await?;
                if fingerprint(&body) != *expected {
                    let given = frame.get(4..).and_then(|body| wire::decode(body).ok());
                    return Ok(Some(Departure { input: self.played, given, got }));
                }
                listener(Played::Output(got));
            }
            self.played += 1;
        }
        Ok(None)
    }

    pub(super) fn into_page(self) -> PageProcess {
        self.page
    }

    /// Asks the page something that is not on the tape. It may depart from the tape afterwards.
    pub async fn ask(&mut self, command: Command) -> Result<Reply, SessionError> {
        let frame = wire::encode(&ToPage::Command { action: 0, command });
        self.page.send(&frame.map_err(|error| SessionError::Stopped(error.to_string()))?, true).await?;
        let mut answer = None;
        loop {
            match self.page.receive().await?.0 {
                FromPage::Reply(reply) => answer = Some(reply),
                FromPage::Fatal(cause) => return Err(SessionError::Stopped(cause)),
                FromPage::Call(_) | FromPage::Idle(_) => {
                    return answer.ok_or(SessionError::Stopped("it needed something that is not on the tape".into()));
                }
                _ => {}
            }
        }
    }
}
