//! A worker's attempt at a run, from its claim to its verdict or its loss.
//!
//! Each change is conditional on the run's state, attempt and worker. So a call may be repeated when its answer was
//! lost, and a run gets one verdict however many workers believe that they hold it.

use serde::Deserialize;
use serde_json::Value;

use crate::audit::AuditEvent;
use crate::connection::Transaction;
use crate::query::{json, query};
use crate::usage::{count_stored, spend};
use crate::{Progress, Result, RunState, Store, Ticket, Tier, Verdict, now};

#[derive(Debug, PartialEq)]
pub enum Claim {
    Granted(Order),
    /// A live worker has it.
    Held,
    /// This worker has it, and has fallen silent.
    Abandoned(String),
    /// The attempt is over.
    Stale,
}

/// What a worker is to run.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Order {
    pub tenant_id: String,
    pub job_id: String,
    pub number: i64,
    pub seed: i64,
    /// How many runs the job has.
    pub total: i64,
}

/// How a run ended.
#[derive(Debug, Clone)]
pub struct Ending {
    pub verdict: Verdict,
    pub reason: Option<String>,
    /// The line that `surefoot run --json` prints.
    pub report: Option<Value>,
    pub progress: Option<Progress>,
    pub stored: Option<Stored>,
    pub events: Vec<AuditEvent>,
}

#[derive(Debug, Clone, Copy)]
pub struct Stored {
    pub tier: Tier,
    pub bytes: i64,
    pub expires_at: i64,
}

impl Ending {
    /// For a run that gave no report.
    pub fn bare(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: Some(reason.into()), report: None, progress: None, stored: None, events: Vec::new() }
    }
}

const IS_THEIRS: &str = "id = $1 AND attempt = $2 AND worker = $3 AND state = 'running'";

impl Store {
    /// A worker must not claim a ticket that it is working on.
    pub async fn claim(&self, ticket: &Ticket, worker: &str) -> Result<Claim> {
        #[derive(Deserialize)]
        struct Holder {
            state: RunState,
            worker: Option<String>,
            alive: i64,
        }
        let take = query(
            "UPDATE runs SET state = 'running', worker = $3, started_at = $4 \
             WHERE id = $1 AND attempt = $2 AND (state = 'dispatched' OR (state = 'running' AND worker = $3)) \
             RETURNING tenant_id, job_id, number, seed, (SELECT total FROM jobs WHERE jobs.id = job_id) AS total",
        );
        let taken = take.bind(&ticket.run).bind(ticket.attempt).bind(worker).bind(now());
        if let Some(order) = taken.optional(&self.pool).await? {
            return Ok(Claim::Granted(order));
        }
        let look = query(format!(
            "SELECT state, worker, (SELECT COUNT(*) FROM workers WHERE workers.id = worker AND alive_until > {}) \
             AS alive FROM runs WHERE id = $1 AND attempt = $2",
            self.clock()
        ));
        Ok(match look.bind(&ticket.run).bind(ticket.attempt).optional(&self.pool).await? {
            Some(Holder { state: RunState::Running, worker: Some(worker), alive: 0 }) => Claim::Abandoned(worker),
            Some(Holder { state: RunState::Running | RunState::Dispatched, .. }) => Claim::Held,
            _ => Claim::Stale,
        })
    }

    pub async fn note_progress(&self, ticket: &Ticket, worker: &str, progress: &Progress) -> Result<()> {
        let note = query(format!("UPDATE runs SET progress_json = $4 WHERE {IS_THEIRS}"));
        note.bind(&ticket.run).bind(ticket.attempt).bind(worker).bind(json(progress)).run(&self.pool).await.map(drop)
    }

    /// Whether this is the run's verdict. It is not if the attempt was given up for lost.
    pub async fn finish(&self, ticket: &Ticket, worker: &str, ending: &Ending) -> Result<bool> {
        let mut tx = self.begin().await?;
        if conclude(&mut tx, ticket, worker, ending).await? {
            tx.commit().await?;
            return Ok(true);
        }
        tx.rollback().await?;
        let lost = query("SELECT attempt FROM lost_attempts WHERE run_id = $1 AND attempt = $2");
        Ok(lost.bind(&ticket.run).bind(ticket.attempt).scalar::<i64>(&self.pool).await?.is_none())
    }

