//! The pictures that a run's bundle gets when it does not pass, and those for a report.

use std::path::Path;
use std::time::Duration;

use surefoot_evidence::Bundle;
use surefoot_evidence::bundle::{What, add_file};
use surefoot_evidence::pictures::{self, Frame, Moment, VIDEO};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::{Budget, Recording, video};
use crate::session::Zygote;

/// How many steps of a failure are painted, and what that may cost.
const LAST_STEPS: usize = 20;
const FOR_A_FAILURE: Budget = Budget { painting: Duration::from_secs(3), bytes: 6 << 20 };
/// With the replay that it takes.
const LONGEST: Duration = Duration::from_secs(30);
const FOR_A_RUN: Budget = Budget { painting: Duration::from_secs(10), bytes: 8 << 20 };
const LONGEST_REPLAY: Duration = Duration::from_secs(60);

impl Recording {
    /// How many of the tape's marks belong to a page that still answered.
    pub fn steps_answered(&self) -> usize {
        self.tape.marks.iter().rposition(|mark| self.tape.was_idle_at(mark.inputs)).map_or(0, |last| last + 1)
    }

    /// How many of those come before teardown.
    pub fn steps_to_verdict(&self, bundle: &Bundle) -> usize {
        let verdict = bundle.events.iter().find(|event| matches!(event.what, What::Verdict { .. }));
        let is_teardown = |label: &str| {
            bundle
                .steps
                .iter()
                .any(|step| step.label == label && verdict.is_some_and(|verdict| step.begin > verdict.id))
        };
        let marks = &self.tape.marks[..self.steps_answered()];
        marks.iter().rposition(|mark| !is_teardown(&mark.step)).map_or(0, |last| last + 1)
    }
}

/// Adds frames of the last steps and their video to a bundle. Returns the name of the last frame.
pub async fn illustrate(folder: &Path, zygote: &Zygote) -> Result<Option<String>, String> {
    let (path, owner) = (folder.to_owned(), zygote.clone());
    let (recording, end) = off_thread(move || {
        let recording = Recording::load_with(&path, owner.build(), || owner.key())?;
        let end = recording.steps_to_verdict(&Bundle::open(&path).map_err(|error| error.to_string())?);
        Ok((recording, end))
    })
    .await?;
    let mut frames = Vec::new();
    let painting = recording.frames(zygote, end.saturating_sub(LAST_STEPS)..end, FOR_A_FAILURE, &mut frames);
    let outcome = match timeout(LONGEST, painting).await {
        Ok(painted) => painted.map_err(|error| error.to_string()),
        Err(_) => Err(format!("they took more than {} s; `surefoot picture` has no limit", LONGEST.as_secs())),
    };
    let last = frames.iter().rfind(|frame| frame.moment == Moment::End).map(|frame| frame.file.clone());
    if last.is_some() {
        let folder = folder.to_owned();
        off_thread(move || keep(&folder, &frames).map_err(|error| error.to_string())).await?;
    }
    outcome.map(|()| last)
}

/// Adds a frame of every step to `frames`, for a view of the whole run.
pub async fn paint_steps(folder: &Path, zygote: &Zygote, frames: &mut Vec<Frame>) -> Result<(), String> {
    let recording = Recording::load_with(folder, zygote.build(), || zygote.key())?;
    let mut painted = Vec::new();
    let painting = recording.frames(zygote, 0..recording.steps_answered(), FOR_A_RUN, &mut painted);
    let outcome = timeout(LONGEST_REPLAY, painting).await;
    frames.extend(painted.into_iter().filter(|frame| frame.moment != Moment::Crop));
    outcome.map_err(|_| "its replay takes too long".to_owned())?.map_err(|error| error.to_string())
}

fn keep(folder: &Path, frames: &[Frame]) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    pictures::store(folder, frames)?;
    add_file(folder, VIDEO, &video(frames)?)?;
    Ok(surefoot_evidence::bug_report::list_new_evidence(folder)?)
}

/// Other runs share this thread, and their requests are timed.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Result<T, String> {
    spawn_blocking(work).await.map_err(|error| error.to_string())?
}
