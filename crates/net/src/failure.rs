//! Why a request got no answer that the page may see.

use std::error::Error;
use std::io;

use surefoot_policy::{Refusal, Stop};
use url::Url;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("policy does not allow {origin}")]
    Denied { url: String, origin: String },
    /// By any rule that `--allow` would not lift, or because the run was stopped.
    #[error(transparent)]
    Refused(Refusal),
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
    #[error("a message from the server is over the limit of {} MiB", .0 >> 20)]
    MessageTooLarge(usize),
    #[error("the run is at the limit of {0} open WebSockets")]
    TooManySockets(usize),
    #[error("the connection broke ({0})")]
    Broken(String),
    #[error("{0}")]
    Other(String),
}

impl Failure {
    /// The limits are Surefoot's own, so this says nothing about the app.
    pub fn is_over_a_limit(&self) -> bool {
        matches!(self, Self::TooLarge(_) | Self::MessageTooLarge(_) | Self::TooManySockets(_))
    }

    pub(crate) fn of_refusal(refusal: Refusal, url: &Url) -> Self {
        match refusal {
            Refusal::Origin(origin) => Self::Denied { url: url.to_string(), origin },
            other => Self::Refused(other),
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let mut root: &(dyn Error + 'static) = &error;
        while let Some(inner) = cause_of(root) {
            root = inner;
        }
        if let Some(stop) = root.downcast_ref::<Stop>() {
            return Self::Refused(stop.clone().into());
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
