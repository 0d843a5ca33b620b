//! Sorts one journey's repeated runs by verdict, `path` and `digest`, in memory that does not grow with their number.

use std::cmp::Reverse;
use std::path::PathBuf;

use surefoot_runner::{Report, Trace, Verdict};

/// Runs that fit none of the first groups are only counted. Each verdict gets a group all the same.
const MAX_GROUPS: usize = 10;

#[derive(Default)]
pub struct Groups {
    journey: String,
    groups: Vec<Group>,
    ungrouped: usize,
}

/// Its first run stands for it.
struct Group {
    runs: usize,
    verdict: Verdict,
    path: String,
    digest: String,
    seed: u64,
    bundle: Option<PathBuf>,
    trace: Trace,
}

impl Groups {
    pub fn add(&mut self, report: &mut Report) {
        self.journey.clone_from(&report.journey);
        let Report { verdict, path, digest, seed, bundle, .. } = &*report;
        let is_same = |group: &&mut Group| (group.verdict, &group.path, &group.digest) == (*verdict, path, digest);
        if let Some(group) = self.groups.iter_mut().find(is_same) {
            group.runs += 1;
        } else if self.groups.len() < MAX_GROUPS || self.groups.iter().all(|group| group.verdict != *verdict) {
            let (verdict, path, digest, seed, bundle) = (*verdict, path.clone(), digest.clone(), *seed, bundle.clone());
            let trace = report.trace.take().unwrap_or_default();
            self.groups.push(Group { runs: 1, verdict, path, digest, seed, bundle, trace });
        } else {
            self.ungrouped += 1;
        }
    }

    /// The largest group first, and each other with the point where it parts from that one. None before any run.
    pub fn describe(mut self) -> Option<String> {
        self.groups.sort_by_key(|group| Reverse(group.runs));
        let largest = self.groups.first()?;
        let total = self.groups.iter().map(|group| group.runs).sum::<usize>() + self.ungrouped;
        let sorting = match (self.groups.len(), self.ungrouped) {
            (1, _) => ", all alike".into(),
            (count, 0) => format!(" in {count} groups"),
            (count, _) => format!(" in more than {count} groups"),
        };
        let mut lines = vec![format!("\n{}: {total} runs{sorting}", self.journey)];
        for (index, Group { runs, verdict, path, digest, seed, bundle, trace }) in self.groups.iter().enumerate() {
            lines.push(format!("  {runs} × {verdict}, path {path:.8}, digest {digest:.8}, first with seed {seed}"));
            if index > 0 {
                let parting = trace.parting_from(&largest.trace).join("\n        ");
                lines.push(format!("      parts from the first group {parting}"));
                lines.extend(bundle.iter().map(|bundle| format!("      evidence in {}", bundle.display())));
            }
        }
        if self.ungrouped > 0 {
            lines.push(format!("  {} × in further groups", self.ungrouped));
        }
        Some(lines.join("\n"))
    }
}
