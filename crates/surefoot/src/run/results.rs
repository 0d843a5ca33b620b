//! The file that a shard leaves beside its bundles: a line that says what it is, then the JSON of each run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Record;
use super::junit::unwritable;
use super::shard::Shard;
use crate::error::{Error, Result};

const FORMAT: u32 = 1;
const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct Share {
    format: u32,
    pub shard: Shard,
    /// The fingerprint of the whole suite.
    pub suite: String,
    /// How many the shard is to make.
    pub runs: usize,
}

impl Share {
    pub fn new(shard: Shard, suite: String, runs: usize) -> Self {
        Self { format: FORMAT, shard, suite, runs }
    }
}

/// Written run by run, so that a shard that is killed leaves what it has done.
pub struct Results {
    path: PathBuf,
    file: File,
    written: io::Result<()>,
}

impl Results {
    pub fn create(out: &Path, share: &Share) -> Result<Self> {
        let path = out.join(format!("shard-{}-of-{}.jsonl", share.shard.number, share.shard.of));
        let file = std::fs::create_dir_all(out).and_then(|()| File::create(&path));
        let file = file.and_then(|mut file| write_line(&mut file, share).map(|()| file));
        Ok(Self { file: file.map_err(|error| Error::Usage(unwritable(&path, &error)))?, path, written: Ok(()) })
    }

    pub fn add(&mut self, run: &impl Serialize) {
        if self.written.is_ok() {
            self.written = write_line(&mut self.file, run);
        }
    }

    pub fn finish(self) -> Result<()> {
        self.written.map_err(|error| Error::Trouble(unwritable(&self.path, &error)))
    }
}

fn write_line(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    file.write_all((serde_json::to_string(value)? + "\n").as_bytes())
}

pub fn is_results(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("shard-") && name.ends_with(".jsonl") && file.is_file()
}

/// A shard's runs, each also as its JSON. Their bundles are taken to lie beside the file, wherever that is now.
pub fn read(path: &Path) -> Result<(Share, Vec<(Record, Value)>)> {
    let unusable = |problem: String| Error::Usage(format!("{} {problem}", path.display()));
    let mut file = BufReader::new(File::open(path).map_err(|error| unusable(format!("cannot be read: {error}")))?);
    let (mut share, mut runs) = (None, Vec::new());
    for number in 1.. {
        let damaged = |error: serde_json::Error| unusable(format!("is damaged on line {number}: {error}"));
        let mut line = Vec::new();
        let read = file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        read.map_err(|error| unusable(format!("cannot be read: {error}")))?;
        let mut json: Value = match serde_json::from_slice(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&line)) {
            Ok(json) => json,
            // A shard that was killed may have left half a line.
            Err(_) if !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE_BYTES => break,
            Err(_) if line.trim_ascii().is_empty() => continue,
            Err(error) => return Err(damaged(error)),
        };
        if share.is_some() {
            relocate(&mut json, path.parent().unwrap_or(Path::new("")));
            runs.push((Record::deserialize(&json).map_err(damaged)?, json));
        } else if json["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(unusable("is from a newer Surefoot".into()));
        } else {
            share = Some(Share::deserialize(&json).map_err(damaged)?);
        }
    }
    Ok((share.ok_or_else(|| unusable("does not hold a shard's results".into()))?, runs))
}

fn relocate(run: &mut Value, folder: &Path) {
    let Some(old_folder) = run["bundle"].as_str().and_then(|bundle| Path::new(bundle).parent()).map(Path::to_owned)
    else {
        return;
    };
    for pointer in ["/bundle", "/picture", "/human_pace/bundle"] {
        if let Some(Value::String(path)) = run.pointer_mut(pointer)
            && let Ok(inner) = Path::new(path).strip_prefix(&old_folder)
        {
            *path = folder.join(inner).display().to_string();
        }
    }
}
