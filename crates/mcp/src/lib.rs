//! Offers runs to MCP clients. `docs/mcp.md` describes the tools.
//!
//! A run is tied to its thread, and rmcp's handlers are not. So a handler only passes each call to the desk, which
//! holds the runs.

mod answer;
mod desk;
mod handler;
mod saving;
mod tools;
mod transport;
mod visit;

use std::path::Path;

use surefoot_journey::Journey;
use surefoot_runner::RunOptions;
use surefoot_runner::live::Confinement;

pub use self::transport::{Http, Transport, serve};

/// What the person who started the server has decided. No call can change it.
pub trait Project {
    /// The folder that every path from a client has to be in.
    fn confinement(&self) -> &Confinement;

    /// The options of a new live run.
    fn options(&self) -> RunOptions;

    /// A journey, and the options to run it with.
    fn journey(&self, path: &Path) -> Result<(Journey, RunOptions), String>;
}
