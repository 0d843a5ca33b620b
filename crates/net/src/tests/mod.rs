//! The broker against servers on loopback ports that each test starts.

mod fetching;
mod gating;
mod limits;
mod playing;
mod server;
mod sharing;
mod streaming;
mod tls;

use std::time::Duration;

use surefoot_protocol::{Mode, Request, ResponseHead};

use crate::{AllowedOrigins, Broker, Failure, Network, Progress};
use server::Server;

fn broker(allowed: &[&Server]) -> Broker {
    let urls: Vec<_> = allowed.iter().map(|server| server.origin.parse().unwrap()).collect();
    Broker::new(&Network::default(), AllowedOrigins::new(&urls), "Test", "de-DE")
}

/// A `fetch` by a document on `page`.
fn request(page: &Server, method: &str, url: String) -> Request {
    let (origin, referrer) = (Some(page.origin.clone()), Some(page.url("/app?tab=1#top")));
    Request { method: method.into(), url, origin, referrer, mode: Mode::Cors, ..Request::default() }
}

async fn fetch(broker: &Broker, request: Request) -> Result<(ResponseHead, String), Failure> {
    match broker.fetch_whole(request, Duration::from_secs(30)).await.pop() {
        Some(Progress::Whole { head, body }) => Ok((head, String::from_utf8(body.into()).unwrap())),
        Some(Progress::Failed(failure)) => Err(failure),
        other => panic!("the response ended with {other:?}"),
    }
}
