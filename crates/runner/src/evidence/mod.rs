//! What a run leaves behind: its log, its hashes and its bundle.

mod bundle;
mod findings;
mod fingerprint;
mod happenings;
mod redaction;
mod snapshot;
mod trace;

pub(crate) use bundle::write_bundle;
pub use findings::{Finding, FindingKind};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use happenings::{Happening, Happenings, describe_request};
pub(crate) use redaction::Redactor;
pub use snapshot::outline;
pub(crate) use snapshot::{changes, describe_element, lines, mask_volatile};
pub use trace::Trace;

/// `text`, cut short if it is long.
pub(crate) fn shortened(text: &str, most_characters: usize) -> String {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
