//! Errors as RFC 9457 has them.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T> = std::result::Result<T, Problem>;

pub const PROBLEM_TYPE: &str = "application/problem+json";
/// A detail may quote the request.
const LONGEST_DETAIL: usize = 2000;
const SETTING_A_SECRET: &str = "an admin gives the tenant its secrets, in the console or at /api/v1/secrets";

#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    /// Always `about:blank`: the status tells the kind.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause, for a person to read.
    detail: String,
    /// What is wrong with a journey.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    mistakes: Vec<Mistake>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Mistake {
    file: String,
    line: Option<usize>,
    message: String,
    help: Option<String>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl AsRef<str>) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        let detail = surefoot_files::shortened(detail.as_ref(), LONGEST_DETAIL);
        Self { r#type: "about:blank", title, status: status.as_u16(), detail, mistakes: Vec::new() }
    }

    pub fn malformed(detail: impl AsRef<str>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, detail)
    }

    pub fn invalid(detail: impl AsRef<str>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail)
    }

    pub fn conflict(detail: impl AsRef<str>) -> Self {
        Self::new(StatusCode::CONFLICT, detail)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    /// The cause may tell of the host, so only the log gets it.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its log has the cause")
    }

    pub fn unavailable(cause: impl std::fmt::Display) -> Self {
        tracing::warn!(%cause, "a service is unavailable");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "a service that the server needs is unavailable; try again")
    }

    /// Its mistakes, if it is about a journey.
    pub fn into_mistakes(self) -> Result<Vec<Mistake>> {
        if self.mistakes.is_empty() { Err(self) } else { Ok(self.mistakes) }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, [(header::CONTENT_TYPE, PROBLEM_TYPE)], axum::Json(self)).into_response();
        response.headers_mut().extend(match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, HeaderValue::from_static("1"))),
            _ => None,
        });
        response
    }
}

impl From<surefoot_store::Error> for Problem {
    fn from(error: surefoot_store::Error) -> Self {
        use surefoot_store::Error;
        match error {
            Error::NotFound(what) => Self::not_found(what),
            Error::Invalid(detail) => Self::invalid(detail),
            Error::Conflict(detail) => Self::conflict(detail),
            Error::Quota(detail) => Self::new(StatusCode::TOO_MANY_REQUESTS, detail),
            error if error.is_transient() => Self::unavailable(error),
            error => Self::internal(error),
        }
    }
}

impl From<surefoot_fleet::Error> for Problem {
    fn from(error: surefoot_fleet::Error) -> Self {
        use surefoot_fleet::Error;
        match error {
            Error::Store(error) => error.into(),
            Error::Invalid(detail) => Self::invalid(detail),
            Error::Forbidden(detail) => Self::new(StatusCode::FORBIDDEN, detail),
            Error::Gone(detail) | Error::Departed(detail) => Self::new(StatusCode::GONE, detail),
            Error::Unavailable(cause) => Self::unavailable(cause),
            Error::Mistakes(mistakes) => {
                let mistakes: Vec<_> = mistakes.into_iter().map(Mistake::from).collect();
                let lines: Vec<_> = mistakes.iter().map(Mistake::to_string).collect();
                Self { mistakes, ..Self::invalid(lines.join("\n")) }
            }
        }
    }
}

impl From<surefoot_fleet::Mistake> for Mistake {
    fn from(surefoot_fleet::Mistake { file, line, message, help }: surefoot_fleet::Mistake) -> Self {
        // The compiler's advice on a missing secret is for a run on one's own machine.
        let advice = |help: String| if help.contains("`surefoot secret set`") { SETTING_A_SECRET.into() } else { help };
        Self { file, line, message, help: help.map(advice) }
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl From<tokio::task::JoinError> for Problem {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}
