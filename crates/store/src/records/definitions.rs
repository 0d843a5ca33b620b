//! What a tenant defines under a name, such as an environment or a policy. The store does not look inside.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::page::{Order, Select};
use super::{Page, Paging, found};
use crate::query::{json, query};
use crate::{Result, Store, now};

const SELECT: &str = "SELECT name, updated_at, body_json FROM definitions WHERE tenant_id = $1";

#[derive(Debug, Clone, Deserialize)]
pub struct Definition<T> {
    pub name: String,
    pub updated_at: i64,
    pub body: T,
}

impl Store {
    /// Makes it, or replaces it.
    pub async fn define<T: Serialize>(&self, tenant: &str, kind: &str, name: &str, body: T) -> Result<Definition<T>> {
        let sql = "INSERT INTO definitions (tenant_id, kind, name, updated_at, body_json) VALUES ($1, $2, $3, $4, $5) \
            ON CONFLICT (tenant_id, kind, name) DO UPDATE SET updated_at = $4, body_json = $5";
        let updated_at = now();
        let upsert = query(sql).bind(tenant).bind(kind).bind(name).bind(updated_at).bind(json(&body));
        upsert.run(&self.pool).await?;
        Ok(Definition { name: name.into(), updated_at, body })
    }

    pub async fn definition<T: DeserializeOwned>(
        &self,
        tenant: &str,
        kind: &str,
        name: &str,
    ) -> Result<Option<Definition<T>>> {
        let select = query(format!("{SELECT} AND kind = $2 AND name = $3"));
        select.bind(tenant).bind(kind).bind(name).optional(&self.pool).await
    }

    pub async fn definitions<T: DeserializeOwned>(
        &self,
        tenant: &str,
        kind: &str,
        paging: &Paging,
    ) -> Result<Page<Definition<T>>> {
        let select = Select::new(SELECT, tenant).with("kind = ?", Some(kind));
        select.page(self, Order::Rising("name"), paging, |it: &Definition<T>| it.name.clone()).await
    }

    pub async fn undefine(&self, tenant: &str, kind: &'static str, name: &str) -> Result<()> {
        let delete = query("DELETE FROM definitions WHERE tenant_id = $1 AND kind = $2 AND name = $3");
        found(delete.bind(tenant).bind(kind).bind(name).run(&self.pool).await?, kind)
    }
}
