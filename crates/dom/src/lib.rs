//! The node tree of every document in a page process: <https://dom.spec.whatwg.org/>.
//!
//! The crate holds no script values. Engine passes learn of changes through [`Dom::take_changes`], and script learns
//! of them through [`Dom::take_effects`].

mod arena;
mod aria;
mod attr_node;
mod attributes;
mod clone;
mod control;
mod create;
mod custom;
mod document;
mod effects;
mod element;
mod error;
mod ids;
mod journal;
mod live;
mod mutation;
pub mod names;
mod node;
mod observers;
mod parser;
mod serialize;
mod shadow;
mod state;
mod text;
mod traversal;
mod validity;

#[cfg(test)]
mod tests;

pub use arena::{Dom, NodeId};
pub use aria::{AriaSource, AriaValue};
pub use document::Document;
pub use effects::{Effect, Hooks};
pub use element::{Attribute, Element, Listeners, ScriptFlags};
pub use error::{DomError, Result};
pub use html5ever::tree_builder::QuirksMode;
pub use html5ever::{LocalName, Namespace, Prefix, QualName, local_name, ns};
pub use journal::{Change, Reader};
pub use live::{Boundary, Cursor};
pub use node::{Attr, Doctype, NodeData};
pub use observers::{Mutation, MutationRecord, ObserverOptions};
pub use parser::{DocumentParser, FragmentOptions, Pause};
pub use serialize::ShadowSerialization;
pub use shadow::{ShadowInit, ShadowRoot};
pub use state::ElementState;
/// The atom type of ids and classes, which is the one the cascade compares against.
pub use stylo_atoms::Atom;
pub use text::utf16_length;
