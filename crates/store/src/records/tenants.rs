//! Teams, and what each may use.

use serde::{Deserialize, Serialize};

use super::keys::insertion;
use super::{Role, found, taken};
use crate::query::{Query, json, query};
use crate::{Error, Result, Store, new_id, now};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tenant {
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub terms: Terms,
    pub stored_bytes: i64,
}

/// A quota that is None does not limit. Those on runs and tokens are for a calendar month.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Terms {
    /// Patterns of the origins that its runs may reach. `*` is any.
    pub origins: Vec<String>,
    pub max_concurrency: Option<i64>,
    pub max_runs: Option<i64>,
    pub max_tokens: Option<i64>,
    pub max_stored_bytes: Option<i64>,
    pub keep_failures_ms: i64,
    pub keep_passes_ms: i64,
}

impl Default for Terms {
    fn default() -> Self {
        let (origins, max_concurrency, max_runs, max_tokens, max_stored_bytes) = Default::default();
        let (keep_failures_ms, keep_passes_ms) = (30 * super::DAY_MS, 3 * super::DAY_MS);
        Self { origins, max_concurrency, max_runs, max_tokens, max_stored_bytes, keep_failures_ms, keep_passes_ms }
    }
}

fn update(id: &str, terms: &Terms) -> Query {
    let sql = "UPDATE tenants SET origins_json = $2, max_concurrency = $3, max_runs = $4, max_tokens = $5, \
        max_stored_bytes = $6, keep_failures_ms = $7, keep_passes_ms = $8 WHERE id = $1";
    let quotas = [terms.max_concurrency, terms.max_runs, terms.max_tokens, terms.max_stored_bytes];
    let statement = quotas.into_iter().fold(query(sql).bind(id).bind(json(&terms.origins)), Query::bind);
    statement.bind(terms.keep_failures_ms).bind(terms.keep_passes_ms)
}

impl Store {
    /// With an admin key, so that no tenant is ever without one. Returns its id.
    pub async fn create_tenant(&self, name: &str, terms: &Terms, admin_secret: &str) -> Result<String> {
        let (id, mut tx) = (new_id("ten"), self.begin().await?);
        let insert = query("INSERT INTO tenants (id, name, created_at) VALUES ($1, $2, $3)");
        insert.bind(&id).bind(name).bind(now()).run(&mut *tx).await.map_err(taken("tenant", name))?;
        update(&id, terms).run(&mut *tx).await?;
        insertion(&id, "admin", Role::Admin, admin_secret).1.run(&mut *tx).await?;
        tx.commit().await?;
        Ok(id)
    }

    pub async fn set_terms(&self, tenant: &str, terms: &Terms) -> Result<()> {
        found(update(tenant, terms).run(&self.pool).await?, "tenant")
    }

    pub async fn tenant(&self, id: &str) -> Result<Tenant> {
        let select = query("SELECT * FROM tenants WHERE id = $1").bind(id);
        select.optional(&self.pool).await?.ok_or(Error::NotFound("tenant"))
    }

    pub async fn tenants(&self) -> Result<Vec<Tenant>> {
        query("SELECT * FROM tenants ORDER BY name").all(&self.pool).await
    }
}
