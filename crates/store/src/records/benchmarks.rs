//! A benchmark is a job for each pair of a journey and a planner.

use serde::Deserialize;

use super::page::{Order, Select};
use super::{Page, Paging};
use crate::model::{JOB_COLUMNS, RUN_COLUMNS};
use crate::query::{json, query};
use crate::{Error, Job, Result, Run, Store};

const SELECT: &str = "SELECT * FROM benchmarks WHERE tenant_id = $1";

#[derive(Debug, Clone, Deserialize)]
pub struct Benchmark {
    pub id: String,
    pub name: String,
    pub journeys: Vec<String>,
    pub planners: Vec<String>,
    pub repeats: u32,
    pub created_at: i64,
}

impl Store {
    pub async fn create_benchmark(&self, tenant: &str, benchmark: &Benchmark) -> Result<()> {
        let Benchmark { id, name, journeys, planners, repeats, created_at } = benchmark;
        let sql = "INSERT INTO benchmarks (id, tenant_id, name, journeys_json, planners_json, repeats, created_at) \
            VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let insert = query(sql).bind(id).bind(tenant).bind(name).bind(json(journeys)).bind(json(planners));
        insert.bind(*repeats).bind(*created_at).run(&self.pool).await.map(drop)
    }

    pub async fn benchmark(&self, tenant: &str, id: &str) -> Result<Benchmark> {
        let select = query(format!("{SELECT} AND id = $2")).bind(tenant).bind(id);
        select.optional(&self.pool).await?.ok_or(Error::NotFound("benchmark"))
    }

    pub async fn benchmarks(&self, tenant: &str, paging: &Paging) -> Result<Page<Benchmark>> {
        Select::new(SELECT, tenant).page(self, Order::Falling("id"), paging, |it: &Benchmark| it.id.clone()).await
    }

    pub async fn jobs_of_benchmark(&self, benchmark: &Benchmark) -> Result<Vec<Job>> {
        let select = query(format!("SELECT {JOB_COLUMNS} FROM jobs WHERE benchmark_id = $1 ORDER BY id"));
        select.bind(&benchmark.id).all(&self.pool).await
    }

    /// Its runs that came to an end by themselves, with their steps and reports.
    pub async fn trials_of_job(&self, job: &Job) -> Result<Vec<Run>> {
        let condition = "job_id = $1 AND state = 'done' AND cancelled = 0 AND report_json IS NOT NULL";
        let select = query(format!("SELECT {RUN_COLUMNS}, progress_json, report_json FROM runs WHERE {condition}"));
        select.bind(&job.id).all(&self.pool).await
    }
}
