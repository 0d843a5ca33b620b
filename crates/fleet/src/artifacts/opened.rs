//! Reads a run's artifact, and replays it. Nothing is read without a record in the audit log.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use surefoot_evidence::Bundle;
use surefoot_evidence::bundle::{MANIFEST, manifest};
use surefoot_evidence::pictures::{self, Frame, Moment};
use surefoot_protocol::Area;
use surefoot_runner::replay::{Recording, ReplayError, Subject, View, paint_steps};
use surefoot_runner::session::Zygote;
use surefoot_store::{Run, RunState, Tier};
use tempfile::TempDir;

use super::packing::{BUNDLE, archive, unpack};
use crate::{Error, Fleet, Result, blocking};

const LONGEST_REPLAY: Duration = Duration::from_secs(120);

/// A bundle in a private folder, which goes with this.
pub struct Artifact {
    pub run: Run,
    folder: PathBuf,
    _scratch: TempDir,
}

/// What to get from a tape.
#[derive(Debug, Clone)]
pub enum Replay {
    /// The log, as far as the page reproduces it.
    Whole,
    At {
        step: String,
        view: View,
    },
    /// A PNG, by default of the last step.
    Picture {
        step: Option<String>,
    },
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::Gone(format!("the run's bundle cannot be read: {error}"))
}

impl Artifact {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn bundle(&self) -> Result<Bundle> {
        Bundle::open(&self.folder).map_err(damaged)
    }

    /// Each one's name and size.
    pub fn files(&self) -> Result<Vec<(String, u64)>> {
        let mut names = manifest::files(&self.folder)?;
        names.push(MANIFEST.into());
        names.sort();
        names.into_iter().map(|name| Ok((name.clone(), self.folder.join(name).metadata()?.len()))).collect()
    }

    /// A tar file with the bundle in a folder that has the run's id as its name.
    pub fn archive(&self) -> Result<Vec<u8>> {
        Ok(archive([(self.run.id.as_str(), self.folder())])?)
    }
}

impl Fleet {
    pub async fn open_artifact(&self, tenant: &str, run: &str, actor: &str, purpose: &str) -> Result<Artifact> {
        let run = self.store().run(tenant, run).await?;
        if run.tier.is_none() {
            let why = if run.state == RunState::Done { "has no artifact, or it has expired" } else { "has not ended" };
            return Err(Error::Gone(format!("the run {why}")));
        }
        self.store().audit(tenant, actor, "artifact_read", &run.id, &json!({ "purpose": purpose })).await?;
        let packed = self.0.objects.get(tenant, &run.id, run.attempt).await?;
        let packed = packed.ok_or_else(|| Error::Gone("the artifact store no longer has the run's artifact".into()))?;
        let (key, scratch) = (self.0.key.of_tenant(tenant), self.0.scratch.folder("artifact")?);
        blocking(move || {
            unpack(&packed, &key, &run.id, scratch.path())?;
            Ok(Artifact { run, folder: scratch.path().join(BUNDLE), _scratch: scratch })
        })
        .await
    }

    /// Text, or a PNG.
    pub async fn replay(&self, artifact: &Artifact, wanted: Replay) -> Result<Vec<u8>> {
        if artifact.run.tier != Some(Tier::Full) {
            return Err(Error::Gone("the run passed, and was kept without its tape".into()));
        }
        let (zygote, folder) = (self.pool(&artifact.run.tenant_id)?.zygote.clone(), artifact.folder.clone());
        let play = move || async move {
            let recording = Recording::load_with(&folder, zygote.build(), || zygote.key());
            let recording = recording.map_err(|why| Error::Gone(format!("the run cannot be replayed: {why}")))?;
            let played = tokio::time::timeout(LONGEST_REPLAY, play(&recording, &zygote, wanted)).await;
            played.map_err(|_| Error::Unavailable("the replay takes too long".into()))?.map_err(|error| match error {
                ReplayError::Departed(_) => Error::Departed(error.to_string()),
                ReplayError::Session(error) => error.into(),
                _ => Error::Invalid(error.to_string()),
            })
        };
        self.0.pools.pinned(play).await?
    }

    /// The bundle's own, and those that its tape gives, if it has one that this build can play.
    pub async fn frames(&self, artifact: &Artifact) -> Result<Vec<Frame>> {
        let mut frames = pictures::load(&artifact.folder).map_err(damaged)?;
        frames.retain(|frame| frame.moment != Moment::Crop);
        let steps = artifact.run.progress.as_ref().map_or(0, |progress| progress.steps.len());
        let ends = frames.iter().filter(|frame| frame.moment == Moment::End).count();
        if artifact.run.tier != Some(Tier::Full) || ends >= steps {
            return Ok(frames);
        }
        let (zygote, folder) = (self.pool(&artifact.run.tenant_id)?.zygote.clone(), artifact.folder.clone());
        let paint = move || async move {
            if let Err(reason) = paint_steps(&folder, &zygote, &mut frames).await {
                tracing::info!(reason, "a run was not painted");
            }
            frames
        };
        self.0.pools.pinned(paint).await
    }
}

async fn play(recording: &Recording, zygote: &Zygote, wanted: Replay) -> Result<Vec<u8>, ReplayError> {
    match wanted {
        Replay::Whole => {
            let log = RefCell::new(Vec::new());
            recording.replay(zygote, &|part| log.borrow_mut().extend(part.bytes())).await?;
            Ok(log.into_inner())
        }
        Replay::At { step, view } => Ok(recording.look_at(zygote, &step, view).await?.into()),
        Replay::Picture { step } => {
            let last = || recording.steps_answered().checked_sub(1).ok_or(ReplayError::Refused("no step ended".into()));
            let mark = step.map_or_else(last, |step| recording.mark_of(&step))?;
            Ok(recording.picture(zygote, mark, Subject::Area(Area::Viewport), 1.0).await?.png)
        }
    }
}
