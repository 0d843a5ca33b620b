//! Takes tickets from the queue while it has a free slot, and tells the database that it is alive.

mod attempt;
mod execution;
mod supervision;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use surefoot_net::Network;
use surefoot_policy::Binding;
use surefoot_store::{self as store, Ticket, new_id, now};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::{Error, Fleet, Result};

/// After the time for draining, interrupted runs have this long for their teardown.
const TEARDOWN: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct WorkerSettings {
    /// How many runs it has at once.
    pub slots: usize,
    /// How long its runs may go on once it is told to stop.
    pub drain: Duration,
    /// The host's own policies, which bind every tenant.
    pub managed: Vec<Binding>,
    pub network: Network,
}

struct Worker {
    fleet: Fleet,
    settings: WorkerSettings,
    record: store::Worker,
    held: Mutex<HashSet<Ticket>>,
    /// The time for draining is over.
    overdue: CancellationToken,
}

impl Fleet {
    /// Works until `stop`, and then until its runs have ended.
    pub async fn work(&self, settings: WorkerSettings, stop: CancellationToken) -> Result<()> {
        let record = self.describe_worker(settings.slots).await?;
        if self.0.queue.is_shared() {
            self.0.objects.check_shared(self.store()).await?;
        }
        let (held, overdue) = Default::default();
        let worker = Arc::new(Worker { fleet: self.clone(), settings, record, held, overdue });
        let store::Worker { id, slots, sandbox, .. } = &worker.record;
        self.store().heartbeat(&worker.record, self.0.lease).await?;
        self.0.queue.wake_dispatcher().await;
        tracing::info!(worker = id, slots, sandbox, "worker started");
        tokio::select! {
            () = worker.clone().take_tickets(&stop) => {}
            () = worker.keep_alive(&stop) => {}
        }
        self.0.queue.flush().await;
        let _ = timeout(self.0.lease, self.store().remove_worker(id)).await;
        tracing::info!(worker = id, "worker stopped");
        Ok(())
    }

    async fn describe_worker(&self, slots: usize) -> Result<store::Worker> {
        let zygote = self.new_pool("")?.zygote;
        let sandbox = zygote.sandbox().await?;
        if !sandbox.seccomp {
            return Err(Error::Invalid("a worker needs Linux with seccomp, to keep tenants' pages apart".into()));
        }
        let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default().trim().into();
        let (id, build, sandbox) = (new_id("worker"), zygote.build().into(), sandbox.to_string());
        Ok(store::Worker { id, host, build, sandbox, slots: slots as i64, running: 0, started_at: now() })
    }
}

impl Worker {
    async fn take_tickets(self: Arc<Self>, stop: &CancellationToken) {
        let (slots, attempts) = (Arc::new(Semaphore::new(self.settings.slots)), TaskTracker::new());
        let next = || async { (slots.clone().acquire_owned().await, self.fleet.0.queue.next().await) };
        while let Some((slot, delivery)) = stop.run_until_cancelled(next()).await {
            let worker = self.clone();
            attempts.spawn(async move {
                worker.attend(delivery).await;
                drop(slot);
            });
        }
        attempts.close();
        tracing::info!(worker = self.record.id, runs = attempts.len(), "worker draining");
        if timeout(self.settings.drain, attempts.wait()).await.is_err() {
            self.overdue.cancel();
            let _ = timeout(TEARDOWN, attempts.wait()).await;
        }
    }

    async fn keep_alive(&self, stop: &CancellationToken) {
        let (lease, mut record) = (self.fleet.0.lease, self.record.clone());
        loop {
            tokio::select! {
                () = sleep(lease / 4) => {}
                () = stop.cancelled(), if record.slots > 0 => record.slots = 0,
            }
            if let Ok(Err(error)) = timeout(lease, self.fleet.store().heartbeat(&record, lease)).await {
                tracing::warn!(worker = record.id, %error, "heartbeat failed");
            }
            self.fleet.0.pools.retire_idle();
        }
    }
}
