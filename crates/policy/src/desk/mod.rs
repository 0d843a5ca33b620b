//! A supervisor made of files in one folder, through which other processes see, answer and cancel runs.

mod files;
mod grants;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Answer, Grant, Pending, Question, RunInfo, Supervisor};

const POLL: Duration = Duration::from_millis(50);

/// The files of a run under way are in `live/`, and start with its id. Its process holds a lock on `ID.run`.
pub struct Desk {
    folder: PathBuf,
    /// This process's runs.
    enrolled: Mutex<HashMap<String, Enrolled>>,
}

struct Enrolled {
    _lock: File,
    grants: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Cancellation {
    by: String,
}

/// Removes a question and its answer.
struct Withdrawal([PathBuf; 2]);

impl Drop for Withdrawal {
    fn drop(&mut self) {
        self.0.iter().for_each(|file| drop(fs::remove_file(file)));
    }
}

impl Desk {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), enrolled: Mutex::default() }
    }

    /// The runs under way, oldest first. What a killed process left behind is cleared away.
    pub fn runs(&self) -> io::Result<Vec<RunInfo>> {
        let mut runs = Vec::new();
        for (file, run) in files::read_all::<RunInfo>(&self.folder.join("live"), "run")? {
            match File::open(&file).map(|file| file.try_lock_shared().is_ok()) {
                Ok(false) => runs.push(run),
                Ok(true) => files::remove_all_of(&file)?,
                Err(_) => {}
            }
        }
        runs.sort_by(|a, b| a.began.cmp(&b.began));
        Ok(runs)
    }

    /// Those that still wait for an answer, the most urgent first.
    pub fn questions(&self) -> io::Result<Vec<Question>> {
        let runs = self.runs()?;
        let all = files::read_all::<Question>(&self.folder.join("live"), "question")?;
        let is_open = |(file, question): &(PathBuf, Question)| {
            runs.contains(&question.run)
                && !question.has_expired()
                && !file.with_extension("answer").exists()
                && self.cancelled_by(&question.run.id).is_none()
        };
        let mut open: Vec<_> = all.into_iter().filter(is_open).map(|(_, question)| question).collect();
        open.sort_by(|a, b| a.expires.cmp(&b.expires));
        Ok(open)
    }

    /// The first answer counts; another fails with [`io::ErrorKind::AlreadyExists`].
    pub fn answer(&self, question: &Question, answer: &Answer) -> io::Result<()> {
        files::create(&self.file_for(question, "answer"), answer).map(drop)
    }

    /// Once this returns, the run begins no further write, but for its teardown.
    pub fn cancel(&self, run: &RunInfo, by: &str) -> io::Result<()> {
        files::create_or_keep(&self.live(&run.id, "cancel"), &Cancellation { by: by.into() })
    }

    fn live(&self, run: &str, ending: &str) -> PathBuf {
        // Ids also come from files, and must not lead out of the folder.
        self.folder.join("live").join(format!("{run}.{ending}").replace('/', "_"))
    }

    fn file_for(&self, question: &Question, kind: &str) -> PathBuf {
        self.live(&question.run.id, &format!("{}.{kind}", question.id))
    }

    fn enrolled(&self) -> MutexGuard<'_, HashMap<String, Enrolled>> {
        self.enrolled.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Supervisor for Desk {
    fn enrol(&self, run: &RunInfo) -> io::Result<()> {
        let lock = files::create(&self.live(&run.id, "run"), run)?;
        self.enrolled().insert(run.id.clone(), Enrolled { _lock: lock, grants: Vec::new() });
        Ok(())
    }

    fn leave(&self, run: &str) {
        let Some(enrolled) = self.enrolled().remove(run) else { return };
        let own = [self.live(run, "cancel"), self.live(run, "run")];
        enrolled.grants.iter().chain(&own).for_each(|file| drop(fs::remove_file(file)));
    }

    fn cancelled_by(&self, run: &str) -> Option<String> {
        let file = Some(self.live(run, "cancel")).filter(|file| file.exists())?;
        Some(files::read::<Cancellation>(&file).map_or("somebody".into(), |cancellation| cancellation.by))
    }

    fn ask<'a>(&'a self, question: &'a Question) -> Pending<'a, io::Result<Answer>> {
        Box::pin(async move {
            let withdrawal = Withdrawal(["question", "answer"].map(|kind| self.file_for(question, kind)));
            files::create(&withdrawal.0[0], question)?;
            loop {
                match files::read(&withdrawal.0[1]) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => tokio::time::sleep(POLL).await,
                    answer => return answer,
                }
            }
        })
    }

    fn grant(&self, grant: &Grant) -> io::Result<()> {
        self.add_grant(grant)
    }

    fn is_granted(&self, run: &str, origin: &str) -> bool {
        [None, Some(run)].into_iter().any(|run| files::read::<Grant>(&self.grant_file(run, origin)).is_ok())
    }
}
