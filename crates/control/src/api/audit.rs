//! Who changed or read what.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use surefoot_store::Page;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, Time};
use crate::http::{Caller, Json, PageQuery, Query, Result};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_audit_records))
}

#[derive(Serialize, ToSchema)]
struct AuditRecord {
    id: String,
    at: Time,
    actor: String,
    /// Such as `key_created`.
    action: String,
    /// The id or name of what it was done to.
    subject: String,
    details: Value,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only the records about this id or name.
    subject: Option<String>,
}

/// Read the audit log, the newest first
#[utoipa::path(get, path = "/audit", params(Filter, PageQuery), responses((status = 200, body = Page<AuditRecord>)))]
async fn list_audit_records(
    caller: Caller,
    Query(filter): Query<Filter>,
    Query(page): Query<PageQuery>,
) -> Result<Json<Page<AuditRecord>>> {
    let records = caller.store().audit_records(caller.tenant(), filter.subject.as_deref(), &page.paging()?).await?;
    Ok(Json(records.map(|surefoot_store::AuditRecord { id, at, actor, event, subject, details }| AuditRecord {
        id,
        at: at.into(),
        actor,
        action: event,
        subject,
        details,
    })))
}
