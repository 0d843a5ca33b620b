//! A tenant's planner, with its key from the tenant's secrets.

use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use surefoot_net::Network;
use surefoot_planner::{Limits, Planner, Prices, Provider, Remote};
use surefoot_policy::vault::Secrets;
use surefoot_policy::{origin_of, web_address};
use surefoot_store::PlannerSpec;
use url::Url;

use super::check_origin;
use crate::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(120);

struct Checked {
    provider: Provider,
    base_url: Url,
    prices: Option<Prices>,
    limits: Limits,
}

/// `origins` are the tenant's.
pub fn check_planner(spec: &PlannerSpec, origins: &[String]) -> Result<()> {
    check(spec, origins).map(drop)
}

fn invalid(spec: &PlannerSpec, fault: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the planner {:?}: {fault}", spec.name))
}

fn part<T: DeserializeOwned>(spec: &PlannerSpec, value: &Option<Value>) -> Result<Option<T>> {
    value.as_ref().map(T::deserialize).transpose().map_err(|error| invalid(spec, error))
}

fn check(spec: &PlannerSpec, origins: &[String]) -> Result<Checked> {
    let provider: Provider = spec.provider.parse().map_err(|fault| invalid(spec, fault))?;
    let usual = provider.defaults().map(|(address, _)| address);
    let address = spec.base_url.as_deref().or(usual).ok_or_else(|| invalid(spec, "it needs a `base_url`"))?;
    let base_url = web_address(address).map_err(|fault| invalid(spec, format!("its `base_url`: {fault}")))?;
    if Some(address) != usual {
        check_origin(&base_url, origins)?;
    }
    let (prices, limits) =
        (part::<Prices>(spec, &spec.prices)?, part::<Limits>(spec, &spec.limits)?.unwrap_or_default());
    let costs = [limits.step_cost, limits.run_cost];
    let faults = [
        (spec.model.trim().is_empty(), "it names no model"),
        (Some(address) == usual && spec.key_secret.is_none(), "it needs a `key_secret`"),
        (prices.is_some_and(|prices| !prices.are_valid()), "a price is zero or more"),
        (
            costs.iter().flatten().any(|cost| *cost < 0.0 || prices.is_none()),
            "a limit on cost needs `prices`, from 0 up",
        ),
        (spec.tool_calls == Some(false) && provider != Provider::Compatible, "its provider needs `tool_calls`"),
    ];
    match faults.into_iter().find(|(applies, _)| *applies) {
        Some((_, fault)) => Err(invalid(spec, fault)),
        None => Ok(Checked { provider, base_url, prices, limits }),
    }
}

pub(super) fn connect(spec: &PlannerSpec, origins: &[String], secrets: &Secrets, network: &Network) -> Result<Planner> {
    let Checked { provider, base_url, prices, limits } = check(spec, origins)?;
    let key = spec.key_secret.as_ref().map(|name| {
        let secret = secrets.get(name).ok_or_else(|| invalid(spec, format!("there is no secret {name}")))?;
        let (bound, origin) = (&secret.binding.origins, origin_of(&base_url));
        match !secret.is_seed() && (bound.is_empty() || bound.contains(&origin)) {
            true => Ok(secret.expose().trim().to_owned()),
            false => Err(invalid(spec, format!("the secret {name} may not go to {origin}"))),
        }
    });
    let remote = Remote {
        key: key.transpose()?,
        client: network.service_client().map_err(|failure| Error::Unavailable(failure.to_string()))?,
        provider,
        base_url,
        model: spec.model.clone(),
        timeout: TIMEOUT,
        tool_calls: spec.tool_calls.unwrap_or(true),
        parameters: spec.parameters.clone(),
    };
    Ok(Planner { name: spec.name.clone(), model: Arc::new(remote), prices, limits, stronger: None })
}
