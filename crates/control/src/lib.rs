//! The server: its HTTP API and its console. See `docs/server.md`.

mod api;
mod console;
mod document;
mod http;
mod operations;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use surefoot_fleet::Fleet;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use self::http::{Json, Problem};
use self::operations::Metrics;

/// Bundles that are unpacked, replayed or painted at once. Further requests wait.
const OPEN_BUNDLES: usize = 4;
/// A client that has stalled must not keep the server from stopping.
const LAST_ANSWERS: Duration = Duration::from_secs(10);

/// What all requests share.
#[derive(Clone)]
struct App {
    fleet: Fleet,
    metrics: Arc<Metrics>,
    open_bundles: Arc<Semaphore>,
    stop: CancellationToken,
}

/// Returns once `stop` is cancelled and the requests under way are answered.
pub async fn serve(listener: TcpListener, fleet: Fleet, stop: CancellationToken) -> std::io::Result<()> {
    let open_bundles = Arc::new(Semaphore::new(OPEN_BUNDLES));
    let app = App { fleet, metrics: Arc::new(Metrics::new()), open_bundles, stop: stop.clone() };
    // An event is a small write, which must not wait for the last one to be acknowledged.
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    let serving = axum::serve(listener, router(app)).with_graceful_shutdown(stop.clone().cancelled_owned());
    let overdue = async {
        stop.cancelled().await;
        tokio::time::sleep(LAST_ANSWERS).await;
    };
    tokio::select! {
        served = serving.into_future() => served,
        () = overdue => Ok(()),
    }
}

fn router(app: App) -> Router {
    let (api, document) = api::routes().split_for_parts();
    let document = Arc::new(document::complete(&document));
    api.route("/metrics", get(operations::metrics))
        .route_layer(from_fn(http::see_through))
        // Every route above this line needs a key.
        .route_layer(from_fn_with_state(app.clone(), http::admit))
        .route("/openapi.json", get(move || std::future::ready(Json(serde_json::Value::clone(&document)))))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(operations::readiness))
        .merge(console::routes())
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them"))
        .method_not_allowed_fallback(async || {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, "the route does not take this method")
        })
        .layer(DefaultBodyLimit::max(http::MAX_BODY_BYTES))
        .layer(from_fn_with_state(app.clone(), operations::observe))
        .with_state(app)
}
