//! Jobs: so many runs of one journey.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;
use surefoot_store::{JobFilter, JobState, Page, Verdict};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::submission::JobRequest;
use super::{Created, Routes, Time};
use crate::http::{Caller, Json, PageQuery, Path, Query, Result};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_jobs, create_job))
        .routes(routes!(validate_job))
        .routes(routes!(get_job))
        .routes(routes!(cancel_job))
}

#[derive(Serialize, ToSchema)]
pub struct Job {
    id: String,
    journey: JobJourney,
    benchmark: Option<String>,
    environment: Option<String>,
    base_url: String,
    planner: Option<String>,
    policy: Option<String>,
    concurrency: i64,
    priority: i64,
    retries: i64,
    /// That of run 0.
    seed: i64,
    state: JobState,
    /// Once it has ended: the first of fail, blocked and inconclusive that a run had, or else pass.
    verdict: Option<Verdict>,
    /// Its runs. Each is queued, running or done.
    total: i64,
    queued: i64,
    running: i64,
    done: i64,
    counts: Counts,
    /// Attempts whose worker was lost.
    lost: i64,
    tokens: i64,
    /// Of all its runs together.
    wall_ms: i64,
    created_by: String,
    cancelled_by: Option<String>,
    created: Time,
    started: Option<Time>,
    finished: Option<Time>,
}

#[derive(Serialize, ToSchema)]
struct JobJourney {
    /// Null, as is the version, for one that came with the job.
    id: Option<String>,
    name: String,
    title: String,
    version: Option<i64>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct Counts {
    pub pass: i64,
    pub fail: i64,
    pub inconclusive: i64,
    pub blocked: i64,
}

impl From<surefoot_store::Job> for Job {
    fn from(job: surefoot_store::Job) -> Self {
        let ranked =
            [(job.failed, Verdict::Fail), (job.blocked, Verdict::Blocked), (job.inconclusive, Verdict::Inconclusive)];
        let verdict = ranked.into_iter().find(|(count, _)| *count > 0).map_or(Verdict::Pass, |(_, verdict)| verdict);
        Self {
            state: JobState::of(&job),
            verdict: job.finished_at.and(Some(verdict)),
            queued: job.queued(),
            done: job.done(),
            counts: Counts { pass: job.passed, fail: job.failed, inconclusive: job.inconclusive, blocked: job.blocked },
            journey: JobJourney {
                id: job.journey_id,
                name: job.journey_name,
                title: job.title,
                version: job.journey_version,
            },
            id: job.id,
            benchmark: job.benchmark_id,
            environment: job.environment,
            base_url: without_credentials(job.base_url),
            planner: job.planner,
            policy: job.policy,
            concurrency: job.concurrency,
            priority: job.priority,
            retries: job.retries,
            seed: job.seed,
            total: job.total,
            running: job.running,
            lost: job.lost,
            tokens: job.tokens,
            wall_ms: job.wall_ms,
            created_by: job.created_by,
            cancelled_by: job.cancelled_by,
            created: job.created_at.into(),
            started: job.started_at.map(Time::from),
            finished: job.finished_at.map(Time::from),
        }
    }
}

fn without_credentials(address: String) -> String {
    let Some(mut url) = surefoot_policy::web_address(&address).ok().filter(|url| url.password().is_some()) else {
        return address;
    };
    let _ = (url.set_password(None), url.set_username(""));
    url.into()
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// A stored journey's id.
    journey: Option<String>,
    /// A benchmark's id.
    benchmark: Option<String>,
    state: Option<JobState>,
}

/// List jobs, the newest first
#[utoipa::path(get, path = "/jobs", params(Filter, PageQuery), responses((status = 200, body = Page<Job>)))]
async fn list_jobs(
    caller: Caller,
    Query(Filter { journey, benchmark, state }): Query<Filter>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Job>>> {
    let filter = JobFilter { journey_id: journey.as_deref(), benchmark_id: benchmark.as_deref(), state };
    Ok(Json(caller.store().jobs(caller.tenant(), filter, &page.paging()?).await?.map(Job::from)))
}

/// Submit a job
///
/// It freezes the journey with all that it includes, and its environment, planner and policies.
#[utoipa::path(post, path = "/jobs", request_body = JobRequest, responses((status = 201, body = Job)))]
async fn create_job(caller: Caller, Json(request): Json<JobRequest>) -> Result<Created<Job>> {
    let job = caller.fleet().submit(caller.tenant(), request.freeze(&caller).await?).await?;
    caller.audit("job_submitted", &job.id, json!({ "journey": job.journey_name, "runs": job.total })).await;
    Ok((StatusCode::CREATED, Json(job.into())))
}

/// Check a job's journey, origins, secrets, policies and planner, without submitting it
#[utoipa::path(post, path = "/jobs/validate", request_body = JobRequest, responses((status = 204)))]
async fn validate_job(caller: Caller, Json(request): Json<JobRequest>) -> Result<StatusCode> {
    caller.fleet().check(caller.tenant(), &request.freeze(&caller).await?.spec).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Get a job's status
#[utoipa::path(get, path = "/jobs/{id}", responses((status = 200, body = Job)))]
async fn get_job(caller: Caller, Path(id): Path<String>) -> Result<Json<Job>> {
    Ok(Json(caller.store().job(caller.tenant(), &id).await?.into()))
}

/// Cancel a job
///
/// Runs that have not begun are inconclusive at once. The others end their step and tear down.
#[utoipa::path(post, path = "/jobs/{id}/cancel", responses((status = 200, body = Job)))]
async fn cancel_job(caller: Caller, Path(id): Path<String>) -> Result<Json<Job>> {
    let job = caller.fleet().cancel(caller.tenant(), &id, &caller.actor()).await?;
    if job.cancelled_by.is_some() {
        caller.audit("job_cancelled", &id, json!({})).await;
    }
    Ok(Json(job.into()))
}
