//! Shows runs as they go and as they end: live on a terminal, and in plain lines elsewhere.

use std::cell::Cell;
use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use surefoot_runner::{Progress, Receipt, Report, outline};

use super::chaos;
use super::groups::Groups;
use super::record::{Record, Tally};
use crate::arguments::Run;
use crate::output;

pub struct Reporter<'a> {
    arguments: &'a Run,
    total: usize,
    live: Option<MultiProgress>,
    has_reader: Cell<bool>,
    began: Instant,
}

/// Follows one run.
pub struct Watcher {
    bar: Option<ProgressBar>,
    /// With `--verbose`, what starts each line.
    margin: Option<String>,
}

impl<'a> Reporter<'a> {
    /// If runs may ask a person, no spinner is drawn over the question.
    pub fn new(arguments: &'a Run, total: usize, asks: bool) -> Self {
        let live = stderr().is_terminal() && std::env::var_os("CI").is_none() && !arguments.verbose && !asks;
        Self {
            arguments,
            total,
            live: live.then(MultiProgress::new),
            has_reader: Cell::new(true),
            began: Instant::now(),
        }
    }

    /// False once standard output is closed.
    pub fn has_reader(&self) -> bool {
        self.has_reader.get()
    }

    pub fn watch(&self, title: &str, index: usize) -> Watcher {
        let bar = self.live.as_ref().map(|live| {
            let style = ProgressStyle::with_template("{spinner} {prefix:.bold} {wide_msg:.dim}")
                .expect("the template is valid");
            let bar = live.add(ProgressBar::new_spinner().with_style(style));
            bar.set_prefix(format!("[{}/{}] {title}", index + 1, self.total));
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        let margin = if self.arguments.jobs.get() > 1 { format!("[{}] ", index + 1) } else { String::new() };
        Watcher { bar, margin: self.arguments.verbose.then_some(margin) }
    }

    pub fn report(&self, report: &Report) {
        if let Some(snapshot) = report.snapshot.as_ref().filter(|_| self.arguments.verbose) {
            output::note(&format!("\n{}", outline(snapshot)));
        }
        let text = match self.arguments.json.then(|| serde_json::to_string(report)) {
            Some(Ok(json)) => json,
            Some(Err(error)) => return output::note(&format!("error: {error}")),
            None => describe(report),
        };
        let print = || output::print(&text);
        self.has_reader.set(self.live.as_ref().map_or_else(print, |live| live.suspend(print)));
    }

    /// With `--json`, standard output keeps to one line for each run.
    pub fn compare(&self, groups: Groups) {
        let Some(text) = groups.describe().filter(|_| self.arguments.repeat.get() > 1 && self.has_reader()) else {
            return;
        };
        let print =
            || if self.arguments.json { output::note(&text) } else { self.has_reader.set(output::print(&text)) };
        self.live.as_ref().map_or_else(print, |live| live.suspend(print));
    }

    pub fn summarise(&self, tally: &Tally, first_seed: u64) {
        if self.arguments.json {
            return;
        }
        let (counts, time) = (tally.describe(self.total), self.began.elapsed().as_secs_f64());
        output::print(&format!("\n{counts} in {time:.1} s (--seed {first_seed})"));
    }
}

fn describe(report: &Report) -> String {
    let record = Record::of(report);
    let mut lines = record.opening();
    if report.reason.is_some() {
        let told = report.explanation.as_ref().filter(|told| told.chain.len() + told.notes.len() > 1);
        lines.extend(told.map(|told| format!("why: {}", told.to_string().trim_end().replace('\n', "\n     "))));
        lines.push(record.whereabouts());
        lines.extend(report.picture.as_ref().map(|picture| format!("last picture: {}", picture.display())));
        lines.extend(report.chaos.iter().flat_map(chaos::describe));
    }
    lines.extend(report.tickets.iter().map(|ticket| {
        let (what, place) = (if ticket.new { "filed" } else { "already open" }, ticket.url.as_ref());
        surefoot_evidence::printable(&format!("ticket {what}: {}", place.unwrap_or(&ticket.tracker)))
    }));
    lines.extend(report.policy.unknown_outcome.iter().map(|write| format!("unknown outcome: {write}")));
    record.closed(lines)
}

impl Watcher {
    pub fn show(&self, progress: Progress) {
        if let Progress::Probed(json) = progress {
            output::print(json);
        }
        if let (Some(bar), Progress::Step { label, text }) = (&self.bar, &progress) {
            bar.set_message(format!("{label}. {text}"));
        }
        let Some(margin) = &self.margin else { return };
        let text = match progress {
            Progress::Step { label, text } => format!("{label}. {text}"),
            Progress::Log(line) => format!("    {}", line.replace('\n', "\n    ")),
            Progress::Receipt(receipt) => describe_receipt(receipt),
            Progress::Probed(_) => return,
        };
        text.lines().for_each(|line| output::note(&format!("{margin}{line}")));
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn describe_receipt(receipt: &Receipt) -> String {
    let outcome = if receipt.accepted { "accepted" } else { "refused" };
    let reason = receipt.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
    let ending = format!("{} {outcome} at {} ms{reason}", receipt.intent, receipt.page_ms);
    let targets = receipt.targets.iter().map(|target| format!("on {target}"));
    targets.chain(receipt.changes.clone()).chain([ending]).map(|line| format!("    {line}\n")).collect()
}
