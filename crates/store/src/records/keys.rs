//! API keys. Only their hashes are kept; a key is long and random, so a fast hash is enough.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::page::{Order, Select};
use super::{Page, Paging, found};
use crate::query::{Query, query};
use crate::{Result, Store, new_id, now};

const SELECT: &str = "SELECT id, tenant_id, name, role, created_at FROM api_keys WHERE revoked_at IS NULL";

/// Each may do all that the one before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Viewer,
    Runner,
    Approver,
    Admin,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Viewer, Self::Runner, Self::Approver, Self::Admin];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Key {
    pub id: String,
    pub tenant_id: String,
    pub name: String,
    pub role: Role,
    pub created_at: i64,
}

/// The prefix lets a scanner for leaked credentials recognise it.
pub fn new_secret() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    format!("sf_{}", hex::encode(bytes))
}

fn hash(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}

pub(super) fn insertion(tenant: &str, name: &str, role: Role, secret: &str) -> (Key, Query) {
    let key = Key { id: new_id("key"), tenant_id: tenant.into(), name: name.into(), role, created_at: now() };
    let sql = "INSERT INTO api_keys (id, tenant_id, name, role, hash, created_at) VALUES ($1, $2, $3, $4, $5, $6)";
    let insert = query(sql).bind(&key.id).bind(tenant).bind(name).bind(role.to_string()).bind(hash(secret));
    let insert = insert.bind(key.created_at);
    (key, insert)
}

impl Store {
    /// Returns the key and its secret, which cannot be had again.
    pub async fn create_key(&self, tenant: &str, name: &str, role: Role) -> Result<(Key, String)> {
        let secret = new_secret();
        let (key, insert) = insertion(tenant, name, role, &secret);
        insert.run(&self.pool).await?;
        Ok((key, secret))
    }

    /// None for a secret that is unknown or revoked.
    pub async fn key_of(&self, secret: &str) -> Result<Option<Key>> {
        query(format!("{SELECT} AND hash = $1")).bind(hash(secret)).optional(&self.pool).await
    }

    pub async fn is_key_valid(&self, id: &str) -> Result<bool> {
        Ok(query(format!("{SELECT} AND id = $1")).bind(id).optional::<Key>(&self.pool).await?.is_some())
    }

    pub async fn keys(&self, tenant: &str, paging: &Paging) -> Result<Page<Key>> {
        let select = Select::new(format!("{SELECT} AND tenant_id = $1"), tenant);
        select.page(self, Order::Falling("id"), paging, |key: &Key| key.id.clone()).await
    }

    pub async fn revoke_key(&self, tenant: &str, id: &str) -> Result<()> {
        let sql = "UPDATE api_keys SET revoked_at = $3 WHERE tenant_id = $1 AND id = $2 AND revoked_at IS NULL";
        found(query(sql).bind(tenant).bind(id).bind(now()).run(&self.pool).await?, "key")
    }
}
