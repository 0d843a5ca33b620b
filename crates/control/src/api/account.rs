//! The caller's tenant, what it has under way, and its keys.

use axum::Extension;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;
use surefoot_store::{Page, Role};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Routes, Time, check_label};
use crate::http::{Caller, ForRetries, Json, PageQuery, Path, Problem, Query, Result};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_me))
        .routes(routes!(get_status))
        .routes(routes!(list_keys, create_key))
        .routes(routes!(revoke_key))
}

#[derive(Serialize, ToSchema)]
struct Me {
    tenant: Tenant,
    key: Key,
    usage: Usage,
}

#[derive(Serialize, ToSchema)]
struct Tenant {
    id: String,
    name: String,
    /// Patterns of the origins that its runs may reach. `*` is any.
    allowed_origins: Vec<String>,
    quotas: Quotas,
}

/// Null does not limit.
#[derive(Serialize, ToSchema)]
struct Quotas {
    concurrency: Option<i64>,
    runs_per_month: Option<i64>,
    tokens_per_month: Option<i64>,
    storage_bytes: Option<i64>,
}

/// Runs and tokens are those of this calendar month, in UTC.
#[derive(Serialize, ToSchema)]
struct Usage {
    runs: i64,
    tokens: i64,
    storage_bytes: i64,
}

#[derive(Serialize, ToSchema)]
struct Key {
    id: String,
    name: String,
    role: Role,
    created: Time,
    /// Only in the first answer to the request that made the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

impl From<surefoot_store::Key> for Key {
    fn from(key: surefoot_store::Key) -> Self {
        Self { id: key.id, name: key.name, role: key.role, created: key.created_at.into(), secret: None }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewKey {
    #[schema(min_length = 1, max_length = 100, example = "nightly")]
    name: String,
    role: Role,
}

#[derive(Serialize, ToSchema)]
struct Status {
    queued: i64,
    running: i64,
    /// Those that wait for an answer.
    approvals: i64,
    /// Those that are alive. All tenants share them.
    workers: usize,
}

/// The caller's key and tenant, with its quotas and usage
#[utoipa::path(get, path = "/me", responses((status = 200, body = Me)))]
async fn get_me(caller: Caller) -> Result<Json<Me>> {
    let surefoot_store::Tenant { id, name, terms, stored_bytes } = caller.store().tenant(caller.tenant()).await?;
    let used = caller.store().allowance(&id).await?;
    let quotas = Quotas {
        concurrency: terms.max_concurrency,
        runs_per_month: terms.max_runs,
        tokens_per_month: terms.max_tokens,
        storage_bytes: terms.max_stored_bytes,
    };
    let usage = Usage { runs: used.runs, tokens: used.tokens, storage_bytes: stored_bytes };
    Ok(Json(Me { tenant: Tenant { id, name, allowed_origins: terms.origins, quotas }, key: caller.key.into(), usage }))
}

/// How many of the tenant's runs are queued and running
#[utoipa::path(get, path = "/status", responses((status = 200, body = Status)))]
async fn get_status(caller: Caller) -> Result<Json<Status>> {
    let (load, workers) = (caller.store().load(caller.tenant()).await?, caller.store().workers().await?.len());
    Ok(Json(Status {
        queued: load.unfinished - load.running,
        running: load.running,
        approvals: load.approvals,
        workers,
    }))
}

/// List keys
#[utoipa::path(get, path = "/keys", params(PageQuery), responses((status = 200, body = Page<Key>)))]
async fn list_keys(caller: Caller, Query(page): Query<PageQuery>) -> Result<Json<Page<Key>>> {
    Ok(Json(caller.store().keys(caller.tenant(), &page.paging()?).await?.map(Key::from)))
}

/// Make a key
#[utoipa::path(post, path = "/keys", request_body = NewKey, responses((status = 201, body = Key)))]
async fn create_key(caller: Caller, Json(new): Json<NewKey>) -> Result<(StatusCode, Extension<ForRetries>, Json<Key>)> {
    check_label(&new.name)?;
    let (key, secret) = caller.store().create_key(caller.tenant(), &new.name, new.role).await?;
    caller.audit("key_created", &key.id, json!({ "name": key.name, "role": key.role })).await;
    let key = Key::from(key);
    let without_secret = ForRetries(json!(key).to_string());
    Ok((StatusCode::CREATED, Extension(without_secret), Json(Key { secret: Some(secret), ..key })))
}

/// Revoke a key
#[utoipa::path(delete, path = "/keys/{id}", responses((status = 204)))]
async fn revoke_key(caller: Caller, Path(id): Path<String>) -> Result<StatusCode> {
    if id == caller.key.id {
        return Err(Problem::conflict("a key cannot revoke itself, lest the tenant be left without an admin"));
    }
    caller.store().revoke_key(caller.tenant(), &id).await?;
    caller.audit("key_revoked", &id, json!({})).await;
    Ok(StatusCode::NO_CONTENT)
}
