//! Which artifacts are due to go.

use serde::Deserialize;

use crate::query::query;
use crate::usage::count_stored;
use crate::{Result, Store};

/// A run whose attempts, up to this one, may have left artifacts.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Kept {
    pub tenant_id: String,
    pub id: String,
    pub attempt: i64,
    pub stored_bytes: i64,
}

impl Store {
    pub async fn expired(&self, time: i64, most: i64) -> Result<Vec<Kept>> {
        let sql = "SELECT tenant_id, id, attempt, stored_bytes FROM runs \
                   WHERE expires_at IS NOT NULL AND expires_at <= $1 ORDER BY expires_at LIMIT $2";
        query(sql).bind(time).bind(most).all(&self.pool).await
    }

    /// Once they are deleted. The run and its verdict stay.
    pub async fn forget_artifacts(&self, runs: &[Kept]) -> Result<()> {
        let mut tx = self.begin_alone().await?;
        let mut freed = std::collections::BTreeMap::<&str, i64>::new();
        for run in runs {
            let forget = query(
                "UPDATE runs SET tier = NULL, stored_bytes = 0, expires_at = NULL \
                 WHERE id = $1 AND expires_at IS NOT NULL",
            );
            let changed = forget.bind(&run.id).run(&mut *tx).await? as i64;
            *freed.entry(&run.tenant_id).or_default() += changed * run.stored_bytes;
        }
        for (tenant, bytes) in freed {
            count_stored(&mut tx, tenant, -bytes).await?;
        }
        Ok(tx.commit().await?)
    }
}
