//! The server's database, on SQLite or PostgreSQL. It alone says what state a job or a run is in.
//!
//! A transaction that changes a run first locks the run's job, so that none waits in a circle.

mod approvals;
mod attempts;
mod audit;
mod connection;
mod dispatch;
mod dump;
mod error;
mod fairness;
mod ids;
mod jobs;
mod model;
mod query;
mod records;
mod retention;
mod schema;
mod spec;
#[cfg(test)]
mod tests;
mod usage;
mod workers;

pub use approvals::Answered;
pub use attempts::{Claim, Ending, Order, Stored};
pub use audit::AuditEvent;
pub use connection::Store;
pub use dispatch::Ticket;
pub use dump::Restoring;
pub use error::{Error, Result};
pub use ids::{new_id, now};
pub use jobs::{NewJob, Outline};
pub use model::{Job, LostAttempt, Progress, Run, RunState, StepResult, Tier, Verdict};
pub use records::*;
pub use retention::Kept;
pub use spec::{Content, PlannerSpec, Source, Spec};
pub use usage::{Allowance, SealedSecret, Totals};
pub use workers::{Holding, Worker};
