//! Holds the runs, and hands each its calls in order.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use surefoot_runner::RunOptions;
use tokio::sync::{Semaphore, mpsc, oneshot, watch};

use crate::answer::Answer;
use crate::tools::Call;
use crate::{Project, visit};

/// Opening one more ends the one that has gone longest without a call. As many journeys may run besides.
const MAX_RUNS: usize = 8;
pub const MAX_WAITING: usize = 64;

pub struct Errand {
    pub call: Call,
    pub run: Option<String>,
    /// The run that the same connection opened before.
    pub replaces: Option<String>,
    pub reply: oneshot::Sender<Answer>,
}

impl Errand {
    fn refuse(self, reason: &str) {
        // The client may have gone.
        let _ = self.reply.send(Answer::error(reason));
    }
}

/// Serves until `closing` is done, and then finishes every run.
pub async fn work(project: &dyn Project, mut errands: mpsc::Receiver<Errand>, closing: impl Future) {
    let (journeys, closed) = (Semaphore::new(MAX_RUNS), watch::Sender::new(false));
    let mut tasks: FuturesUnordered<LocalBoxFuture<()>> = FuturesUnordered::new();
    // The latest to be called comes last.
    let mut runs: Vec<(String, mpsc::Sender<Errand>)> = Vec::new();
    let mut closing = std::pin::pin!(closing);
    loop {
        let errand = tokio::select! {
            Some(errand) = errands.recv() => errand,
            Some(()) = tasks.next() => continue,
            _ = &mut closing => break,
        };
        runs.retain(|(name, calls)| !calls.is_closed() && Some(name) != errand.replaces.as_ref());
        let known = runs.iter().position(|(name, _)| Some(name) == errand.run.as_ref());
        match (&errand.call, known) {
            (Call::Run { .. }, _) => match journeys.try_acquire() {
                Ok(permit) => tasks.push(run(project, errand, &closed).map(|()| drop(permit)).boxed_local()),
                Err(_) => errand.refuse(&format!("{MAX_RUNS} journeys are running already")),
            },
            (Call::Open { .. }, _) => {
                let (calls, received) = mpsc::channel(MAX_WAITING);
                runs.drain(..(runs.len() + 1).saturating_sub(MAX_RUNS));
                runs.push((errand.run.clone().unwrap_or_default(), calls));
                tasks.push(visit::attend(project, errand, received).boxed_local());
            }
            (_, Some(known)) => {
                runs[known..].rotate_left(1);
                if let Err(full) = runs[runs.len() - 1].1.try_send(errand) {
                    full.into_inner().refuse(&format!("{MAX_WAITING} calls are waiting for this run already"));
                }
            }
            (_, None) if errand.run.is_some() => errand.refuse("that run has ended, or never was; call open"),
            (_, None) => errand.refuse("call open first, or give the `run` that it returned"),
        }
    }
    closed.send_replace(true);
    drop(runs);
    while tasks.next().await.is_some() {}
}

/// A journey that nobody waits for any more is interrupted, so that it still tears down.
async fn run(project: &dyn Project, mut errand: Errand, closed: &watch::Sender<bool>) {
    let Call::Run { path } = &errand.call else { return };
    let confinement = project.confinement();
    let loaded = confinement.resolve(Path::new(path)).and_then(|path| project.journey(&path));
    let (journey, options) = match loaded.and_then(|loaded| confinement.admit(&loaded.0).map(|()| loaded)) {
        Ok(loaded) => loaded,
        Err(reason) => return errand.refuse(&reason),
    };
    let (options, mut closed) =
        (RunOptions { interrupted: Arc::new(AtomicBool::new(false)), ..options }, closed.subscribe());
    let mut running = std::pin::pin!(surefoot_runner::run(&journey, &options, &|_| {}));
    tokio::select! {
        report = &mut running => return drop(errand.reply.send(Answer::report(&report))),
        () = errand.reply.closed() => {}
        _ = closed.wait_for(|closed| *closed) => {}
    }
    options.interrupted.store(true, Ordering::Relaxed);
    running.await;
}
