//! Runs, and the steps that each has taken so far.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use surefoot_store::{Page, Progress, RunFilter, RunState, StepResult, Tier, TitledRun, Verdict};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, Time};
use crate::http::{Caller, Json, PageQuery, Path, Query, Result, page_of};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_runs))
        .routes(routes!(list_runs_of_job))
        .routes(routes!(get_run))
        .routes(routes!(list_steps_taken))
        .routes(routes!(list_assertions_made))
}

#[derive(Serialize, ToSchema)]
pub struct Run {
    id: String,
    job: String,
    /// From 0, within its job.
    index: i64,
    /// The journey's name.
    journey: String,
    title: String,
    seed: i64,
    pub state: RunState,
    worker: Option<String>,
    /// From 1.
    attempt: i64,
    verdict: Option<Verdict>,
    cancelled: bool,
    failed_step: Option<i64>,
    reason: Option<String>,
    path: Option<String>,
    digest: Option<String>,
    wall_ms: Option<i64>,
    tokens: i64,
    artifacts: Kept,
    /// When its artifacts go.
    expires: Option<Time>,
    created: Time,
    started: Option<Time>,
    finished: Option<Time>,
}

/// A thin bundle has no tape, so it cannot be replayed.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Kept {
    Full,
    Thin,
    None,
}

impl From<TitledRun> for Run {
    fn from(TitledRun { run, title }: TitledRun) -> Self {
        Self {
            id: run.id,
            job: run.job_id,
            index: run.number,
            journey: run.journey_name,
            title,
            seed: run.seed,
            state: run.state,
            worker: run.worker,
            attempt: run.attempt,
            verdict: run.verdict,
            cancelled: run.cancelled,
            failed_step: run.failed_step,
            reason: run.reason,
            path: run.path,
            digest: run.digest,
            wall_ms: run.wall_ms,
            tokens: run.input_tokens + run.output_tokens,
            artifacts: run.tier.map_or(Kept::None, |tier| if tier == Tier::Full { Kept::Full } else { Kept::Thin }),
            expires: run.expires_at.map(Time::from),
            created: run.created_at.into(),
            started: run.started_at.map(Time::from),
            finished: run.finished_at.map(Time::from),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct RunDetails {
    #[serde(flatten)]
    pub run: Run,
    steps: Vec<RunStep>,
    lost_attempts: Vec<LostAttempt>,
    /// The line that `surefoot run --json` prints. A run that no worker ended has none.
    #[schema(value_type = Option<Object>)]
    report: Option<Value>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct RunStep {
    /// `4`, or `4.2` for the second step of the journey that step 4 includes.
    step: String,
    text: String,
    /// Such as `click` or `assert`. It is null while the step is under way, as is `accepted`.
    intent: Option<String>,
    /// The heading that it stands under.
    checkpoint: Option<String>,
    accepted: Option<bool>,
    reason: Option<String>,
    /// The page's clock when it ended.
    page_ms: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct LostAttempt {
    attempt: i64,
    worker: String,
    started: Time,
    lost: Time,
}

/// Takes the run's progress.
pub fn steps_of(run: &mut surefoot_store::Run) -> Vec<RunStep> {
    let Progress { current, steps } = run.progress.take().unwrap_or_default();
    let taken = steps.into_iter().map(|StepResult { step, text, intent, checkpoint, accepted, reason, page_ms }| {
        let (intent, accepted, page_ms) = (Some(intent), Some(accepted), Some(page_ms));
        RunStep { step, text, intent, checkpoint, accepted, reason, page_ms }
    });
    let current = current.filter(|_| run.state == RunState::Running);
    taken.chain(current.map(|(step, text)| RunStep { step, text, ..RunStep::default() })).collect()
}

pub async fn details(caller: &Caller, id: &str) -> Result<RunDetails> {
    let (store, tenant) = (caller.store(), caller.tenant());
    let mut run = store.run(tenant, id).await?;
    let lost = store.lost_attempts(tenant, id).await?.into_iter().map(|lost| LostAttempt {
        attempt: lost.attempt,
        worker: lost.worker,
        started: lost.started_at.into(),
        lost: lost.lost_at.into(),
    });
    let (lost_attempts, steps, report) = (lost.collect(), steps_of(&mut run), run.report.take());
    let title = store.job(tenant, &run.job_id).await?.title;
    Ok(RunDetails { run: TitledRun { run, title }.into(), steps, lost_attempts, report })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ByVerdict {
    verdict: Option<Verdict>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ByJourney {
    /// A journey's name.
    journey: Option<String>,
}

/// List runs, the newest first
#[utoipa::path(get, path = "/runs", params(ByJourney, ByVerdict, PageQuery), responses((status = 200, body = Page<Run>)))]
async fn list_runs(
    caller: Caller,
    Query(ByJourney { journey }): Query<ByJourney>,
    Query(ByVerdict { verdict }): Query<ByVerdict>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Run>>> {
    let filter = RunFilter { journey_name: journey.as_deref(), verdict };
    Ok(Json(caller.store().runs(caller.tenant(), filter, &page.paging()?).await?.map(Run::from)))
}

/// List a job's runs, by index
#[utoipa::path(get, path = "/jobs/{id}/runs", params(ByVerdict, PageQuery), responses((status = 200, body = Page<Run>)))]
async fn list_runs_of_job(
    caller: Caller,
    Path(id): Path<String>,
    Query(ByVerdict { verdict }): Query<ByVerdict>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Run>>> {
    let job = caller.store().job(caller.tenant(), &id).await?;
    Ok(Json(caller.store().runs_of_job(&job, verdict, &page.paging()?).await?.map(Run::from)))
}

/// Get a run's status, its steps so far and its report
#[utoipa::path(get, path = "/runs/{id}", responses((status = 200, body = RunDetails)))]
async fn get_run(caller: Caller, Path(id): Path<String>) -> Result<Json<RunDetails>> {
    details(&caller, &id).await.map(Json)
}

/// List the steps that a run has taken
#[utoipa::path(get, path = "/runs/{id}/steps", params(PageQuery), responses((status = 200, body = Page<RunStep>)))]
async fn list_steps_taken(
    caller: Caller,
    Path(id): Path<String>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<RunStep>>> {
    page_of(steps_of(&mut caller.store().run(caller.tenant(), &id).await?), &page.paging()?).map(Json)
}

/// List the expectations that a run has judged
#[utoipa::path(get, path = "/runs/{id}/assertions", params(PageQuery), responses((status = 200, body = Page<RunStep>)))]
async fn list_assertions_made(
    caller: Caller,
    Path(id): Path<String>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<RunStep>>> {
    let steps = steps_of(&mut caller.store().run(caller.tenant(), &id).await?);
    page_of(steps.into_iter().filter(|step| step.intent.as_deref() == Some("assert")), &page.paging()?).map(Json)
}
