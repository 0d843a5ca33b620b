//! A tenant's secrets. No route gives a value back.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;
use surefoot_policy::vault::{Binding, Totp, canonical};
use surefoot_store::{Page, SecretEntry};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, Time, check_name};
use crate::http::{Caller, Json, PageQuery, Path, Problem, Query, Result};

const MAX_VALUE_BYTES: usize = 64 << 10;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_secrets)).routes(routes!(put_secret, delete_secret))
}

#[derive(Serialize, ToSchema)]
struct Secret {
    name: String,
    environment: Option<String>,
    origins: Vec<String>,
    fields: Vec<String>,
    totp: bool,
    by: String,
    updated: Time,
}

impl From<SecretEntry> for Secret {
    fn from(SecretEntry { name, environment, binding, updated_by, updated_at }: SecretEntry) -> Self {
        let Binding { origins, fields, totp } = serde_json::from_value(binding).unwrap_or_default();
        let environment = Some(environment).filter(|name| !name.is_empty());
        Self { name, environment, origins, fields, totp, by: updated_by, updated: updated_at.into() }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewSecret {
    #[schema(min_length = 1)]
    value: String,
    /// The only origins that may receive it.
    #[serde(default)]
    origins: Vec<String>,
    /// The names of ordinary fields into which a model may put it.
    #[serde(default)]
    fields: Vec<String>,
    /// It is the seed of one-time codes.
    #[serde(default)]
    totp: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Scope {
    /// The one environment that it is for. Without this it is for all.
    environment: Option<String>,
}

/// List secrets, without their values
#[utoipa::path(get, path = "/secrets", params(PageQuery), responses((status = 200, body = Page<Secret>)))]
async fn list_secrets(caller: Caller, Query(page): Query<PageQuery>) -> Result<Json<Page<Secret>>> {
    Ok(Json(caller.store().secret_entries(caller.tenant(), &page.paging()?).await?.map(Secret::from)))
}

/// Set a secret
#[utoipa::path(put, path = "/secrets/{name}", params(Scope), request_body = NewSecret, responses((status = 200, body = Secret)))]
async fn put_secret(
    caller: Caller,
    Path(name): Path<String>,
    Query(scope): Query<Scope>,
    Json(NewSecret { value, origins, fields, totp }): Json<NewSecret>,
) -> Result<Json<Secret>> {
    scope.environment.iter().chain([&name]).try_for_each(|name| check_name(name))?;
    if !(1..=MAX_VALUE_BYTES).contains(&value.len()) {
        return Err(Problem::invalid(format!("`value` has from 1 to {MAX_VALUE_BYTES} bytes")));
    } else if let (true, Err(flaw)) = (totp, Totp::parse(&value)) {
        return Err(Problem::invalid(format!("`value` must be the seed of one-time codes, but {flaw}")));
    }
    let origins = origins.iter().map(|origin| Binding::origin(origin).map_err(Problem::invalid));
    let entry = SecretEntry {
        name: canonical(&name),
        environment: scope.environment.unwrap_or_default(),
        binding: json!(Binding { origins: origins.collect::<Result<_>>()?, fields, totp }),
        updated_by: caller.actor(),
        updated_at: surefoot_store::now(),
    };
    let sealed = caller.fleet().seal_secret(caller.tenant(), &entry.name, &entry.environment, &value);
    caller.store().put_secret(caller.tenant(), &entry, &sealed).await?;
    caller.audit("secret_set", &entry.name, json!({ "environment": entry.environment })).await;
    Ok(Json(entry.into()))
}

/// Delete a secret
#[utoipa::path(delete, path = "/secrets/{name}", params(Scope), responses((status = 204)))]
async fn delete_secret(caller: Caller, Path(name): Path<String>, Query(scope): Query<Scope>) -> Result<StatusCode> {
    let (name, environment) = (canonical(&name), scope.environment.unwrap_or_default());
    caller.store().delete_secret(caller.tenant(), &name, &environment).await?;
    caller.audit("secret_deleted", &name, json!({ "environment": environment })).await;
    Ok(StatusCode::NO_CONTENT)
}
