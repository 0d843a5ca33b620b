//! Completes the folder that a run leaves under `--out`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use surefoot_evidence::bundle::har::Har;
use surefoot_evidence::bundle::{CONSOLE, Event, FORMAT, LOG, NETWORK, SNAPSHOT, SUMMARY, What, Writer};
use surefoot_evidence::{BugReport, Bundle, Explanation, Redactor, bug_report};
use surefoot_protocol::process::Sandbox;

use super::traffic::Room;
use super::{Journal, outline};
use crate::replay::Recording;
use crate::{Receipt, Report, RunOptions, Verdict};

#[derive(Serialize)]
struct Summary<'a> {
    format: u32,
    surefoot: &'a str,
    sandbox: Option<Sandbox>,
    #[serde(flatten)]
    report: &'a Report,
    receipts: &'a [Receipt],
}

/// `unique` keeps runs with one seed apart.
pub(super) fn folder_for(out: &Path, title: &str, seed: u64, unique: &str) -> PathBuf {
    let title = title.to_lowercase();
    let words: Vec<_> = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(60).collect();
    out.join(format!("{slug}-{seed}-{unique}").trim_start_matches('-'))
}

/// Writes the rest of the bundle and names it in the report.
pub(crate) fn write_bundle(
    options: &RunOptions,
    mut journal: Journal,
    report: &mut Report,
    sandbox: Option<Sandbox>,
    mut recording: Recording,
) {
    journal.conclude(report);
    let Journal { mut writer, traffic, .. } = journal;
    writer.flush();
    let redactor = writer.redactor.clone();
    redact_report(report, &redactor);
    let passed = report.verdict == Verdict::Pass;
    let network = Har::new(traffic.entries(&redactor, if passed { Room::FOR_A_PASS } else { Room::FOR_A_FAILURE }));
    let bundle = (!passed).then(|| writer.bundle(network.log.entries.clone()));
    report.explanation = bundle.as_ref().map(Explanation::of);
    let Some(folder) = writer.folder().map(Path::to_owned) else { return };
    report.bundle = Some(folder.clone());

    writer.write(NETWORK, &serde_json::to_vec(&network).unwrap_or_default());
    redact_log(&mut recording, &redactor);
    writer.write(LOG, recording.log.as_bytes());
    if let Some(console) = Some(console(writer.events())).filter(|console| !console.is_empty()) {
        writer.write(CONSOLE, console.as_bytes());
    }
    if let Some(snapshot) = &report.snapshot {
        writer.write(SNAPSHOT, outline(snapshot).as_bytes());
    }
    let save = |key| recording.save(&folder, &key, options.zygote.build(), !passed).map_err(|error| error.to_string());
    if let Some(Err(reason)) = options.key.clone().filter(|_| writer.error().is_none()).map(|key| key.and_then(save)) {
        report.warnings.push(format!("the bundle has no tape, so it cannot be replayed: {reason}"));
    }
    writer.write(SUMMARY, summary(report, sandbox, &redactor).as_bytes());
    if let Some(bundle) = bundle.filter(|_| report.verdict == Verdict::Fail && writer.error().is_none()) {
        write_bug_report(&mut writer, &bundle, report);
    }
    writer.seal();
    if let Some(error) = writer.error() {
        report.bundle = None;
        report.warnings.push(format!("could not write the bundle {}: {error}", folder.display()));
    }
}

fn write_bug_report(writer: &mut Writer, bundle: &Bundle, report: &mut Report) {
    let Some(mut bug) = BugReport::of(bundle) else { return };
    bug.journey.line = report.line.map(|line| line as u32);
    // Its own words and a page's could spell a secret between them.
    writer.redactor.redact_to_json(&mut bug);
    match bug.validate(&bundle.folder, &writer.redactor) {
        Ok(bug) => {
            writer.write(bug_report::JSON, bug.to_json().as_bytes());
            writer.write(bug_report::MARKDOWN, bug.to_markdown().as_bytes());
        }
        Err(flaws) => report.warnings.push(flaws.to_string()),
    }
}

/// The report was redacted as it grew, but of fewer secrets than are known now.
fn redact_report(report: &mut Report, redactor: &Redactor) {
    let triggers = report.recoveries.iter_mut().map(|recovery| &mut recovery.trigger);
    for text in report.reason.iter_mut().chain(&mut report.warnings).chain(triggers) {
        *text = redactor.redact(text);
    }
    report.snapshot.iter_mut().for_each(|snapshot| redactor.redact_snapshot(snapshot));
}

/// The tape's marks point into the log, so it is redacted between them.
fn redact_log(recording: &mut Recording, redactor: &Redactor) {
    recording.secrets = redactor.secrets().to_vec();
    let (log, mut done) = (std::mem::take(&mut recording.log), 0);
    for mark in &mut recording.tape.marks {
        recording.log += &redactor.redact(log.get(done..mark.log_bytes).unwrap_or_default());
        done = done.max(mark.log_bytes);
        mark.log_bytes = recording.log.len();
    }
    recording.log += &redactor.redact(log.get(done..).unwrap_or_default());
}

fn console(events: &[Event]) -> String {
    let lines = events.iter().filter_map(|event| {
        let text = match &event.what {
            What::Console { level, text, .. } => format!("{level}: {text}"),
            What::Exception { message, stack, .. } => format!("exception: {message}\n{stack}"),
            _ => return None,
        };
        Some(format!("{} ms, step {}, {}\n", event.at_ms, event.step, text.trim_end()))
    });
    surefoot_evidence::printable(&lines.collect::<String>())
}

fn summary(report: &Report, sandbox: Option<Sandbox>, redactor: &Redactor) -> String {
    let summary =
        Summary { format: FORMAT, surefoot: env!("CARGO_PKG_VERSION"), sandbox, report, receipts: &report.receipts };
    let mut value = serde_json::to_value(&summary).unwrap_or_default();
    // These are the run's own, and could hold a short secret only by chance.
    let is_own = |name: &str| ["surefoot", "path", "digest", "bundle", "verdict"].contains(&name);
    let fields = value.as_object_mut().into_iter().flatten();
    fields.filter(|(name, _)| !is_own(name)).for_each(|(_, field)| redactor.redact_value(field));
    format!("{value:#}\n")
}
