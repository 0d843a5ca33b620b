//! What the API keeps and lists. Nothing here changes the state of a job or a run.

mod benchmarks;
mod definitions;
mod flakiness;
mod idempotency;
mod journeys;
mod keys;
mod lists;
mod oversight;
mod page;
mod secrets;
mod tenants;

pub use benchmarks::Benchmark;
pub use definitions::Definition;
pub use flakiness::{DAY_MS, JourneyDay};
pub use idempotency::Earlier;
pub use journeys::{Draft, Journey, Version};
pub use keys::{Key, Role, new_secret};
pub use lists::{JobFilter, JobState, Load, RunFilter, TitledRun};
pub use oversight::{Approval, AuditRecord, SiteGrant};
pub use page::{Page, Paging};
pub use secrets::SecretEntry;
pub use tenants::{Tenant, Terms};

use crate::Error;

/// Words for a row that breaks a `UNIQUE`.
fn taken(what: &str, name: &str) -> impl FnOnce(Error) -> Error {
    let conflict = Error::Conflict(format!("there is a {what} named \"{name}\" already"));
    |error| if error.is_duplicate() { conflict } else { error }
}

/// For a statement that changed `rows`.
fn found(rows: u64, what: &'static str) -> crate::Result<()> {
    if rows == 0 { Err(Error::NotFound(what)) } else { Ok(()) }
}
