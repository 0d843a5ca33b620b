//! `surefoot replay`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use surefoot_evidence::printable;
use surefoot_runner::replay::{Comparison, Recording, ReplayError, View};
use surefoot_runner::session::Zygote;

use crate::arguments::{Replay, Show};
use crate::error::{Error, Result};
use crate::output;

pub fn replay(arguments: &Replay) -> Result<u8> {
    let bundle = &arguments.bundle;
    let verdict = recorded_verdict(bundle).ok_or_else(|| {
        Error::Usage(format!("{} is not a bundle: give a run's folder, which has a summary.json", bundle.display()))
    })?;
    let zygote = Zygote::start()?;
    crate::policy::note_access(bundle);
    let recording = match Recording::load(bundle, zygote.build()) {
        Ok(recording) => recording,
        Err(reason) => {
            if arguments.stop_at.is_none() {
                output::print(&printable(&fs::read_to_string(bundle.join("log.txt")).unwrap_or_default()));
            }
            output::note(&format!("As recorded: {verdict}"));
            return Err(Error::Trouble(format!("cannot replay {}: {reason}", bundle.display())));
        }
    };
    let view = match arguments.show {
        Show::Snapshot => View::Snapshot,
        Show::Dom => View::Dom,
        Show::Storage => View::Storage,
    };
    let print = |text: &str| {
        output::print(&printable(text));
    };
    let played = crate::block_on(async {
        Ok(match &arguments.stop_at {
            Some(step) => recording.look_at(&zygote, step, view).await.map(|page| print(&page)),
            None => recording.replay(&zygote, &print).await.map(|Comparison { messages, snapshots, lines }| {
                output::note(&format!(
                    "Compared {messages} messages, {snapshots} snapshots and {lines} lines of the log"
                ));
                output::note(&format!("Replayed exactly: {verdict}"));
            }),
        })
    })?;
    match played {
        Ok(()) => Ok(0),
        Err(error @ ReplayError::NoSuchStep { .. }) => Err(Error::Usage(error.to_string())),
        Err(error @ ReplayError::Departed(_)) => {
            output::note(&format!("error: {error}"));
            Ok(1)
        }
        Err(error) => Err(Error::Trouble(error.to_string())),
    }
}

/// Reads only fields that every version's summary has.
fn recorded_verdict(bundle: &Path) -> Option<String> {
    let summary: Value = serde_json::from_slice(&fs::read(bundle.join("summary.json")).ok()?).ok()?;
    let reason = summary["reason"].as_str().map(|reason| format!(" at step {}: {reason}", summary["failed_step"]));
    let (journey, verdict) = (summary["journey"].as_str()?, summary["verdict"].as_str()?);
    Some(printable(&format!("{journey}: {verdict}{}", reason.unwrap_or_default())))
}
