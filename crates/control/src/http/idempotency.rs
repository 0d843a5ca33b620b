//! A change is made whole even if its client leaves, and only once for one `Idempotency-Key`.

use axum::body::{Body, to_bytes};
use axum::extract::{MatchedPath, Request};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use surefoot_store::Earlier;

use super::extract::body_of;
use super::{Caller, Problem, Result};

pub const MAX_NAME_BYTES: usize = 255;

/// On a response whose body may not be stored: what a retry gets in its place.
#[derive(Clone)]
pub struct ForRetries(pub String);

/// The other POSTs change nothing.
pub fn takes_idempotency_key(method: &str, route: &str) -> bool {
    method.eq_ignore_ascii_case("post") && !["/validate", "/compile", "/replay"].iter().any(|end| route.ends_with(end))
}

pub async fn see_through(caller: Caller, route: MatchedPath, request: Request, next: Next) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let given = request.headers().get("idempotency-key");
    let name = given.filter(|_| takes_idempotency_key(request.method().as_str(), route.as_str())).map(|name| {
        let name = name.to_str().ok().filter(|name| (1..=MAX_NAME_BYTES).contains(&name.len()));
        let flaw = || Problem::malformed(format!("an Idempotency-Key has 1 to {MAX_NAME_BYTES} ASCII characters"));
        name.map(str::to_owned).ok_or_else(flaw)
    });
    match name.transpose()? {
        Some(name) => tokio::spawn(once(caller, name, request, next)).await?,
        None => Ok(tokio::spawn(next.run(request)).await?),
    }
}

async fn once(caller: Caller, name: String, request: Request, next: Next) -> Result<Response> {
    let (head, body) = request.into_parts();
    let body = body_of(Request::from_parts(head.clone(), body)).await?;
    let fingerprint = hex::encode(Sha256::new_with_prefix(format!("{}\n", head.uri)).chain_update(&body).finalize());
    let (store, key) = (caller.store(), &caller.key.id);
    if let Some(earlier) = store.claim_request(key, &name, &fingerprint).await? {
        return repeat(earlier, &fingerprint);
    }
    let response = next.run(Request::from_parts(head, body.into())).await;
    if !response.status().is_success() {
        store.release_request(key, &name).await?;
        return Ok(response);
    }
    let (head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(Problem::internal)?;
    let kept = head.extensions.get().map_or_else(|| String::from_utf8_lossy(&body), |ForRetries(text)| text.into());
    // The change is made, so the client hears of it whatever becomes of this.
    if let Err(cause) = store.answer_request(key, &name, head.status.as_u16(), &kept).await {
        tracing::warn!(%cause, "an answer was not kept for retries");
    }
    Ok(Response::from_parts(head, Body::from(body)))
}

fn repeat(earlier: Earlier, fingerprint: &str) -> Result<Response> {
    if earlier.fingerprint != fingerprint {
        return Err(Problem::invalid("this Idempotency-Key was used for another request"));
    }
    let Some(status) = earlier.status.and_then(|status| StatusCode::from_u16(status).ok()) else {
        let detail = "the first request with this Idempotency-Key has no answer yet, and may have taken effect";
        return Ok(([(header::RETRY_AFTER, "1")], Problem::conflict(detail)).into_response());
    };
    let headers = [("content-type", "application/json"), ("idempotent-replayed", "true")];
    Ok((status, headers, earlier.body.unwrap_or_default()).into_response())
}