    /// Records the loss, and queues the run again if its job allows. Otherwise the run is inconclusive.
    /// False if the attempt had ended already.
    pub async fn lose(&self, ticket: &Ticket, worker: &str) -> Result<bool> {
        #[derive(Deserialize)]
        struct Terms {
            id: String,
            retries: i64,
            cancelled_by: Option<String>,
        }
        let mut tx = self.begin().await?;
        let count = query(
            "UPDATE jobs SET lost = lost + 1 WHERE id = (SELECT job_id FROM runs WHERE id = $1) \
             RETURNING id, retries, cancelled_by",
        );
        let Some(job) = count.bind(&ticket.run).optional::<Terms>(&mut *tx).await? else { return Ok(false) };
        let record = query(format!(
            "INSERT INTO lost_attempts (run_id, attempt, worker, started_at, lost_at) \
             SELECT id, attempt, worker, started_at, $4 FROM runs WHERE {IS_THEIRS}"
        ));
        if record.bind(&ticket.run).bind(ticket.attempt).bind(worker).bind(now()).run(&mut *tx).await? == 0 {
            return Ok(false);
        }
        crate::approvals::withdraw_all(&mut tx, &ticket.run).await?;
        if ticket.attempt <= job.retries && job.cancelled_by.is_none() {
            let again = query(
                "UPDATE runs SET state = 'queued', attempt = attempt + 1, worker = NULL, started_at = NULL, \
                 progress_json = NULL WHERE id = $1",
            );
            again.bind(&ticket.run).run(&mut *tx).await?;
            let count = query("UPDATE jobs SET waiting = waiting + 1, active = active - 1 WHERE id = $1");
            count.bind(&job.id).run(&mut *tx).await?;
        } else {
            let why = match (&job.cancelled_by, job.retries) {
                (Some(by), _) => format!("{by} has cancelled the job"),
                (None, 0) => "the job allows no retry".into(),
                (None, retries) => format!("the job allows no more retries than {retries}"),
            };
            let reason = format!("its worker {worker} was lost, and {why}. What the run had written may stand");
            conclude(&mut tx, ticket, worker, &Ending::bare(Verdict::Inconclusive, reason)).await?;
        }
        tx.commit().await?;
        Ok(true)
    }
}

/// If this is false, the transaction must be rolled back.
async fn conclude(tx: &mut Transaction, ticket: &Ticket, worker: &str, ending: &Ending) -> Result<bool> {
    #[derive(Deserialize)]
    struct Place {
        tenant_id: String,
        sequence: i64,
    }
    let (report, time) = (ending.report.as_ref().unwrap_or(&Value::Null), now());
    let [input, output] = ["input", "output"].map(|side| report["tokens"][side].as_i64().unwrap_or(0));
    let (tokens, wall_ms) = (input.saturating_add(output), report["wall_ms"].as_i64());
    let counter = match ending.verdict {
        Verdict::Pass => "passed",
        Verdict::Fail => "failed",
        Verdict::Inconclusive => "inconclusive",
        Verdict::Blocked => "blocked",
    };
    let count = query(format!(
        "UPDATE jobs SET {counter} = {counter} + 1, active = active - 1, sequence = sequence + 1, \
         tokens = tokens + $2, wall_ms = wall_ms + $3, finished_at = CASE WHEN waiting + active = 1 THEN $4 END \
         WHERE id = (SELECT job_id FROM runs WHERE id = $1) RETURNING tenant_id, sequence"
    ));
    let count = count.bind(&ticket.run).bind(tokens).bind(wall_ms.unwrap_or(0)).bind(time);
    let Some(Place { tenant_id, sequence }) = count.optional(&mut **tx).await? else { return Ok(false) };

    let stored = ending.stored;
    let end = query(format!(
        "UPDATE runs SET state = 'done', verdict = $4, sequence = $5, cancelled = $6, failed_step = $7, reason = $8, \
         path = $9, digest = $10, wall_ms = $11, input_tokens = $12, output_tokens = $13, cost = $14, tier = $15, \
         stored_bytes = $16, expires_at = $17, finished_at = $18, progress_json = COALESCE($19, progress_json), \
         report_json = $20 WHERE {IS_THEIRS}"
    ))
    .bind(&ticket.run)
    .bind(ticket.attempt)
    .bind(worker)
    .bind(ending.verdict.name())
    .bind(sequence)
    .bind(report["policy"]["cancelled"] == true)
    .bind(report["failed_step"].as_i64())
    .bind(&ending.reason)
    .bind(report["path"].as_str())
    .bind(report["digest"].as_str())
    .bind(wall_ms)
    .bind(input)
    .bind(output)
    .bind(report["planning"]["cost"].as_f64())
    .bind(stored.map(|stored| stored.tier.name()))
    .bind(stored.map_or(0, |stored| stored.bytes))
    // A lost attempt may have left an artifact that nothing names.
    .bind(stored.map(|stored| stored.expires_at).or((ticket.attempt > 1 || report.is_null()).then_some(time)))
    .bind(time)
    .bind(&ending.progress.as_ref().map(json))
    .bind(&ending.report.as_ref().map(json));
    if end.run(&mut **tx).await? == 0 {
        return Ok(false);
    }
    for event in &ending.events {
        event.insert(&tenant_id).run(&mut **tx).await?;
    }
    if tokens > 0 {
        spend(tx, &tenant_id, time, 0, tokens).await?;
    }
    if let Some(stored) = stored {
        count_stored(tx, &tenant_id, stored.bytes).await?;
    }
    Ok(true)
}
