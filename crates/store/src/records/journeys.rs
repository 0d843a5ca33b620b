//! Journeys, with every version that each has had.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::page::{Order, Select};
use super::{Page, Paging, found, taken};
use crate::query::{Query, json, query};
use crate::{Content, Error, Result, Store, new_id, now};

#[derive(Debug, Clone, Deserialize)]
pub struct Journey {
    pub id: String,
    /// The path by which other journeys include it.
    pub name: String,
    pub title: String,
    pub tags: Vec<String>,
    pub version: i64,
    pub created_at: i64,
    pub updated_at: i64,
}

/// What one version holds.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Draft {
    pub title: String,
    pub tags: Vec<String>,
    pub text: String,
    pub files: BTreeMap<String, Content>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Version {
    pub version: i64,
    pub title: String,
    pub author: String,
    pub created_at: i64,
}

fn version_insertion(id: &str, version: i64, draft: &Draft, author: &str) -> Query {
    let sql = "INSERT INTO journey_versions (journey_id, version, title, author, created_at, tags_json, text, files_json) \
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
    let insert = query(sql).bind(id).bind(version).bind(&draft.title).bind(author).bind(now());
    insert.bind(json(&draft.tags)).bind(&draft.text).bind(json(&draft.files))
}

impl Store {
    pub async fn create_journey(&self, tenant: &str, name: &str, draft: &Draft, author: &str) -> Result<Journey> {
        let (id, mut tx) = (new_id("jny"), self.begin().await?);
        let sql = "INSERT INTO journeys (id, tenant_id, name, title, tags_json, version, created_at, updated_at) \
            VALUES ($1, $2, $3, $4, $5, 1, $6, $6)";
        let insert = query(sql).bind(&id).bind(tenant).bind(name).bind(&draft.title).bind(json(&draft.tags));
        insert.bind(now()).run(&mut *tx).await.map_err(taken("journey", name))?;
        version_insertion(&id, 1, draft, author).run(&mut *tx).await?;
        tx.commit().await?;
        self.journey(tenant, &id).await
    }

    /// Adds the version after `base`, which must still be the latest.
    pub async fn revise_journey(&self, tenant: &str, id: &str, base: i64, draft: &Draft, author: &str) -> Result<()> {
        let mut tx = self.begin().await?;
        let sql = "UPDATE journeys SET version = version + 1, title = $4, tags_json = $5, updated_at = $6 \
            WHERE tenant_id = $1 AND id = $2 AND version = $3";
        let update = query(sql).bind(tenant).bind(id).bind(base).bind(&draft.title).bind(json(&draft.tags));
        if update.bind(now()).run(&mut *tx).await? == 0 {
            return Err(Error::Conflict(format!("version {base} is not the journey's latest; read it again")));
        }
        version_insertion(id, base + 1, draft, author).run(&mut *tx).await?;
        Ok(tx.commit().await?)
    }

    /// Its jobs keep their own copies.
    pub async fn delete_journey(&self, tenant: &str, id: &str) -> Result<()> {
        let mut tx = self.begin().await?;
        // Holds the row, so that no version is added in between.
        let hold = query("UPDATE journeys SET version = version WHERE tenant_id = $1 AND id = $2");
        found(hold.bind(tenant).bind(id).run(&mut *tx).await?, "journey")?;
        query("DELETE FROM journey_versions WHERE journey_id = $1").bind(id).run(&mut *tx).await?;
        query("DELETE FROM journeys WHERE id = $1").bind(id).run(&mut *tx).await?;
        Ok(tx.commit().await?)
    }

    pub async fn journey(&self, tenant: &str, id: &str) -> Result<Journey> {
        let select = query("SELECT * FROM journeys WHERE tenant_id = $1 AND id = $2").bind(tenant).bind(id);
        select.optional(&self.pool).await?.ok_or(Error::NotFound("journey"))
    }

    pub async fn journey_named(&self, tenant: &str, name: &str) -> Result<Option<Journey>> {
        let select = query("SELECT * FROM journeys WHERE tenant_id = $1 AND name = $2");
        select.bind(tenant).bind(name).optional(&self.pool).await
    }

    pub async fn draft(&self, journey: &Journey, version: i64) -> Result<Draft> {
        let sql =
            "SELECT title, tags_json, text, files_json FROM journey_versions WHERE journey_id = $1 AND version = $2";
        let select = query(sql).bind(&journey.id).bind(version);
        select.optional(&self.pool).await?.ok_or(Error::NotFound("version of the journey"))
    }

    /// `search` is a part of the name or the title.
    pub async fn journeys(&self, tenant: &str, search: Option<&str>, paging: &Paging) -> Result<Page<Journey>> {
        let escaped = |text: &str| text.replace('!', "!!").replace('%', "!%").replace('_', "!_");
        let pattern = search.map(|text| format!("%{}%", escaped(text)));
        let select = Select::new("SELECT * FROM journeys WHERE tenant_id = $1", tenant);
        let select = select.with("LOWER(name || ' ' || title) LIKE LOWER(?) ESCAPE '!'", pattern.as_deref());
        select.page(self, Order::Rising("name"), paging, |journey: &Journey| journey.name.clone()).await
    }

    pub async fn versions(&self, journey: &Journey, paging: &Paging) -> Result<Page<Version>> {
        let before = paging.cursor.as_ref().map_or(Ok(i64::MAX), |cursor| cursor.parse());
        let before = before.map_err(|_| Error::Invalid("the cursor is not one of this list".into()))?;
        let sql = "SELECT version, title, author, created_at FROM journey_versions \
            WHERE journey_id = $1 AND version < $2 ORDER BY version DESC LIMIT $3";
        let versions = query(sql).bind(&journey.id).bind(before).bind(paging.limit as i64 + 1).all(&self.pool).await?;
        Ok(Page::new(versions, paging, |version: &Version| version.version.to_string()))
    }
}
