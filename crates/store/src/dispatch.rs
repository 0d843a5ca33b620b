//! Chooses the runs that workers get next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::connection::Transaction;
use crate::fairness::{Candidate, Contender, share};
use crate::query::query;
use crate::{Result, Store, now};

/// Of a tenant's jobs that have no run under way, so many are looked at in a round.
const JOBS_CONSIDERED: i64 = 256;

/// One attempt at a run. It is all that the queue carries.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ticket {
    pub run: String,
    pub attempt: i64,
}

#[derive(Deserialize)]
struct Demand {
    #[serde(flatten)]
    tenant: Contender,
    slots: i64,
}

impl Store {
    /// Fills the live workers' slots, and half as many again so that none idles. The caller must queue the tickets.
    pub async fn dispatch(&self) -> Result<Vec<Ticket>> {
        let mut tx = self.begin_alone().await?;
        let demand: Vec<Demand> = query(format!(
            "SELECT id, max_concurrency, served_at, active, waiting, \
             (SELECT CAST(COALESCE(SUM(slots), 0) AS BIGINT) FROM workers WHERE alive_until > {}) AS slots \
             FROM tenants JOIN (SELECT tenant_id, CAST(SUM(active) AS BIGINT) AS active, \
             CAST(SUM(waiting) AS BIGINT) AS waiting FROM jobs WHERE finished_at IS NULL GROUP BY tenant_id) busy \
             ON tenant_id = id",
            self.clock()
        ))
        .all(&mut *tx)
        .await?;
        let slots = demand.first().map_or(0, |first| first.slots);
        let mut tenants: Vec<_> = demand.into_iter().map(|it| it.tenant).collect();
        let mut room = slots + (slots + 1) / 2 - tenants.iter().map(|tenant| tenant.active).sum::<i64>();
        tenants.retain(Contender::wants_room);
        if room <= 0 && slots > 0 && !tenants.is_empty() {
            room = self.room_beside_the_departed(&mut tx, room).await?;
        }
        let mut tickets = Vec::new();
        if room > 0 {
            for tenant in &mut tenants {
                tenant.jobs = candidates(&mut tx, &tenant.id, room.max(JOBS_CONSIDERED)).await?;
            }
            share(room, &mut tenants, now());
            for job in tenants.iter().flat_map(|tenant| &tenant.jobs).filter(|job| job.granted > 0) {
                tickets.extend(self.take_runs(&mut tx, job).await?);
            }
            let is_served = |tenant: &&Contender| tenants.len() > 1 && tenant.jobs.iter().any(|job| job.granted > 0);
            let served: Vec<_> = tenants.iter().filter(is_served).collect();
            for tenant in served {
                let note = query("UPDATE tenants SET served_at = $2 WHERE id = $1");
                note.bind(&tenant.id).bind(tenant.served_at).run(&mut *tx).await?;
            }
        }
        tx.commit().await?;
        Ok(tickets)
    }

    /// The runs of workers that drain or have fallen silent take none of the others' slots.
    async fn room_beside_the_departed(&self, tx: &mut Transaction, room: i64) -> Result<i64> {
        let departed = query(format!(
            "SELECT COUNT(*) FROM runs WHERE state = 'running' \
             AND worker NOT IN (SELECT id FROM workers WHERE slots > 0 AND alive_until > {})",
            self.clock()
        ));
        Ok(room + departed.scalar::<i64>(&mut **tx).await?.unwrap_or(0))
    }

    async fn take_runs(&self, tx: &mut Transaction, job: &Candidate) -> Result<Vec<Ticket>> {
        let count = query(
            "UPDATE jobs SET waiting = waiting - $2, active = active + $2, started_at = COALESCE(started_at, $3) \
             WHERE id = $1 AND waiting >= $2",
        );
        // None if it was cancelled meanwhile.
        if count.bind(&job.id).bind(job.granted).bind(now()).run(&mut **tx).await? == 0 {
            return Ok(Vec::new());
        }
        let first = "SELECT id FROM runs WHERE job_id = $1 AND state = 'queued' ORDER BY id LIMIT $2";
        // With `IN`, PostgreSQL's plan for any limit reads the whole table.
        let chosen = if self.is_postgres { format!("= ANY (ARRAY({first}))") } else { format!("IN ({first})") };
        let take = query(format!(
            "UPDATE runs SET state = 'dispatched', dispatched_at = {} WHERE id {chosen} RETURNING id AS run, attempt",
            self.clock()
        ));
        let mut tickets: Vec<Ticket> = take.bind(&job.id).bind(job.granted).all(&mut **tx).await?;
        tickets.sort_by(|a, b| a.run.cmp(&b.run));
        Ok(tickets)
    }

    /// Those that no worker has taken for so long that the queue may have lost them.
    pub async fn unclaimed(&self, age: Duration) -> Result<Vec<Ticket>> {
        let sql = format!(
            "SELECT id AS run, attempt FROM runs WHERE state = 'dispatched' AND dispatched_at <= {} - $1 \
             ORDER BY dispatched_at",
            self.clock()
        );
        query(sql).bind(age.as_millis() as i64).all(&self.pool).await
    }
}

async fn candidates(tx: &mut Transaction, tenant: &str, most: i64) -> Result<Vec<Candidate>> {
    let unfinished = "SELECT id, priority, concurrency, active, waiting, exclusive_json FROM jobs \
                      WHERE tenant_id = $1 AND finished_at IS NULL";
    let sql = format!(
        "{unfinished} AND active > 0 UNION ALL \
         SELECT * FROM ({unfinished} AND active = 0 ORDER BY priority DESC, id LIMIT $2) idle ORDER BY priority DESC, id"
    );
    query(sql).bind(tenant).bind(most).all(&mut **tx).await
}
