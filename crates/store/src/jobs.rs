//! Submitting, reading and cancelling jobs.

use serde::Deserialize;

use crate::model::{JOB_COLUMNS, RUN_COLUMNS};
use crate::query::{json, query};
use crate::usage::spend;
use crate::{Error, Job, LostAttempt, Result, Run, Spec, Store, new_id, now};

const MAX_RUNS: i64 = 100_000;
const MAX_RETRIES: u32 = 10;
/// Every JSON reader keeps a number up to this exact.
const MAX_SEED: i64 = (1 << 53) - 1;

#[derive(Debug, Clone, Default)]
pub struct NewJob {
    pub spec: Spec,
    pub journey_id: Option<String>,
    pub journey_version: Option<i64>,
    pub benchmark_id: Option<String>,
    /// How often each of the journey's rows is run.
    pub repeat: u32,
    pub concurrency: Option<u32>,
    /// Higher goes first, among the tenant's own jobs.
    pub priority: i64,
    /// How often a run is tried again after its worker was lost.
    pub retries: u32,
    pub seed: Option<i64>,
    pub created_by: String,
}

/// What compiling a job's journey shows.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    pub title: String,
    /// 1 for a journey without rows.
    pub rows: u32,
    /// A tenant's runs that share one of these names do not overlap.
    pub exclusive: Vec<String>,
}

impl NewJob {
    fn check(&self, total: i64) -> Result<()> {
        let faults = [
            (!(1..=MAX_RUNS).contains(&total), format!("a job has from 1 to {MAX_RUNS} runs, not {total}")),
            (self.concurrency == Some(0), "a job's concurrency is at least 1".into()),
            (self.retries > MAX_RETRIES, format!("a job has at most {MAX_RETRIES} retries")),
            (!(0..=MAX_SEED - total).contains(&self.seed.unwrap_or(0)), "a seed is from 0 to below 2^53".into()),
        ];
        faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(Error::Invalid(fault)))
    }
}

impl Store {
    /// Stores the job with all its runs, or nothing.
    pub async fn add_job(&self, tenant: &str, job: &NewJob, outline: &Outline) -> Result<Job> {
        let (spec, total) = (&job.spec, i64::from(job.repeat) * i64::from(outline.rows));
        job.check(total)?;
        let allowance = self.allowance(tenant).await?;
        allowance.check_storage(1)?;
        if spec.planner.is_some() {
            allowance.check_tokens()?;
        }
        let (id, created) = (new_id("job"), now());
        // Small enough to read out.
        let seed = job.seed.unwrap_or_else(|| i64::from(getrandom::u32().unwrap_or_default() >> 2));
        let concurrency = if outline.exclusive.is_empty() { job.concurrency.map_or(total, i64::from) } else { 1 };

        let mut tx = self.begin().await?;
        query(
            "INSERT INTO jobs (id, tenant_id, title, journey_id, journey_name, journey_version, benchmark_id, \
             environment, base_url, planner, policy, exclusive_json, priority, concurrency, retries, seed, total, \
             waiting, created_by, created_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $17, $18, $19)",
        )
        .bind(&id)
        .bind(tenant)
        .bind(&outline.title)
        .bind(&job.journey_id)
        .bind(&spec.source.path)
        .bind(job.journey_version)
        .bind(&job.benchmark_id)
        .bind(&spec.environment)
        .bind(&spec.base_url)
        .bind(spec.planner.as_ref().map(|planner| planner.name.as_str()))
        .bind(&spec.policy)
        .bind(json(&outline.exclusive))
        .bind(job.priority)
        .bind(concurrency)
        .bind(job.retries)
        .bind(seed)
        .bind(total)
        .bind(&job.created_by)
        .bind(created)
        .run(&mut *tx)
        .await?;
        query("INSERT INTO job_specs VALUES ($1, $2)").bind(&id).bind(json(spec)).run(&mut *tx).await?;
        let runs = query(
            "WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < $3) \
             INSERT INTO runs (id, tenant_id, job_id, journey_id, journey_name, number, seed, created_at) \
             SELECT $2 || SUBSTR(CAST(1000000 + n AS TEXT), 2), tenant_id, id, journey_id, journey_name, n, seed + n, \
             created_at FROM jobs, numbers WHERE id = $1",
        );
        runs.bind(&id).bind(id.replacen("job", "run", 1)).bind(total).run(&mut *tx).await?;
        let spent = spend(&mut tx, tenant, created, total, 0).await?;
        if let Some(most) = allowance.terms.max_runs.filter(|most| spent > *most) {
            let left = (most - spent + total).max(0);
            return Err(Error::Quota(format!("the quota of {most} runs a month has {left} left, not {total}")));
        }
        tx.commit().await?;
        self.job(tenant, &id).await
    }

