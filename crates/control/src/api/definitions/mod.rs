//! What a tenant defines under a name for its jobs to use. Every kind has the same four routes.

mod kinds;

use axum::http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use surefoot_store::{Definition, Page, Paging};
use utoipa::ToSchema;

pub use self::kinds::{Environment, Planner, Policy, RecoveryRule, with_rules};
use super::{Routes, Time, check_name};
use crate::http::{Caller, Json, MAX_PAGE, PageQuery, Path, Problem, Query, Result};

/// Of each kind, so that one page has them all.
const MOST_DEFINED: usize = MAX_PAGE;
const MAX_BYTES: usize = 64 << 10;

pub trait Kind: Serialize + DeserializeOwned + Send + Sync {
    /// As the store and messages call it.
    const KIND: &'static str;

    fn check(&self, caller: &Caller, name: &str) -> impl Future<Output = Result<()>> + Send;
}

pub async fn all<T: Kind>(caller: &Caller) -> Result<Vec<Definition<T>>> {
    let paging = Paging { limit: MOST_DEFINED, cursor: None };
    Ok(caller.store().definitions(caller.tenant(), T::KIND, &paging).await?.items)
}

/// For a name in a request's body.
pub async fn named<T: Kind>(caller: &Caller, name: &str) -> Result<T> {
    if let Some(found) = caller.store().definition(caller.tenant(), T::KIND, name).await? {
        return Ok(found.body);
    }
    let known: Vec<_> = all::<T>(caller).await?.into_iter().map(|definition| definition.name).collect();
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    Err(Problem::invalid(format!("the tenant has no {} \"{name}\"; it has: {known}", T::KIND)))
}

fn event(kind: &str, what: &str) -> String {
    format!("{}_{what}", kind.replace(' ', "_"))
}

async fn set<T: Kind>(caller: &Caller, name: &str, body: T) -> Result<Definition<T>> {
    check_name(name)?;
    let (details, defined) = (json!(body), all::<T>(caller).await?);
    if details.to_string().len() > MAX_BYTES {
        return Err(Problem::invalid(format!("the {} is over the limit of {} kB", T::KIND, MAX_BYTES >> 10)));
    } else if defined.len() >= MOST_DEFINED && defined.iter().all(|other| other.name != name) {
        return Err(Problem::conflict(format!("a tenant has at most {MOST_DEFINED} of these; delete one first")));
    }
    body.check(caller, name).await?;
    let definition = caller.store().define(caller.tenant(), T::KIND, name, body).await?;
    caller.audit(&event(T::KIND, "set"), name, details).await;
    Ok(definition)
}

/// The document needs a function and a type of its own for each route.
macro_rules! kind {
    ($module:ident, $type:ident, $shown:ident, $all:tt, $one:tt, $list:ident, $get:ident, $put:ident, $delete:ident) => {
        mod $module {
            use utoipa_axum::routes;

            use super::*;

            pub fn routes() -> Routes {
                Routes::new().routes(routes!($list)).routes(routes!($get, $put, $delete))
            }

            #[derive(Serialize, ToSchema)]
            struct $shown {
                name: String,
                updated: Time,
                #[serde(flatten)]
                body: $type,
            }

            fn shown(Definition { name, updated_at, body }: Definition<$type>) -> $shown {
                $shown { name, updated: updated_at.into(), body }
            }

            /// List them, by name
            #[utoipa::path(get, path = $all, params(PageQuery), responses((status = 200, body = Page<$shown>)))]
            async fn $list(caller: Caller, Query(page): Query<PageQuery>) -> Result<Json<Page<$shown>>> {
                Ok(Json(caller.store().definitions(caller.tenant(), $type::KIND, &page.paging()?).await?.map(shown)))
            }

            /// Get one
            #[utoipa::path(get, path = $one, responses((status = 200, body = $shown)))]
            async fn $get(caller: Caller, Path(name): Path<String>) -> Result<Json<$shown>> {
                let found = caller.store().definition(caller.tenant(), $type::KIND, &name).await?;
                found.map(shown).map(Json).ok_or_else(|| Problem::not_found($type::KIND))
            }

            /// Make or replace one
            ///
            /// Jobs that were submitted before keep what they had.
            #[utoipa::path(put, path = $one, request_body = $type, responses((status = 200, body = $shown)))]
            async fn $put(caller: Caller, Path(name): Path<String>, Json(body): Json<$type>) -> Result<Json<$shown>> {
                set(&caller, &name, body).await.map(shown).map(Json)
            }

            /// Delete one
            #[utoipa::path(delete, path = $one, responses((status = 204)))]
            async fn $delete(caller: Caller, Path(name): Path<String>) -> Result<StatusCode> {
                caller.store().undefine(caller.tenant(), $type::KIND, &name).await?;
                caller.audit(&event($type::KIND, "deleted"), &name, json!({})).await;
                Ok(StatusCode::NO_CONTENT)
            }
        }
    };
}

kind! {
    environments, Environment, NamedEnvironment, "/environments", "/environments/{name}",
    list_environments, get_environment, put_environment, delete_environment
}
kind! {
    planners, Planner, NamedPlanner, "/planners", "/planners/{name}",
    list_planners, get_planner, put_planner, delete_planner
}
kind! {
    policies, Policy, NamedPolicy, "/policies", "/policies/{name}",
    list_policies, get_policy, put_policy, delete_policy
}
kind! {
    recovery_rules, RecoveryRule, NamedRecoveryRule, "/recovery-rules", "/recovery-rules/{name}",
    list_recovery_rules, get_recovery_rule, put_recovery_rule, delete_recovery_rule
}

pub(super) fn routes() -> Routes {
    environments::routes().merge(planners::routes()).merge(policies::routes()).merge(recovery_rules::routes())
}
