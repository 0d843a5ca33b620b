//! What a run leaves behind: its log, its hashes and its bundle.

mod bundle;
mod causes;
mod decisions;
mod findings;
mod fingerprint;
mod happenings;
mod journal;
mod lines;
mod snapshot;
mod sources;
mod trace;
mod traffic;

pub(crate) use bundle::write_bundle;
pub use findings::{Finding, FindingKind};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use happenings::{Happening, Happenings, describe_request};
pub(crate) use journal::Journal;
pub(crate) use lines::Lines;
pub use snapshot::outline;
pub(crate) use snapshot::{changes, describe_element, describe_node, heading, mask_volatile};
pub(crate) use surefoot_evidence::{Redactor, shortened};
pub use trace::Trace;
