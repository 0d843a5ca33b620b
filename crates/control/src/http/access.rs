//! Who is calling, and whether their role is enough.

use axum::extract::{FromRequestParts, MatchedPath, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use surefoot_fleet::Fleet;
use surefoot_store::{Key, Role, Store};

use super::{Problem, Result};
use crate::App;
use crate::api::PREFIX;

/// A handler's only way to the store, so it always has a tenant.
#[derive(Clone)]
pub struct Caller {
    pub key: Key,
    pub(crate) app: App,
}

impl Caller {
    pub fn tenant(&self) -> &str {
        &self.key.tenant_id
    }

    pub fn fleet(&self) -> &Fleet {
        &self.app.fleet
    }

    pub fn store(&self) -> &Store {
        self.app.fleet.store()
    }

    /// As records name it. Two keys may have one name.
    pub fn actor(&self) -> String {
        format!("{} ({})", self.key.name, self.key.id)
    }

    /// For a change that has been made. An error would have the client make it again, so the log takes the record then.
    pub async fn audit(&self, event: &str, subject: &str, details: Value) {
        let (tenant, actor) = (self.tenant(), self.actor());
        if let Err(cause) = self.store().audit(tenant, &actor, event, subject, &details).await {
            tracing::error!(%cause, tenant, actor, event, subject, "the audit log lacks this record");
        }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        parts.extensions.get().cloned().ok_or_else(|| Problem::internal("a route that needs a caller asks for no key"))
    }
}

/// Any change that is not listed here is an admin's. `route` is as the OpenAPI document has it.
pub fn needed_role(method: &str, route: &str) -> Role {
    let parts: Vec<_> = route.trim_start_matches(PREFIX).trim_start_matches('/').split('/').collect();
    match (method.to_ascii_uppercase().as_str(), parts.as_slice()) {
        (_, ["keys" | "secrets" | "audit", ..]) => Role::Admin,
        ("GET" | "HEAD", _) | (_, ["journeys", "validate" | "compile"]) => Role::Viewer,
        (_, ["journeys" | "jobs" | "benchmarks", ..] | ["runs", _, "replay"]) => Role::Runner,
        (_, ["approvals" | "grants", ..]) => Role::Approver,
        _ => Role::Admin,
    }
}

pub async fn admit(State(app): State<App>, route: MatchedPath, mut request: Request, next: Next) -> Response {
    let key = match key_in(app.fleet.store(), request.headers()).await {
        Ok(key) => key,
        Err(problem) => return problem.into_response(),
    };
    let needed = needed_role(request.method().as_str(), route.as_str());
    let mut response = if key.role < needed {
        let detail = format!("this takes a key with the role {needed}, and this key's is {}", key.role);
        Problem::new(StatusCode::FORBIDDEN, detail).into_response()
    } else {
        request.extensions_mut().insert(Caller { key: key.clone(), app });
        next.run(request).await
    };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // For the log.
    response.extensions_mut().insert(key);
    response
}

async fn key_in(store: &Store, headers: &HeaderMap) -> Result<Key> {
    let refusal = |detail| Problem::new(StatusCode::UNAUTHORIZED, detail);
    let given = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let secret = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, secret)| secret.trim());
    let secret = secret.ok_or_else(|| refusal("send an API key, as `Authorization: Bearer KEY`"))?;
    store.key_of(secret).await?.ok_or_else(|| refusal("the API key is unknown or revoked"))
}
