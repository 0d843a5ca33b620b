//! Joins the DOM to script: the engine's shared state, node wrappers, native functions and the event loop.
//!
//! No borrow of the DOM or of other shared state may be held across a call into script.

mod api;
mod builtins;
mod channel;
mod collector;
mod compiling;
mod convert;
mod embedder;
mod engine;
mod error;
mod manifest;
mod realms;
mod schedule;
mod scripting;
mod sources;
mod wrapper;

pub use api::{Api, Interface};
pub use compiling::serve_compiler;
pub use convert::{Bytes, FromJs, IntoJs, Json, Rest};
pub use engine::Cx;
pub use error::{Error, Result};
pub use schedule::{Chain, Schedule, Work};
pub use surefoot_script::{Realm, Thrown, Value};
