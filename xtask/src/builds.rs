//! The binary that a task runs.

use std::path::PathBuf;

use crate::shell::{Result, binary, cargo, npm, run};

/// Asks for the same packages and targets as `cargo test`, so that features agree and nothing is compiled twice.
pub fn debug_binary() -> Result<PathBuf> {
    run(cargo("test --workspace --no-run"))?;
    Ok(binary("debug"))
}

pub fn release_binary() -> Result<PathBuf> {
    run(cargo("build --release"))?;
    Ok(binary("release"))
}

/// The binary that `SUREFOOT` names, or else one that is built.
pub fn given_or(build: impl FnOnce() -> Result<PathBuf>) -> Result<PathBuf> {
    std::env::var_os("SUREFOOT").map_or_else(build, |given| Ok(std::path::absolute(given)?))
}

/// Builds the apps and a binary. With `SUREFOOT` set, that binary and the apps are taken as they are.
pub fn with_apps(build: fn() -> Result<PathBuf>) -> Result<PathBuf> {
    given_or(|| npm("apps", "build").and_then(|()| build()))
}
