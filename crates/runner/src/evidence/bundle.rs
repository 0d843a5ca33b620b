//! The folder that a run leaves under `--out`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use surefoot_protocol::process::Sandbox;

use super::outline;
use crate::replay::Recording;
use crate::{Receipt, Report, RunOptions, Verdict};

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
pub(crate) fn write_bundle(
    options: &RunOptions,
    unique: &str,
    report: &mut Report,
    sandbox: Option<Sandbox>,
    recording: Recording,
) {
    let Some(out) = &options.out else { return };
    let title = report.journey.to_lowercase();
    let words: Vec<_> = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(60).collect();
    let folder: PathBuf = out.join(format!("{slug}-{}-{unique}", report.seed).trim_start_matches('-'));
    report.bundle = Some(folder.clone());
    if let Err(error) = write_files(&folder, options, report, sandbox, recording) {
        report.bundle = None;
        report.warnings.push(format!("could not write the bundle {}: {error}", folder.display()));
    }
}

fn write_files(
    folder: &Path,
    options: &RunOptions,
    report: &mut Report,
    sandbox: Option<Sandbox>,
    recording: Recording,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("log.txt"), &recording.log)?;
    let standalone = report.verdict != Verdict::Pass;
    let save =
        |key| recording.save(folder, &key, options.zygote.build(), standalone).map_err(|error| error.to_string());
    if let Some(Err(reason)) = options.key.clone().map(|key| key.and_then(save)) {
        report.warnings.push(format!("the bundle has no tape, so it cannot be replayed: {reason}"));
    }
    let summary =
        Summary { format: FORMAT, surefoot: env!("CARGO_PKG_VERSION"), sandbox, report, receipts: &report.receipts };
    fs::write(folder.join("summary.json"), serde_json::to_string_pretty(&summary)? + "\n")?;
    report.snapshot.as_ref().map_or(Ok(()), |snapshot| fs::write(folder.join("snapshot.txt"), outline(snapshot)))
}
