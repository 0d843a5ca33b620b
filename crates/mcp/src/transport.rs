//! Standard input and output, or streamable HTTP.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::IntoResponse;
use rmcp::ServiceExt;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc;

use crate::Project;
use crate::desk::{self, Errand, MAX_WAITING};
use crate::handler::Handler;

pub enum Transport {
    Stdio,
    Http(Http),
}

pub struct Http {
    pub listener: TcpListener,
    /// The names by which clients reach it, besides its address and `localhost`.
    pub hosts: Vec<String>,
    /// What every request must carry as its bearer token.
    pub token: Option<String>,
}

/// Serves until the client closes standard input or `stop` is done. The runs that are open then are finished.
pub async fn serve(project: &dyn Project, transport: Transport, stop: impl Future<Output = ()>) -> io::Result<()> {
    let (desk, errands) = mpsc::channel(MAX_WAITING);
    let serving = async {
        match transport {
            Transport::Stdio => stdio(desk).await,
            Transport::Http(settings) => http(settings, desk).await,
        }
    };
    let mut result = Ok(());
    let closing = async {
        tokio::select! {
            served = serving => result = served,
            () = stop => {}
        }
    };
    desk::work(project, errands, closing).await;
    result
}

async fn stdio(desk: mpsc::Sender<Errand>) -> io::Result<()> {
    let service = Handler::new(desk).serve(rmcp::transport::stdio()).await.map_err(io::Error::other)?;
    service.waiting().await.map(drop).map_err(io::Error::other)
}

async fn http(Http { listener, hosts, token }: Http, desk: mpsc::Sender<Errand>) -> io::Result<()> {
    let address = listener.local_addr()?;
    let own = ["localhost".into(), "127.0.0.1".into(), "::1".into(), address.ip().to_string()];
    // It serves no page, so a request with an `Origin` comes from someone else's.
    let config = StreamableHttpServerConfig::default().with_allowed_hosts(own.into_iter().chain(hosts));
    let config = config.enforce_origin_validation();
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(Handler::new(desk.clone())), sessions, config);
    // Digests are compared, so that the time which that takes says nothing of the token.
    let expected = token.map(|token| Sha256::digest(format!("Bearer {token}")));
    let guard = move |request: Request, next: Next| async move {
        let given = request.headers().get(header::AUTHORIZATION).map(Sha256::digest);
        if expected.is_some() && given != expected {
            return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")]).into_response();
        }
        next.run(request).await
    };
    let router = axum::Router::new().nest_service("/mcp", service).layer(middleware::from_fn(guard));
    listener.set_nonblocking(true)?;
    axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
}
