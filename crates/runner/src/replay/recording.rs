//! A tape on disk: `tape.bin` in the bundle, and large responses once for all the bundles beside it.
//!
//! `tape.bin` is a line of text that names the format and the engine, then the sealed and compressed [`Contents`].

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use surefoot_files::{Writer, read};
use surefoot_protocol::wire;

use super::Key;
use crate::session::Tape;

pub const TAPE: &str = "tape.bin";
/// Raise the number when the layout changes. The messages inside may change with any build of the engine.
const HEADER: &str = "surefoot tape 1, engine ";
pub const SHARED_RESPONSES: &str = ".responses";
const OWN_RESPONSES: &str = "responses";
/// Either kind of file holds one message, sealed.
const MAX_FILE_BYTES: u64 = 2 * wire::MAX_MESSAGE_BYTES as u64;

/// All that a replay needs.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub tape: Tape,
    pub log: String,
    /// To be kept out of what a replay prints.
    pub secrets: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    recording: Recording,
    /// The entries whose response was taken out, and the name of its file.
    responses: Vec<(usize, String)>,
}

impl Recording {
    /// A `standalone` bundle also gets links to its large responses, so that it can be moved.
    pub(crate) fn save(self, bundle: &Path, key: &Key, engine: &str, standalone: bool) -> io::Result<()> {
        if !self.tape.is_complete() {
            return Err(io::Error::other("the page took in more than a tape holds"));
        }
        let (mut responses, mut names) = (Vec::new(), HashMap::new());
        for (index, entry) in self.tape.entries.iter().enumerate() {
            let Some(body) = &entry.body else { continue };
            // The tape holds a repeated body once, so its address tells it.
            let name = match names.entry((body.as_ptr(), body.len())) {
                Entry::Occupied(stored) => stored.into_mut(),
                Entry::Vacant(new) => new.insert(store_response(bundle, key, body, standalone)?),
            };
            responses.push((index, name.clone()));
        }
        let plain = wire::encode(&Contents { recording: self, responses }).map_err(io::Error::other)?;
        let header = format!("{HEADER}{engine}\n");
        let sealed = key.seal(&header, zstd::bulk::compress(&plain[4..], 1)?)?;
        surefoot_files::write(&bundle.join(TAPE), [header.into_bytes(), sealed].concat())
    }

    /// The error says why the bundle cannot be replayed by `engine`.
    pub fn load(bundle: &Path, engine: &str) -> Result<Self, String> {
        Self::load_with(bundle, engine, || Key::find(false))
    }

    /// `key` is asked for only if the tape is one that `engine` can play.
    pub fn load_with(bundle: &Path, engine: &str, key: impl FnOnce() -> Result<Key, String>) -> Result<Self, String> {
        let mut header = read(&bundle.join(TAPE), MAX_FILE_BYTES)
            .map_err(|error| if error.is_missing() { "it has no tape".into() } else { format!("its tape {error}") })?;
        let sealed = header.split_off(header.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
        let header = String::from_utf8_lossy(&header);
        let recorder = header.strip_prefix(HEADER).ok_or("its tape is damaged, or in a format of another version")?;
        if recorder.trim_end() != engine {
            let recorder = crate::evidence::shortened(recorder.trim_end(), 60);
            return Err(format!(
                "only the build that recorded it can: {}, and this is {engine}",
                recorder.escape_debug()
            ));
        }
        let key = key()?;
        let packed = key.open(&header, sealed).ok_or(
            "its tape was encrypted with another key, or is damaged; set SUREFOOT_KEY to the key that the run had",
        )?;
        let contents = zstd::decode_all(packed.as_slice()).ok().and_then(|plain| wire::decode(&plain).ok());
        let Contents { mut recording, responses } = contents.ok_or("its tape is damaged")?;
        for (index, name) in responses {
            hex::decode(&name).map_err(|_| "its tape is damaged")?;
            let places = [bundle.join(OWN_RESPONSES), bundle.join("..").join(SHARED_RESPONSES)];
            let body =
                places.iter().find_map(|folder| key.open(&name, read(&folder.join(&name), MAX_FILE_BYTES).ok()?));
            let body = body.ok_or_else(|| {
                format!("the response {name} is missing or damaged; keep {SHARED_RESPONSES} beside the bundle")
            })?;
            let entry = recording.tape.entries.get_mut(index).ok_or("its tape is damaged")?;
            entry.body = Some(body.into());
            entry.whole_frame().ok_or("its tape is damaged")?;
        }
        Ok(recording)
    }
}

fn store_response(bundle: &Path, key: &Key, body: &[u8], standalone: bool) -> io::Result<String> {
    let name = key.name_for(body);
    let shared = bundle.with_file_name(SHARED_RESPONSES).join(&name);
    if !shared.exists() {
        // Another runner may be writing the same one.
        Writer::new().with_folders().write(&shared, key.seal(&name, body.to_vec())?)?;
    }
    let own = bundle.join(OWN_RESPONSES).join(&name);
    if standalone && !own.exists() {
        fs::create_dir_all(bundle.join(OWN_RESPONSES))?;
        fs::hard_link(&shared, &own).or_else(|_| fs::copy(&shared, &own).map(drop))?;
    }
    Ok(name)
}
