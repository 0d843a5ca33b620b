//! `surefoot audit verify`.

use std::path::PathBuf;

use clap::Args;
use surefoot_policy::AuditLog;

use super::audit_log;
use super::commands::State;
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
