//! Plays a run again from its tape, without the app.

use axum::response::Response;
use serde::{Deserialize, Serialize};
use surefoot_fleet::{Error, Replay};
use surefoot_runner::replay::View;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use super::artifacts::{download, open};
use crate::http::{Caller, Json, Path, Problem, Query, Result};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(replay_run)).routes(routes!(paint_run))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReplayRequest {
    /// A step such as `4`, or `4.2` inside an included journey, after which to show the page.
    stop_at: Option<String>,
    /// The snapshot by default.
    show: Option<Show>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Show {
    Snapshot,
    Dom,
    Storage,
}

#[derive(Serialize, ToSchema)]
struct Replayed {
    /// The page did all that its tape says.
    exact: bool,
    /// The run's log, or the page at `stop_at`.
    output: String,
    /// Where it did otherwise.
    departure: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Moment {
    /// The last by default.
    step: Option<String>,
}

/// Replay a run
///
/// Only a run that is kept in full has a tape. For another the answer is 410.
#[utoipa::path(post, path = "/runs/{id}/replay", request_body = ReplayRequest, responses((status = 200, body = Replayed)))]
async fn replay_run(
    caller: Caller,
    Path(id): Path<String>,
    Json(asked): Json<ReplayRequest>,
) -> Result<Json<Replayed>> {
    let wanted = match (asked.stop_at, asked.show) {
        (None, None) => Replay::Whole,
        (None, Some(_)) => return Err(Problem::invalid("`show` needs a `stop_at`")),
        (Some(step), None | Some(Show::Snapshot)) => Replay::At { step, view: View::Snapshot },
        (Some(step), Some(Show::Dom)) => Replay::At { step, view: View::Dom },
        (Some(step), Some(Show::Storage)) => Replay::At { step, view: View::Storage },
    };
    let (artifact, _turn) = open(&caller, &id, "replay").await?;
    Ok(Json(match caller.fleet().replay(&artifact, wanted).await {
        Ok(text) => Replayed { exact: true, output: String::from_utf8_lossy(&text).into(), departure: None },
        Err(Error::Departed(how)) => Replayed { exact: false, output: String::new(), departure: Some(how) },
        Err(error) => return Err(error.into()),
    }))
}

/// Paint the page after a step
#[utoipa::path(get, path = "/runs/{id}/picture", params(Moment), responses((status = 200, content_type = "image/png")))]
async fn paint_run(caller: Caller, Path(id): Path<String>, Query(Moment { step }): Query<Moment>) -> Result<Response> {
    let (artifact, _turn) = open(&caller, &id, "picture").await?;
    Ok(download("image/png", caller.fleet().replay(&artifact, Replay::Picture { step }).await?))
}
