//! Jobs and runs as they are stored. Times are Unix milliseconds.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::query::truth;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Inconclusive,
    Blocked,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Inconclusive => "inconclusive",
            Self::Blocked => "blocked",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RunState {
    Queued,
    /// It is next for a worker.
    Dispatched,
    Running,
    Done,
}

/// How much of a run's bundle is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Full,
    /// Without the tape, so it cannot be replayed.
    Thin,
}

impl Tier {
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Thin => "thin",
        }
    }
}

/// What selects a [`Job`] from `jobs`.
pub(crate) const JOB_COLUMNS: &str =
    "jobs.*, (SELECT COUNT(*) FROM runs WHERE runs.job_id = jobs.id AND runs.state = 'running') AS running";

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Job {
    pub id: String,
    pub tenant_id: String,
    pub title: String,
    pub journey_id: Option<String>,
    pub journey_name: String,
    pub journey_version: Option<i64>,
    pub benchmark_id: Option<String>,
    pub environment: Option<String>,
    pub base_url: String,
    pub planner: Option<String>,
    pub policy: Option<String>,
    pub priority: i64,
    pub concurrency: i64,
    pub retries: i64,
    /// That of run 0.
    pub seed: i64,
    pub total: i64,
    pub running: i64,
    pub passed: i64,
    pub failed: i64,
    pub inconclusive: i64,
    pub blocked: i64,
    /// Attempts whose worker was lost.
    pub lost: i64,
    pub tokens: i64,
    /// Of all its runs together.
    pub wall_ms: i64,
    pub created_by: String,
    pub cancelled_by: Option<String>,
    pub created_at: i64,
    pub started_at: Option<i64>,
    /// Set once every run has its verdict.
    pub finished_at: Option<i64>,
}

impl Job {
    pub fn done(&self) -> i64 {
        self.passed + self.failed + self.inconclusive + self.blocked
    }

    pub fn queued(&self) -> i64 {
        self.total - self.done() - self.running
    }
}

/// What selects a [`Run`] from `runs`, without its progress and report.
pub(crate) const RUN_COLUMNS: &str = "id, tenant_id, job_id, journey_id, journey_name, number, seed, state, attempt, \
    worker, verdict, sequence, cancelled, failed_step, reason, path, digest, wall_ms, input_tokens, output_tokens, \
    cost, tier, stored_bytes, expires_at, created_at, started_at, finished_at";

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Run {
    pub id: String,
    pub tenant_id: String,
    pub job_id: String,
    pub journey_id: Option<String>,
    pub journey_name: String,
    /// From 0.
    pub number: i64,
    pub seed: i64,
    pub state: RunState,
    /// From 1.
    pub attempt: i64,
    pub worker: Option<String>,
    pub verdict: Option<Verdict>,
    /// Rises, with gaps, in the order in which a job's runs end.
    pub sequence: Option<i64>,
    #[serde(deserialize_with = "truth")]
    pub cancelled: bool,
    pub failed_step: Option<i64>,
    pub reason: Option<String>,
    pub path: Option<String>,
    pub digest: Option<String>,
    pub wall_ms: Option<i64>,
    pub input_tokens: i64,
    pub output_tokens: i64,
    pub cost: Option<f64>,
    /// None while there is no artifact, and once it has expired.
    pub tier: Option<Tier>,
    pub stored_bytes: i64,
    pub expires_at: Option<i64>,
    pub created_at: i64,
    pub started_at: Option<i64>,
    pub finished_at: Option<i64>,
    #[serde(default)]
    pub progress: Option<Progress>,
    /// The line that `surefoot run --json` prints. A run that no worker ended has none.
    #[serde(default)]
    pub report: Option<Value>,
}

/// How far a run has come.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The label and text of the step under way.
    pub current: Option<(String, String)>,
    pub steps: Vec<StepResult>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct StepResult {
    /// `4`, or `4.2` for the second step of the journey that step 4 includes.
    pub step: String,
    pub text: String,
    pub intent: String,
    /// The heading that it stands under.
    pub checkpoint: Option<String>,
    pub accepted: bool,
    pub reason: Option<String>,
    pub page_ms: u64,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct LostAttempt {
    pub attempt: i64,
    pub worker: String,
    pub started_at: i64,
    pub lost_at: i64,
}
