//! The same goals, solved afresh by each of several planners.

use std::collections::BTreeSet;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use surefoot_runner::scores::{Score, Trial};
use surefoot_store::{JobState, NewJob, Page, Run};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::jobs::Job;
use super::submission::{EnvironmentChoice, JobRequest};
use super::{Created, Routes, Time, check_label, within};
use crate::http::{Caller, Json, PageQuery, Path, Query, Result};

const MOST_JOBS: usize = 200;
const MOST_RUNS: usize = 5000;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_benchmarks, create_benchmark)).routes(routes!(get_benchmark))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBenchmark {
    name: Option<String>,
    /// Stored journeys' ids.
    #[schema(min_items = 1)]
    journeys: Vec<String>,
    /// The names of the tenant's planners.
    #[schema(min_items = 1)]
    planners: Vec<String>,
    #[schema(minimum = 1, default = 1)]
    repeats: Option<u32>,
    environment: Option<String>,
    base_url: Option<String>,
    policy: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct BenchmarkSummary {
    id: String,
    name: String,
    journeys: Vec<String>,
    planners: Vec<String>,
    repeats: u32,
    created: Time,
}

impl From<surefoot_store::Benchmark> for BenchmarkSummary {
    fn from(benchmark: surefoot_store::Benchmark) -> Self {
        let surefoot_store::Benchmark { id, name, journeys, planners, repeats, created_at } = benchmark;
        Self { id, name, journeys, planners, repeats, created: created_at.into() }
    }
}

#[derive(Serialize, ToSchema)]
struct Benchmark {
    #[serde(flatten)]
    summary: BenchmarkSummary,
    state: JobState,
    total: i64,
    done: i64,
    /// One for each pair of a journey and a planner.
    jobs: Vec<Job>,
    /// One for each planner that has ended a run, as `surefoot bench planners --json` prints it.
    #[schema(value_type = Vec<Object>)]
    scores: Vec<Score>,
}

fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

fn trial_of(planner: &str, run: Run) -> Option<Trial> {
    let steps = run.progress.unwrap_or_default().steps;
    let goals: Vec<_> = steps.iter().filter(|it| it.intent == "goal").map(|it| format!("{}.", it.step)).collect();
    let in_goals = steps.iter().filter(|it| goals.iter().any(|goal| it.step.starts_with(goal))).count();
    Trial::of_line(planner, run.report.as_ref().unwrap_or(&Value::Null), in_goals)
}

async fn scored(caller: &Caller, benchmark: surefoot_store::Benchmark) -> Result<Json<Benchmark>> {
    let (jobs, mut trials) = (caller.store().jobs_of_benchmark(&benchmark).await?, Vec::new());
    for job in &jobs {
        let (planner, runs) = (job.planner.as_deref().unwrap_or_default(), caller.store().trials_of_job(job).await?);
        trials.extend(runs.into_iter().filter_map(|run| trial_of(planner, run)));
    }
    Ok(Json(Benchmark {
        scores: benchmark.planners.iter().filter_map(|planner| Score::of(planner, &trials)).collect(),
        state: if jobs.iter().all(|job| job.finished_at.is_some()) { JobState::Done } else { JobState::Running },
        total: jobs.iter().map(|job| job.total).sum(),
        done: jobs.iter().map(surefoot_store::Job::done).sum(),
        jobs: jobs.into_iter().map(Job::from).collect(),
        summary: benchmark.into(),
    }))
}

/// All of them, or none that goes on.
async fn submit_all(caller: &Caller, jobs: Vec<NewJob>) -> Result<()> {
    let mut submitted = Vec::new();
    for job in jobs {
        match caller.fleet().submit(caller.tenant(), job).await {
            Ok(job) => submitted.push(job.id),
            Err(error) => {
                for id in &submitted {
                    caller.fleet().cancel(caller.tenant(), id, &caller.actor()).await?;
                }
                return Err(error.into());
            }
        }
    }
    Ok(())
}

/// Compare planners
///
/// Each planner runs each journey with the same seeds. Lock files are ignored.
#[utoipa::path(post, path = "/benchmarks", request_body = NewBenchmark, responses((status = 201, body = Benchmark)))]
async fn create_benchmark(caller: Caller, Json(new): Json<NewBenchmark>) -> Result<Created<Benchmark>> {
    let (journeys, planners, repeats) = (distinct(new.journeys), distinct(new.planners), new.repeats.unwrap_or(1));
    let pairs = within("journeys × planners", journeys.len() * planners.len(), 1..=MOST_JOBS)?;
    within("journeys × planners × repeats", pairs * repeats as usize, 1..=MOST_RUNS)?;
    new.name.as_deref().map(check_label).transpose()?;
    let (id, created_at, mut jobs) = (surefoot_store::new_id("benchmark"), surefoot_store::now(), Vec::new());
    for journey in &journeys {
        for planner in &planners {
            let request = JobRequest {
                journey: Some(journey.clone()),
                planner: Some(planner.clone()),
                environment: new.environment.clone().map(EnvironmentChoice::Named),
                base_url: new.base_url.clone(),
                policy: new.policy.clone(),
                repeats: Some(repeats),
                seed: Some(created_at % (1 << 30)),
                ..JobRequest::default()
            };
            let mut job = NewJob { benchmark_id: Some(id.clone()), ..request.freeze(&caller).await? };
            job.spec.ignore_locks = true;
            caller.fleet().check(caller.tenant(), &job.spec).await?;
            jobs.push(job);
        }
    }
    submit_all(&caller, jobs).await?;
    let name = new.name.unwrap_or_else(|| surefoot_files::shortened(&planners.join(", "), 80));
    let benchmark = surefoot_store::Benchmark { id, name, journeys, planners, repeats, created_at };
    caller.store().create_benchmark(caller.tenant(), &benchmark).await?;
    caller.audit("benchmark_created", &benchmark.id, json!({ "planners": benchmark.planners })).await;
    Ok((StatusCode::CREATED, scored(&caller, benchmark).await?))
}

/// List benchmarks, the newest first
#[utoipa::path(get, path = "/benchmarks", params(PageQuery), responses((status = 200, body = Page<BenchmarkSummary>)))]
async fn list_benchmarks(caller: Caller, Query(page): Query<PageQuery>) -> Result<Json<Page<BenchmarkSummary>>> {
    Ok(Json(caller.store().benchmarks(caller.tenant(), &page.paging()?).await?.map(Into::into)))
}

/// Get a benchmark's jobs, and its scores so far
#[utoipa::path(get, path = "/benchmarks/{id}", responses((status = 200, body = Benchmark)))]
async fn get_benchmark(caller: Caller, Path(id): Path<String>) -> Result<Json<Benchmark>> {
    scored(&caller, caller.store().benchmark(caller.tenant(), &id).await?).await
}
