//! Gets submitted jobs run: the queue, the dispatcher, workers and artifacts. `docs/fleet.md` explains it.

mod artifacts;
mod backup;
mod dispatcher;
mod error;
mod fleet;
mod job;
mod keys;
mod pools;
mod queue;
mod scratch;
mod worker;

pub use artifacts::{Artifact, Replay};
pub use backup::{Contents, backup, restore};
pub use error::{Error, Mistake, Result};
pub use fleet::{Fleet, Settings};
pub use job::{Compiled, check_contract, check_origin, check_planner, compile};
pub use worker::WorkerSettings;

use std::sync::{Mutex, MutexGuard, PoisonError};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For work on files, and for compression.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await?
}
