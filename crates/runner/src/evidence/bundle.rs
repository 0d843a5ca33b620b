//! The folder that a run leaves under `--out`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use surefoot_protocol::process::Sandbox;

use super::outline;
use crate::{Receipt, Report};

/// Goes up when a field changes its meaning or is removed.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Summary<'a> {
    format: u32,
    surefoot: &'a str,
    sandbox: Option<Sandbox>,
    #[serde(flatten)]
    report: &'a Report,
    receipts: &'a [Receipt],
}

/// Writes the bundle and names it in the report. `unique` keeps runs with one seed apart.
pub(crate) fn write_bundle(out: &Path, unique: &str, report: &mut Report, sandbox: Option<Sandbox>, log: &str) {
    let title = report.journey.to_lowercase();
    let words: Vec<_> = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(60).collect();
    let folder: PathBuf = out.join(format!("{slug}-{}-{unique}", report.seed).trim_start_matches('-'));
    report.bundle = Some(folder.clone());
    if let Err(error) = write_files(&folder, report, sandbox, log) {
        report.bundle = None;
        report.warnings.push(format!("could not write the bundle {}: {error}", folder.display()));
    }
}

fn write_files(folder: &Path, report: &Report, sandbox: Option<Sandbox>, log: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let summary =
        Summary { format: FORMAT, surefoot: env!("CARGO_PKG_VERSION"), sandbox, report, receipts: &report.receipts };
    fs::write(folder.join("summary.json"), serde_json::to_string_pretty(&summary)? + "\n")?;
    fs::write(folder.join("log.txt"), log)?;
    report.snapshot.as_ref().map_or(Ok(()), |snapshot| fs::write(folder.join("snapshot.txt"), outline(snapshot)))
}
