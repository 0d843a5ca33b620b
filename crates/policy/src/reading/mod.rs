//! Every way in which a server might understand a request.

mod graphql;
mod json;
mod multipart;
mod params;
mod path;

use std::sync::Arc;

use url::Url;

pub(crate) use self::graphql::Graphql;
use self::json::Json;
pub(crate) use self::params::Params;
pub(crate) use self::path::Path;
use crate::origin_of;

/// Stands for the method of a message on a socket. No HTTP method has a space.
pub(crate) const MESSAGE: &str = "message to";
/// A larger body is not read, unless it is multipart.
const MAX_BODY_BYTES: usize = 8 << 20;
const METHOD_HEADERS: [&str; 3] = ["x-http-method-override", "x-http-method", "x-method-override"];
const PATH_HEADERS: [&str; 2] = ["x-original-url", "x-rewrite-url"];
/// Beyond these, a request counts as having any method.
const MAX_METHODS: usize = 4;

/// A request on one hop, or a message on a socket, that is about to leave.
#[derive(Debug, Clone)]
pub struct Outgoing<'a> {
    /// None for a message.
    pub method: Option<&'a str>,
    pub url: &'a Url,
    /// Those that the page set, with names in lower case.
    pub headers: Vec<(&'a str, String)>,
    pub body: &'a [u8],
    /// It loads a tab or a frame.
    pub navigates: bool,
    /// The number of the session's action that caused it. None for the runner's own requests.
    pub cause: Option<u32>,
}

impl<'a> Outgoing<'a> {
    /// One of the runner's own requests.
    pub fn new(method: &'a str, url: &'a Url, body: &'a [u8]) -> Self {
        Self { method: Some(method), url, headers: Vec::new(), body, navigates: false, cause: None }
    }

    /// Leaves out the query and any password, which may be secret.
    pub fn label(&self) -> String {
        format!("{} {}{}", self.method.unwrap_or(MESSAGE), origin_of(self.url), self.url.path())
    }

    fn headers_named<'b>(&'b self, names: &'b [&str]) -> impl Iterator<Item = &'b str> {
        self.headers.iter().filter(|(name, _)| names.contains(name)).map(|(_, value)| value.as_str())
    }
}

/// One thing that a request may make a server do.
#[derive(Debug, Clone)]
pub(crate) struct Operation {
    pub method: String,
    pub graphql: Option<Graphql>,
    pub params: Arc<Params>,
    pub writes: bool,
}

pub(crate) struct Reading<'a> {
    pub url: &'a Url,
    pub origin: String,
    pub paths: Vec<Path>,
    /// A message, unless it is binary.
    pub text: Option<&'a str>,
    /// The body is a form that could not be read, so it may hold a `_method`.
    pub may_hide_a_method: bool,
    /// One for the method, and one for each override of it.
    pub plain: Vec<Operation>,
    /// The query and the body.
    sources: Vec<Json>,
    /// The body, if it is of the type `application/graphql`.
    document: Option<&'a str>,
}

impl<'a> Reading<'a> {
    pub fn of(outgoing: &Outgoing<'a>) -> Self {
        let Outgoing { url, body, .. } = *outgoing;
        let text = str::from_utf8(body).ok();
        let media_type = outgoing.headers_named(&["content-type"]).collect::<Vec<_>>().join(",");
        let says = |word| media_type.to_lowercase().contains(word);
        let is_packed = outgoing.headers_named(&["content-encoding"]).any(|coding| coding != "identity");
        let content = match outgoing.method {
            None => text.filter(|text| text.len() <= MAX_BODY_BYTES).and_then(Json::of_message).map(|one| vec![one]),
            Some(_) if is_packed => None,
            Some(_) => read_body(body, &media_type),
        };
        let is_whole = content.is_some();
        let query = Json::of_form(url.query().unwrap_or_default().as_bytes());
        let sources: Vec<_> = [query].into_iter().chain(content.into_iter().flatten()).collect();
        let params = Arc::new(Params::of(&sources, is_whole));

        let mut methods = vec![outgoing.method.map_or(MESSAGE.into(), str::to_uppercase)];
        let overrides = outgoing.headers_named(&METHOD_HEADERS).chain(params.overrides());
        for method in overrides.flat_map(|list| list.split(',')).map(|method| method.trim().to_uppercase()) {
            if outgoing.method.is_some()
                && !method.is_empty()
                && !methods.contains(&method)
                && methods.len() <= MAX_METHODS
            {
                methods.push(method);
            }
        }
        let is_form = says("multipart/") || says("urlencoded");
        let may_hide_a_method = (is_form && !params.is_whole()) || methods.len() > MAX_METHODS;
        let operation = |method: String| {
            let writes = may_hide_a_method || !["GET", "HEAD", "OPTIONS"].contains(&method.as_str());
            Operation { method, graphql: None, params: params.clone(), writes }
        };
        let other_paths = outgoing.headers_named(&PATH_HEADERS).filter_map(|path| url.join(path).ok());
        Self {
            url,
            origin: origin_of(url),
            paths: [url.clone()].into_iter().chain(other_paths).flat_map(|url| path::readings(url.path())).collect(),
            text,
            may_hide_a_method,
            plain: methods.into_iter().map(operation).collect(),
            sources,
            document: text.filter(|_| says("application/graphql") && !is_packed && body.len() <= MAX_BODY_BYTES),
        }
    }

    pub fn params(&self) -> &Params {
        &self.plain[0].params
    }
}

/// None unless all of it is understood. Servers often ignore the stated type, so what is JSON also counts as that.
fn read_body(body: &[u8], media_type: &str) -> Option<Vec<Json>> {
    let lower = media_type.to_lowercase().replace('"', "");
    let charsets = lower.split("charset=").skip(1);
    if body.is_empty() {
        Some(Vec::new())
    } else if !charsets
        .into_iter()
        .all(|name| ["utf-8", "utf8", "us-ascii", "iso-8859-1"].iter().any(|it| name.starts_with(it)))
    {
        None
    } else if lower.contains("multipart/") {
        multipart::fields(body, media_type).map(|fields| vec![fields])
    } else if body.len() > MAX_BODY_BYTES {
        None
    } else {
        let is_form = lower.contains("urlencoded") || lower.is_empty();
        let readings: Vec<_> = Json::parse(body).into_iter().chain(is_form.then(|| Json::of_form(body))).collect();
        let is_understood = lower.contains("urlencoded") || readings.len() > usize::from(is_form);
        is_understood.then_some(readings)
    }
}
