//! What each run came to, and each planner's figures over its runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use surefoot_journey::Journey;

use crate::{Report, Stop, Verdict};

#[derive(Debug, Clone, Default, Serialize)]
pub struct Trial {
    pub planner: String,
    pub journey: String,
    pub file: String,
    pub seed: u64,
    pub verdict: Verdict,
    /// What kind of failure it was.
    pub failure: Option<&'static str>,
    pub reason: Option<String>,
    pub path: String,
    pub wall_ms: u64,
    pub model_ms: u64,
    pub calls: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cost: Option<f64>,
    /// Those tried inside goals.
    pub steps: usize,
    pub refused: u32,
    pub declined: u32,
    pub bundle: Option<PathBuf>,
}

impl Trial {
    pub fn of(planner: &str, journey: &Journey, report: Report) -> Self {
        let goals: Vec<_> = journey.goals().map(|(step, _)| step.number).collect();
        let in_goal = |label: &str| goals.iter().any(|goal| label.starts_with(&format!("{goal}.")));
        let planning = report.planning.unwrap_or_default();
        let failure = failure_of(report.verdict, planning.stopped, !planning.goals.is_empty());
        Self {
            planner: planner.into(),
            steps: report.receipts.iter().filter(|receipt| in_goal(&receipt.step)).count(),
            journey: report.journey,
            file: report.file,
            seed: report.seed,
            verdict: report.verdict,
            failure,
            reason: report.reason,
            path: report.path,
            wall_ms: report.wall_ms,
            model_ms: planning.model_ms,
            calls: planning.spent.calls,
            input_tokens: report.tokens.input,
            output_tokens: report.tokens.output,
            cost: planning.spent.cost,
            refused: planning.refused,
            declined: planning.declined,
            bundle: report.bundle,
        }
    }

    /// From the line that `--json` prints, which does not count the `steps`.
    pub fn of_line(planner: &str, line: &Value, steps: usize) -> Option<Self> {
        let (verdict, planning) = (Verdict::deserialize(&line["verdict"]).ok()?, &line["planning"]);
        let text = |field: &str| line[field].as_str().map(str::to_owned);
        let count = |value: &Value| value.as_u64().unwrap_or_default();
        Some(Self {
            planner: planner.into(),
            journey: text("journey")?,
            file: text("file")?,
            seed: count(&line["seed"]),
            verdict,
            failure: failure_of(
                verdict,
                Stop::deserialize(&planning["stopped"]).ok(),
                planning["goals"][0].is_object(),
            ),
            reason: text("reason"),
            path: text("path")?,
            wall_ms: count(&line["wall_ms"]),
            model_ms: count(&planning["model_ms"]),
            calls: count(&planning["calls"]) as u32,
            input_tokens: count(&line["tokens"]["input"]),
            output_tokens: count(&line["tokens"]["output"]),
            cost: planning["cost"].as_f64(),
            steps,
            refused: count(&planning["refused"]) as u32,
            declined: count(&planning["declined"]) as u32,
            bundle: None,
        })
    }
}

fn failure_of(verdict: Verdict, stopped: Option<Stop>, solved_a_goal: bool) -> Option<&'static str> {
    match (verdict, stopped) {
        (Verdict::Pass, _) => None,
        (Verdict::Blocked, _) => Some("blocked"),
        (_, Some(Stop::GaveUp)) => Some("gave_up"),
        (_, Some(Stop::Declined)) => Some("declined"),
        (_, Some(Stop::Refusals)) => Some("refusals"),
        (_, Some(Stop::Limit)) => Some("limit"),
        (_, Some(Stop::Provider)) => Some("provider"),
        (_, Some(Stop::CheckFailed)) => Some("check_failed"),
        // The planner was done, and the journey's own steps then found otherwise.
        (Verdict::Fail, None) if solved_a_goal => Some("wrong_result"),
        _ => Some("other"),
    }
}

/// Rates are from 0 to 1, and amounts are means over the runs. A figure is None where nothing measured it.
#[derive(Debug, Serialize)]
pub struct Score {
    pub planner: String,
    pub runs: usize,
    pub passed: usize,
    pub pass_rate: f64,
    /// Of the journeys that ran more than once, those whose runs all had one verdict and one path.
    pub repeatability: Option<f64>,
    pub median_ms: u64,
    pub tokens: f64,
    pub cost: Option<f64>,
    pub steps: f64,
    pub refused: f64,
    /// A total.
    pub declined: u32,
    /// Of the runs with a refused proposal, those that passed.
    pub recovery_rate: Option<f64>,
    pub failures: BTreeMap<&'static str, usize>,
}

fn share(outcomes: impl Iterator<Item = bool>) -> Option<f64> {
    let (held, all) = outcomes.fold((0, 0), |(held, all), holds| (held + u32::from(holds), all + 1));
    (all > 0).then(|| f64::from(held) / f64::from(all))
}

impl Score {
    pub fn of(planner: &str, trials: &[Trial]) -> Option<Self> {
        let own: Vec<_> = trials.iter().filter(|trial| trial.planner == planner).collect();
        let mean = |amount: fn(&Trial) -> f64| own.iter().map(|trial| amount(trial)).sum::<f64>() / own.len() as f64;
        let has_passed = |trial: &&Trial| trial.verdict == Verdict::Pass;
        let (mut failures, mut journeys) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for trial in &own {
            trial.failure.into_iter().for_each(|failure| *failures.entry(failure).or_default() += 1);
            journeys.entry(&trial.file).or_default().push((trial.verdict as u8, &trial.path));
        }
        let repeated = journeys.values().filter(|runs| runs.len() > 1);
        let mut times: Vec<_> = own.iter().map(|trial| trial.wall_ms).collect();
        times.sort_unstable();
        let is_priced = own.iter().all(|trial| trial.cost.is_some() || trial.calls == 0);
        Some(Self {
            planner: planner.into(),
            runs: own.len(),
            passed: own.iter().copied().filter(has_passed).count(),
            pass_rate: share(own.iter().map(has_passed))?,
            repeatability: share(repeated.map(|runs| runs.iter().collect::<BTreeSet<_>>().len() == 1)),
            median_ms: (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2,
            tokens: mean(|trial| (trial.input_tokens + trial.output_tokens) as f64),
            cost: is_priced.then(|| mean(|trial| trial.cost.unwrap_or_default())),
            steps: mean(|trial| trial.steps as f64),
            refused: mean(|trial| trial.refused.into()),
            declined: own.iter().map(|trial| trial.declined).sum(),
            recovery_rate: share(own.iter().filter(|trial| trial.refused > 0).map(has_passed)),
            failures,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_count_only_the_runs_that_they_are_about() {
        let trial = |file: &str, path: &str, failure: Option<&'static str>, refused, wall_ms| {
            let verdict = if failure.is_some() { Verdict::Fail } else { Verdict::Pass };
            let (planner, file, path) = ("p".into(), file.into(), path.into());
            Trial { planner, file, path, verdict, failure, refused, wall_ms, calls: 1, ..Trial::default() }
        };
        let trials = [
            trial("a", "1", None, 0, 10),
            trial("a", "1", None, 2, 20),
            trial("b", "2", None, 0, 40),
            trial("b", "3", Some("wrong_result"), 1, 900),
        ];
        let score = Score::of("p", &trials).unwrap();
        assert_eq!((score.pass_rate, score.repeatability, score.recovery_rate), (0.75, Some(0.5), Some(0.5)));
        assert_eq!((score.median_ms, score.cost, score.failures["wrong_result"]), (30, None, 1));
        assert!(Score::of("absent", &trials).is_none());
    }
}
