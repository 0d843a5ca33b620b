//! Stored journeys and their versions.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;
use surefoot_store::{Content, Draft, Page};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::source::JourneySource;
use super::{Created, Routes, Time};
use crate::http::{Caller, Json, PageQuery, Path, Query, Result};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_journeys, create_journey))
        .routes(routes!(get_journey, update_journey, delete_journey))
        .routes(routes!(list_versions))
}

#[derive(Serialize, ToSchema)]
struct JourneySummary {
    id: String,
    name: String,
    title: String,
    tags: Vec<String>,
    /// From 1.
    version: i64,
    created: Time,
    updated: Time,
}

impl From<surefoot_store::Journey> for JourneySummary {
    fn from(journey: surefoot_store::Journey) -> Self {
        let surefoot_store::Journey { id, name, title, tags, version, created_at, updated_at } = journey;
        Self { id, name, title, tags, version, created: created_at.into(), updated: updated_at.into() }
    }
}

#[derive(Serialize, ToSchema)]
struct Journey {
    #[serde(flatten)]
    summary: JourneySummary,
    text: String,
    files: BTreeMap<String, Content>,
}

fn shown((journey, draft): (surefoot_store::Journey, Draft)) -> Json<Journey> {
    let summary = JourneySummary { title: draft.title, tags: draft.tags, ..journey.into() };
    Json(Journey { summary, text: draft.text, files: draft.files })
}

#[derive(Serialize, ToSchema)]
struct Version {
    version: i64,
    title: String,
    author: String,
    created: Time,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Revision {
    #[schema(example = "# Home\n\n1. Go to \"/home\"\n")]
    text: String,
    /// Without this, the files stay as they are.
    files: Option<BTreeMap<String, Content>>,
    /// The version that was edited. If there is a later one, the answer is 409.
    base_version: Option<i64>,
    /// Whether a step in no built-in form is a goal for a planner. By default it is if the tenant has one.
    goals: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// A part of the name or the title.
    search: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Which {
    /// The latest by default.
    #[param(minimum = 1)]
    pub version: Option<i64>,
}

/// The journey's `version` is the draft's.
pub async fn stored(caller: &Caller, id: &str, version: Option<i64>) -> Result<(surefoot_store::Journey, Draft)> {
    let mut journey = caller.store().journey(caller.tenant(), id).await?;
    journey.version = version.unwrap_or(journey.version);
    let draft = caller.store().draft(&journey, journey.version).await?;
    Ok((journey, draft))
}

async fn checked(caller: &Caller, source: JourneySource) -> Result<Draft> {
    let journey = source.compile(caller).await?;
    Ok(Draft { title: journey.title, tags: journey.settings.tags, text: source.text, files: source.files })
}

fn name_for(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(40).collect();
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.md", if words.is_empty() { "journey".into() } else { words.join("-") })
}

/// List journeys, by name
#[utoipa::path(get, path = "/journeys", params(Search, PageQuery), responses((status = 200, body = Page<JourneySummary>)))]
async fn list_journeys(
    caller: Caller,
    Query(Search { search }): Query<Search>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<JourneySummary>>> {
    let search = search.map(|text| text.chars().take(200).collect::<String>());
    Ok(Json(caller.store().journeys(caller.tenant(), search.as_deref(), &page.paging()?).await?.map(Into::into)))
}

/// Store a journey
///
/// One with mistakes is refused. Without a name it gets one from its title.
#[utoipa::path(post, path = "/journeys", request_body = JourneySource, responses((status = 201, body = Journey)))]
async fn create_journey(caller: Caller, Json(mut source): Json<JourneySource>) -> Result<Created<Journey>> {
    if source.name.is_none() {
        source.name = Some(name_for(&source.compile(&caller).await?.title));
    }
    let (name, draft) = (source.path()?, checked(&caller, source).await?);
    let journey = caller.store().create_journey(caller.tenant(), &name, &draft, &caller.actor()).await?;
    caller.audit("journey_created", &journey.id, json!({ "name": name })).await;
    Ok((StatusCode::CREATED, shown((journey, draft))))
}

/// Get a journey
#[utoipa::path(get, path = "/journeys/{id}", params(Which), responses((status = 200, body = Journey)))]
async fn get_journey(caller: Caller, Path(id): Path<String>, Query(which): Query<Which>) -> Result<Json<Journey>> {
    stored(&caller, &id, which.version).await.map(shown)
}

/// Store a journey's next version
///
/// If nothing differs, no version is added.
#[utoipa::path(put, path = "/journeys/{id}", request_body = Revision, responses((status = 200, body = Journey)))]
async fn update_journey(caller: Caller, Path(id): Path<String>, Json(new): Json<Revision>) -> Result<Json<Journey>> {
    let (journey, latest) = stored(&caller, &id, None).await?;
    let files = new.files.unwrap_or_else(|| latest.files.clone());
    let source = JourneySource { name: Some(journey.name.clone()), text: new.text, files, goals: new.goals };
    let draft = checked(&caller, source).await?;
    if draft == latest {
        return Ok(shown((journey, latest)));
    }
    let base = new.base_version.unwrap_or(journey.version);
    caller.store().revise_journey(caller.tenant(), &id, base, &draft, &caller.actor()).await?;
    caller.audit("journey_revised", &id, json!({ "version": base + 1 })).await;
    stored(&caller, &id, Some(base + 1)).await.map(shown)
}

/// Delete a journey with its versions
///
/// Its jobs and runs stay.
#[utoipa::path(delete, path = "/journeys/{id}", responses((status = 204)))]
async fn delete_journey(caller: Caller, Path(id): Path<String>) -> Result<StatusCode> {
    caller.store().delete_journey(caller.tenant(), &id).await?;
    caller.audit("journey_deleted", &id, json!({})).await;
    Ok(StatusCode::NO_CONTENT)
}

/// List a journey's versions, the latest first
#[utoipa::path(get, path = "/journeys/{id}/versions", params(PageQuery), responses((status = 200, body = Page<Version>)))]
async fn list_versions(
    caller: Caller,
    Path(id): Path<String>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Version>>> {
    let journey = caller.store().journey(caller.tenant(), &id).await?;
    let versions = caller.store().versions(&journey, &page.paging()?).await?;
    let shown = |it: surefoot_store::Version| Version {
        version: it.version,
        title: it.title,
        author: it.author,
        created: it.created_at.into(),
    };
    Ok(Json(versions.map(shown)))
}
