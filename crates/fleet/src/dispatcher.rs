//! A server's part: it feeds the queue, makes up for what the queue lost, and deletes expired artifacts.
//! Any number of servers may do this at once.

use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::{Error, Fleet, Result};

/// Runs that end close together are replaced in one transaction.
const SHORTEST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_ROUND: Duration = Duration::from_secs(30);

struct Dispatcher<'a> {
    fleet: &'a Fleet,
    /// Since when every round has worked. Workers cannot be blamed for silence during an outage.
    healthy_since: Option<Instant>,
    swept: Instant,
}

impl Fleet {
    pub async fn dispatch(&self, stop: CancellationToken) {
        let dispatcher = Dispatcher { fleet: self, healthy_since: None, swept: Instant::now() };
        stop.run_until_cancelled(async { tokio::join!(dispatcher.run(), self.keep_house()) }).await;
    }

    async fn keep_house(&self) {
        if let Err(error) = self.0.objects.mark(self.store()).await {
            tracing::warn!(%error, "artifacts cannot be stored");
        }
        loop {
            if let Err(error) = self.expire_artifacts().await {
                tracing::warn!(%error, "expired artifacts were not deleted");
            }
            self.0.pools.retire_idle();
            sleep(self.0.lease).await;
        }
    }
}

impl Dispatcher<'_> {
    async fn run(mut self) {
        let wakings = self.fleet.0.queue.wakings().await;
        loop {
            let round = timeout(LONGEST_ROUND, self.round()).await;
            match round.unwrap_or_else(|_| Err(Error::Unavailable("the database does not answer".into()))) {
                Ok(()) => {
                    self.healthy_since.get_or_insert_with(Instant::now);
                    sleep(SHORTEST_PAUSE).await;
                    let _ = timeout(LONGEST_PAUSE, wakings.notified()).await;
                }
                Err(error) => {
                    if self.healthy_since.take().is_some() {
                        tracing::warn!(%error, "nothing is dispatched until this is mended");
                    }
                    sleep(LONGEST_PAUSE).await;
                }
            }
        }
    }

    async fn round(&mut self) -> Result<()> {
        let (store, queue, lease) = (self.fleet.store(), &self.fleet.0.queue, self.fleet.0.lease);
        if self.healthy_since.is_none() {
            queue.publish(store.unclaimed(Duration::ZERO).await?).await?;
        } else if self.swept.elapsed() > lease / 2 {
            self.swept = Instant::now();
            queue.publish(store.unclaimed(lease).await?).await?;
            if self.healthy_since.is_some_and(|since| since.elapsed() > lease) {
                // The queue brings a lost worker's tickets back sooner, unless it has lost them too.
                for orphan in store.orphans(lease / 2).await? {
                    self.fleet.record_loss(&orphan.ticket, &orphan.worker).await?;
                }
            }
        }
        queue.publish(store.dispatch().await?).await
    }
}
