//! Which workers are alive, and what they hold.

use std::time::Duration;

use serde::Deserialize;

use crate::query::query;
use crate::{Result, Store, Ticket};

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Worker {
    pub id: String,
    pub host: String,
    pub build: String,
    pub sandbox: String,
    /// 0 while it drains.
    pub slots: i64,
    pub running: i64,
    pub started_at: i64,
}

/// An attempt under way.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Holding {
    #[serde(flatten)]
    pub ticket: Ticket,
    pub worker: String,
}

impl Store {
    /// The worker counts as alive for `lease` from now.
    pub async fn heartbeat(&self, worker: &Worker, lease: Duration) -> Result<()> {
        let beat = query(format!(
            "INSERT INTO workers (id, host, build, sandbox, slots, started_at, alive_until) \
             VALUES ($1, $2, $3, $4, $5, $6, {} + $7) \
             ON CONFLICT (id) DO UPDATE SET slots = excluded.slots, alive_until = excluded.alive_until",
            self.clock()
        ));
        let beat = beat.bind(&worker.id).bind(&worker.host).bind(&worker.build).bind(&worker.sandbox);
        beat.bind(worker.slots).bind(worker.started_at).bind(lease.as_millis() as i64).run(&self.pool).await.map(drop)
    }

    pub async fn remove_worker(&self, id: &str) -> Result<()> {
        query("DELETE FROM workers WHERE id = $1").bind(id).run(&self.pool).await.map(drop)
    }

    /// Those that are alive.
    pub async fn workers(&self) -> Result<Vec<Worker>> {
        let sql = format!(
            "SELECT workers.*, (SELECT COUNT(*) FROM runs WHERE state = 'running' AND worker = workers.id) AS running \
             FROM workers WHERE alive_until > {} ORDER BY id",
            self.clock()
        );
        query(sql).all(&self.pool).await
    }

    /// Why an attempt must stop, if it must: who cancelled its job, or the fleet if it was given up for lost.
    pub async fn stopped_by(&self, ticket: &Ticket) -> Result<Option<String>> {
        let sql = "SELECT CASE WHEN attempt = $2 AND state = 'running' THEN cancelled_by ELSE 'the fleet' END AS who \
                   FROM runs JOIN jobs ON jobs.id = job_id WHERE runs.id = $1";
        Ok(query(sql).bind(&ticket.run).bind(ticket.attempt).scalar::<Option<String>>(&self.pool).await?.flatten())
    }

    /// Forgets the workers whose lease ran out more than `grace` ago, and returns the attempts that have no worker.
    pub async fn orphans(&self, grace: Duration) -> Result<Vec<Holding>> {
        let forget = query(format!("DELETE FROM workers WHERE alive_until <= {} - $1", self.clock()));
        forget.bind(grace.as_millis() as i64).run(&self.pool).await?;
        let sql = "SELECT id AS run, attempt, worker FROM runs \
                   WHERE state = 'running' AND worker NOT IN (SELECT id FROM workers)";
        query(sql).all(&self.pool).await
    }
}
