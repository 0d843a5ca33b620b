//! A run's private HTTP cache: <https://httpwg.org/specs/rfc9111.html>

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use bytes::Bytes;
use reqwest::header::{self, HeaderMap, HeaderName};
use url::{Position, Url};

use crate::exchange::{Body, Response};
use crate::headers::{list, text};

const MAX_ENTRY_BYTES: usize = 32 << 20;
/// A cache that grows past this is emptied.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Cache {
    entries: HashMap<String, Arc<Stored>>,
    bytes: usize,
}

impl Cache {
    pub fn get(&self, url: &Url, asked: &HeaderMap) -> Option<Arc<Stored>> {
        let stored = self.entries.get(key(url))?;
        let mut varying = list(&stored.headers, header::VARY);
        varying.all(|name| name != "*" && stored.asked.get(name) == asked.get(name)).then(|| stored.clone())
    }

    pub fn put(&mut self, url: &Url, stored: Stored) {
        self.remove(url);
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        self.bytes += stored.body.len();
        self.entries.insert(key(url).to_owned(), Arc::new(stored));
    }

    pub fn remove(&mut self, url: &Url) {
        self.bytes -= self.entries.remove(key(url)).map_or(0, |stored| stored.body.len());
    }
}

fn key(url: &Url) -> &str {
    &url[..Position::AfterQuery]
}

/// A page that validates for itself, or asks for a range, is given the server's own answer.
pub fn is_conditional(asked: &HeaderMap) -> bool {
    asked.keys().any(|name| name == header::RANGE || name.as_str().starts_with("if-"))
}

pub struct Stored {
    asked: HeaderMap,
    status: u16,
    status_text: String,
    headers: HeaderMap,
    body: Bytes,
    received: Instant,
}

impl Stored {
    pub fn may_keep(status: u16, headers: &HeaderMap, bytes: usize) -> bool {
        let validates = headers.contains_key(header::ETAG) || headers.contains_key(header::LAST_MODIFIED);
        let useful = validates || !lifetime(headers).is_zero();
        matches!(status, 200 | 203) && useful && bytes <= MAX_ENTRY_BYTES && directive(headers, "no-store").is_none()
    }

    pub fn new(asked: HeaderMap, status: u16, status_text: String, headers: HeaderMap, body: Bytes) -> Self {
        Self { asked, status, status_text, headers, body, received: Instant::now() }
    }

    /// <https://httpwg.org/specs/rfc9111.html#freshening.responses>
    pub fn renewed(&self, news: &HeaderMap) -> Self {
        let mut headers = self.headers.clone();
        let mut news = news.clone();
        for name in [header::CONTENT_LENGTH, header::CONTENT_TYPE, header::CONTENT_ENCODING] {
            news.remove(name);
        }
        headers.extend(news);
        Self::new(self.asked.clone(), self.status, self.status_text.clone(), headers, self.body.clone())
    }

    pub fn is_fresh_for(&self, asked: &HeaderMap) -> bool {
        let refuses = directive(asked, "no-cache").is_some()
            || directive(asked, "max-age") == Some("0")
            || text(asked, header::PRAGMA) == Some("no-cache");
        let age = seconds(text(&self.headers, header::AGE)).unwrap_or_default();
        !refuses && age.saturating_add(self.received.elapsed()) < lifetime(&self.headers)
    }

    pub fn add_validators(&self, headers: &mut HeaderMap) {
        for (given, asked) in
            [(header::ETAG, header::IF_NONE_MATCH), (header::LAST_MODIFIED, header::IF_MODIFIED_SINCE)]
        {
            headers.extend(self.headers.get(given).map(|value| (asked, value.clone())));
        }
    }

    pub fn response(&self) -> Response {
        let (status_text, headers) = (self.status_text.clone(), self.headers.clone());
        Response { status: self.status, status_text, headers, body: Body::Stored(self.body.clone()) }
    }
}

/// <https://httpwg.org/specs/rfc9111.html#calculating.freshness.lifetime>
fn lifetime(headers: &HeaderMap) -> Duration {
    let date = |name: HeaderName| httpdate::parse_http_date(text(headers, name)?).ok();
    let sent = date(header::DATE).unwrap_or_else(SystemTime::now);
    let lifetime = if directive(headers, "no-cache").is_some() || text(headers, header::PRAGMA) == Some("no-cache") {
        None
    } else if let Some(max_age) = directive(headers, "max-age") {
        seconds(Some(max_age))
    } else if headers.contains_key(header::EXPIRES) {
        date(header::EXPIRES).and_then(|expires| expires.duration_since(sent).ok())
    } else if directive(headers, "must-revalidate").is_none() {
        date(header::LAST_MODIFIED).and_then(|modified| sent.duration_since(modified).ok()).map(|age| age / 10)
    } else {
        None
    };
    lifetime.unwrap_or_default()
}

fn seconds(text: Option<&str>) -> Option<Duration> {
    text?.parse().ok().map(Duration::from_secs)
}

/// The value of a `Cache-Control` directive; empty if it has none.
fn directive<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let mut directives = list(headers, header::CACHE_CONTROL).map(|item| item.split_once('=').unwrap_or((item, "")));
    directives.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim_matches('"'))
}
