//! Verdicts by journey and day, from the counters on jobs.

use serde::Deserialize;

use super::page::Select;
use crate::{Result, Store};

pub const DAY_MS: i64 = 24 * 60 * 60 * 1000;

const DONE: &str = "passed + failed + inconclusive + blocked";
/// The two databases have no common name for the greatest of several values.
const COMMONEST: &str = "CASE WHEN passed >= failed AND passed >= inconclusive AND passed >= blocked THEN passed \
    WHEN failed >= inconclusive AND failed >= blocked THEN failed \
    WHEN inconclusive >= blocked THEN inconclusive ELSE blocked END";

#[derive(Debug, Clone, Deserialize)]
pub struct JourneyDay {
    pub journey_name: String,
    pub title: String,
    /// Days since 1970, in UTC.
    pub day: i64,
    pub passed: i64,
    pub failed: i64,
    pub inconclusive: i64,
    pub blocked: i64,
    /// Runs of jobs that had more than one.
    pub repeated: i64,
    /// Runs whose verdict was not the commonest of their job.
    pub dissenting: i64,
    pub flaky_jobs: i64,
}

impl Store {
    /// By day. Benchmarks and cancelled jobs say nothing of a journey, and are left out.
    pub async fn journey_days(&self, tenant: &str, journey: Option<&str>, since: i64) -> Result<Vec<JourneyDay>> {
        let repeated = format!("CASE WHEN {DONE} > 1 THEN {DONE} ELSE 0 END");
        let dissenting = format!("{DONE} - {COMMONEST}");
        let flaky = format!("CASE WHEN {dissenting} > 0 THEN 1 ELSE 0 END");
        let counters = ["passed", "failed", "inconclusive", "blocked"].map(|name| (name, name));
        let derived = [(&*repeated, "repeated"), (&*dissenting, "dissenting"), (&*flaky, "flaky_jobs")];
        let sum = |(amount, name): (&str, &str)| format!(", CAST(SUM({amount}) AS BIGINT) AS {name}");
        let sums: String = counters.into_iter().chain(derived).map(sum).collect();
        let sql = format!(
            "SELECT journey_name, title, created_at / {DAY_MS} AS day{sums} FROM jobs \
            WHERE tenant_id = $1 AND benchmark_id IS NULL AND cancelled_by IS NULL AND {DONE} > 0"
        );
        let select = Select::new(sql, tenant).with("created_at >= CAST(? AS BIGINT)", Some(&since.to_string()));
        select.with("journey_name = ?", journey).ending("GROUP BY 1, 2, 3 ORDER BY 3, MAX(id)").all(&self.pool).await
    }
}
