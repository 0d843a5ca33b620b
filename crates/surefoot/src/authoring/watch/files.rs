//! Tells which of the journeys' files have been saved.
//!
//! The system's events only say when to look. What has changed is read from the files themselves, so it makes no
//! difference whether an editor writes in place, renames a draft or works through a link.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use surefoot_journey::{MAX_FILE_BYTES, compile_fenced, lock};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::discovery::markdown_files;

/// Mounted folders may send no events.
const POLL: Duration = Duration::from_millis(500);
/// A file that has stayed the same for this long is saved.
const QUIET: Duration = Duration::from_millis(25);
/// The same for one that is empty or gone, as it is in the middle of many saves.
const LONG_QUIET: Duration = Duration::from_millis(250);

#[derive(PartialEq, Eq)]
struct Stamp {
    inode: u64,
    length: u64,
    changed: (i64, i64),
}

type Stamps = BTreeMap<PathBuf, Stamp>;

pub struct Files {
    /// Journeys, and folders of them.
    roots: Vec<PathBuf>,
    config: PathBuf,
    /// What each journey includes, uploads or compares with, at any depth, and the lock files.
    used: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    stamps: Stamps,
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    event: Arc<Notify>,
}

impl Files {
    pub fn new(config: PathBuf) -> Self {
        let event = Arc::new(Notify::new());
        let sender = event.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                sender.notify_one();
            }
        });
        let (roots, used, stamps, folders) = Default::default();
        Self { roots, config, used, stamps, watcher: watcher.ok(), folders, event }
    }

    /// Learns what the journeys there use now. Call it before they are compiled, so that no later save is missed.
    pub fn follow(&mut self, roots: Vec<PathBuf>) {
        self.roots = roots;
        self.used = self.journeys().into_iter().map(|journey| (journey.clone(), used_by(&journey))).collect();
        let mut known = std::mem::take(&mut self.stamps);
        let is_first = known.is_empty();
        let as_last_seen = |(file, stamp): (PathBuf, Stamp)| {
            // A journey that has only just appeared is still to be told of.
            let stamp = known.remove(&file).or((is_first || !self.used.contains_key(&file)).then_some(stamp))?;
            Some((file, stamp))
        };
        self.stamps = self.look().into_iter().filter_map(as_last_seen).collect();

        let files = self.stamps.keys().flat_map(|file| [Some(absolute(file)), file.canonicalize().ok()]).flatten();
        let folders = self.roots.iter().filter(|root| root.is_dir()).map(|root| absolute(root));
        let folders: BTreeSet<_> = files.filter_map(|file| Some(file.parent()?.to_owned())).chain(folders).collect();
        if let Some(watcher) = &mut self.watcher {
            // A folder that cannot be watched is still polled.
            self.folders.difference(&folders).for_each(|folder| drop(watcher.unwatch(folder)));
            folders.difference(&self.folders).for_each(|it| drop(watcher.watch(it, RecursiveMode::NonRecursive)));
        }
        self.folders = folders;
    }

    pub fn has_journeys(&self) -> bool {
        self.used.keys().any(|journey| journey.is_file())
    }

    pub fn is_config(&self, file: &Path) -> bool {
        file == self.config
    }

    pub fn bears_on(&self, file: &Path, journey: &Path) -> bool {
        file == journey || self.is_config(file) || self.used.get(journey).is_some_and(|used| used.contains(file))
    }

    /// Waits for files to be saved, made or removed. It may be given up and called again.
    pub async fn saved(&mut self) -> BTreeSet<PathBuf> {
        loop {
            let seen = self.look();
            let files = seen.keys().chain(self.stamps.keys());
            let saved: BTreeSet<_> = files.filter(|file| seen.get(*file) != self.stamps.get(*file)).cloned().collect();
            if saved.is_empty() {
                let _ = timeout(POLL, self.event.notified()).await;
                sleep(QUIET).await;
                continue;
            }
            let is_whole = saved.iter().all(|file| seen.get(file).is_some_and(|stamp| stamp.length > 0));
            sleep(if is_whole { QUIET } else { LONG_QUIET }).await;
            if self.look() == seen {
                self.stamps = seen;
                return saved;
            }
        }
    }

    fn journeys(&self) -> Vec<PathBuf> {
        let (folders, mut files): (Vec<_>, Vec<_>) = self.roots.iter().cloned().partition(|root| root.is_dir());
        let mut found = Vec::new();
        // Compiling says what is wrong with a folder.
        folders.iter().for_each(|folder| drop(markdown_files(folder, &mut found)));
        let is_in_a_bundle = |file: &PathBuf| file.with_file_name(surefoot_evidence::bundle::EVENTS).exists();
        files.extend(found.into_iter().filter(|file| !is_in_a_bundle(file)));
        files
    }

    fn look(&self) -> Stamps {
        let files = self.journeys().into_iter().chain(self.used.values().flatten().chain([&self.config]).cloned());
        let stamped = |file: PathBuf| {
            let it = file.metadata().ok()?;
            Some((file, Stamp { inode: it.ino(), length: it.len(), changed: (it.ctime(), it.ctime_nsec()) }))
        };
        files.filter_map(stamped).collect()
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// The compiler asks its fence about each file, also in a journey that has mistakes.
fn used_by(journey: &Path) -> BTreeSet<PathBuf> {
    let used = Rc::new(RefCell::new(BTreeSet::from([lock::path(journey)])));
    let noted = used.clone();
    let fence = move |file: &Path| {
        noted.borrow_mut().extend([file.to_owned(), lock::path(file)]);
        Ok(())
    };
    if let Ok(read) = surefoot_files::read_text(journey, MAX_FILE_BYTES) {
        let _ = compile_fenced(journey, read.text, &|_| true, Box::new(fence));
    }
    used.take()
}
