//! Finds the fewest of a seed's disturbances that still make a journey fail.

use std::sync::atomic::Ordering;

use surefoot_journey::Journey;

use crate::session::{ChaosPlan, Disturbance};
use crate::{Report, RunOptions, Shrunk, Verdict};

const MAX_RUNS: u32 = 40;

/// Runs the journey again with fewer and fewer of the disturbances of `failure`, as long as the same step fails.
pub async fn shrink(journey: &Journey, options: &RunOptions, failure: &Report) -> Shrunk {
    let still_fails = async |kept: &[Disturbance]| {
        let plan = ChaosPlan::Only(kept.iter().map(|disturbance| disturbance.id.clone()).collect());
        let options = RunOptions { chaos: Some(plan), out: None, traced: false, ..options.clone() };
        if options.interrupted.load(Ordering::Relaxed) {
            return None;
        }
        let report = crate::run(journey, &options, &|_| {}).await;
        Some(report.verdict == Verdict::Fail && report.failed_step == failure.failed_step)
    };
    reduce(failure.chaos.as_ref().map(|chaos| chaos.disturbances.clone()).unwrap_or_default(), still_fails).await
}

/// Leaves out all, then halves, then quarters, down to single ones. `still_fails` gives none to stop the search.
async fn reduce(disturbances: Vec<Disturbance>, still_fails: impl AsyncFn(&[Disturbance]) -> Option<bool>) -> Shrunk {
    let mut shrunk = Shrunk { disturbances, runs: 0, minimal: false };
    let mut size = shrunk.disturbances.len();
    while !shrunk.disturbances.is_empty() {
        let (mut start, before) = (0usize, shrunk.disturbances.len());
        while start < shrunk.disturbances.len() {
            let mut kept = shrunk.disturbances.clone();
            kept.drain(start..(start + size).min(kept.len()));
            // Leaving out everything was the first thing tried.
            let known = kept.is_empty() && shrunk.runs > 0;
            let outcome = if known {
                Some(false)
            } else if shrunk.runs < MAX_RUNS {
                shrunk.runs += 1;
                still_fails(&kept).await
            } else {
                None
            };
            match outcome {
                Some(true) => shrunk.disturbances = kept,
                Some(false) => start += size,
                None => return shrunk,
            }
        }
        if size == 1 && shrunk.disturbances.len() == before {
            break;
        }
        size = size.min(shrunk.disturbances.len()).div_ceil(2);
    }
    Shrunk { minimal: true, ..shrunk }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::session::DisturbanceKind;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        for needed in [&[][..], &["7"], &["0", "11"], &["3", "4", "9"]] {
            let all =
                (0..12).map(|id| Disturbance { id: id.to_string(), kind: DisturbanceKind::Latency, text: "".into() });
            let fails = async |kept: &[Disturbance]| Some(needed.iter().all(|id| kept.iter().any(|one| one.id == *id)));
            let shrunk = reduce(all.collect(), fails).now_or_never().unwrap();
            assert_eq!(shrunk.disturbances.iter().map(|one| &one.id).collect::<Vec<_>>(), needed);
            assert!(shrunk.minimal);
        }
    }
}
