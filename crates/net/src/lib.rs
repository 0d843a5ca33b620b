//! The broker: every byte that a page sends or receives goes through here, under policy.
//!
//! It does the network's half of <https://fetch.spec.whatwg.org/>: redirects, CORS, cookies and the cache.

mod acknowledging;
mod admission;
mod body;
mod broker;
mod cache;
mod cassette;
mod cookies;
mod cors;
mod exchange;
mod failure;
mod fetch;
mod headers;
mod network;
mod origins;
mod socket;
#[cfg(test)]
mod tests;

pub use broker::{Broker, Progress, Transfer};
pub use cassette::{Cassette, Playback};
pub use cookies::Jar;
pub use failure::Failure;
pub use network::{Network, NetworkError, NetworkOptions, provider};
pub use surefoot_policy::AllowedOrigins;
