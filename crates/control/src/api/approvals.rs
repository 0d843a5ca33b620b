//! The questions that runs ask, and the sites that answers have opened for good.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;
use surefoot_policy::{Question, Topic};
use surefoot_store::Page;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, Time};
use crate::http::{Caller, Json, PageQuery, Path, Problem, Query, Result};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_approvals))
        .routes(routes!(get_approval))
        .routes(routes!(answer_approval))
        .routes(routes!(list_grants))
        .routes(routes!(revoke_grant))
}

#[derive(Serialize, ToSchema)]
struct Approval {
    id: String,
    run: String,
    job: String,
    /// The journey's.
    title: String,
    /// `action`, or `site` for an origin that no contract lists.
    #[schema(value_type = String)]
    topic: Topic,
    rule: String,
    /// The request, or the origin.
    what: String,
    /// Pairs of a name and a value.
    #[schema(value_type = Vec<Vec<String>>)]
    params: Vec<(String, String)>,
    /// Stands for this question about these exact bytes.
    digest: String,
    state: ApprovalState,
    by: Option<String>,
    created: Time,
    expires: Time,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ApprovalState {
    Pending,
    Approved,
    Denied,
    /// Its time ran out, or its run ended.
    Expired,
}

fn shown(stored: surefoot_store::Approval) -> Result<Approval> {
    let question = serde_json::from_value(stored.question).map_err(Problem::internal)?;
    let Question { topic, rule, what, params, digest, .. } = question;
    let state = match stored.state.as_str() {
        "open" if stored.expires_at > surefoot_store::now() => ApprovalState::Pending,
        "approved" => ApprovalState::Approved,
        "denied" => ApprovalState::Denied,
        _ => ApprovalState::Expired,
    };
    let (id, run, job, title, by) = (stored.id, stored.run_id, stored.job_id, stored.title, stored.answered_by);
    let (created, expires) = (stored.created_at.into(), stored.expires_at.into());
    Ok(Approval { id, run, job, title, topic, rule, what, params, digest, state, by, created, expires })
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Openness {
    Pending,
    Closed,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    state: Option<Openness>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Answer {
    reply: Reply,
    /// If it is given, it must be the question's.
    digest: Option<String>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Reply {
    No,
    /// An action once, or a site for this run.
    Yes,
    /// A site for later runs too.
    Always,
}

#[derive(Serialize, ToSchema)]
struct Grant {
    origin: String,
    by: String,
    created: Time,
}

/// List approvals, the newest first
#[utoipa::path(get, path = "/approvals", params(Filter, PageQuery), responses((status = 200, body = Page<Approval>)))]
async fn list_approvals(
    caller: Caller,
    Query(filter): Query<Filter>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<Approval>>> {
    let pending = filter.state.map(|state| state == Openness::Pending);
    let Page { items, next } = caller.store().approvals(caller.tenant(), pending, &page.paging()?).await?;
    Ok(Json(Page { items: items.into_iter().map(shown).collect::<Result<_>>()?, next }))
}

/// Get an approval
#[utoipa::path(get, path = "/approvals/{id}", responses((status = 200, body = Approval)))]
async fn get_approval(caller: Caller, Path(id): Path<String>) -> Result<Json<Approval>> {
    shown(caller.store().approval(caller.tenant(), &id).await?).map(Json)
}

/// Answer an approval
///
/// Only the first answer counts, and only until the question expires.
#[utoipa::path(post, path = "/approvals/{id}/answer", request_body = Answer, responses((status = 200, body = Approval)))]
async fn answer_approval(caller: Caller, Path(id): Path<String>, Json(answer): Json<Answer>) -> Result<Json<Approval>> {
    let asked = shown(caller.store().approval(caller.tenant(), &id).await?)?;
    if answer.digest.is_some_and(|digest| digest != asked.digest) {
        return Err(Problem::conflict("the digest is that of another question"));
    }
    let (approves, always) = (answer.reply != Reply::No, answer.reply == Reply::Always);
    caller.store().answer_approval(caller.tenant(), &id, approves, always, &caller.actor()).await?;
    let details = json!({ "run": asked.run, "what": asked.what, "digest": asked.digest, "always": always });
    caller.audit(if approves { "approval_given" } else { "approval_denied" }, &id, details).await;
    get_approval(caller, Path(id)).await
}

/// List the sites that were approved for all runs
#[utoipa::path(get, path = "/grants", params(PageQuery), responses((status = 200, body = Page<Grant>)))]
async fn list_grants(caller: Caller, Query(page): Query<PageQuery>) -> Result<Json<Page<Grant>>> {
    let grants = caller.store().site_grants(caller.tenant(), &page.paging()?).await?;
    Ok(Json(grants.map(|grant| Grant { origin: grant.origin, by: grant.granted_by, created: grant.created_at.into() })))
}

/// Withdraw the approval of a site
#[utoipa::path(delete, path = "/grants/{origin}", responses((status = 204)))]
async fn revoke_grant(caller: Caller, Path(origin): Path<String>) -> Result<StatusCode> {
    caller.store().revoke_site_grant(caller.tenant(), &origin).await?;
    caller.audit("grant_revoked", &origin, json!({})).await;
    Ok(StatusCode::NO_CONTENT)
}
