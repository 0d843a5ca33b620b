//! A safe, small face over QuickJS-ng. No other crate names an interpreter type.
//!
//! A thread has at most one runtime, made by [`start`] and never freed. Values and realms cannot leave that thread.

mod excerpts;
mod function;
mod heap;
mod host;
mod module;
mod realm;
mod runtime;
mod time;
mod value;
mod wasm;

pub use excerpts::Excerpt;
pub use function::{FunctionId, Invocation, register_function};
pub use heap::allocated_bytes;
pub use host::{Group, collect, host_object};
pub use module::{Bytecode, ModuleSource, Texts};
pub use realm::Realm;
pub use runtime::{Embedder, Limits, run_job, start};
pub use value::{Outcome, Thrown, Value};

#[cfg(test)]
mod tests;
