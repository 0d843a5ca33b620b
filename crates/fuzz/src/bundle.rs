//! A bundle's files, and all that `verify`, `explain`, `bug-report` and `report` make of them.

use std::path::Path;

use surefoot_evidence::bundle::{EVENTS, Event, LOG, MANIFEST, NETWORK, SUMMARY};
use surefoot_evidence::report::run_view;
use surefoot_evidence::{BugReport, Bundle, Condition, Explanation, Redactor, verify};

use crate::{joined, parts, project_files, write_part};

const FILES: [&str; 5] = [EVENTS, SUMMARY, NETWORK, LOG, MANIFEST];

pub fn seeds() -> Vec<Vec<u8>> {
    let summaries =
        ["crates/surefoot/tests/fixtures", "crates/fuzz/seeds"].map(|folder| project_files(folder, SUMMARY));
    // The second is that of a run which was killed.
    let both = |summary: &Path| {
        [&FILES[..], &[EVENTS]].map(|names| joined(names.iter().map(|name| summary.with_file_name(name))))
    };
    summaries.iter().flatten().flat_map(|summary| both(summary)).collect()
}

pub fn run(input: &[u8], folder: &Path) -> bool {
    let contents = parts::<{ FILES.len() }>(input);
    FILES.iter().zip(contents).for_each(|(name, content)| write_part(&folder.join(name), content));
    let (opened, verified) = (Bundle::open(folder), verify(folder, &Redactor::default()));
    assert!(opened.is_ok() || !verified.is_ok_and(|found| found.condition == Condition::Intact));
    let is_accepted = opened.is_ok();
    examine(&opened.unwrap_or_else(|_| salvage(contents[0])));
    is_accepted
}

/// Most changes spoil one line. Without it, the others still make a run that no browser would.
fn salvage(log: &[u8]) -> Bundle {
    let events = log.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    let numbered = events.zip(0..).map(|(event, id): (Event, _)| Event { id, ..event });
    Bundle::new(Default::default(), numbered.collect(), Vec::new())
}

fn examine(bundle: &Bundle) {
    let explanation = Explanation::of(bundle).to_string();
    assert_eq!(Explanation::of(bundle).to_string(), explanation);
    let earlier = Bundle::new(bundle.run.clone(), bundle.events[..bundle.events.len() / 2].to_vec(), Vec::new());
    assert!(run_view(bundle, Some(&earlier), &[]).is_object());
    let report = BugReport::of(bundle).and_then(|report| report.validate(&bundle.folder, &Redactor::default()).ok());
    assert!(report.is_none_or(|report| !report.to_markdown().is_empty()));
}
