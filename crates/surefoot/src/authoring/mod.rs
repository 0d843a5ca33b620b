//! Writing journeys without a model: `run --watch`, `run --pause-at` and `open`. See `docs/authoring.md`.

mod prompt;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;
use surefoot_journey::Journey;

pub use self::prompt::{Open, open};
use self::prompt::{Pause, pause_at};
use crate::arguments::Run;
use crate::error::Result;
use crate::run::{Launcher, Suite};

/// Flags that speak of a whole suite, or of several runs of one journey.
const NOT_WHILE_WRITING: [&str; 10] = [
    "jobs",
    "repeat",
    "chaos",
    "junit",
    "report",
    "shard",
    "last_failed",
    "retry_at_human_pace",
    "confirm_in",
    "server",
];

#[derive(Args)]
#[group(id = "authoring")]
pub struct Flags {
    /// Run each journey again when it, or a file that it uses, is saved
    #[arg(long, conflicts_with_all = NOT_WHILE_WRITING)]
    watch: bool,
    /// How many pages wait in a slow journey, for an early verdict on the next edit
    #[arg(long, value_name = "N", default_value = "6", requires = "watch", value_parser = clap::value_parser!(u8).range(..=32))]
    spares: u8,
    /// Stop before this step, or at the `end`, and take steps at a prompt; those that work go into the file
    #[arg(long, value_name = "N", conflicts_with_all = NOT_WHILE_WRITING, conflicts_with_all = ["watch", "json"])]
    pause_at: Option<Pause>,
}

/// None for a run that is neither watched nor paused.
pub fn run(arguments: &Run) -> Option<Result<u8>> {
    match arguments.authoring.pause_at {
        Some(pause) => Some(pause_at(arguments, pause)),
        None => arguments.authoring.watch.then(|| watch::watch(arguments)),
    }
}

fn journeys(launcher: &Launcher, arguments: &Run) -> Result<Vec<Journey>> {
    Suite::choose(arguments, &launcher.config, &|name| launcher.knows(name)).map(|suite| suite.journeys)
}

fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(()) >> 34)
}

async fn until_set(flag: &AtomicBool) {
    while !flag.load(Ordering::Relaxed) {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}
