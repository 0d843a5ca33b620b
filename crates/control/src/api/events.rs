//! Status as server-sent events. They come from the database, so any server can follow any job.

use std::collections::HashSet;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use serde_json::json;
use surefoot_store::{RunState, TitledRun};
use tokio::sync::mpsc;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use super::jobs::Job;
use super::runs::{Run, RunStep, details, steps_of};
use crate::http::{Caller, Path, Query, Result};

/// The pause between looks grows while nothing happens.
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// A revoked key's stream ends within this time.
const KEY_CHECK: Duration = Duration::from_secs(5);
const BATCH: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(follow_job)).routes(routes!(follow_run))
}

/// The data of a job's `run` event.
#[derive(Serialize, ToSchema)]
pub struct RunEvent {
    #[serde(flatten)]
    run: Run,
    steps: Vec<RunStep>,
}

fn data_of(mut run: TitledRun) -> String {
    let steps = steps_of(&mut run.run);
    json!(RunEvent { run: run.into(), steps }).to_string()
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// False leaves out the `run` events.
    #[param(default = true)]
    runs: Option<bool>,
}

enum Subject {
    /// With the sequence of the last run whose end was told, unless runs are left out.
    Job(Option<i64>),
    Run,
}

struct Follower {
    caller: Caller,
    id: String,
    subject: Subject,
    /// What the last look found, which is not told again.
    told: HashSet<String>,
}

impl Follower {
    /// The news, and whether it is the last.
    async fn look(&mut self) -> Result<(Vec<Event>, bool)> {
        let (store, mut events) = (self.caller.store(), Vec::new());
        let (states, has_ended) = match &mut self.subject {
            Subject::Run => {
                let run = details(&self.caller, &self.id).await?;
                (vec![("run", json!(run).to_string())], run.run.state == RunState::Done)
            }
            Subject::Job(told_up_to) => {
                // The job is read first, so if it has ended, all its runs are found to have too.
                let job = store.job(self.caller.tenant(), &self.id).await?;
                let mut states = Vec::new();
                if let Some(sequence) = told_up_to {
                    for run in store.runs_ended_after(&job, *sequence, BATCH).await? {
                        *sequence = run.run.sequence.unwrap_or(*sequence);
                        events.push(Event::default().event("run").id(sequence.to_string()).data(data_of(run)));
                    }
                    states.extend(store.runs_under_way(&job).await?.into_iter().map(|run| ("run", data_of(run))));
                }
                let has_ended = job.finished_at.is_some() && events.len() < BATCH;
                states.push(("job", json!(Job::from(job)).to_string()));
                (states, has_ended)
            }
        };
        let news = states.iter().filter(|(_, data)| !self.told.contains(data));
        let end = states.last().filter(|_| has_ended).map(|(_, data)| Event::default().event("end").data(data));
        events.extend(news.map(|(kind, data)| Event::default().event(kind).data(data)).chain(end));
        self.told = states.into_iter().map(|(_, data)| data).collect();
        Ok((events, has_ended))
    }

    /// None if it ended early. The client then sees no `end`, and may follow again.
    async fn tell(mut self, mut found: (Vec<Event>, bool), client: &mpsc::Sender<Event>) -> Option<()> {
        let (mut pause, mut key_checked) = (SHORTEST_PAUSE, Instant::now());
        loop {
            let (events, has_ended) = found;
            pause = if events.is_empty() { LONGEST_PAUSE.min(pause + pause / 4) } else { SHORTEST_PAUSE };
            for event in events {
                client.send(event).await.ok()?;
            }
            if has_ended {
                return Some(());
            }
            tokio::time::sleep(pause).await;
            if key_checked.elapsed() > KEY_CHECK {
                self.caller.store().is_key_valid(&self.caller.key.id).await.ok()?.then_some(())?;
                key_checked = Instant::now();
            }
            found = self.look().await.ok().filter(|_| !client.is_closed())?;
        }
    }
}

async fn follow(caller: Caller, id: String, subject: Subject) -> Result<Response> {
    let stop = caller.app.stop.clone();
    let mut follower = Follower { caller, id, subject, told: HashSet::new() };
    let first = follower.look().await?;
    let (client, mut events) = mpsc::channel(16);
    tokio::spawn(async move { stop.run_until_cancelled(follower.tell(first, &client)).await });
    let events = stream::poll_fn(move |context| events.poll_recv(context).map(|next| next.map(Ok::<_, Infallible>)));
    // The header keeps nginx from holding events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())).into_response())
}

/// Follow a job
///
/// `job` has the Job, at once and at each change. `run` has a RunEvent when a run begins, moves on or ends; each end
/// is told once, with an id that `Last-Event-ID` resumes from. `end` has the Job for the last time.
#[utoipa::path(get, path = "/jobs/{id}/events", params(Wanted), responses((status = 200, content_type = "text/event-stream")))]
async fn follow_job(
    caller: Caller,
    Path(id): Path<String>,
    Query(wanted): Query<Wanted>,
    headers: HeaderMap,
) -> Result<Response> {
    let last = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    follow(caller, id, Subject::Job(wanted.runs.unwrap_or(true).then_some(last.unwrap_or(-1)))).await
}

/// Follow a run
///
/// `run` has the RunDetails, at once and at each change. `end` has them for the last time.
#[utoipa::path(get, path = "/runs/{id}/events", responses((status = 200, content_type = "text/event-stream")))]
async fn follow_run(caller: Caller, Path(id): Path<String>) -> Result<Response> {
    follow(caller, id, Subject::Run).await
}
