//! Axum's extractors, refusing with a [`Problem`]. None lets a NUL through, which PostgreSQL cannot store.

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Problem, Result};

pub const MAX_BODY_BYTES: usize = 16 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(120);
const HAS_NUL: &str = "text may not hold the character U+0000";

pub struct Json<T>(pub T);
pub struct Path<T>(pub T);
pub struct Query<T>(pub T);

pub(super) async fn body_of(request: Request) -> Result<Bytes> {
    let read = tokio::time::timeout(LONGEST_UPLOAD, Bytes::from_request(request, &())).await;
    let read = read.map_err(|_| Problem::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time"))?;
    read.map_err(|refusal| match refusal.status() {
        StatusCode::PAYLOAD_TOO_LARGE => {
            Problem::new(refusal.status(), format!("the body is over the limit of {} MB", MAX_BODY_BYTES >> 20))
        }
        status => Problem::new(status, refusal.body_text()),
    })
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Json<T> {
    type Rejection = Problem;

    /// Whatever type the request claims: only a key opens the API, so no form on another site can use it.
    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = body_of(request).await?;
        let text =
            surefoot_files::decode(&bytes).map_err(|error| Problem::malformed(format!("the body {error}")))?.text;
        let text = if text.trim().is_empty() { "{}" } else { &text };
        let value: Value =
            serde_json::from_str(text).map_err(|error| Problem::malformed(format!("the body is not JSON: {error}")))?;
        if !value.is_object() {
            return Err(Problem::invalid("the body must be a JSON object"));
        } else if has_nul(&value) {
            return Err(Problem::invalid(HAS_NUL));
        }
        serde_path_to_error::deserialize(value).map(Self).map_err(|error| {
            let message = error.to_string();
            let hint = surefoot_files::suggestion(&message).map(|known| format!(". Did you mean `{known}`?"));
            Problem::invalid(format!("{message}{}", hint.unwrap_or_default()))
        })
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

fn has_nul(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains('\0'),
        Value::Array(items) => items.iter().any(has_nul),
        Value::Object(fields) => fields.iter().any(|(name, field)| name.contains('\0') || has_nul(field)),
        _ => false,
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        if parts.uri.path().contains("%00") {
            return Err(Problem::malformed(HAS_NUL));
        }
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|refusal| Problem::malformed(refusal.body_text()))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        if parts.uri.query().is_some_and(|query| query.contains("%00")) {
            return Err(Problem::malformed(HAS_NUL));
        }
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|refusal| Problem::malformed(refusal.body_text()))
    }
}
