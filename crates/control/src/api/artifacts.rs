//! A run's evidence. Each request here is in the audit log before anything is read.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use surefoot_evidence::report::run_view;
use surefoot_fleet::Artifact;
use surefoot_store::Page;
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::http::{Caller, Json, PageQuery, Path, Problem, Query, Result, page_of};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_artifacts))
        .routes(routes!(get_artifact))
        .routes(routes!(get_bundle))
        .routes(routes!(view_run))
}

#[derive(Serialize, ToSchema)]
struct File {
    /// Such as `summary.json` or `pictures/step-2.png`.
    name: String,
    bytes: u64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Viewing {
    /// The id of a run that passed, to say where this one parts from it.
    against: Option<String>,
    /// False leaves the pictures out, which is quicker.
    #[param(default = true)]
    pictures: Option<bool>,
}

/// Waits for a turn, which lasts as long as the permit.
pub async fn open(caller: &Caller, run: &str, purpose: &str) -> Result<(Artifact, OwnedSemaphorePermit)> {
    let turn = caller.app.open_bundles.clone().acquire_owned().await.map_err(Problem::internal)?;
    Ok((caller.fleet().open_artifact(caller.tenant(), run, &caller.actor(), purpose).await?, turn))
}

/// A page chose much of what is in it, so no browser may show it as the server's own.
pub fn download(media_type: &'static str, content: Vec<u8>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_DISPOSITION, "attachment"),
        (header::CONTENT_SECURITY_POLICY, "sandbox"),
    ];
    (headers, content).into_response()
}

/// List the files of a run's bundle
#[utoipa::path(get, path = "/runs/{id}/artifacts", params(PageQuery), responses((status = 200, body = Page<File>)))]
async fn list_artifacts(
    caller: Caller,
    Path(id): Path<String>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<File>>> {
    let (paging, (artifact, _turn)) = (page.paging()?, open(&caller, &id, "list").await?);
    let files = spawn_blocking(move || artifact.files()).await??;
    page_of(files.into_iter().map(|(name, bytes)| File { name, bytes }), &paging).map(Json)
}

/// Get a file of a run's bundle
///
/// A `/` in its name is written `%2F`.
#[utoipa::path(get, path = "/runs/{id}/artifacts/{name}", responses((status = 200, content_type = "*/*")))]
async fn get_artifact(caller: Caller, Path((id, name)): Path<(String, String)>) -> Result<Response> {
    let (artifact, _turn) = open(&caller, &id, &format!("file {}", surefoot_files::shortened(&name, 200))).await?;
    let media_type = match name.rsplit('.').next() {
        Some("json" | "har") => "application/json",
        Some("txt" | "md" | "jsonl") => "text/plain; charset=utf-8",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let read = move || match artifact.files()?.iter().any(|(known, _)| *known == name) {
        true => std::fs::read(artifact.folder().join(name)).map_err(Problem::unavailable),
        false => Err(Problem::not_found("file in the bundle")),
    };
    Ok(download(media_type, spawn_blocking(read).await??))
}

/// Get a run's bundle
///
/// It is a tar file with one folder, which `surefoot explain`, `report` and `verify` read.
#[utoipa::path(get, path = "/runs/{id}/bundle", responses((status = 200, content_type = "application/x-tar")))]
async fn get_bundle(caller: Caller, Path(id): Path<String>) -> Result<Response> {
    let (artifact, _turn) = open(&caller, &id, "download").await?;
    Ok(download("application/x-tar", spawn_blocking(move || artifact.archive()).await??))
}

/// Get what the console's views show of a run
///
/// Its shape is the console's own, and may change with any release.
#[utoipa::path(get, path = "/runs/{id}/view", params(Viewing), responses((status = 200, body = Value)))]
async fn view_run(caller: Caller, Path(id): Path<String>, Query(viewing): Query<Viewing>) -> Result<Json<Value>> {
    let (fleet, (artifact, _turn)) = (caller.fleet(), open(&caller, &id, "view").await?);
    let other = match &viewing.against {
        Some(other) => Some(fleet.open_artifact(caller.tenant(), other, &caller.actor(), "comparison").await?),
        None => None,
    };
    let frames = if viewing.pictures == Some(false) { Vec::new() } else { fleet.frames(&artifact).await? };
    let view = move || -> Result<Value> {
        let other = other.as_ref().map(Artifact::bundle).transpose()?;
        Ok(run_view(&artifact.bundle()?, other.as_ref(), &frames))
    };
    spawn_blocking(view).await?.map(Json)
}
