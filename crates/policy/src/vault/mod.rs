//! Secrets: where they are kept, which runs get them, and where each may go. `docs/secrets.md` explains it.

mod custody;
mod hashicorp;
mod provenance;
mod secret;
mod sources;
mod store;
#[cfg(test)]
mod tests;
mod totp;

pub use self::custody::{Author, Sink};
pub use self::hashicorp::{HashiCorp, Location};
pub use self::provenance::{Provenance, Readings};
pub use self::secret::{Binding, Secret, Secrets, Source, canonical};
pub use self::sources::{Declaration, ENVIRONMENT_PREFIX, Vault, VaultSettings};
pub use self::store::{Cipher, Entry, MAX_VALUE_BYTES, Scope, Store};
pub use self::totp::Totp;

/// Says what is wrong, and never holds a secret's value.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum VaultError {
    /// The user's files or settings are at fault.
    #[error("{0}")]
    Invalid(String),
    /// A server or a disk is.
    #[error("{0}")]
    Unavailable(String),
}

type Result<T> = std::result::Result<T, VaultError>;
