//! The audit log: one line of JSON for each event, each holding the hash of the one before.

#[cfg(test)]
mod tests;
mod verify;

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::verify::Verified;

const FORMAT: u32 = 1;
const MAX_LINE_BYTES: usize = 1 << 20;
/// What follows the hashed part of a line.
const HASH_KEY: &str = ",\"hash\":\"";
/// The head is padded to this, so that one write replaces it.
const HEAD_BYTES: usize = 160;

/// Any number of runs and processes may add to the same file. Adding costs the same however long it is.
#[derive(Debug)]
pub struct AuditLog {
    file: PathBuf,
}

#[derive(Serialize)]
struct Record<'a> {
    format: u32,
    seq: u64,
    time: String,
    run: Option<&'a str>,
    event: &'a str,
    details: &'a Value,
    prev: &'a str,
}

/// The part of a record that makes the chain.
#[derive(Deserialize)]
struct Link {
    format: u32,
    seq: u64,
    prev: String,
    hash: String,
}

/// Where the chain ends. It is kept beside the log, so that a log which was cut short does not look whole.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Head {
    seq: u64,
    hash: String,
    bytes: u64,
}

impl AuditLog {
    /// Nothing is made until the first record.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into() }
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Returns the record's hash. `details` must hold no secret.
    pub fn append(&self, run: Option<&str>, event: &str, details: &Value) -> io::Result<String> {
        self.write(run, event, details).map_err(|error| self.located(&error))
    }

    fn write(&self, run: Option<&str>, event: &str, details: &Value) -> io::Result<String> {
        let mut log = open(&self.file, OpenOptions::new().append(true))?;
        log.lock()?;
        let head_file = open(&self.head_file(), OpenOptions::new().write(true))?;
        let (mut head, bytes) = (read_head(&head_file).unwrap_or_default(), log.metadata()?.len());
        let mut line = String::new();
        if head.bytes != bytes {
            // A writer died between the two files, or somebody else has been here.
            let tail = read_tail(&log, bytes)?;
            let last = tail.lines().rev().find_map(|line| serde_json::from_str::<Link>(line).ok());
            match last {
                Some(link) if link.format > FORMAT => return Err(io::Error::other(too_new(link.format))),
                Some(link) if link.seq > head.seq => (head.seq, head.hash) = (link.seq, link.hash),
                _ => {}
            }
            line.extend((!tail.is_empty() && !tail.ends_with('\n')).then_some('\n'));
        }

        let record =
            Record { format: FORMAT, seq: head.seq + 1, time: crate::now(), run, event, details, prev: &head.hash };
        let json = serde_json::to_string(&record)?;
        let hashed = &json[..json.len() - 1];
        let hash = crate::sha256(hashed);
        line.extend([hashed, HASH_KEY, &hash, "\"}\n"]);
        if line.len() >= MAX_LINE_BYTES {
            return Err(io::Error::other("the record is too large"));
        }
        // On a full disk, half a line would break the chain for good.
        log.write_all(line.as_bytes()).inspect_err(|_| drop(log.set_len(bytes)))?;
        let head = Head { seq: head.seq + 1, hash, bytes: bytes + line.len() as u64 };
        head_file.write_all_at(format!("{:HEAD_BYTES$}\n", serde_json::to_string(&head)?).as_bytes(), 0)?;
        Ok(head.hash)
    }

    fn head_file(&self) -> PathBuf {
        self.file.with_extension("head")
    }

    fn located(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.file.display()))
    }
}

fn open(file: &Path, options: &mut OpenOptions) -> io::Result<File> {
    options.read(true).create(true).mode(0o600).open(file).or_else(|_| {
        fs::create_dir_all(file.parent().unwrap_or(file))?;
        options.open(file)
    })
}

fn read_head(file: &File) -> Option<Head> {
    let mut text = Vec::with_capacity(2 * HEAD_BYTES);
    file.take(2 * HEAD_BYTES as u64).read_to_end(&mut text).ok()?;
    serde_json::from_slice(&text).ok()
}

fn read_tail(log: &File, bytes: u64) -> io::Result<String> {
    let mut tail = vec![0; bytes.min(2 * MAX_LINE_BYTES as u64) as usize];
    let start = bytes - tail.len() as u64;
    log.read_exact_at(&mut tail, start)?;
    Ok(String::from_utf8_lossy(&tail).into_owned())
}

fn too_new(format: u32) -> String {
    format!("it is in format {format}, which needs a newer Surefoot")
}
