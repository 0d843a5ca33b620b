//! What a suite's reports need of a run, whether it ran here or comes as a line of JSON.

use std::path::PathBuf;

use serde::Deserialize;
use surefoot_evidence::bundle::Remarks;
use surefoot_evidence::printable;
use surefoot_runner::{Report, Verdict};

#[derive(Default, Deserialize)]
pub struct Record {
    pub journey: String,
    pub file: String,
    pub verdict: Verdict,
    pub failed_step: Option<u32>,
    pub line: Option<usize>,
    pub reason: Option<String>,
    pub seed: u64,
    pub wall_ms: u64,
    pub warnings: Vec<String>,
    pub bundle: Option<PathBuf>,
    #[serde(flatten)]
    pub remarks: Remarks,
}

impl Record {
    pub fn of(report: &Report) -> Self {
        Self {
            journey: report.journey.clone(),
            file: report.file.clone(),
            verdict: report.verdict,
            failed_step: report.failed_step,
            line: report.line,
            reason: report.reason.clone(),
            seed: report.seed,
            wall_ms: report.wall_ms,
            warnings: report.warnings.clone(),
            bundle: report.bundle.clone(),
            remarks: report.remarks.clone(),
        }
    }

    pub fn is_excused(&self) -> bool {
        self.remarks.excuses(self.verdict)
    }

    pub fn describe(&self) -> String {
        let mut lines = self.opening();
        lines.extend(self.reason.is_some().then(|| self.whereabouts()));
        printable(&self.closed(lines))
    }

    pub(super) fn opening(&self) -> Vec<String> {
        let mut lines = vec![format!("{:<5} {} ({} ms)", self.verdict, self.journey, self.wall_ms)];
        lines.extend(self.failed_step.map(|step| format!("step {step}, {}:{}", self.file, self.line.unwrap_or(1))));
        lines.extend(self.reason.clone());
        lines
    }

    pub(super) fn whereabouts(&self) -> String {
        let bundle = self.bundle.as_ref().map(|bundle| format!(", evidence in {}", bundle.display()));
        format!("seed {}{}", self.seed, bundle.unwrap_or_default())
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        self.remarks.sentences().into_iter().chain(self.warnings.iter().map(|warning| format!("warning: {warning}")))
    }

    /// Adds the notes, and indents all under the first line.
    pub(super) fn closed(&self, mut lines: Vec<String>) -> String {
        lines.extend(self.notes());
        lines.join("\n").replace('\n', "\n      ")
    }
}

/// How many runs had each verdict.
#[derive(Default)]
pub struct Tally {
    verdicts: [usize; 4],
    /// They did not pass, and are not among `verdicts`.
    quarantined: usize,
}

impl Tally {
    pub fn add(&mut self, run: &Record) {
        match run.is_excused() {
            true => self.quarantined += 1,
            false => self.verdicts[run.verdict as usize] += 1,
        }
    }

    pub fn total(&self) -> usize {
        self.verdicts.iter().sum::<usize>() + self.quarantined
    }

    pub fn exit_code(&self) -> u8 {
        let verdicts = [Verdict::Fail, Verdict::Inconclusive, Verdict::Blocked];
        Verdict::exit_code(&verdicts.into_iter().filter(|verdict| self.count(*verdict) > 0).collect::<Vec<_>>())
    }

    /// Such as `3 passed, 0 failed, 1 not run`, when there were to be so many runs.
    pub fn describe(&self, planned: usize) -> String {
        let others = [
            (self.count(Verdict::Inconclusive), "inconclusive"),
            (self.count(Verdict::Blocked), "blocked"),
            (self.quarantined, "quarantined"),
            (planned.saturating_sub(self.total()), "not run"),
        ];
        let others: String =
            others.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}")).collect();
        format!("{} passed, {} failed{others}", self.count(Verdict::Pass), self.count(Verdict::Fail))
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }
}
