//! The encrypted file: a line that gives its format, then the sealed entries in base64.

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use data_encoding::BASE64_MIME;
use serde::{Deserialize, Serialize};
use surefoot_files::{ReadError, Writer};

use super::{Binding, Result, VaultError, canonical};

const HEADING: &str = "surefoot vault ";
/// Goes up when an older Surefoot would misread the file, or lose something in writing it again.
const FORMAT: u32 = 1;
pub const MAX_VALUE_BYTES: usize = 64 << 10;
const MAX_FILE_BYTES: usize = 32 << 20;

/// Authenticated encryption under the user's key.
pub trait Cipher {
    fn encrypt(&self, label: &str, content: Vec<u8>) -> io::Result<Vec<u8>>;
    /// None unless the key, the label and every byte are the same.
    fn decrypt(&self, label: &str, sealed: Vec<u8>) -> Option<Vec<u8>>;
}

/// The runs that get an entry, or what one run is. Of two entries that fit, the greater is the narrower.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Scope {
    pub run: Option<String>,
    pub environment: Option<String>,
}

impl Scope {
    pub(super) fn covers(&self, run: &Scope) -> bool {
        (self.run.is_none() || self.run == run.run)
            && (self.environment.is_none() || self.environment == run.environment)
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&match (&self.run, &self.environment) {
            (None, None) => "all runs".into(),
            (None, Some(environment)) => format!("environment {environment}"),
            (Some(run), None) => format!("run {run}"),
            (Some(run), Some(environment)) => format!("run {run} in {environment}"),
        })
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub scope: Scope,
    pub binding: Binding,
    pub value: String,
}

pub struct Store {
    path: PathBuf,
}

impl Store {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes no lock, because the file is only ever replaced whole.
    pub fn entries(&self, cipher: &dyn Cipher) -> Result<Vec<Entry>> {
        let bytes = match surefoot_files::read(&self.path, MAX_FILE_BYTES as u64) {
            Err(error) if error.is_missing() => return Ok(Vec::new()),
            Err(ReadError::TooLarge(_)) => return Err(self.too_large()),
            read => read.map_err(|error| self.invalid(&error.to_string()))?,
        };
        let text = surefoot_files::decode(&bytes).map(|decoded| decoded.text).unwrap_or_default();
        let mut lines = text.lines().map(str::trim);
        let format = lines.next().and_then(|line| line.strip_prefix(HEADING)?.parse::<u32>().ok());
        let format = format.ok_or_else(|| self.invalid("is not a Surefoot vault"))?;
        if format > FORMAT {
            return Err(self.invalid(&format!("has format {format}, and this Surefoot reads {FORMAT}; upgrade it")));
        }
        let sealed =
            BASE64_MIME.decode(lines.collect::<String>().as_bytes()).map_err(|_| self.invalid("is damaged"))?;
        let content = cipher
            .decrypt(&format!("{HEADING}{format}"), sealed)
            .ok_or_else(|| self.invalid("was sealed with another key, or is damaged; SUREFOOT_KEY gives the key"))?;
        serde_json::from_slice(&content).map_err(|_| self.invalid("is damaged"))
    }

    /// Adds the entry, and says whether it replaced one of that name and scope.
    pub fn set(&self, cipher: &dyn Cipher, entry: Entry) -> Result<bool> {
        if entry.value.len() > MAX_VALUE_BYTES {
            return Err(VaultError::Invalid(format!("a secret holds at most {} KiB", MAX_VALUE_BYTES >> 10)));
        }
        let (name, scope) = (canonical(&entry.name), entry.scope.clone());
        self.replace(cipher, &name.clone(), &scope, Some(Entry { name, ..entry }))
    }

    /// Says whether it was there.
    pub fn remove(&self, cipher: &dyn Cipher, name: &str, scope: &Scope) -> Result<bool> {
        self.replace(cipher, &canonical(name), scope, None)
    }

    fn replace(&self, cipher: &dyn Cipher, name: &str, scope: &Scope, new: Option<Entry>) -> Result<bool> {
        let failed = |error| VaultError::Unavailable(format!("cannot write {}: {error}", self.path.display()));
        // A link to a shared vault stays a link.
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        // Writers lock the folder, because each replaces the file. The lock ends with its process.
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = fs::create_dir_all(folder).and_then(|()| File::open(folder)).map_err(failed)?;
        folder.lock().map_err(failed)?;

        let mut entries = self.entries(cipher)?;
        let was_there = entries.extract_if(.., |entry| entry.name == name && entry.scope == *scope).count() > 0;
        if was_there || new.is_some() {
            entries.extend(new);
            entries.sort_by(|a, b| (&a.name, &a.scope).cmp(&(&b.name, &b.scope)));
            let text = render(cipher, &entries).map_err(failed)?;
            if text.len() > MAX_FILE_BYTES {
                return Err(self.too_large());
            }
            Writer::new().private().synced().write(&path, text).map_err(failed)?;
        }
        Ok(was_there)
    }

    fn invalid(&self, problem: &str) -> VaultError {
        VaultError::Invalid(format!("{} {problem}", self.path.display()))
    }

    fn too_large(&self) -> VaultError {
        self.invalid(&format!("cannot be larger than {} MiB", MAX_FILE_BYTES >> 20))
    }
}

fn render(cipher: &dyn Cipher, entries: &[Entry]) -> io::Result<String> {
    let heading = format!("{HEADING}{FORMAT}");
    let sealed = cipher.encrypt(&heading, serde_json::to_vec(entries)?)?;
    Ok(format!("{heading}\n{}", BASE64_MIME.encode(&sealed).replace('\r', "")))
}