    pub async fn job(&self, tenant: &str, id: &str) -> Result<Job> {
        let job = query(format!("SELECT {JOB_COLUMNS} FROM jobs WHERE tenant_id = $1 AND id = $2"));
        job.bind(tenant).bind(id).optional(&self.pool).await?.ok_or(Error::NotFound("job"))
    }

    pub async fn job_spec(&self, tenant: &str, id: &str) -> Result<Spec> {
        let spec = query("SELECT spec_json FROM job_specs JOIN jobs ON id = job_id WHERE tenant_id = $1 AND id = $2");
        spec.bind(tenant).bind(id).scalar(&self.pool).await?.ok_or(Error::NotFound("job"))
    }

    /// With its progress and its report.
    pub async fn run(&self, tenant: &str, id: &str) -> Result<Run> {
        let sql =
            format!("SELECT {RUN_COLUMNS}, progress_json, report_json FROM runs WHERE tenant_id = $1 AND id = $2");
        query(sql).bind(tenant).bind(id).optional(&self.pool).await?.ok_or(Error::NotFound("run"))
    }

    pub async fn lost_attempts(&self, tenant: &str, run: &str) -> Result<Vec<LostAttempt>> {
        let sql = "SELECT lost.* FROM lost_attempts lost JOIN runs ON id = run_id \
                   WHERE tenant_id = $1 AND id = $2 ORDER BY lost.attempt";
        query(sql).bind(tenant).bind(run).all(&self.pool).await
    }

    /// Runs that have not begun are inconclusive at once, and go back to the quota. Workers stop the others.
    /// A job that has ended, or was cancelled before, stays as it is.
    pub async fn cancel_job(&self, tenant: &str, id: &str, by: &str) -> Result<Job> {
        #[derive(Deserialize)]
        struct Before {
            sequence: i64,
            created_at: i64,
        }
        let mut tx = self.begin().await?;
        let mark = query(
            "UPDATE jobs SET cancelled_by = $3 WHERE tenant_id = $1 AND id = $2 AND cancelled_by IS NULL \
             AND finished_at IS NULL RETURNING sequence, created_at",
        );
        if let Some(before) = mark.bind(tenant).bind(id).bind(by).optional::<Before>(&mut *tx).await? {
            let end = query(
                "UPDATE runs SET state = 'done', verdict = 'inconclusive', cancelled = 1, reason = $2, \
                 finished_at = $3, sequence = $4 + number + 1 WHERE job_id = $1 AND state IN ('queued', 'dispatched')",
            );
            let reason = format!("{by} cancelled the job before this run began");
            let ended = end.bind(id).bind(reason).bind(now()).bind(before.sequence).run(&mut *tx).await? as i64;
            let count = query(
                "UPDATE jobs SET inconclusive = inconclusive + $2, active = active + waiting - $2, waiting = 0, \
                 sequence = sequence + total, finished_at = CASE WHEN active + waiting = $2 THEN $3 END WHERE id = $1",
            );
            count.bind(id).bind(ended).bind(now()).run(&mut *tx).await?;
            spend(&mut tx, tenant, before.created_at, -ended, 0).await?;
        }
        tx.commit().await?;
        self.job(tenant, id).await
    }
}
