//! The redirect loop, with policy and CORS on each hop: <https://fetch.spec.whatwg.org/#http-fetch>

use bytes::Bytes;
use reqwest::Method;
use reqwest::header::{self, HeaderMap};
use surefoot_protocol::{CacheMode, Credentials, Destination, Mode, Redirect, Request, ResponseHead, ResponseKind};
use url::Url;

use crate::broker::{Context, Reporter};
use crate::cookies::SiteContext;
use crate::exchange::{self, Response};
use crate::origins::{as_http, is_same_site, origin_of};
use crate::{Failure, Progress, admission, body, cors, headers};

const MAX_REDIRECTS: usize = 20;

/// A request as it stands on its current hop.
pub struct Hop {
    pub method: Method,
    pub url: Url,
    /// The addresses that redirected, in order.
    pub earlier: Vec<Url>,
    /// The headers that the page set.
    pub headers: HeaderMap,
    pub body: Option<Bytes>,
    pub destination: Destination,
    pub mode: Mode,
    pub credentials: Credentials,
    pub cache: CacheMode,
    /// Of the document that asks; none when a step navigates.
    pub origin: Option<String>,
    pub referrer: Option<Url>,
    top_url: Option<Url>,
    /// The action that caused it.
    pub action: u32,
}

impl Hop {
    pub fn first(request: Request) -> Result<Self, Failure> {
        let url =
            Url::parse(&request.url).map_err(|error| Failure::Other(format!("the address is invalid: {error}")))?;
        let method = if request.method.is_empty() { Ok(Method::GET) } else { request.method.parse() };
        let navigates =
            matches!(request.destination, Destination::Document | Destination::Iframe | Destination::Download);
        let parse = |text: Option<String>| Url::parse(&text?).ok().filter(Url::has_host);
        Ok(Self {
            method: method.map_err(|_| Failure::Other("the method is invalid".into()))?,
            url: as_http(url),
            earlier: Vec::new(),
            headers: headers::from_page(&request.headers),
            body: request.body.map(Bytes::from),
            destination: request.destination,
            mode: if navigates { Mode::Navigate } else { request.mode },
            credentials: request.credentials,
            cache: request.cache,
            origin: request.origin,
            referrer: parse(request.referrer),
            top_url: parse(request.top_url),
            action: request.cause.action,
        })
    }

    pub fn urls(&self) -> impl Iterator<Item = &Url> {
        self.earlier.iter().chain([&self.url])
    }

    /// Whether any hop so far has left the origin of the document that asks.
    pub fn is_cross_origin(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| self.urls().any(|url| origin_of(url) != *origin))
    }

    /// <https://fetch.spec.whatwg.org/#concept-request-response-tainting>
    pub fn tainting(&self) -> ResponseKind {
        match self.mode {
            Mode::Cors if self.is_cross_origin() => ResponseKind::Cors,
            Mode::NoCors if self.is_cross_origin() => ResponseKind::Opaque,
            _ => ResponseKind::Basic,
        }
    }

    /// <https://fetch.spec.whatwg.org/#serializing-a-request-origin>
    pub fn serialized_origin(&self) -> &str {
        let origin = self.origin.as_deref().unwrap_or("null");
        let mut redirects = self.urls().map(origin_of).zip(self.urls().skip(1).map(origin_of));
        if redirects.any(|(from, to)| from != to && from != origin) { "null" } else { origin }
    }

    pub fn includes_credentials(&self) -> bool {
        match self.credentials {
            Credentials::Include => true,
            Credentials::SameOrigin => self.tainting() == ResponseKind::Basic,
            Credentials::Omit => false,
        }
    }

    pub fn is_same_site_with(&self, url: &Url) -> bool {
        self.origin.as_ref().is_none_or(|origin| Url::parse(origin).is_ok_and(|origin| is_same_site(&origin, url)))
    }

    pub fn site_context(&self) -> SiteContext {
        let from_same_site = self.is_same_site_with(&self.url);
        match self.destination {
            Destination::Document | Destination::Download if from_same_site => SiteContext::SameSite,
            Destination::Document | Destination::Download if self.method.is_safe() => SiteContext::Navigation,
            Destination::Document | Destination::Download => SiteContext::UnsafeNavigation,
            _ if from_same_site && self.top_url.as_ref().is_none_or(|top| is_same_site(top, &self.url)) => {
                SiteContext::SameSite
            }
            _ => SiteContext::CrossSite,
        }
    }

    /// <https://fetch.spec.whatwg.org/#http-redirect-fetch>
    fn follow(&mut self, status: u16, location: &str) -> Result<(), Failure> {
        let mut next =
            self.url.join(location).map_err(|_| Failure::Other("a redirect has an invalid address".into()))?;
        if self.earlier.len() == MAX_REDIRECTS {
            return Err(Failure::RedirectLoop);
        }
        if next.fragment().is_none() {
            next.set_fragment(self.url.fragment());
        }
        if (matches!(status, 301 | 302) && self.method == Method::POST)
            || (status == 303 && self.method != Method::HEAD)
        {
            (self.method, self.body) = (Method::GET, None);
            for name in
                [header::CONTENT_TYPE, header::CONTENT_ENCODING, header::CONTENT_LANGUAGE, header::CONTENT_LOCATION]
            {
                self.headers.remove(name);
            }
        }
        if origin_of(&next) != origin_of(&self.url) {
            self.headers.remove(header::AUTHORIZATION);
        }
        self.earlier.push(std::mem::replace(&mut self.url, next));
        Ok(())
    }

    pub fn head(&self, response: &Response, kind: ResponseKind) -> ResponseHead {
        let exposed = cors::Exposed::new(self, &response.headers);
        let visible = response.headers.iter().filter(|(name, _)| *name != header::SET_COOKIE && exposed.includes(name));
        ResponseHead {
            status: response.status,
            status_text: response.status_text.clone(),
            url: self.url.to_string(),
            redirected: !self.earlier.is_empty(),
            headers: visible.map(|(name, value)| (name.to_string(), headers::latin1(value.as_bytes()))).collect(),
            kind,
        }
    }
}

pub async fn run(context: &Context, request: Request, reporter: &Reporter) -> Result<(), Failure> {
    let redirect = request.redirect;
    let mut hop = Hop::first(request)?;
    loop {
        let pass = admission::admit(context, &hop).await?;
        if hop.mode == Mode::SameOrigin && hop.is_cross_origin() {
            return Err(Failure::Other("its mode is same-origin, but its address is not".into()));
        }
        cors::preflight(context, &hop, &pass).await?;
        let response = exchange::through_cache(context, &hop, &pass).await?;
        if hop.tainting() == ResponseKind::Cors {
            cors::check(&hop, &response.headers)
                .map_err(|reason| Failure::Cors { reason, status: Some(response.status) })?;
        }

        let status = response.status;
        let location = response.headers.get(header::LOCATION).filter(|_| matches!(status, 301..=303 | 307 | 308));
        let Some(location) = location else {
            return body::deliver(context, &hop, response, reporter).await;
        };
        match redirect {
            Redirect::Follow => hop.follow(status, &String::from_utf8_lossy(location.as_bytes()))?,
            Redirect::Error => return Err(Failure::Other("it was redirected, and its redirect mode is error".into())),
            Redirect::Manual => {
                let head = hop.head(&response, ResponseKind::OpaqueRedirect);
                reporter.report(Progress::Whole { head, body: Bytes::new() }).await;
                return Ok(());
            }
        }
        reporter
            .report(Progress::Redirected { status, method: hop.method.to_string(), url: hop.url.to_string() })
            .await;
    }
}
