//! What a tenant may use and has used.

use serde::Deserialize;
use serde_json::Value;

use crate::connection::Transaction;
use crate::ids::month_of;
use crate::query::query;
use crate::records::Terms;
use crate::{Error, Result, Store, now};

/// A tenant's limits, and its use of them. Runs and tokens are this month's.
#[derive(Debug, Clone, Deserialize)]
pub struct Allowance {
    #[serde(flatten)]
    pub terms: Terms,
    pub runs: i64,
    pub tokens: i64,
    pub stored_bytes: i64,
}

impl Allowance {
    pub fn check_tokens(&self) -> Result<()> {
        match self.terms.max_tokens.filter(|most| self.tokens >= *most) {
            Some(most) => Err(Error::Quota(format!("the quota of {most} tokens a month is spent"))),
            None => Ok(()),
        }
    }

    /// Whether so many more bytes fit.
    pub fn check_storage(&self, bytes: i64) -> Result<()> {
        match self.terms.max_stored_bytes.filter(|most| self.stored_bytes + bytes > *most) {
            Some(most) => Err(Error::Quota(format!("the quota of {most} bytes of artifacts is full"))),
            None => Ok(()),
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct SealedSecret {
    pub name: String,
    /// Empty for all of them.
    pub environment: String,
    pub sealed: String,
    pub binding: Value,
}

/// Over all tenants.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Totals {
    pub waiting: i64,
    /// Dispatched or running.
    pub active: i64,
    pub passed: i64,
    pub failed: i64,
    pub inconclusive: i64,
    pub blocked: i64,
    pub lost: i64,
    pub tokens: i64,
    pub stored_bytes: i64,
    pub workers: i64,
    pub slots: i64,
}

impl Store {
    pub async fn allowance(&self, tenant: &str) -> Result<Allowance> {
        let sql = "SELECT origins_json, max_concurrency, max_runs, max_tokens, max_stored_bytes, keep_failures_ms, \
                   keep_passes_ms, stored_bytes, COALESCE(used.runs, 0) AS runs, COALESCE(used.tokens, 0) AS tokens \
                   FROM tenants LEFT JOIN monthly_usage used ON tenant_id = id AND month = $2 WHERE id = $1";
        query(sql).bind(tenant).bind(month_of(now())).optional(&self.pool).await?.ok_or(Error::NotFound("tenant"))
    }

    /// Those that runs in the environment get. Its own come last.
    pub async fn sealed_secrets(&self, tenant: &str, environment: Option<&str>) -> Result<Vec<SealedSecret>> {
        let sql = "SELECT name, environment, sealed, binding_json FROM secrets \
                   WHERE tenant_id = $1 AND environment IN ('', $2) ORDER BY LENGTH(environment)";
        query(sql).bind(tenant).bind(environment.unwrap_or_default()).all(&self.pool).await
    }

    pub async fn totals(&self) -> Result<Totals> {
        let sum = |column: &str| format!("CAST(COALESCE(SUM({column}), 0) AS BIGINT) AS {column}");
        let of_jobs = ["waiting", "active", "passed", "failed", "inconclusive", "blocked", "lost", "tokens"];
        let sql = format!(
            "SELECT * FROM (SELECT {} FROM jobs) a, (SELECT {} FROM tenants) b, \
             (SELECT COUNT(*) AS workers, {} FROM workers WHERE alive_until > {}) c",
            of_jobs.map(sum).join(", "),
            sum("stored_bytes"),
            sum("slots"),
            self.clock(),
        );
        Ok(query(sql).optional(&self.pool).await?.unwrap_or_default())
    }
}

/// Counts towards the month that `time` is in, and returns that month's runs.
pub(crate) async fn spend(tx: &mut Transaction, tenant: &str, time: i64, runs: i64, tokens: i64) -> Result<i64> {
    let sql = "INSERT INTO monthly_usage (tenant_id, month, runs, tokens) VALUES ($1, $2, $3, $4) \
               ON CONFLICT (tenant_id, month) DO UPDATE \
               SET runs = monthly_usage.runs + $3, tokens = monthly_usage.tokens + $4 RETURNING runs";
    let spent = query(sql).bind(tenant).bind(month_of(time)).bind(runs).bind(tokens).scalar(&mut **tx).await?;
    Ok(spent.unwrap_or_default())
}

pub(crate) async fn count_stored(tx: &mut Transaction, tenant: &str, bytes: i64) -> Result<()> {
    let count = query("UPDATE tenants SET stored_bytes = stored_bytes + $2 WHERE id = $1");
    count.bind(tenant).bind(bytes).run(&mut **tx).await.map(drop)
}
