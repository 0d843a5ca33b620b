//! The questions that runs ask of people, and the sites that people grant.

use serde::Deserialize;
use serde_json::Value;

use crate::connection::Transaction;
use crate::query::{json, query, truth};
use crate::{Error, Result, Store, now};

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Answered {
    #[serde(deserialize_with = "truth")]
    pub approved: bool,
    /// A site is granted to later runs too.
    #[serde(deserialize_with = "truth")]
    pub always: bool,
    pub answered_by: String,
}

impl Store {
    pub async fn ask_approval(&self, id: &str, run: &str, question: &Value, expires_at: i64) -> Result<()> {
        let ask = query(
            "INSERT INTO approvals (id, tenant_id, job_id, run_id, created_at, expires_at, question_json) \
             SELECT $1, tenant_id, job_id, id, $3, $4, $5 FROM runs WHERE id = $2 ON CONFLICT DO NOTHING",
        );
        ask.bind(id).bind(run).bind(now()).bind(expires_at).bind(json(question)).run(&self.pool).await.map(drop)
    }

    /// Only the first answer counts, and only in time.
    pub async fn answer_approval(&self, tenant: &str, id: &str, approve: bool, always: bool, by: &str) -> Result<()> {
        let answer = query(
            "UPDATE approvals SET state = $3, always = $4, answered_by = $5, answered_at = $6 \
             WHERE tenant_id = $1 AND id = $2 AND state = 'open' AND expires_at > $6",
        );
        let state = if approve { "approved" } else { "denied" };
        let answer = answer.bind(tenant).bind(id).bind(state).bind(approve && always).bind(by).bind(now());
        if answer.run(&self.pool).await? == 1 {
            return Ok(());
        }
        let state = query("SELECT state FROM approvals WHERE tenant_id = $1 AND id = $2").bind(tenant).bind(id);
        Err(match state.scalar::<String>(&self.pool).await?.as_deref() {
            None => Error::NotFound("approval"),
            Some("open" | "withdrawn") => Error::Conflict("the run no longer waits for this answer".into()),
            Some(state) => Error::Conflict(format!("it has been {state} already")),
        })
    }

    pub async fn answer_to(&self, approval: &str) -> Result<Option<Answered>> {
        let sql = "SELECT state = 'approved' AS approved, always, answered_by FROM approvals \
                   WHERE id = $1 AND answered_by IS NOT NULL";
        query(sql).bind(approval).optional(&self.pool).await
    }

    /// One that has its answer stays as it is.
    pub async fn withdraw_approval(&self, approval: &str) -> Result<()> {
        let withdraw = query("UPDATE approvals SET state = 'withdrawn' WHERE id = $1 AND state = 'open'");
        withdraw.bind(approval).run(&self.pool).await.map(drop)
    }

    pub async fn grant_site(&self, tenant: &str, origin: &str, by: &str) -> Result<()> {
        let sql = "INSERT INTO site_grants (tenant_id, origin, granted_by, created_at) VALUES ($1, $2, $3, $4) \
                   ON CONFLICT DO NOTHING";
        query(sql).bind(tenant).bind(origin).bind(by).bind(now()).run(&self.pool).await.map(drop)
    }

    pub async fn granted_sites(&self, tenant: &str) -> Result<Vec<String>> {
        query("SELECT origin FROM site_grants WHERE tenant_id = $1").bind(tenant).column(&self.pool).await
    }
}

pub(crate) async fn withdraw_all(tx: &mut Transaction, run: &str) -> Result<()> {
    let withdraw = query("UPDATE approvals SET state = 'withdrawn' WHERE run_id = $1 AND state = 'open'");
    withdraw.bind(run).run(&mut **tx).await.map(drop)
}
