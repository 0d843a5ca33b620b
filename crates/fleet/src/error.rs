//! Why the fleet did not do something.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] surefoot_store::Error),
    /// A request or a setting is at fault.
    #[error("{0}")]
    Invalid(String),
    /// The tenant may not reach an origin.
    #[error("{0}")]
    Forbidden(String),
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("; "))]
    Mistakes(Vec<Mistake>),
    /// An artifact, or the part of it that is needed, is not kept.
    #[error("{0}")]
    Gone(String),
    /// A replay did not do what its tape says.
    #[error("{0}")]
    Departed(String),
    /// A service or a disk is at fault.
    #[error("{0}")]
    Unavailable(String),
}

/// One mistake in a journey.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {message}", .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct Mistake {
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl Error {
    /// Whether a service or a disk is at fault, and not what was asked.
    pub fn is_outside(&self) -> bool {
        self.is_transient() || matches!(self, Self::Unavailable(_) | Self::Store(surefoot_store::Error::Io(_)))
    }

    pub(crate) fn is_transient(&self) -> bool {
        matches!(self, Self::Store(error) if error.is_transient())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(format!("a file could not be read or written: {error}"))
    }
}

impl From<object_store::Error> for Error {
    fn from(error: object_store::Error) -> Self {
        Self::Unavailable(format!("the artifact store failed: {error}"))
    }
}

impl From<surefoot_runner::session::SessionError> for Error {
    fn from(error: surefoot_runner::session::SessionError) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Unavailable(format!("Surefoot has a bug: {error}"))
    }
}
