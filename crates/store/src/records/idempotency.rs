//! The answers to requests that a client may send again.

use serde::Deserialize;

use super::DAY_MS;
use crate::query::query;
use crate::{Result, Store, now};

/// A request that came before under the same name.
#[derive(Debug, Deserialize)]
pub struct Earlier {
    pub fingerprint: String,
    /// None until it has been answered.
    pub status: Option<u16>,
    pub body: Option<String>,
}

impl Store {
    /// None for the first request of that name in a day, which the caller must then answer or release.
    pub async fn claim_request(&self, key: &str, name: &str, fingerprint: &str) -> Result<Option<Earlier>> {
        query("DELETE FROM idempotent_requests WHERE created_at < $1").bind(now() - DAY_MS).run(&self.pool).await?;
        loop {
            let sql = "INSERT INTO idempotent_requests (key_id, name, fingerprint, created_at) VALUES ($1, $2, $3, $4) \
                ON CONFLICT (key_id, name) DO NOTHING";
            if query(sql).bind(key).bind(name).bind(fingerprint).bind(now()).run(&self.pool).await? > 0 {
                return Ok(None);
            }
            let sql = "SELECT fingerprint, status, body FROM idempotent_requests WHERE key_id = $1 AND name = $2";
            // It is gone if it was released just now.
            if let Some(earlier) = query(sql).bind(key).bind(name).optional(&self.pool).await? {
                return Ok(Some(earlier));
            }
        }
    }

    pub async fn answer_request(&self, key: &str, name: &str, status: u16, body: &str) -> Result<()> {
        let update = query("UPDATE idempotent_requests SET status = $3, body = $4 WHERE key_id = $1 AND name = $2");
        update.bind(key).bind(name).bind(i64::from(status)).bind(body).run(&self.pool).await.map(drop)
    }

    pub async fn release_request(&self, key: &str, name: &str) -> Result<()> {
        let delete = query("DELETE FROM idempotent_requests WHERE key_id = $1 AND name = $2");
        delete.bind(key).bind(name).run(&self.pool).await.map(drop)
    }
}
