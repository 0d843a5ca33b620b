//! The tape: all that entered a page, and a fingerprint of all that left it. A fresh page that is fed the one must
//! give the other.

use std::time::Duration;

use surefoot_protocol::{FromPage, ToPage, wire};

use super::process::PageProcess;
use super::{SessionError, Zygote};

const MAGIC: &[u8] = b"surefoot tape\n";
/// Raise it when the layout of this file changes. Messages may change with any release of the engine.
const FORMAT: u32 = 1;
const ENGINE: &str = env!("CARGO_PKG_VERSION");
/// A run that takes in more goes on, but its tape ends there.
const MAX_TAPE_BYTES: usize = 1 << 30;
const REPLAY_TURN_LIMIT: Duration = Duration::from_secs(90);

/// It holds every response and all typed text, secrets included.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tape {
    entries: Vec<Entry>,
    bytes: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Entry {
    /// A [`ToPage`] as it went over the wire.
    frame: Vec<u8>,
    /// One for each message that the page sent before its next input.
    fingerprints: Vec<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum TapeError {
    #[error("this is not a tape, or it is damaged")]
    Damaged,
    #[error("the tape is from Surefoot {0}, and only that version can replay it")]
    OtherVersion(String),
}

impl Tape {
    pub(super) fn record_input(&mut self, frame: Vec<u8>) {
        self.bytes += frame.len();
        if self.is_complete() {
            self.entries.push(Entry { frame, fingerprints: Vec::new() });
        }
    }

    pub(super) fn record_output(&mut self, body: &[u8]) {
        if self.is_complete()
            && let Some(entry) = self.entries.last_mut()
        {
            entry.fingerprints.push(fingerprint(body));
        }
    }

    /// False if the run outgrew the limit on a tape's size.
    pub fn is_complete(&self) -> bool {
        self.bytes <= MAX_TAPE_BYTES
    }

    /// How many messages entered the page. Noted after a step, it is where to [`truncate`](Self::truncate).
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn truncate(&mut self, inputs: usize) {
        self.entries.truncate(inputs);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(FORMAT.to_le_bytes());
        bytes.extend((ENGINE.len() as u32).to_le_bytes());
        bytes.extend(ENGINE.as_bytes());
        for Entry { frame, fingerprints } in &self.entries {
            bytes.extend(frame);
            bytes.extend((fingerprints.len() as u32 * 8).to_le_bytes());
            bytes.extend(fingerprints.iter().flat_map(|fingerprint| fingerprint.to_le_bytes()));
        }
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TapeError> {
        let (format, mut rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(TapeError::Damaged)?;
        let engine = &take_frame(&mut rest)?[4..];
        if u32::from_le_bytes(*format) != FORMAT || engine != ENGINE.as_bytes() {
            return Err(TapeError::OtherVersion(String::from_utf8_lossy(engine).into_owned()));
        }
        let mut tape = Self::default();
        while !rest.is_empty() {
            let frame = take_frame(&mut rest)?.to_vec();
            wire::decode::<ToPage>(&frame[4..]).map_err(|_| TapeError::Damaged)?;
            let fingerprints =
                take_frame(&mut rest)?[4..].as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
            tape.bytes += frame.len();
            tape.entries.push(Entry { frame, fingerprints });
        }
        Ok(tape)
    }
}

/// Splits off a length and that many bytes, and returns both.
fn take_frame<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], TapeError> {
    let length = rest.first_chunk().and_then(|header| wire::body_length(*header).ok()).ok_or(TapeError::Damaged)?;
    rest.split_off(..4 + length).ok_or(TapeError::Damaged)
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3))
}

#[derive(Debug)]
pub struct Replay {
    /// What the page sent, up to the end of the tape or the departure.
    pub messages: Vec<FromPage>,
    pub departure: Option<Departure>,
}

/// The first place where a replay differs from its run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("after input {input} of the tape ({given}), the page's message {output} was not the recorded one: {got}")]
pub struct Departure {
    pub input: usize,
    pub output: usize,
    pub given: String,
    pub got: String,
}

/// Feeds the tape to a fresh page, with no network.
pub async fn replay(zygote: &Zygote, tape: &Tape) -> Result<Replay, SessionError> {
    let mut page = PageProcess::start(zygote, REPLAY_TURN_LIMIT).await?;
    let mut messages = Vec::new();
    for (input, entry) in tape.entries.iter().enumerate() {
        page.send(&entry.frame, true).await?;
        for (output, expected) in entry.fingerprints.iter().enumerate() {
            let (message, body) = page.receive().await?;
            if fingerprint(&body) != *expected {
                let given = wire::decode::<ToPage>(&entry.frame[4..]).map_or_else(|error| error.to_string(), brief);
                return Ok(Replay {
                    messages,
                    departure: Some(Departure { input, output, given, got: brief(message) }),
                });
            }
            messages.push(message);
        }
    }
    Ok(Replay { messages, departure: None })
}

fn brief(message: impl std::fmt::Debug) -> String {
    format!("{message:?}").chars().take(200).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tape() -> Tape {
        let mut tape = Tape::default();
        tape.record_input(wire::encode(&ToPage::Advance { until: 5 }).unwrap());
        tape.record_output(b"one");
        tape.record_output(b"two");
        tape
    }

    #[test]
    fn a_tape_survives_its_file() {
        assert_eq!(Tape::from_bytes(&tape().to_bytes()).unwrap(), tape());
    }

    #[test]
    fn a_cut_or_foreign_tape_is_refused() {
        let mut bytes = tape().to_bytes();
        assert!(matches!(Tape::from_bytes(&bytes[..bytes.len() - 1]), Err(TapeError::Damaged)));
        bytes[MAGIC.len()] += 1;
        assert!(matches!(Tape::from_bytes(&bytes), Err(TapeError::OtherVersion(_))));
    }
}
