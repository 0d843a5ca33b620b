//! Adds to a tenant's audit log.

use serde_json::Value;

use crate::query::{Query, json, query};
use crate::{Result, Store, new_id, now};

#[derive(Debug, Clone)]
pub struct AuditEvent {
    pub at: i64,
    pub actor: String,
    pub event: String,
    /// The id or name of what it is about.
    pub subject: String,
    /// Holds no secret.
    pub details: Value,
}

impl AuditEvent {
    pub(crate) fn insert(&self, tenant: &str) -> Query {
        let sql = "INSERT INTO audit (id, tenant_id, at, actor, event, subject, details_json) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let insert = query(sql).bind(new_id("event")).bind(tenant).bind(self.at).bind(&self.actor);
        insert.bind(&self.event).bind(&self.subject).bind(json(&self.details))
    }
}

impl Store {
    pub async fn audit(&self, tenant: &str, actor: &str, event: &str, subject: &str, details: &Value) -> Result<()> {
        let (actor, event, subject) = (actor.into(), event.into(), subject.into());
        let event = AuditEvent { at: now(), actor, event, subject, details: details.clone() };
        event.insert(tenant).run(&self.pool).await.map(drop)
    }
}
