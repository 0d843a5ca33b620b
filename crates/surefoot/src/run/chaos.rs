//! What follows a run that failed under `--chaos`: shrinking its seed, and the command that repeats it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;

use surefoot_journey::Journey;
use surefoot_runner::session::ChaosPlan;
use surefoot_runner::{ChaosReport, Report, RunOptions, Verdict, shrink};

use crate::arguments::Run;

pub fn plan(arguments: &Run) -> Option<ChaosPlan> {
    match arguments.chaos_only.is_empty() {
        true => arguments.chaos.then_some(ChaosPlan::All),
        false => Some(ChaosPlan::Only(arguments.chaos_only.iter().cloned().collect())),
    }
}

/// Shrinking takes runs, so it is done once for each step that fails.
#[derive(Default)]
pub struct Shrinker(RefCell<HashSet<(String, Option<u32>)>>);

impl Shrinker {
    pub async fn explain(&self, journey: &Journey, options: &RunOptions, arguments: &Run, report: &mut Report) {
        if report.chaos.is_none() || report.verdict == Verdict::Pass {
            return;
        }
        let is_due = report.verdict == Verdict::Fail
            && options.chaos == Some(ChaosPlan::All)
            && self.0.borrow_mut().insert((report.file.clone(), report.failed_step));
        let shrunk = if is_due { Some(shrink(journey, options, report).await) } else { None };
        let only = match &shrunk {
            Some(shrunk) => Some(shrunk.disturbances.iter().map(|one| one.id.clone()).collect()),
            None => Some(arguments.chaos_only.clone()).filter(|ids| !ids.is_empty()),
        };
        if let Some(chaos) = &mut report.chaos {
            (chaos.shrunk, chaos.command) = (shrunk, Some(command(journey, options, arguments, only)));
        }
    }
}

fn command(journey: &Journey, options: &RunOptions, arguments: &Run, only: Option<Vec<String>>) -> String {
    let mut words = vec!["surefoot".into(), "run".into(), journey.path.display().to_string()];
    let mut flag = |name: &str, value: String| words.extend([format!("--{name}"), value]);
    let (site, text) = (&arguments.site, |path: &Path| path.display().to_string());
    // Passwords stay out of reports.
    site.base_url.iter().filter(|url| url.password().is_none()).for_each(|url| flag("base-url", url.to_string()));
    site.reach.proxy.iter().filter(|proxy| !proxy.contains('@')).for_each(|proxy| flag("proxy", proxy.clone()));
    site.env.iter().for_each(|name| flag("env", name.clone()));
    site.reach.allow.iter().for_each(|url| flag("allow", url.origin().ascii_serialization()));
    site.reach.ca_files.iter().for_each(|file| flag("ca-file", text(file)));
    arguments.selection.config.iter().for_each(|file| flag("config", text(file)));
    journey.settings.row.iter().for_each(|row| flag("row", row.number.to_string()));
    arguments.part.pace.iter().for_each(|pace| flag("pace", if pace.is_fast() { "fast" } else { "human" }.into()));
    flag("seed", options.seed.to_string());
    words.extend(site.reach.policy.words());
    match only {
        None => words.push("--chaos".into()),
        Some(ids) if ids.is_empty() => {}
        Some(ids) => words.extend(["--chaos".into(), "--chaos-only".into(), ids.join(",")]),
    }
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./:,".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Lines for the report of a run that did not pass.
pub fn describe(chaos: &ChaosReport) -> Vec<String> {
    let total = chaos.disturbances.len();
    let mut lines = Vec::new();
    match &chaos.shrunk {
        Some(shrunk) if shrunk.disturbances.is_empty() => lines.push("it also fails without chaos".into()),
        Some(shrunk) => {
            let doubt = if shrunk.minimal { "" } else { " (the search was cut short)" };
            lines.push(format!("it takes {} of this seed's {total} disturbances{doubt}:", shrunk.disturbances.len()));
            lines.extend(shrunk.disturbances.iter().map(|disturbance| format!("  {}", disturbance.text)));
        }
        None => {}
    }
    lines.extend(chaos.command.iter().map(|command| format!("repeat it with: {command}")));
    lines
}
