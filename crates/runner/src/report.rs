//! What a run gives back. No text here holds a secret.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use surefoot_evidence::Explanation;
use surefoot_evidence::bundle::Remarks;
use surefoot_journey::Journey;
use surefoot_protocol::Snapshot;

use crate::session::Disturbance;
use crate::{Finding, Trace};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    #[default]
    Pass,
    Fail,
    Inconclusive,
    Blocked,
}

impl Verdict {
    /// The exit code for a set of runs.
    pub fn exit_code(verdicts: &[Verdict]) -> u8 {
        let codes = [(Verdict::Fail, 1), (Verdict::Blocked, 4), (Verdict::Inconclusive, 3)];
        codes.iter().find(|(verdict, _)| verdicts.contains(verdict)).map_or(0, |(_, code)| *code)
    }
}

impl From<Verdict> for surefoot_evidence::bundle::Verdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Pass,
            Verdict::Fail => Self::Fail,
            Verdict::Inconclusive => Self::Inconclusive,
            Verdict::Blocked => Self::Blocked,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Serialises as the line that `--json` prints.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub journey: String,
    pub file: String,
    pub verdict: Verdict,
    pub failed_step: Option<u32>,
    /// Where the failed step is in `file`.
    pub line: Option<usize>,
    pub reason: Option<String>,
    /// The chain of causes behind any verdict but a pass.
    pub explanation: Option<Explanation>,
    pub seed: u64,
    pub path: String,
    pub digest: String,
    pub tokens: Tokens,
    pub wall_ms: u64,
    pub warnings: Vec<String>,
    pub bundle: Option<PathBuf>,
    /// Of the page when the verdict was reached, once [`illustrate`](crate::replay::illustrate) has painted it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<PathBuf>,
    #[serde(flatten)]
    pub remarks: Remarks,
    pub recoveries: Vec<Recovery>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vision: Vec<crate::Glimpse>,
    pub policy: surefoot_policy::Outcome,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tickets: Vec<crate::tickets::Ticket>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chaos: Option<ChaosReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planning: Option<crate::PlanningReport>,
    #[serde(skip)]
    pub trace: Option<Trace>,
    #[serde(skip)]
    pub receipts: Vec<Receipt>,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// The page when the verdict was reached, unless that is a pass.
    #[serde(skip)]
    pub snapshot: Option<Snapshot>,
}

/// Those that are known before a run.
pub(crate) fn remarks_on(journey: &Journey) -> Remarks {
    let row = journey.settings.row.as_ref().map(|row| row.number);
    Remarks { row, quarantine: journey.settings.quarantine.clone(), ..Remarks::default() }
}

/// One use of a rule for getting past trouble.
#[derive(Debug, Serialize)]
pub struct Recovery {
    pub step: String,
    pub rule: &'static str,
    pub trigger: String,
    pub strategy: &'static str,
    pub limit: Limit,
    pub recovered: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    Times(usize),
    PageMs(u64),
}

#[derive(Debug, Default, Serialize)]
pub struct ChaosReport {
    pub disturbances: Vec<Disturbance>,
    pub shrunk: Option<Shrunk>,
    /// What repeats a run that did not pass.
    pub command: Option<String>,
}

/// The disturbances that a failure needs.
#[derive(Debug, Serialize)]
pub struct Shrunk {
    pub disturbances: Vec<Disturbance>,
    /// How many runs the search took.
    pub runs: u32,
    /// The search ended by itself: without any one of them, the step does not fail.
    pub minimal: bool,
}

/// What a planner spent. Steps in the built-in forms need none.
#[derive(Debug, Default, Serialize)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}

/// What came of one step.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Receipt {
    /// `4`, or `4.2` for the second step of the journey that step 4 includes.
    pub step: String,
    pub text: String,
    pub intent: &'static str,
    pub accepted: bool,
    /// Why it was refused, or why it had nothing to do.
    pub reason: Option<String>,
    /// The elements that it worked on.
    pub targets: Vec<String>,
    /// Lines of the snapshot that came (`+`) or went (`-`).
    pub changes: Vec<String>,
    pub console_errors: Vec<String>,
    pub failed_requests: Vec<String>,
    /// The page's clock when it ended.
    pub page_ms: u64,
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, *};

    #[test]
    fn a_failure_outranks_a_block_which_outranks_doubt() {
        assert_eq!(Verdict::exit_code(&[Inconclusive, Blocked, Fail, Pass]), 1);
        assert_eq!(Verdict::exit_code(&[Inconclusive, Blocked]), 4);
        assert_eq!(Verdict::exit_code(&[Pass, Inconclusive]), 3);
        assert_eq!(Verdict::exit_code(&[Pass]), 0);
    }
}
