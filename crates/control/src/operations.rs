//! For whoever runs the server: readiness, metrics, and a line in the log for each request.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use surefoot_store::Key;

use crate::App;
use crate::http::{Problem, Result};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels = Vec<(&'static str, String)>;

/// Labels hold a route's pattern and never an id, so they tell nothing of a tenant, and are few.
pub struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
}

impl Metrics {
    pub fn new() -> Self {
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 2.0, 14));
        Self { requests: Family::default(), durations: Family::new_with_constructor(histogram) }
    }
}

pub(crate) async fn observe(State(app): State<App>, request: Request, next: Next) -> Response {
    let (began, path) = (Instant::now(), surefoot_files::shortened(request.uri().path(), 200));
    let usual = [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::DELETE];
    let method = if usual.contains(request.method()) { request.method().to_string() } else { "other".into() };
    let route = request.extensions().get().map_or("none", MatchedPath::as_str).to_owned();
    let response = next.run(request).await;

    let (status, seconds) = (response.status().as_u16(), began.elapsed().as_secs_f64());
    let is_probe = response.status().is_success() && matches!(route.as_str(), "/healthz" | "/readyz" | "/metrics");
    if !is_probe {
        let (tenant, key) = response.extensions().get::<Key>().map(|key| (&*key.tenant_id, &*key.id)).unzip();
        tracing::info!(method, path, status, ms = (seconds * 1e4).round() / 10.0, tenant, key, "request");
    }
    let mut labels = vec![("method", method), ("route", route)];
    app.metrics.durations.get_or_create(&labels).observe(seconds);
    labels.push(("status", status.to_string()));
    app.metrics.requests.get_or_create(&labels).inc();
    response
}

pub(crate) async fn readiness(State(app): State<App>) -> Result<&'static str> {
    if app.stop.is_cancelled() {
        return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"));
    }
    app.fleet.check_ready().await.map(|()| "ready\n").map_err(Problem::unavailable)
}

/// Requests are this server's. The rest is the whole fleet's, from the database.
pub(crate) async fn metrics(State(app): State<App>) -> Result<Response> {
    let totals = app.fleet.store().totals().await?;
    let mut registry = Registry::with_prefix("surefoot");
    registry.register("http_requests", "Requests answered", app.metrics.requests.clone());
    registry.register("http_request_duration_seconds", "Time to the head of an answer", app.metrics.durations.clone());
    for (name, help, value) in [
        ("runs_waiting", "Runs that wait for their turn", totals.waiting),
        ("runs_active", "Runs that are with a worker, or next for one", totals.active),
        ("workers", "Workers that are alive", totals.workers),
        ("worker_slots", "Runs that the workers can have at once", totals.slots),
        ("stored_bytes", "The size of all artifacts", totals.stored_bytes),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    for (name, help, value) in [
        ("attempts_lost", "Attempts whose worker was lost", totals.lost),
        ("tokens", "Tokens that planners have used", totals.tokens),
    ] {
        registry.register(name, help, ConstCounter::new(value.unsigned_abs()));
    }
    let runs = Family::<Labels, Counter>::default();
    let counts = [totals.passed, totals.failed, totals.inconclusive, totals.blocked];
    for (verdict, count) in ["pass", "fail", "inconclusive", "blocked"].into_iter().zip(counts) {
        runs.get_or_create(&vec![("verdict", verdict.into())]).inc_by(count.unsigned_abs());
    }
    registry.register("runs", "Runs that have a verdict", runs);
    let mut text = String::new();
    encode(&mut text, &registry).map_err(Problem::internal)?;
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response())
}
