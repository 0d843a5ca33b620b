//! The node tree of every document in a page process: <https://dom.spec.whatwg.org/>.
//!
//! The crate holds no script values. Engine passes learn of changes through [`Dom::take_changes`], and script learns
//! of them through [`Dom::take_effects`].

mod arena;
mod attributes;
mod control;
mod create;
mod document;
mod effects;
mod element;
mod error;
mod ids;
mod journal;
mod mutation;
mod node;
mod shadow;
mod state;
mod text;
mod traversal;

pub use arena::{Dom, NodeId};
pub use document::Document;
pub use effects::Effect;
pub use element::{Attribute, Element, Listeners, ScriptFlags};
pub use error::{DomError, Result};
pub use html5ever::tree_builder::QuirksMode;
pub use html5ever::{LocalName, Namespace, Prefix, QualName, local_name, ns};
pub use journal::{Change, Reader};
pub use node::{Attr, Doctype, NodeData};
pub use shadow::{ShadowInit, ShadowRoot};
pub use state::ElementState;
/// The atom type of ids and classes, which is the one the cascade compares against.
pub use stylo_atoms::Atom;
