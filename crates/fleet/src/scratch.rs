//! A process's private folder, for the files of jobs and runs under way.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

/// A newer folder may not have been locked yet.
const SETTLED: Duration = Duration::from_secs(10);

pub(crate) struct Scratch {
    folder: TempDir,
    _lock: File,
}

impl Scratch {
    /// Also removes the folders that killed processes left in `data`.
    pub fn new(data: &Path) -> io::Result<Self> {
        let parent = data.join("scratch");
        DirBuilder::new().recursive(true).mode(0o700).create(&parent)?;
        for other in fs::read_dir(&parent)?.flatten() {
            let age = other.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
            let is_ours = other.file_name().as_encoded_bytes().starts_with(b"process-");
            if is_ours && age > Some(SETTLED) && File::open(other.path()).is_ok_and(|it| it.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(other.path());
            }
        }
        let folder = tempfile::Builder::new().prefix("process-").tempdir_in(parent.canonicalize()?)?;
        let lock = File::open(folder.path())?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }

    pub fn folder(&self, purpose: &str) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix(&format!("{purpose}-")).tempdir_in(self.folder.path())
    }
}
