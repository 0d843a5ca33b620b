//! A checkpoint on disk: a line of text that names the format, then the sealed [`Checkpoint`] as JSON.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use surefoot_files::Writer;

use super::Checkpoint;
use crate::replay::Key;

/// Under `--out`.
pub const FOLDER: &str = ".checkpoints";
const HEADER: &str = "surefoot checkpoint ";
const FORMAT: u32 = 1;

/// The place of one checkpoint.
pub(crate) struct Store {
    path: PathBuf,
    /// Binds the content to its name, so that no file can stand in for another.
    label: String,
    key: Key,
}

impl Store {
    /// The name tells nothing about `identity`, which holds secrets.
    pub fn new(out: &Path, key: Key, identity: &str) -> Self {
        Self::named(out, &key.name_for(identity.as_bytes()), key)
    }

    fn named(out: &Path, name: &str, key: Key) -> Self {
        Self { path: out.join(FOLDER).join(name), label: format!("{HEADER}{FORMAT} {name}"), key }
    }

    /// None if there is none, or only a damaged one. A newer version's is an error, and must not be replaced.
    pub fn load(&self) -> Result<Option<Checkpoint>, String> {
        let Ok(mut header) = fs::read(&self.path) else { return Ok(None) };
        let sealed = header.split_off(header.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
        let format = str::from_utf8(&header).ok().and_then(|line| line.strip_prefix(HEADER)?.trim().parse().ok());
        match format {
            Some(FORMAT) => Ok(self.key.open(&self.label, sealed).and_then(|json| serde_json::from_slice(&json).ok())),
            Some(newer) if newer > FORMAT => {
                Err(format!("{} is in format {newer}, and this version reads format {FORMAT}", self.path.display()))
            }
            _ => Ok(None),
        }
    }

    /// A reader gets the old one or the new one, never a part.
    pub fn save(&self, checkpoint: &Checkpoint) -> io::Result<()> {
        let sealed = self.key.seal(&self.label, serde_json::to_vec(checkpoint)?)?;
        let content = [format!("{HEADER}{FORMAT}\n").into_bytes(), sealed].concat();
        Writer::new().private().with_folders().write(&self.path, content)
    }

    /// The right to renew the checkpoint, which ends with the file or its process. None while another run has it.
    pub fn try_lock(&self) -> io::Result<Option<File>> {
        let file = self.create(&self.path.with_extension("lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    fn create(&self, path: &Path) -> io::Result<File> {
        DirBuilder::new().recursive(true).mode(0o700).create(path.parent().unwrap_or(path))?;
        OpenOptions::new().write(true).create(true).truncate(false).mode(0o600).open(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_of_release_0_1_opens() {
        let out = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../surefoot/tests/fixtures/release-0.1/runs"));
        let name = out.join(FOLDER).read_dir().unwrap().next().unwrap().unwrap().file_name();
        let key = Key::from_text("a key that only these tests ever use", "").unwrap();
        let checkpoint = Store::named(out, name.to_str().unwrap(), key).load().unwrap().expect("it is not damaged");
        assert_eq!(checkpoint.variables["user"], "ada");
        let state = serde_json::to_string(&checkpoint.state).unwrap();
        assert!(state.contains("kept-cookie") && state.contains("kept-item"), "{state}");
    }
}
