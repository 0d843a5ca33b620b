//! What a run leaves behind, and what can be learned from it without running it again. See `docs/evidence.md`.

pub mod bug_report;
pub mod bundle;
pub mod explain;
pub mod pictures;
mod redaction;
pub mod report;
pub mod sources;
mod verify;

pub use bug_report::{BugReport, ValidBugReport};
pub use bundle::{Bundle, BundleError};
pub use explain::Explanation;
pub use redaction::{MARK, Redactor};
pub use surefoot_files::shortened;
pub use verify::{Condition, Verification, verify};

/// Pages choose much of a bundle's text, and a bundle may come from anyone: neither may control a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ")
}

/// In a reason, what comes before the phrases that would work. They are advice, and no part of the finding.
pub const OFFERS: &str = "; try: ";

fn without_offers(reason: &str) -> &str {
    reason.rsplit_once(OFFERS).map_or(reason, |(finding, _)| finding)
}
