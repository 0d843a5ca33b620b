//! Run contracts, approvals, the vault and the audit log.
//!
//! A [`Policy`] holds the contracts that bind a command. Each run opens a [`Gate`] on it, and the broker and the
//! executor ask that gate before anything leaves or is done.

mod addresses;
mod audit;
pub mod contract;
mod denial;
mod desk;
mod dossier;
mod gate;
mod origins;
mod outline;
mod policy;
mod reading;
mod ruling;
mod suggest;
mod supervisor;
pub mod tokens;
pub mod vault;

pub use addresses::AddressRange;
pub use audit::{AuditLog, Verified};
pub use denial::{Denial, Layer, Refusal, Stop};
pub use desk::Desk;
pub use dossier::Dossier;
pub use gate::{Departure, Gate, Note, Opening, Outcome, Pass, Seen};
pub use origins::{AllowedOrigins, OriginPattern, as_http, origin_of, web_address};
pub use policy::{Binding, Policy};
pub use reading::Outgoing;
pub use suggest::suggest;
pub use supervisor::{Answer, Grant, Pending, Question, Reply, RunInfo, Supervisor, Topic};

/// In hexadecimal.
fn sha256(bytes: impl AsRef<[u8]>) -> String {
    data_encoding::HEXLOWER.encode(ring::digest::digest(&ring::digest::SHA256, bytes.as_ref()).as_ref())
}

/// Twelve hexadecimal digits.
fn random_id() -> String {
    let bytes = ring::rand::generate::<[u8; 8]>(&ring::rand::SystemRandom::new());
    data_encoding::HEXLOWER.encode(&bytes.expect("the operating system has a source of randomness").expose()[..6])
}

/// The time, as records and questions state it.
pub fn now() -> String {
    time_text(jiff::Timestamp::now())
}

fn time_text(time: jiff::Timestamp) -> String {
    format!("{time:.3}")
}
