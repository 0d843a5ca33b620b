//! Opens a bundle of this version or an earlier one, whole or partial.

use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use surefoot_files::ReadError;

use super::har::Har;
use super::{Bundle, EVENTS, Event, FORMAT, LOG, NETWORK, REMARKS, Run, SUMMARY, Summary, receipts};

/// Several times what a run writes to any file that is read here.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum BundleError {
    #[error("{} is not a bundle: give a run's folder, which has a {SUMMARY} or an {EVENTS}", .0.display())]
    NotABundle(PathBuf),
    #[error("{} has format {format}, and this version of Surefoot reads up to {FORMAT}", file.display())]
    Newer { file: PathBuf, format: u32 },
    #[error("{} is damaged: {reason}", file.display())]
    Damaged { file: PathBuf, reason: String },
    #[error("cannot use {}: {error}", file.display())]
    Io { file: PathBuf, error: io::Error },
}

impl Bundle {
    /// `path` is the folder, or its summary.
    pub fn open(path: &Path) -> Result<Self, BundleError> {
        let folder = Self::locate(path)?;
        let summary: Option<Summary> = read_json(&folder.join(SUMMARY))?;
        let mut bundle = match (read(&folder.join(EVENTS))?, &summary) {
            (Some(lines), _) => {
                let (run, events) = parse_events(&folder.join(EVENTS), &lines, summary.is_none())?;
                let har: Option<Har> = read_json(&folder.join(NETWORK))?;
                Self::new(run, events, har.unwrap_or_default().log.entries)
            }
            (None, Some(summary)) => {
                let log = read(&folder.join(LOG))?.unwrap_or_default();
                receipts::bundle(summary, &String::from_utf8_lossy(&log))
            }
            (None, None) => return Err(BundleError::NotABundle(path.into())),
        };
        let later = read_json(&folder.join(REMARKS))?;
        bundle.remarks = later.or_else(|| summary.as_ref().map(|it| it.remarks.clone())).unwrap_or_default();
        (bundle.folder, bundle.summary) = (folder, summary);
        Ok(bundle)
    }

    /// The folder that `path` is, or whose summary it is.
    pub fn locate(path: &Path) -> Result<PathBuf, BundleError> {
        let folder = match path.parent().filter(|_| path.ends_with(SUMMARY)) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            parent => parent.unwrap_or(path),
        };
        let is_bundle = [SUMMARY, EVENTS, super::MANIFEST].iter().any(|name| folder.join(name).is_file());
        if is_bundle { Ok(folder.into()) } else { Err(BundleError::NotABundle(path.into())) }
    }
}

/// None if there is no such file.
pub(crate) fn read(file: &Path) -> Result<Option<Vec<u8>>, BundleError> {
    let mut bytes = match surefoot_files::read(file, MAX_FILE_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if error.is_missing() => return Ok(None),
        Err(ReadError::Io(error)) => return Err(BundleError::Io { file: file.into(), error }),
        Err(error) => return Err(BundleError::Damaged { file: file.into(), reason: format!("it {error}") }),
    };
    if bytes.starts_with("\u{feff}".as_bytes()) {
        bytes.drain(..3);
    }
    Ok(Some(bytes))
}

pub(crate) fn read_json<T: DeserializeOwned>(file: &Path) -> Result<Option<T>, BundleError> {
    read(file)?.map(|bytes| parse(file, &bytes)).transpose()
}

/// The format is looked at first, as a newer one may not parse.
fn parse<T: DeserializeOwned>(file: &Path, bytes: &[u8]) -> Result<T, BundleError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    match serde_json::from_slice(bytes) {
        Ok(Versioned { format }) if format > FORMAT => Err(BundleError::Newer { file: file.into(), format }),
        _ => serde_json::from_slice(bytes)
            .map_err(|error| BundleError::Damaged { file: file.into(), reason: error.to_string() }),
    }
}

/// A run that was `killed` may have left half of its last line.
fn parse_events(file: &Path, bytes: &[u8], killed: bool) -> Result<(Run, Vec<Event>), BundleError> {
    let is_whole = |line: &&[u8]| !killed || line.ends_with(b"\n");
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n').filter(is_whole);
    let run = parse(file, lines.next().unwrap_or_default())?;
    let event = |(index, line): (usize, &[u8])| {
        let damaged =
            |reason| BundleError::Damaged { file: file.into(), reason: format!("line {}: {reason}", index + 2) };
        let event: Event = serde_json::from_slice(line).map_err(|error| damaged(error.to_string()))?;
        if event.id as usize == index { Ok(event) } else { Err(damaged(format!("event {index} is missing"))) }
    };
    let events = lines.filter(|line| !line.trim_ascii().is_empty()).enumerate().map(event).collect::<Result<_, _>>()?;
    Ok((run, events))
}
