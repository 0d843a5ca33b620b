//! How pages are started and ended.
//!
//! The zygote's standard input is a socket. For each child the runner sends on it one byte, the [`Role`], with two
//! descriptors: the channel and the lifeline. The child's first frame on the channel is a `Result<Sandbox, String>`.
//! When the runner closes the lifeline, the zygote kills the child and writes an [`Exit`] to it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The first argument that makes the binary a zygote.
pub const ZYGOTE_ARGUMENT: &str = "__zygote";
/// The size of a page's stack.
pub const STACK_BYTES: usize = 256 << 20;
/// The most memory that a page may map for its data.
pub const MEMORY_BYTES: u64 = 4 << 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Page,
    /// Reads one [`Script`] and writes its code: a frame with the list of what it imports, then a frame of bytecode,
    /// which is empty if the script has a mistake. It runs nothing, so what it writes may be given to other pages.
    Compiler,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    pub is_module: bool,
    pub name: String,
    pub text: String,
}

/// The confinement that a page reached on this host.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sandbox {
    pub seccomp: bool,
    pub landlock: bool,
    pub namespaces: bool,
}

impl fmt::Display for Sandbox {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layers = [(self.seccomp, "seccomp"), (self.landlock, "landlock"), (self.namespaces, "namespaces")];
        let reached: Vec<_> = layers.into_iter().filter_map(|(on, name)| on.then_some(name)).collect();
        formatter.write_str(&if reached.is_empty() { "none".into() } else { reached.join("+") })
    }
}

/// How a page ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exit {
    pub code: i32,
    pub signal: Option<i32>,
    /// The most memory that it held.
    pub peak_bytes: u64,
}
