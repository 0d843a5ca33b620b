//! Lists of jobs and runs. Each filter has an index, so a page costs the same however many there are.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::page::{Order, Select};
use super::{Page, Paging};
use crate::model::{JOB_COLUMNS, RUN_COLUMNS};
use crate::query::query;
use crate::{Job, Result, Run, Store, Verdict, now};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JobState {
    Queued,
    Running,
    Done,
    Cancelled,
}

impl JobState {
    /// A job that was asked to stop is running until its runs have torn down.
    pub fn of(job: &Job) -> Self {
        match (job.finished_at, job.started_at) {
            (Some(_), _) if job.cancelled_by.is_some() => Self::Cancelled,
            (Some(_), _) => Self::Done,
            (None, Some(_)) => Self::Running,
            (None, None) => Self::Queued,
        }
    }

    /// A subquery has SQLite start from the few jobs that are unfinished, and not from all the tenant's.
    fn condition(self) -> &'static str {
        match self {
            Self::Queued => "started_at IS NULL AND id IN (SELECT id FROM jobs WHERE finished_at IS NULL)",
            Self::Running => "started_at IS NOT NULL AND id IN (SELECT id FROM jobs WHERE finished_at IS NULL)",
            Self::Done => "finished_at IS NOT NULL AND cancelled_by IS NULL",
            Self::Cancelled => "finished_at IS NOT NULL AND cancelled_by IS NOT NULL",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct TitledRun {
    #[serde(flatten)]
    pub run: Run,
    /// Its journey's.
    pub title: String,
}

#[derive(Debug, Default)]
pub struct JobFilter<'a> {
    pub journey_id: Option<&'a str>,
    pub benchmark_id: Option<&'a str>,
    pub state: Option<JobState>,
}

#[derive(Debug, Default)]
pub struct RunFilter<'a> {
    pub journey_name: Option<&'a str>,
    pub verdict: Option<Verdict>,
}

/// What a tenant has under way.
#[derive(Debug, Default, Deserialize)]
pub struct Load {
    pub unfinished: i64,
    pub running: i64,
    pub approvals: i64,
}

fn select_runs(more_columns: &str, condition: &str) -> String {
    let title = "(SELECT title FROM jobs WHERE jobs.id = runs.job_id) AS title";
    format!("SELECT {RUN_COLUMNS}, {title}{more_columns} FROM runs WHERE {condition}")
}

/// As an expression, here and below, the tenant's id cannot draw SQLite away from a narrower index.
fn runs_of(job: &Job, more_columns: &str) -> Select {
    Select::new(select_runs(more_columns, "tenant_id || '' = $1"), &job.tenant_id).with("job_id = ?", Some(&job.id))
}

fn id_of(run: &TitledRun) -> String {
    run.run.id.clone()
}

impl Store {
    /// The newest first.
    pub async fn jobs(&self, tenant: &str, filter: JobFilter<'_>, paging: &Paging) -> Result<Page<Job>> {
        let select = Select::new(format!("SELECT {JOB_COLUMNS} FROM jobs WHERE tenant_id = $1"), tenant);
        let select = select.with("journey_id = ?", filter.journey_id);
        let select = select.with("id IN (SELECT id FROM jobs WHERE benchmark_id = ?)", filter.benchmark_id);
        let select = select.and(filter.state.map(JobState::condition));
        select.page(self, Order::Falling("id"), paging, |job: &Job| job.id.clone()).await
    }

    /// The newest first.
    pub async fn runs(&self, tenant: &str, filter: RunFilter<'_>, paging: &Paging) -> Result<Page<TitledRun>> {
        let select =
            Select::new(select_runs("", "tenant_id = $1"), tenant).with("journey_name = ?", filter.journey_name);
        let select = select.with("verdict = ?", filter.verdict.map(Verdict::name));
        select.page(self, Order::Falling("id"), paging, id_of).await
    }

    /// By number.
    pub async fn runs_of_job(&self, job: &Job, verdict: Option<Verdict>, paging: &Paging) -> Result<Page<TitledRun>> {
        let select = runs_of(job, "").with("verdict = ?", verdict.map(Verdict::name));
        select.page(self, Order::Rising("id"), paging, id_of).await
    }

    /// With their progress, in the order in which they ended.
    pub async fn runs_ended_after(&self, job: &Job, sequence: i64, most: usize) -> Result<Vec<TitledRun>> {
        let select = runs_of(job, ", progress_json").with("sequence > CAST(? AS BIGINT)", Some(&sequence.to_string()));
        select.ending(&format!("ORDER BY sequence LIMIT {most}")).all(&self.pool).await
    }

    /// With their progress.
    pub async fn runs_under_way(&self, job: &Job) -> Result<Vec<TitledRun>> {
        runs_of(job, ", progress_json").and(Some("state = 'running'")).ending("ORDER BY number").all(&self.pool).await
    }

    pub async fn load(&self, tenant: &str) -> Result<Load> {
        let sql = "SELECT CAST(COALESCE(SUM(waiting + active), 0) AS BIGINT) AS unfinished, \
            (SELECT COUNT(*) FROM runs WHERE state = 'running' AND tenant_id || '' = $1) AS running, \
            (SELECT COUNT(*) FROM approvals WHERE state = 'open' AND tenant_id || '' = $1 AND expires_at > $2) \
            AS approvals FROM jobs WHERE tenant_id || '' = $1 AND finished_at IS NULL";
        Ok(query(sql).bind(tenant).bind(now()).optional(&self.pool).await?.unwrap_or_default())
    }
}
