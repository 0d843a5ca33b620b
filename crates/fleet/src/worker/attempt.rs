//! What becomes of one ticket. It is settled only when the database has the outcome.

use std::time::Duration;

use surefoot_store::{Claim, Ending, Order, Ticket, Verdict};
use tokio::time::{sleep, timeout};

use super::Worker;
use crate::queue::Delivery;
use crate::{Error, Fleet, Result, lock};

const LONGEST_TRY: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// Tries until the database is back.
pub(super) async fn persist<T, E: Into<Error>, F: Future<Output = Result<T, E>>>(call: impl Fn() -> F) -> Result<T> {
    let mut pause = Duration::from_millis(50);
    loop {
        match timeout(LONGEST_TRY, call()).await.map(|result| result.map_err(Into::<Error>::into)) {
            Ok(Err(error)) if error.is_transient() => tracing::warn!(%error, "trying again"),
            Ok(result) => return result,
            Err(_) => tracing::warn!("the database does not answer; trying again"),
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

impl Fleet {
    pub(crate) async fn record_loss(&self, ticket: &Ticket, worker: &str) -> Result<()> {
        if self.store().lose(ticket, worker).await? {
            tracing::warn!(run = ticket.run, attempt = ticket.attempt, worker, "attempt lost");
        }
        Ok(())
    }
}

impl Worker {
    pub(super) async fn attend(&self, delivery: Delivery) {
        let (ticket, lease) = (delivery.ticket.clone(), self.fleet.0.lease);
        if !lock(&self.held).insert(ticket.clone()) {
            return;
        }
        let keep_lease = async {
            loop {
                sleep(lease / 4).await;
                delivery.extend().await;
            }
        };
        let is_over = tokio::select! {
            outcome = self.resolve(&ticket) => outcome,
            never = keep_lease => never,
        };
        lock(&self.held).remove(&ticket);
        match is_over {
            Ok(true) => delivery.settle().await,
            Ok(false) => delivery.give_back(lease / 4).await,
            Err(error) => {
                tracing::error!(run = ticket.run, %error, "the run's state could not be changed");
                delivery.give_back(lease).await;
            }
        }
        self.fleet.0.queue.wake_dispatcher().await;
    }

    /// Whether the attempt is over.
    async fn resolve(&self, ticket: &Ticket) -> Result<bool> {
        match persist(|| self.fleet.store().claim(ticket, &self.record.id)).await? {
            Claim::Granted(order) => self.carry_out(ticket, &order).await?,
            Claim::Abandoned(worker) => persist(|| self.fleet.record_loss(ticket, &worker)).await?,
            Claim::Held => return Ok(false),
            Claim::Stale => {}
        }
        Ok(true)
    }

    async fn carry_out(&self, ticket: &Ticket, order: &Order) -> Result<()> {
        let (id, tenant) = (&self.record.id, &order.tenant_id);
        let ending = match self.execute(ticket, order).await {
            Ok(Some(ending)) => ending,
            Ok(None) => return persist(|| self.fleet.record_loss(ticket, id)).await,
            Err(Error::Forbidden(reason)) => Ending::bare(Verdict::Blocked, reason),
            Err(error) => Ending::bare(Verdict::Inconclusive, format!("the worker could not run it: {error}")),
        };
        let (run, attempt, verdict) = (&ticket.run, ticket.attempt, ending.verdict.name());
        if persist(|| self.fleet.store().finish(ticket, id, &ending)).await? {
            tracing::info!(tenant, job = order.job_id, run, attempt, verdict, worker = id, "run ended");
        } else {
            tracing::warn!(run, attempt, worker = id, "the attempt was given up for lost, so its verdict is dropped");
            let _ = self.fleet.0.objects.delete(tenant, run, attempt).await;
        }
        Ok(())
    }
}
