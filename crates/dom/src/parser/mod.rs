//! HTML parsing on html5ever, and XML parsing.

mod document;
mod fragment;
mod sink;
mod xml;

pub use document::{DocumentParser, Pause};
pub use fragment::FragmentOptions;
