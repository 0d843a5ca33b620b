//! Runs a journey for a tenant, and stores its bundle.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::Deserialize;
use serde_json::Value;
use surefoot_policy::AuditLog;
use surefoot_runner::replay::illustrate;
use surefoot_runner::session::ChaosPlan;
use surefoot_runner::{CHECKPOINTS, Report, RunOptions, Verdict};
use surefoot_store::{Allowance, AuditEvent, Ending, Order, Stored, Ticket, Tier, now};

use super::Worker;
use super::attempt::persist;
use super::supervision::Supervision;
use crate::artifacts::pack;
use crate::job::Prepared;
use crate::pools::Pool;
use crate::{Result, blocking};

/// Of a job's runs that do not pass, a worker paints so many. The others can be painted from their tapes.
const MOST_PAINTED: usize = 3;
const MOST_AUDITED: usize = 2000;
const AUDIT_LOG: &str = "audit.jsonl";

impl Worker {
    /// None if the worker had to stop before the run had a verdict.
    pub(super) async fn execute(&self, ticket: &Ticket, order: &Order) -> Result<Option<Ending>> {
        let (fleet, tenant, settings) = (&self.fleet, &order.tenant_id, &self.settings);
        let pool = fleet.pool(tenant)?;
        let job = persist(|| pool.job(fleet, &order.job_id)).await?;
        let allowance = persist(|| fleet.store().allowance(tenant)).await?;
        let mut given =
            persist(|| fleet.provide(tenant, &job, &allowance, &settings.managed, &settings.network)).await?;

        let out = fleet.0.scratch.folder("run")?;
        std::os::unix::fs::symlink(pool.checkpoints.path(), out.path().join(CHECKPOINTS))?;
        let supervision = Supervision::begin(fleet.store(), tenant, ticket, given.policy.asks()).await?;
        given.policy.supervisor = Some(supervision.clone());
        given.policy.audit = Some(Arc::new(AuditLog::new(out.path().join(AUDIT_LOG))));
        let policy = Arc::new(given.policy);
        let options = RunOptions {
            file_name: Some(job.spec.source.path.clone()),
            seed: order.seed as u64,
            secrets: given.secrets,
            planning: given.planning,
            out: Some(out.path().into()),
            key: Some(Ok(pool.key.clone())),
            chaos: job.spec.chaos.then_some(ChaosPlan::All),
            ..RunOptions::new(&pool.zygote, settings.network.clone(), job.base_url.clone(), given.allowed, policy)
        };
        let (journey, interrupted) = (job.journey_of(order.number, order.total), options.interrupted.clone());
        let (observer, shared) = (supervision.clone(), job.clone());
        let run = fleet.0.pools.pinned(move || async move {
            let mut report = surefoot_runner::run(&journey, &options, &|event| observer.observe(&journey, event)).await;
            paint(&shared, &options, &mut report).await;
            report
        });
        let interrupt = async {
            self.overdue.cancelled().await;
            interrupted.store(true, Ordering::Relaxed);
            std::future::pending().await
        };
        let mut report = tokio::select! {
            report = run => report?,
            never = supervision.follow(&self.record.id) => never,
            never = interrupt => never,
        };
        if report.policy.cancelled && report.verdict == Verdict::Inconclusive && self.overdue.is_cancelled() {
            return Ok(None);
        }

        let stored = self.keep_bundle(ticket, order, &pool, &job, &allowance, &report).await.unwrap_or_else(|error| {
            tracing::warn!(run = ticket.run, %error, "the bundle was not kept");
            // The fleet's own addresses are not the tenant's to see.
            let why = if error.is_outside() { "the artifact store failed".into() } else { error.to_string() };
            report.warnings.push(format!("the bundle was not kept: {why}"));
            None
        });
        (report.bundle, report.picture, report.policy.audit) = (None, None, None);
        let line = job.compiled.relative(&serde_json::to_string(&report).map_err(surefoot_store::Error::from)?);
        let report: Value = serde_json::from_str(&line).map_err(surefoot_store::Error::from)?;
        Ok(Some(Ending {
            verdict: Deserialize::deserialize(&report["verdict"]).map_err(surefoot_store::Error::from)?,
            reason: report["reason"].as_str().map(str::to_owned),
            report: Some(report),
            progress: Some(supervision.progress()),
            stored,
            events: audited(&out.path().join(AUDIT_LOG), &ticket.run),
        }))
    }

    /// A job's first run is kept in full even if it passes, so that every job has one to replay.
    async fn keep_bundle(
        &self,
        ticket: &Ticket,
        order: &Order,
        pool: &Pool,
        job: &Prepared,
        allowance: &Allowance,
        report: &Report,
    ) -> Result<Option<Stored>> {
        let passed = report.verdict == Verdict::Pass;
        let kept_for = if passed { allowance.terms.keep_passes_ms } else { allowance.terms.keep_failures_ms };
        let Some(bundle) = report.bundle.clone().filter(|_| kept_for > 0) else { return Ok(None) };
        let tier = if passed && order.number > 0 && !job.spec.keep_all { Tier::Thin } else { Tier::Full };
        let (key, run) = (pool.key.clone(), ticket.run.clone());
        let sealed = blocking(move || pack(&bundle, tier, &key, &run)).await?;
        let bytes = sealed.len() as i64;
        allowance.check_storage(bytes)?;
        self.fleet.0.objects.put(&order.tenant_id, &ticket.run, ticket.attempt, sealed).await?;
        Ok(Some(Stored { tier, bytes, expires_at: now().saturating_add(kept_for) }))
    }
}

async fn paint(job: &Prepared, options: &RunOptions, report: &mut Report) {
    let is_due = report.verdict != Verdict::Pass && !report.policy.cancelled;
    if let Some(bundle) = report.bundle.as_ref().filter(|_| is_due)
        && job.painted.fetch_add(1, Ordering::Relaxed) < MOST_PAINTED
        && let Err(reason) = illustrate(bundle, &options.zygote).await
    {
        report.warnings.push(format!("the bundle lacks pictures: {reason}"));
    }
}

/// What the run's gate recorded. That it began and ended is in the run's own record.
fn audited(log: &Path, run: &str) -> Vec<AuditEvent> {
    #[derive(Deserialize)]
    struct Record {
        time: jiff::Timestamp,
        event: String,
        details: Value,
    }
    let text = std::fs::read_to_string(log).unwrap_or_default();
    let records = text.lines().filter_map(|line| serde_json::from_str::<Record>(line).ok());
    let event = |Record { time, event, details }| AuditEvent {
        at: time.as_millisecond(),
        actor: "worker".into(),
        event,
        subject: run.into(),
        details,
    };
    records.filter(|record| !record.event.starts_with("run_")).take(MOST_AUDITED).map(event).collect()
}
