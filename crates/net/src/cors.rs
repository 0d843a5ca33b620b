//! <https://fetch.spec.whatwg.org/#http-cors-protocol>

use std::collections::HashMap;
use std::time::{Duration, Instant};

use reqwest::Method;
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use surefoot_policy::Pass;
use surefoot_protocol::{Credentials, ResponseKind};

use crate::broker::Context;
use crate::fetch::Hop;
use crate::headers::{self, list, text};
use crate::{Failure, exchange};

const DEFAULT_MAX_AGE: u64 = 5;
const LONGEST_MAX_AGE: u64 = 7200;
const SAFE_RESPONSE_HEADERS: [&str; 7] =
    ["cache-control", "content-language", "content-length", "content-type", "expires", "last-modified", "pragma"];
const FORM_TYPES: [&str; 3] = ["application/x-www-form-urlencoded", "multipart/form-data", "text/plain"];

/// The answers to preflights that still hold, by origin and address.
#[derive(Default)]
pub struct Preflights(HashMap<(String, String), (Instant, HeaderMap)>);

/// <https://fetch.spec.whatwg.org/#cors-check>
pub fn check(hop: &Hop, headers: &HeaderMap) -> Result<(), String> {
    let allowed: Vec<_> = list(headers, header::ACCESS_CONTROL_ALLOW_ORIGIN).collect();
    let with_credentials = hop.credentials == Credentials::Include;
    match allowed[..] {
        [] => Err("the response has no Access-Control-Allow-Origin header".into()),
        ["*"] if !with_credentials => Ok(()),
        [origin] if origin == hop.serialized_origin() => {
            match text(headers, header::ACCESS_CONTROL_ALLOW_CREDENTIALS) {
                Some("true") => Ok(()),
                _ if with_credentials => Err("the response lacks Access-Control-Allow-Credentials: true".into()),
                _ => Ok(()),
            }
        }
        _ => Err(format!("Access-Control-Allow-Origin is {}, not {}", allowed.join(", "), hop.serialized_origin())),
    }
}

/// <https://fetch.spec.whatwg.org/#cors-preflight-fetch>
pub async fn preflight(context: &Context, hop: &Hop, pass: &Pass) -> Result<(), Failure> {
    if hop.tainting() != ResponseKind::Cors {
        return Ok(());
    }
    let unsafe_headers = hop.headers.iter().filter(|(name, value)| !is_safe_request_header(hop, name, value));
    let mut names: Vec<_> = unsafe_headers.map(|(name, _)| name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    if names.is_empty() && is_safe_method(&hop.method) {
        return Ok(());
    }
    let key = (hop.serialized_origin().to_owned(), hop.url.to_string());
    if let Some((until, answer)) = context.state().preflights.0.get(&key)
        && *until > Instant::now()
        && permits(hop, &names, answer).is_ok()
    {
        return Ok(());
    }

    let mut asked = headers::for_preflight(context, hop);
    headers::set(&mut asked, "access-control-request-method", hop.method.as_str());
    if !names.is_empty() {
        headers::set(&mut asked, "access-control-request-headers", &names.join(","));
    }
    let response = exchange::send(context, hop, pass, Method::OPTIONS, asked).await?;
    let verdict = match response.status {
        200..300 => permits(hop, &names, &response.headers),
        status => Err(format!("the server answered {status}")),
    };
    verdict.map_err(|reason| Failure::Cors { reason: format!("in the preflight, {reason}"), status: None })?;
    let max_age = text(&response.headers, header::ACCESS_CONTROL_MAX_AGE).and_then(|age| age.parse().ok());
    let until = Instant::now() + Duration::from_secs(max_age.unwrap_or(DEFAULT_MAX_AGE).min(LONGEST_MAX_AGE));
    context.state().preflights.0.insert(key, (until, response.headers));
    Ok(())
}

fn permits(hop: &Hop, names: &[&str], answer: &HeaderMap) -> Result<(), String> {
    check(hop, answer)?;
    let is_wildcard = |item: &str| item == "*" && hop.credentials != Credentials::Include;
    let mut methods = list(answer, header::ACCESS_CONTROL_ALLOW_METHODS);
    if !is_safe_method(&hop.method) && !methods.any(|method| method == hop.method.as_str() || is_wildcard(method)) {
        return Err(format!("the method {} is not allowed", hop.method));
    }
    let is_allowed = |name: &str| {
        list(answer, header::ACCESS_CONTROL_ALLOW_HEADERS)
            .any(|item| item.eq_ignore_ascii_case(name) || is_wildcard(item))
    };
    names.iter().find(|name| !is_allowed(name)).map_or(Ok(()), |name| Err(format!("the header {name} is not allowed")))
}

fn is_safe_method(method: &Method) -> bool {
    [Method::GET, Method::HEAD, Method::POST].contains(method)
}

/// <https://fetch.spec.whatwg.org/#cors-safelisted-request-header>
fn is_safe_request_header(hop: &Hop, name: &HeaderName, value: &HeaderValue) -> bool {
    let plain = value.len() <= 128 && !value.as_bytes().iter().any(|byte| b"\"():<>?@[\\]{}".contains(byte));
    match name.as_str() {
        "accept" | "accept-language" | "content-language" => plain,
        "content-type" => plain && FORM_TYPES.contains(&headers::media_type(&hop.headers).as_str()),
        "range" => value.as_bytes().starts_with(b"bytes="),
        "last-event-id" => hop.destination == surefoot_protocol::Destination::EventSource,
        _ => false,
    }
}

/// Which headers of a response the page may see.
pub enum Exposed<'a> {
    All,
    SafeAnd(Vec<&'a str>),
}

impl<'a> Exposed<'a> {
    pub fn new(hop: &Hop, headers: &'a HeaderMap) -> Self {
        let named: Vec<_> = list(headers, header::ACCESS_CONTROL_EXPOSE_HEADERS).collect();
        let wildcard = named.contains(&"*") && hop.credentials != Credentials::Include;
        if wildcard || hop.tainting() != ResponseKind::Cors { Self::All } else { Self::SafeAnd(named) }
    }

    pub fn includes(&self, name: &HeaderName) -> bool {
        match self {
            Self::All => true,
            Self::SafeAnd(named) => {
                named.iter().chain(&SAFE_RESPONSE_HEADERS).any(|item| item.eq_ignore_ascii_case(name.as_str()))
            }
        }
    }
}
