//! Runs journeys: the executor turns steps into commands for a page, and judges what comes back.

mod evidence;
mod executor;
mod inspect;
mod options;
mod report;
pub mod session;
mod variables;

pub use evidence::{Finding, FindingKind, outline};
pub use executor::run;
pub use inspect::{Inspection, inspect};
pub use options::{Progress, RunOptions};
pub use report::{Receipt, Report, Tokens, Verdict};
