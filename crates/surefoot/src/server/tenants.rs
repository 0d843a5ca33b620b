//! `surefoot tenant`. Origins and quotas are the operator's to set, so the API has no route for them.

use clap::{Args, Subcommand};
use serde_json::json;
use surefoot_journey::parse_duration;
use surefoot_policy::OriginPattern;
use surefoot_store::{Store, Tenant, Terms, new_secret};

use super::{connect_to_existing, operator};
use crate::error::{Error, Result};
use crate::fleet::Connection;
use crate::output;

type Parsed<T> = std::result::Result<T, String>;

#[derive(Args)]
pub struct Tenants {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Make a tenant, and print its admin key
    Create(Change),
    /// Change a tenant's origins, quotas or retention
    Set(Change),
    /// Print a line of JSON for each tenant
    List(Connection),
}

#[derive(Args)]
struct Change {
    #[arg(value_parser = name)]
    name: String,
    #[command(flatten)]
    connection: Connection,
    /// All the origins that its runs may reach, such as https://*.example.com, or * for any
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow: Vec<String>,
    /// Runs at once
    #[arg(long, value_name = "N|none", value_parser = quota)]
    max_concurrency: Option<Quota>,
    /// Runs in a calendar month
    #[arg(long, value_name = "N|none", value_parser = quota)]
    max_runs: Option<Quota>,
    /// Planners' tokens in a calendar month
    #[arg(long, value_name = "N|none", value_parser = quota)]
    max_tokens: Option<Quota>,
    /// The size of its artifacts, such as 50GB
    #[arg(long, value_name = "BYTES|none", value_parser = quota)]
    max_storage: Option<Quota>,
    /// How long the artifacts of runs that did not pass are kept [at first: 30d]
    #[arg(long, value_name = "TIME", value_parser = period)]
    keep_failures: Option<i64>,
    /// How long those of passes are kept [at first: 3d]
    #[arg(long, value_name = "TIME", value_parser = period)]
    keep_passes: Option<i64>,
}

#[derive(Clone, Copy)]
struct Quota(Option<i64>);

pub(super) fn name(text: &str) -> Parsed<String> {
    let is_fit = (1..=100).contains(&text.trim().chars().count()) && !text.contains(char::is_control);
    is_fit.then(|| text.trim().to_owned()).ok_or_else(|| "a name is one line of 1 to 100 characters".into())
}

pub(super) fn origin(text: &str) -> Parsed<String> {
    if text.trim() == "*" { Ok("*".into()) } else { text.parse::<OriginPattern>().map(|pattern| pattern.to_string()) }
}

fn quota(text: &str) -> Parsed<Quota> {
    let text = text.to_lowercase().replace([',', '_', ' '], "");
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let power = ["", "k", "m", "g", "t"].iter().position(|prefix| unit.strip_suffix('b').unwrap_or(unit) == *prefix);
    let amount = number
        .parse::<i64>()
        .ok()
        .zip(power)
        .and_then(|(number, power)| number.checked_mul(1000_i64.pow(power as u32)));
    if text == "none" || amount.is_some() {
        return Ok(Quota(amount));
    }
    Err("give a whole number such as 500, 10k or 50GB, or none".into())
}

fn period(text: &str) -> Parsed<i64> {
    let time = if text == "0" { Some(Default::default()) } else { parse_duration(text) };
    time.and_then(|time| time.as_millis().try_into().ok()).ok_or_else(|| "give a time such as 12h or 30d, or 0".into())
}

impl Change {
    fn over(&self, terms: Terms) -> Terms {
        let or = |quota: Option<Quota>, old| quota.map_or(old, |quota| quota.0);
        Terms {
            origins: if self.allow.is_empty() { terms.origins } else { self.allow.clone() },
            max_concurrency: or(self.max_concurrency, terms.max_concurrency),
            max_runs: or(self.max_runs, terms.max_runs),
            max_tokens: or(self.max_tokens, terms.max_tokens),
            max_stored_bytes: or(self.max_storage, terms.max_stored_bytes),
            keep_failures_ms: self.keep_failures.unwrap_or(terms.keep_failures_ms),
            keep_passes_ms: self.keep_passes.unwrap_or(terms.keep_passes_ms),
        }
    }
}

impl Tenants {
    pub async fn run(&self) -> Result<()> {
        match &self.action {
            Action::Create(change) => {
                let (fleet, terms, secret) =
                    (change.connection.connect().await?, change.over(Terms::default()), new_secret());
                let id = fleet.store().create_tenant(&change.name, &terms, &secret).await?;
                output::print(&secret);
                if terms.origins.is_empty() {
                    output::note("Its runs can reach nothing until `surefoot tenant set` gives it an --allow.");
                }
                Ok(fleet.store().audit(&id, &operator(), "tenant_created", &id, &json!(terms)).await?)
            }
            Action::Set(change) => {
                let fleet = connect_to_existing(&change.connection).await?;
                let mut tenant = find(fleet.store(), Some(&change.name)).await?;
                tenant.terms = change.over(tenant.terms);
                fleet.store().set_terms(&tenant.id, &tenant.terms).await?;
                output::print(&json!(tenant).to_string());
                Ok(fleet
                    .store()
                    .audit(&tenant.id, &operator(), "tenant_changed", &tenant.id, &json!(tenant.terms))
                    .await?)
            }
            Action::List(connection) => {
                for tenant in connect_to_existing(connection).await?.store().tenants().await? {
                    output::print(&json!(tenant).to_string());
                }
                Ok(())
            }
        }
    }
}

/// Without a name, the only one.
pub(super) async fn find(store: &Store, name: Option<&str>) -> Result<Tenant> {
    let tenants = store.tenants().await?;
    let names: Vec<_> = tenants.iter().map(|tenant| tenant.name.as_str()).collect();
    let found = tenants.iter().find(|tenant| name.map_or(tenants.len() == 1, |name| tenant.name == name));
    found.cloned().ok_or_else(|| {
        Error::Usage(match name {
            _ if names.is_empty() => "this database has no tenant; give the server's --data or --database".into(),
            Some(name) => format!("there is no tenant \"{name}\"; there are: {}", names.join(", ")),
            None => format!("choose with --tenant among: {}", names.join(", ")),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quota_is_read_as_people_write_one() {
        let read = |text| quota(text).ok().map(|quota| quota.0);
        assert_eq!(["10,000", "10k", "10 kB"].map(read), [Some(Some(10_000)); 3]);
        assert_eq!((read("50GB"), read("0"), read("None")), (Some(Some(50_000_000_000)), Some(Some(0)), Some(None)));
        assert_eq!(["", "-1", "1.5GB", "k", "99999999999t"].map(read), [None; 5]);
    }
}
