//! Runs journeys: the executor turns steps into commands for a page, and judges what comes back.

mod api;
mod checkpoint;
mod evidence;
mod executor;
mod inspect;
pub mod live;
mod mail;
mod options;
mod phrases;
mod planning;
pub mod replay;
mod report;
pub mod scores;
mod scripts;
pub mod session;
mod shrink;
pub mod tickets;
mod variables;

pub use checkpoint::CHECKPOINTS;
pub use evidence::{Finding, FindingKind, Trace, outline};
pub use executor::{Crop, Glimpse, Live, Prompted, run, spares};
pub use inspect::{Inspection, inspect};
pub use options::{Progress, RunOptions};
pub use planning::{Locks, Planning, PlanningReport, Solution, Stop};
pub use report::{ChaosReport, Limit, Receipt, Recovery, Report, Shrunk, Tokens, Verdict};
pub use scripts::Scripts;
pub use shrink::shrink;
