//! Why a request got no answer that the page may see.

use std::error::Error;
use std::io;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("policy does not allow {origin}")]
    Denied { url: String, origin: String },
    #[error("the server is unreachable ({0})")]
    Unreachable(String),
    #[error("the server's certificate is not trusted ({0})")]
    Certificate(String),
    #[error("the server is in a redirect loop")]
    RedirectLoop,
    /// `status` is that of the withheld response; there is none if the preflight failed.
    #[error("CORS refused it: {reason}")]
    Cors { reason: String, status: Option<u16> },
    #[error("the response is over the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the connection broke ({0})")]
    Broken(String),
    #[error("{0}")]
    Other(String),
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let mut root: &(dyn Error + 'static) = &error;
        while let Some(inner) = cause_of(root) {
            root = inner;
        }
        match root.downcast_ref::<rustls::Error>() {
            Some(rustls::Error::InvalidCertificate(reason)) => Self::Certificate(reason.to_string()),
            _ if error.is_connect() => Self::Unreachable(root.to_string()),
            _ if error.is_builder() => Self::Other(root.to_string()),
            _ => Self::Broken(root.to_string()),
        }
    }
}

/// An `io::Error` skips the error that it wraps when asked for its source.
fn cause_of<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
    match error.downcast_ref::<io::Error>() {
        Some(error) => error.get_ref().map(|inner| inner as _),
        None => error.source(),
    }
}
