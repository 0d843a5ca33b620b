//! One request and its response, from the cache or a server:
//! <https://fetch.spec.whatwg.org/#http-network-or-cache-fetch>

use std::sync::Arc;

use bytes::Bytes;
use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::{Method, Version};
use surefoot_policy::Pass;
use surefoot_protocol::{CacheMode, Destination};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::broker::{Context, Server};
use crate::cache::{self, Stored};
use crate::cookies::{Reader, SiteContext};
use crate::fetch::Hop;
use crate::origins::origin_of;
use crate::{Failure, headers};

/// Chromium's limit for HTTP/1.1. Small servers drop connections when sent many more.
const PLAIN_CONNECTIONS: usize = 6;
/// A TLS server probably speaks HTTP/2.
const TLS_REQUESTS: usize = 32;

pub struct Response {
    pub status: u16,
    pub status_text: String,
    pub headers: HeaderMap,
    pub body: Body,
}

pub enum Body {
    Stored(Bytes),
    Live(Box<Live>),
}

pub struct Live {
    pub source: reqwest::Response,
    pub connection: Option<OwnedSemaphorePermit>,
    /// The headers of the request, if the cache may keep its response.
    pub cacheable_for: Option<HeaderMap>,
}

pub async fn through_cache(context: &Context, hop: &Hop, pass: &Pass) -> Result<Response, Failure> {
    let asked = headers::for_request(context, hop);
    let usable = hop.method == Method::GET && hop.cache != CacheMode::NoStore && !cache::is_conditional(&asked);
    let stored =
        (usable && hop.cache != CacheMode::Reload).then(|| context.state().cache.get(&hop.url, &asked)).flatten();
    let mut sent = asked.clone();
    match (&stored, hop.cache) {
        (Some(stored), CacheMode::ForceCache | CacheMode::OnlyIfCached) => return Ok(stored.response()),
        (Some(stored), CacheMode::Default) if stored.is_fresh_for(&asked) => return Ok(stored.response()),
        (Some(stored), _) => stored.add_validators(&mut sent),
        (None, CacheMode::OnlyIfCached) => return Err(Failure::Other("it is not in the cache".into())),
        (None, _) => {}
    }

    let mut response = send(context, hop, pass, hop.method.clone(), sent).await?;
    store_cookies(context, hop, &response.headers);
    if let Some(stored) = stored.filter(|_| response.status == 304) {
        let renewed = Stored::renewed(&stored, &response.headers);
        let response = renewed.response();
        context.state().cache.put(&hop.url, renewed);
        return Ok(response);
    }
    if usable || (!hop.method.is_safe() && response.status < 400) {
        context.state().cache.remove(&hop.url);
    }
    if let Body::Live(live) = &mut response.body {
        live.cacheable_for = usable.then_some(asked);
    }
    Ok(response)
}

pub fn store_cookies(context: &Context, hop: &Hop, headers: &HeaderMap) {
    // Any navigation of a tab may set any cookie.
    let site = if hop.destination == Destination::Document { SiteContext::SameSite } else { hop.site_context() };
    for line in headers.get_all(header::SET_COOKIE).iter().filter(|_| hop.includes_credentials()) {
        let line = String::from_utf8_lossy(line.as_bytes());
        crate::cassette::note_cookie(&hop.url, site, &line);
        context.state().jar.store(&hop.url, site, Reader::Server, &line);
    }
}

/// Sends the hop's request, or with another method its preflight.
pub async fn send(
    context: &Context,
    hop: &Hop,
    pass: &Pass,
    method: Method,
    mut headers: HeaderMap,
) -> Result<Response, Failure> {
    let is_socket = hop.destination == Destination::WebSocket;
    let client = context.client(!is_socket)?;
    let body = hop.body.clone().filter(|_| method == hop.method);
    if body.as_ref().is_none_or(Bytes::is_empty) && [Method::POST, Method::PUT, Method::PATCH].contains(&method) {
        headers.insert(header::CONTENT_LENGTH, HeaderValue::from(0));
    }
    let attempt = || async {
        let request = client.request(method.clone(), hop.url.clone()).headers(headers.clone());
        let request = body.clone().into_iter().fold(request, reqwest::RequestBuilder::body);
        let departure = context.gate.depart(pass, method != hop.method).await.map_err(Failure::Refused)?;
        departure
            .answered(context.kept.acknowledging(request.send()))
            .await
            .map_err(|stop| Failure::Refused(stop.into()))
    };

    let origin = origin_of(&hop.url);
    let (connections, may_reuse) = {
        let limit = if hop.url.scheme() == "https" { TLS_REQUESTS } else { PLAIN_CONNECTIONS };
        let new_server = || Server { connections: Arc::new(Semaphore::new(limit)), has_answered: false };
        let mut state = context.state();
        let server = state.servers.entry(origin.clone()).or_insert_with(new_server);
        (server.connections.clone(), server.has_answered)
    };
    let connection = if is_socket { None } else { connections.acquire_owned().await.ok() };
    let source = match attempt().await? {
        // The server may have closed a kept connection just as it was used. Only a read is safe to send again.
        Err(error) if may_reuse && method.is_safe() && pass.may_be_repeated() && !error.is_connect() => {
            attempt().await??
        }
        outcome => outcome?,
    };
    context.state().servers.entry(origin).and_modify(|server| server.has_answered = true);

    Ok(Response {
        status: source.status().as_u16(),
        status_text: status_text(&source),
        headers: source.headers().clone(),
        body: Body::Live(Box::new(Live { source, connection, cacheable_for: None })),
    })
}

fn status_text(response: &reqwest::Response) -> String {
    match response.extensions().get::<hyper::ext::ReasonPhrase>() {
        Some(phrase) => headers::latin1(phrase.as_bytes()),
        None if response.version() >= Version::HTTP_2 => String::new(),
        None => response.status().canonical_reason().unwrap_or_default().to_owned(),
    }
}
