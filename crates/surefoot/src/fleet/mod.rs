//! `surefoot worker`, `backup` and `restore`, and what they share with `surefoot serve`.

mod connection;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use surefoot_fleet::{Contents, WorkerSettings};
use surefoot_net::{Network, NetworkOptions};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub use self::connection::Connection;
use crate::error::{Error, Result};
use crate::output;
use crate::run::INTERRUPTED;

const DRAIN: Duration = Duration::from_secs(60);
const MOST_SLOTS: usize = 1024;

#[derive(Subcommand)]
pub enum Command {
    /// Take runs from a server's queue
    Worker(Worker),
    /// Write a server's database and artifacts to one file
    Backup(Backup),
    /// Fill a new server's database and artifacts from a backup
    Restore(Restore),
}

#[derive(Args)]
pub struct Worker {
    #[command(flatten)]
    connection: Connection,
    /// How many runs at once [default: one for each core]
    #[arg(long, value_name = "N", env = "SUREFOOT_SLOTS")]
    slots: Option<NonZero<usize>>,
    /// How long runs may go on after SIGTERM or Ctrl-C [default: 60s]
    #[arg(long, value_name = "TIME", env = "SUREFOOT_DRAIN", value_parser = connection::period)]
    drain: Option<Duration>,
}

#[derive(Args)]
pub struct Backup {
    /// The file to write
    file: PathBuf,
    #[command(flatten)]
    connection: Connection,
    /// Leave the artifacts out, as for a bucket that has its own copies
    #[arg(long)]
    no_artifacts: bool,
}

#[derive(Args)]
pub struct Restore {
    /// What `surefoot backup` wrote
    file: PathBuf,
    #[command(flatten)]
    connection: Connection,
}

impl Command {
    pub fn run(&self) -> Result<u8> {
        match self {
            Self::Worker(worker) => worker.run(),
            Self::Backup(Backup { file, connection, no_artifacts }) => {
                let contents = on_threads(surefoot_fleet::backup(&connection.settings(), file, !no_artifacts))??;
                if contents.missing > 0 {
                    output::note(&format!("warning: the artifact store lacked {} artifacts", contents.missing));
                }
                output::print(&format!("Wrote {} to {}.", counts(&contents), file.display()));
                output::note("The master key is not in the backup. Keep a copy of it somewhere else.");
                Ok(0)
            }
            Self::Restore(Restore { file, connection }) => {
                let contents = on_threads(surefoot_fleet::restore(&connection.settings(), file))??;
                output::print(&format!("Restored {}.", counts(&contents)));
                Ok(0)
            }
        }
    }
}

fn counts(contents: &Contents) -> String {
    format!("{} runs and {} artifacts", contents.runs, contents.artifacts)
}

impl Worker {
    fn run(&self) -> Result<u8> {
        if self.connection.settings().queue.is_none() {
            return Err(Error::Usage("a worker needs the server's --queue, such as nats://localhost:4222".into()));
        }
        let slots = self.slots.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let settings = WorkerSettings { drain: self.drain.unwrap_or(DRAIN), ..worker_settings(slots)? };
        serve(|stop| async move {
            self.connection.connect().await?.work(settings, stop).await?;
            Ok(0)
        })
    }
}

pub fn worker_settings(slots: usize) -> Result<WorkerSettings> {
    if slots > MOST_SLOTS {
        return Err(Error::Usage(format!("a process has at most {MOST_SLOTS} runs at once")));
    }
    let network = Network::new(&NetworkOptions::default()).map_err(|error| Error::Usage(error.to_string()))?;
    Ok(WorkerSettings { slots, drain: DRAIN, managed: crate::policy::managed()?, network })
}

/// Runs a service that logs lines of JSON to standard error. The first signal asks it to stop, and the second ends it.
pub fn serve<F: Future<Output = Result<u8>>>(service: impl FnOnce(CancellationToken) -> F) -> Result<u8> {
    let level = match std::env::var("SUREFOOT_LOG").ok().filter(|level| !level.is_empty()) {
        Some(level) => level.parse().map_err(|_| Error::Usage("SUREFOOT_LOG is error, warn, info or debug".into()))?,
        None => Level::INFO,
    };
    let wanted = Targets::new().with_target("surefoot", level).with_default(level.min(Level::WARN));
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true).with_writer(std::io::stderr);
    let _ = tracing_subscriber::registry().with(lines.log_internal_errors(false)).with(wanted).try_init();
    on_threads(async {
        let listen = |kind| signal(kind).map_err(|error| Error::Trouble(format!("cannot start: {error}")));
        let (mut terminate, mut interrupt) = (listen(SignalKind::terminate())?, listen(SignalKind::interrupt())?);
        let stop = CancellationToken::new();
        let signals = async {
            for _ in 0..2 {
                tokio::select! {
                    _ = terminate.recv() => stop.cancel(),
                    _ = interrupt.recv() => stop.cancel(),
                }
            }
        };
        tokio::select! {
            result = service(stop.clone()) => result,
            () = signals => Ok(INTERRUPTED),
        }
    })?
}

fn on_threads<T>(work: impl Future<Output = T>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new().map_err(|error| Error::Trouble(format!("cannot start: {error}")))?;
    let result = runtime.block_on(work);
    runtime.shutdown_timeout(Duration::from_secs(1));
    Ok(result)
}
