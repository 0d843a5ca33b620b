//! Compiled scripts, by their content: on disk, and in memory for a command with several runs.
//!
//! Files are sealed with the user's key, because a script may hold secrets and the interpreter trusts its code.
//! Trouble with the disk only costs time, so it is not reported.

use std::collections::VecDeque;
use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use ring::digest::{Context, SHA256};
use surefoot_protocol::process::Script;

use crate::replay::Key;

/// Names the folder, or is `off`.
const VARIABLE: &str = "SUREFOOT_CACHE";
const MAX_BYTES_IN_MEMORY: usize = 64 << 20;
const MAX_BYTES_ON_DISK: u64 = 512 << 20;

type Name = [u8; 32];

pub(super) struct CodeCache {
    build: String,
    /// The least recently used first.
    recent: Mutex<VecDeque<(Name, Arc<Vec<u8>>)>>,
    /// Found on first use, when a first run has made the key.
    disk: OnceLock<Option<Disk>>,
    pages: AtomicUsize,
}

impl CodeCache {
    pub fn new(build: &str) -> Self {
        Self { build: build.into(), recent: Mutex::default(), disk: OnceLock::new(), pages: AtomicUsize::new(0) }
    }

    pub fn in_memory(build: &str) -> Self {
        Self { disk: OnceLock::from(None), ..Self::new(build) }
    }

    pub fn count_page(&self) {
        self.pages.fetch_add(1, Ordering::Relaxed);
    }

    /// One run seldom asks twice, and is spared the memory.
    fn serves_many(&self) -> bool {
        self.pages.load(Ordering::Relaxed) > 1
    }

    pub fn name_for(&self, script: &Script) -> Name {
        let mut hash = Context::new(&SHA256);
        hash.update(format!("{:?}", (&self.build, script.is_module, &script.name)).as_bytes());
        hash.update(script.text.as_bytes());
        hash.finish().as_ref().try_into().expect("it has 256 bits")
    }

    pub fn find(&self, name: &Name) -> Option<Arc<Vec<u8>>> {
        let in_memory = || {
            let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
            let index = recent.iter().position(|(known, _)| known == name)?;
            let entry = recent.remove(index)?;
            recent.push_back(entry.clone());
            Some(entry.1)
        };
        in_memory().or_else(|| {
            let code = Arc::new(self.disk()?.read(name)?);
            if self.serves_many() {
                self.remember(*name, code.clone());
            }
            Some(code)
        })
    }

    pub fn keep(&self, name: Name, code: Vec<u8>) {
        let is_on_disk = self.disk().is_some_and(|disk| disk.write(&name, code.clone()).is_ok());
        if self.serves_many() || !is_on_disk {
            self.remember(name, Arc::new(code));
        }
    }

    fn remember(&self, name: Name, code: Arc<Vec<u8>>) {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.retain(|(known, _)| *known != name);
        recent.push_back((name, code));
        let mut bytes: usize = recent.iter().map(|(_, code)| code.len()).sum();
        while bytes > MAX_BYTES_IN_MEMORY {
            bytes -= recent.pop_front().map_or(bytes, |(_, code)| code.len());
        }
    }

    fn disk(&self) -> Option<&Disk> {
        self.disk.get_or_init(|| Some(Disk::new(cache_folder()?.join("code"), Key::find(false).ok()?))).as_ref()
    }
}

fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from) {
        Some(chosen) => (chosen != Path::new("off")).then_some(chosen),
        None => surefoot_files::cache_folder(),
    }
}

struct Disk {
    folder: PathBuf,
    key: Key,
    /// What may be written before the folder is pruned again.
    room: Mutex<u64>,
}

impl Disk {
    fn new(folder: PathBuf, key: Key) -> Self {
        Self { folder, key, room: Mutex::new(0) }
    }

    fn read(&self, name: &Name) -> Option<Vec<u8>> {
        let name = self.key.name_for(name);
        let path = self.folder.join(&name);
        let code = self.key.open(&name, fs::read(&path).ok()?)?;
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(code)
    }

    fn write(&self, name: &Name, code: Vec<u8>) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        let name = self.key.name_for(name);
        let (path, sealed) = (self.folder.join(&name), self.key.seal(&name, code)?);
        let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
        *room = match room.checked_sub(sealed.len() as u64) {
            Some(left) => left,
            None => self.prune(MAX_BYTES_ON_DISK / 4 * 3).map(|()| MAX_BYTES_ON_DISK / 4)?,
        };
        surefoot_files::write(&path, sealed)
    }

    /// Keeps the most recently used files that fit in `most` bytes.
    fn prune(&self, most: u64) -> io::Result<()> {
        let described = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let ours = name.ends_with(surefoot_files::DRAFT) || name.bytes().all(|byte| byte.is_ascii_hexdigit());
            let metadata = entry.metadata().ok().filter(|_| ours)?;
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(described).collect();
        files.sort();
        let mut kept = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            kept += bytes;
            if kept > most {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn disk(folder: &Path, key: &str) -> Disk {
        Disk::new(folder.into(), Key::from_text(&key.repeat(32), "").unwrap())
    }

    #[test]
    fn code_opens_only_whole_and_with_its_key() {
        let folder = tempfile::tempdir().unwrap();
        let ours = disk(folder.path(), "a");
        ours.write(&[1; 32], b"code".to_vec()).unwrap();
        assert_eq!(disk(folder.path(), "a").read(&[1; 32]).unwrap(), b"code");
        assert_eq!(disk(folder.path(), "b").read(&[1; 32]), None);
        let file = folder.path().join(ours.key.name_for(&[1; 32]));
        fs::copy(&file, folder.path().join(ours.key.name_for(&[2; 32]))).unwrap();
        assert_eq!(ours.read(&[2; 32]), None);
        fs::write(&file, &fs::read(&file).unwrap()[1..]).unwrap();
        assert_eq!(ours.read(&[1; 32]), None);
    }

    #[test]
    fn pruning_drops_the_least_recently_used_and_no_file_of_anyone_else() {
        let folder = tempfile::tempdir().unwrap();
        let disk = disk(folder.path(), "a");
        fs::write(folder.path().join("notes.txt"), [0; 5000]).unwrap();
        for number in 0..3 {
            disk.write(&[number; 32], vec![0; 1000]).unwrap();
            let file = File::open(folder.path().join(disk.key.name_for(&[number; 32]))).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(number.into())).unwrap();
        }
        disk.read(&[0; 32]).unwrap();
        disk.prune(2500).unwrap();
        assert_eq!([0, 1, 2].map(|number| disk.read(&[number; 32]).is_some()), [true, false, true]);
        assert!(folder.path().join("notes.txt").exists());
    }
}
