//! Runs' bundles at rest: one encrypted object for each.

mod objects;
mod opened;
mod packing;

use futures_util::{StreamExt, TryStreamExt, stream};
use surefoot_store::{Kept, now};

pub(crate) use self::objects::{MARKER, Objects};
pub use self::opened::{Artifact, Replay};
pub(crate) use self::packing::pack;
use crate::{Fleet, Result};

const BATCH: i64 = 200;
const DELETIONS_AT_ONCE: usize = 8;

impl Fleet {
    pub(crate) async fn expire_artifacts(&self) -> Result<()> {
        loop {
            let expired = self.store().expired(now(), BATCH).await?;
            if expired.is_empty() {
                return Ok(());
            }
            self.discard(&expired).await?;
        }
    }

    /// The objects go first, so that a failure leaves none that nothing names.
    async fn discard(&self, runs: &[Kept]) -> Result<()> {
        let mut deletions = Vec::new();
        for run in runs {
            deletions.extend((1..=run.attempt).map(|attempt| self.0.objects.delete(&run.tenant_id, &run.id, attempt)));
        }
        stream::iter(deletions).buffer_unordered(DELETIONS_AT_ONCE).try_collect::<()>().await?;
        Ok(self.store().forget_artifacts(runs).await?)
    }
}
