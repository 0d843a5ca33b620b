//! The console's files. They hold no data, so they need no key. See `docs/console.md`.

use std::borrow::Cow;

use axum::Router;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

/// Only the server's own files run or load, no string can become markup, and no other site may frame the page.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

const TYPES: [(&str, &str); 4] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("svg", "image/svg+xml"),
];

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || serve("index.html")))
        .route("/console", get(async || Redirect::temporary("./")))
        .route("/console/", get(async || Redirect::temporary("../")))
        .route("/console/{*path}", get(async |Path(path): Path<String>| serve(&path)))
}

fn serve(path: &str) -> Response {
    let Some((kind, text)) = file(path) else {
        return (StatusCode::NOT_FOUND, "The console has no such file.").into_response();
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, text).into_response()
}

/// Its type and text.
fn file(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let (stem, extension) = path.split_once('.')?;
    let (_, kind) = TYPES.iter().find(|(known, _)| *known == extension)?;
    let is_plain = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let text = match path.strip_prefix("report/web/") {
        Some(shared) => surefoot_evidence::report::web_file(shared)?.into(),
        None if stem.split('/').all(is_plain) => own_file(path)?,
        None => return None,
    };
    Some((*kind, text))
}

/// A release carries the files.
#[cfg(not(debug_assertions))]
fn own_file(path: &str) -> Option<Cow<'static, str>> {
    static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/console");
    FILES.get_file(path)?.contents_utf8().map(Cow::from)
}

/// A debug build reads them from the source tree, so an edit needs no rebuild.
#[cfg(debug_assertions)]
fn own_file(path: &str) -> Option<Cow<'static, str>> {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/console"));
    std::fs::read_to_string(folder.join(path)).ok().map(Cow::from)
}

#[cfg(test)]
mod tests {
    use super::file;

    #[test]
    fn only_the_console_and_the_reports_views_are_served() {
        for path in ["index.html", "report/web/dom.js", "report/web/views/graph.js", "report/web/base.css"] {
            assert!(file(path).is_some(), "{path}");
        }
        for path in ["", "tsconfig.json", "types.d.ts", "../console/index.html", "/index.html", "report/web/none.js"] {
            assert!(file(path).is_none(), "{path}");
        }
    }
}
