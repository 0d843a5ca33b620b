//! The routes under `/api/v1`, a file for each kind of thing. Doc comments here become the OpenAPI document.

mod account;
mod approvals;
mod artifacts;
mod audit;
mod authoring;
mod benchmarks;
mod definitions;
mod events;
mod flakiness;
mod jobs;
mod journeys;
mod replay;
mod runs;
mod secrets;
mod source;
mod submission;

use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

pub use self::approvals::Openness;
pub use self::events::RunEvent;
use crate::App;
use crate::http::{Json, Problem, Result};

pub const PREFIX: &str = "/api/v1";
const LONGEST_NAME: usize = 100;

type Routes = OpenApiRouter<App>;
type Created<T> = (StatusCode, Json<T>);

pub(crate) fn routes() -> Routes {
    let parts = [
        account::routes(),
        approvals::routes(),
        artifacts::routes(),
        audit::routes(),
        authoring::routes(),
        benchmarks::routes(),
        definitions::routes(),
        events::routes(),
        flakiness::routes(),
        jobs::routes(),
        journeys::routes(),
        replay::routes(),
        runs::routes(),
        secrets::routes(),
    ];
    Routes::new().nest(PREFIX, parts.into_iter().fold(Routes::new(), Routes::merge))
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(value_type = String, format = DateTime)]
struct Time(String);

impl From<i64> for Time {
    fn from(millis: i64) -> Self {
        Self(format!("{:.3}", jiff::Timestamp::from_millisecond(millis).unwrap_or_default()))
    }
}

/// For a name that stands in an address, a journey or a contract.
fn check_name(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.:".contains(c));
    if is_plain && name.starts_with(char::is_alphanumeric) && name.len() <= LONGEST_NAME {
        return Ok(());
    }
    let rule = format!("a name is a letter or digit, then those or `-_.:`, in at most {LONGEST_NAME} bytes");
    Err(Problem::invalid(rule))
}

/// For a name that only people read.
fn check_label(name: &str) -> Result<()> {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Problem::invalid(format!("`name` is one line of 1 to {LONGEST_NAME} characters")));
    }
    Ok(())
}

fn within<T: PartialOrd + std::fmt::Display>(name: &str, value: T, range: std::ops::RangeInclusive<T>) -> Result<T> {
    let refusal = || Problem::invalid(format!("`{name}` is from {} to {}", range.start(), range.end()));
    if range.contains(&value) { Ok(value) } else { Err(refusal()) }
}
