//! `surefoot audit verify`, and the record of who has opened a bundle.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use surefoot_policy::AuditLog;

use super::commands::State;
use super::{audit_log, state_folder, user};
use crate::error::{Error, Result};
use crate::output;

#[derive(Args)]
pub struct Verify {
    /// The log [default: audit.jsonl in the project's state]
    file: Option<PathBuf>,
    /// The hash of a record, kept elsewhere, that must be in the log
    #[arg(long, value_name = "HASH")]
    anchor: Option<String>,
    #[command(flatten)]
    state: State,
}

pub fn verify(arguments: &Verify) -> Result<u8> {
    let log = arguments.file.as_ref().map_or_else(|| audit_log(&arguments.state.folder()), AuditLog::new);
    let verified = log.verify(arguments.anchor.as_deref().map(str::trim));
    let verified = verified.map_err(|error| Error::Usage(format!("cannot read the audit log {error}")))?;
    let file = log.file().display();
    if let Some(damage) = &verified.damage {
        output::print(&format!("{file} is damaged: {damage}"));
        return Ok(1);
    }
    output::print(&format!("{file} is intact: {} records, the last with the hash {}", verified.records, verified.head));
    if !verified.has_head && arguments.anchor.is_none() {
        output::note("warning: there is no head file beside it, so records may be missing from its end; see --anchor");
    }
    Ok(0)
}

/// Only where the project keeps a log already, so that reading a bundle from elsewhere leaves no files.
pub fn note_access(bundle: &Path) {
    let log = audit_log(&state_folder(None));
    if !log.file().exists() {
        return;
    }
    let summary = std::fs::read(bundle.join(surefoot_evidence::bundle::SUMMARY)).unwrap_or_default();
    let summary: Value = serde_json::from_slice(&summary).unwrap_or_default();
    let command = std::env::args_os().nth(1).unwrap_or_default();
    let details = json!({ "bundle": bundle.to_string_lossy(), "command": command.to_string_lossy(), "by": user() });
    if let Err(error) = log.append(summary["policy"]["run"].as_str(), "bundle_read", &details) {
        output::note(&format!("warning: the audit log cannot be written: {error}"));
    }
}
