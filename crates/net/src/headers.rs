//! The request headers that Chromium would send, and small readers for those of responses.

use reqwest::Method;
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use surefoot_protocol::{CacheMode, Destination, Headers, Mode, ResponseKind};
use url::Url;

use crate::broker::Context;
use crate::cookies::Reader;
use crate::fetch::Hop;
use crate::origins::{is_trustworthy, origin_of};

/// <https://fetch.spec.whatwg.org/#forbidden-request-header>. The page filters them too, but is not trusted to.
const FORBIDDEN: &str = "accept-charset accept-encoding access-control-request-headers access-control-request-method \
    connection content-length cookie cookie2 date dnt expect host keep-alive origin referer set-cookie te trailer \
    transfer-encoding upgrade user-agent via";
const ACCEPT_DOCUMENT: &str = "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,\
    */*;q=0.8,application/signed-exchange;v=b3;q=0.7";

pub fn from_page(given: &Headers) -> HeaderMap {
    const MAX_HEADERS: usize = 1000;
    let mut headers = HeaderMap::new();
    for (name, value) in given.iter().take(MAX_HEADERS) {
        let bytes: Vec<u8> = value.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect();
        if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::from_bytes(&bytes))
            && !is_forbidden(name.as_str())
        {
            headers.append(name, value);
        }
    }
    headers
}

fn is_forbidden(name: &str) -> bool {
    let reserved = (name.starts_with("sec-") && name != "sec-websocket-protocol") || name.starts_with("proxy-");
    reserved || FORBIDDEN.split(' ').any(|forbidden| forbidden == name)
}

pub fn for_request(context: &Context, hop: &Hop) -> HeaderMap {
    let mut headers = common(context, hop);
    let names_origin = hop.destination == Destination::WebSocket
        || hop.tainting() == ResponseKind::Cors
        || ![Method::GET, Method::HEAD].contains(&hop.method);
    if names_origin {
        set(&mut headers, "origin", hop.serialized_origin());
    }
    if hop.mode == Mode::Navigate {
        set(&mut headers, "upgrade-insecure-requests", "1");
    }
    match hop.cache {
        CacheMode::NoCache => set(&mut headers, "cache-control", "max-age=0"),
        CacheMode::NoStore | CacheMode::Reload => {
            ["cache-control", "pragma"].into_iter().for_each(|name| set(&mut headers, name, "no-cache"))
        }
        _ => {}
    }
    if hop.includes_credentials() {
        let cookies = context.state().jar.line(&hop.url, hop.site_context(), Reader::Server);
        if !cookies.is_empty() {
            set(&mut headers, "cookie", &cookies);
        }
    }
    headers.extend(hop.headers.clone());
    headers
}

pub fn for_preflight(context: &Context, hop: &Hop) -> HeaderMap {
    let mut headers = common(context, hop);
    set(&mut headers, "origin", hop.serialized_origin());
    headers
}

fn common(context: &Context, hop: &Hop) -> HeaderMap {
    let (accept, destination) = match hop.destination {
        Destination::Document => (ACCEPT_DOCUMENT, "document"),
        Destination::Iframe => (ACCEPT_DOCUMENT, "iframe"),
        Destination::Script => ("*/*", "script"),
        Destination::Style => ("text/css,*/*;q=0.1", "style"),
        Destination::Image => ("image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8", "image"),
        Destination::Font => ("*/*", "font"),
        Destination::Worker => ("*/*", "worker"),
        Destination::EventSource => ("text/event-stream", "empty"),
        Destination::Fetch | Destination::Beacon | Destination::WebSocket | Destination::Download => ("*/*", "empty"),
    };
    let mut headers = HeaderMap::new();
    set(&mut headers, "user-agent", &context.user_agent);
    set(&mut headers, "accept", accept);
    set(&mut headers, "accept-language", &context.accept_language);
    if hop.destination == Destination::WebSocket {
        return headers;
    }
    if is_trustworthy(&hop.url) {
        add_fetch_metadata(&mut headers, hop, destination);
    }
    if let Some(referrer) = referrer(hop) {
        set(&mut headers, "referer", &referrer);
    }
    headers
}

/// <https://w3c.github.io/webappsec-fetch-metadata/>
fn add_fetch_metadata(headers: &mut HeaderMap, hop: &Hop, destination: &str) {
    let site = match hop.origin {
        None => "none",
        Some(_) if !hop.is_cross_origin() => "same-origin",
        Some(_) if hop.urls().all(|url| hop.is_same_site_with(url)) => "same-site",
        Some(_) => "cross-site",
    };
    let mode = match hop.mode {
        Mode::Navigate => "navigate",
        Mode::SameOrigin => "same-origin",
        Mode::NoCors => "no-cors",
        Mode::Cors => "cors",
    };
    set(headers, "sec-fetch-site", site);
    set(headers, "sec-fetch-mode", mode);
    if hop.destination == Destination::Document {
        set(headers, "sec-fetch-user", "?1");
    }
    set(headers, "sec-fetch-dest", destination);
}

/// <https://w3c.github.io/webappsec-referrer-policy/#referrer-policy-strict-origin-when-cross-origin>
fn referrer(hop: &Hop) -> Option<String> {
    let from: &Url = hop.referrer.as_ref().filter(|from| from.scheme() != "https" || is_trustworthy(&hop.url))?;
    let origin = origin_of(from);
    let stays = hop.urls().all(|url| origin_of(url) == origin);
    Some(origin + if stays { &from[url::Position::BeforePath..url::Position::AfterQuery] } else { "/" })
}

pub fn accept_language(locale: &str) -> String {
    match locale.split_once('-') {
        Some((language, _)) => format!("{locale},{language};q=0.9"),
        None => locale.to_owned(),
    }
}

/// A value that no header can hold is left out.
pub fn set(headers: &mut HeaderMap, name: &'static str, value: &str) {
    if let Ok(value) = HeaderValue::from_bytes(value.as_bytes()) {
        headers.insert(name, value);
    }
}

pub fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// The items of a comma-separated header, over all its lines.
pub fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim).filter(|item| !item.is_empty())
}

/// In lower case, without parameters.
pub fn media_type(headers: &HeaderMap) -> String {
    text(headers, header::CONTENT_TYPE)
        .and_then(|value| value.split(';').next())
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase()
}

pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
