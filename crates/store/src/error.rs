//! Why the store did not do something.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no such {0}")]
    NotFound(&'static str),
    /// The request is at fault.
    #[error("{0}")]
    Invalid(String),
    /// The request does not fit what is stored.
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    Quota(String),
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("the database holds a record that this Surefoot cannot read: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error("{0}")]
    Io(std::io::Error),
}

impl Error {
    /// Whether the same call may succeed later.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Database(_))
    }

    pub fn is_duplicate(&self) -> bool {
        matches!(self, Self::Database(sqlx::Error::Database(error)) if error.is_unique_violation())
    }
}
