//! Tenants' secrets. They arrive sealed, and no function here gives one back.

use serde::Deserialize;
use serde_json::Value;

use super::page::{Order, Select};
use super::{Page, Paging, found};
use crate::query::{json, query};
use crate::{Result, Store};

#[derive(Debug, Clone, Deserialize)]
pub struct SecretEntry {
    pub name: String,
    /// Empty for all of them.
    pub environment: String,
    pub binding: Value,
    pub updated_by: String,
    pub updated_at: i64,
}

impl Store {
    pub async fn put_secret(&self, tenant: &str, entry: &SecretEntry, sealed: &str) -> Result<()> {
        let sql = "INSERT INTO secrets (tenant_id, name, environment, sealed, binding_json, updated_by, updated_at) \
            VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (tenant_id, name, environment) \
            DO UPDATE SET sealed = $4, binding_json = $5, updated_by = $6, updated_at = $7";
        let upsert = query(sql).bind(tenant).bind(&entry.name).bind(&entry.environment).bind(sealed);
        let upsert = upsert.bind(json(&entry.binding)).bind(&entry.updated_by).bind(entry.updated_at);
        upsert.run(&self.pool).await.map(drop)
    }

    pub async fn secret_entries(&self, tenant: &str, paging: &Paging) -> Result<Page<SecretEntry>> {
        let sql = "SELECT name, environment, binding_json, updated_by, updated_at FROM secrets WHERE tenant_id = $1";
        let key = |entry: &SecretEntry| format!("{}/{}", entry.name, entry.environment);
        Select::new(sql, tenant).page(self, Order::Rising("name || '/' || environment"), paging, key).await
    }

    pub async fn delete_secret(&self, tenant: &str, name: &str, environment: &str) -> Result<()> {
        let delete = query("DELETE FROM secrets WHERE tenant_id = $1 AND name = $2 AND environment = $3");
        found(delete.bind(tenant).bind(name).bind(environment).run(&self.pool).await?, "secret")
    }
}
