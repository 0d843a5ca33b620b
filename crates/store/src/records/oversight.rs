//! What people answer for: approvals, the sites that they granted, and the audit log.

use serde::Deserialize;
use serde_json::Value;

use super::page::{Order, Select};
use super::{Page, Paging, found};
use crate::query::query;
use crate::{Error, Result, Store, now};

const APPROVALS: &str = "SELECT approvals.*, (SELECT title FROM jobs WHERE jobs.id = approvals.job_id) AS title \
    FROM approvals WHERE tenant_id = $1";

#[derive(Debug, Clone, Deserialize)]
pub struct Approval {
    pub id: String,
    pub job_id: String,
    pub run_id: String,
    pub title: String,
    /// `open`, `approved`, `denied` or `withdrawn`.
    pub state: String,
    pub answered_by: Option<String>,
    pub created_at: i64,
    pub expires_at: i64,
    pub question: Value,
}

#[derive(Debug, Clone, Deserialize)]
pub struct SiteGrant {
    pub origin: String,
    pub granted_by: String,
    pub created_at: i64,
}

#[derive(Debug, Clone, Deserialize)]
pub struct AuditRecord {
    pub id: String,
    pub at: i64,
    pub actor: String,
    pub event: String,
    pub subject: String,
    pub details: Value,
}

impl Store {
    pub async fn approval(&self, tenant: &str, id: &str) -> Result<Approval> {
        let select = query(format!("{APPROVALS} AND id = $2")).bind(tenant).bind(id);
        select.optional(&self.pool).await?.ok_or(Error::NotFound("approval"))
    }

    /// `pending` chooses those that can be answered, or the others.
    pub async fn approvals(&self, tenant: &str, pending: Option<bool>, paging: &Paging) -> Result<Page<Approval>> {
        let is_pending = "state = 'open' AND expires_at > CAST(? AS BIGINT)";
        let condition = if pending == Some(false) { format!("NOT ({is_pending})") } else { is_pending.into() };
        let select = Select::new(APPROVALS, tenant).with(&condition, pending.map(|_| now().to_string()).as_deref());
        select.page(self, Order::Falling("id"), paging, |approval: &Approval| approval.id.clone()).await
    }

    pub async fn site_grants(&self, tenant: &str, paging: &Paging) -> Result<Page<SiteGrant>> {
        let select = Select::new("SELECT * FROM site_grants WHERE tenant_id = $1", tenant);
        select.page(self, Order::Rising("origin"), paging, |grant: &SiteGrant| grant.origin.clone()).await
    }

    pub async fn revoke_site_grant(&self, tenant: &str, origin: &str) -> Result<()> {
        let delete = query("DELETE FROM site_grants WHERE tenant_id = $1 AND origin = $2");
        found(delete.bind(tenant).bind(origin).run(&self.pool).await?, "grant")
    }

    pub async fn audit_records(
        &self,
        tenant: &str,
        subject: Option<&str>,
        paging: &Paging,
    ) -> Result<Page<AuditRecord>> {
        let select = Select::new("SELECT * FROM audit WHERE tenant_id = $1", tenant).with("subject = ?", subject);
        select.page(self, Order::Falling("id"), paging, |record: &AuditRecord| record.id.clone()).await
    }
}
