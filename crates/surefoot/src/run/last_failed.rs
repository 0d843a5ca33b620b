//! The project's memory of what did not pass, for `--last-failed`. A journey stays in it until it passes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use surefoot_runner::Verdict;

use super::Record;
use crate::config::Config;
use crate::output;
use crate::policy::state_folder;

const FORMAT: u32 = 1;
const FILE_NAME: &str = "last-failed.json";
const MAX_FILE_BYTES: u64 = 64 << 20;

/// By file, the numbers of its rows that failed. A journey without rows has `null`.
pub type Failed = BTreeMap<String, BTreeSet<Option<usize>>>;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    failed: Failed,
}

pub struct LastFailed {
    state: PathBuf,
    /// What the files are relative to, so that the memory holds when a checkout moves.
    project: PathBuf,
    /// By file and row, whether each of this command's runs has passed.
    passed: BTreeMap<String, BTreeMap<Option<usize>, bool>>,
}

impl LastFailed {
    pub fn of(config: &Config) -> Self {
        let project = Path::new(".").join(config.folder()).canonicalize().unwrap_or_default();
        Self { state: state_folder(Some(config.folder())), project, passed: BTreeMap::new() }
    }

    /// None before the first run.
    pub fn read(&self) -> Result<Option<Failed>, String> {
        let file = self.state.join(FILE_NAME);
        let unusable = |problem: String| format!("{} {problem}; a run without --last-failed mends it", file.display());
        let text = match surefoot_files::read_text(&file, MAX_FILE_BYTES) {
            Err(error) if error.is_missing() => return Ok(None),
            read => read.map_err(|error| unusable(error.to_string()))?.text,
        };
        match serde_json::from_str(&text) {
            Ok(Stored { format: ..=FORMAT, failed }) => Ok(Some(failed)),
            Ok(_) => Err(unusable("is from a newer Surefoot".into())),
            Err(error) => Err(unusable(format!("is damaged: {error}"))),
        }
    }

    /// Those that still exist, as seen from the working folder.
    pub fn files(&self, failed: &Failed) -> Vec<PathBuf> {
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let files = failed.keys().map(|file| self.project.join(file)).filter(|file| file.is_file());
        files.map(|file| file.strip_prefix(&here).unwrap_or(&file).into()).collect()
    }

    /// If the journey has since gained or lost its rows, a failure stands for all of it.
    pub fn has(&self, failed: &Failed, journey: &Path, row: Option<usize>) -> bool {
        failed.get(&self.name(journey)).is_some_and(|rows| row.is_none() || rows.contains(&row) || rows.contains(&None))
    }

    pub fn add(&mut self, run: &Record) {
        let rows = self.passed.entry(self.name(run.file.as_ref())).or_default();
        *rows.entry(run.remarks.row).or_insert(true) &= run.verdict == Verdict::Pass;
    }

    /// The verdicts stand whether or not this works.
    pub fn save(&self) {
        if !self.passed.is_empty()
            && let Err(error) = self.update()
        {
            let file = self.state.join(FILE_NAME);
            output::note(&format!("warning: cannot keep the failures in {}: {error}", file.display()));
        }
    }

    fn update(&self) -> std::io::Result<()> {
        std::fs::create_dir_all(&self.state)?;
        // Another command may be ending at this moment. Where folders cannot be locked, the later one wins.
        let _lock = File::open(&self.state).and_then(|folder| folder.lock().map(|()| folder));
        let mut failed = self.read().ok().flatten().unwrap_or_default();
        for (file, passed) in &self.passed {
            let rows = failed.entry(file.clone()).or_default();
            let has_rows = !passed.contains_key(&None);
            rows.retain(|row| row.is_some() == has_rows && !passed.contains_key(row));
            rows.extend(passed.iter().filter(|(_, passed)| !**passed).map(|(row, _)| *row));
        }
        failed.retain(|_, rows| !rows.is_empty());
        surefoot_files::write(&self.state.join(FILE_NAME), serde_json::to_vec(&Stored { format: FORMAT, failed })?)
    }

    fn name(&self, journey: &Path) -> String {
        let whole = journey.canonicalize().unwrap_or_else(|_| journey.into());
        whole.strip_prefix(&self.project).unwrap_or(&whole).display().to_string()
    }
}
