//! The `[planners.NAME]` tables of `surefoot.toml`, and the flags that choose among them.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use surefoot_journey::Journey;
use surefoot_net::Network;
use surefoot_planner::{Limits, Planner, Prices, Provider, Remote};
use surefoot_runner::{Locks, Planning};
use url::Url;

use crate::config::{Address, Config, Period};
use crate::error::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Args, Default)]
pub struct Choice {
    /// The model that solves goals: a planner in surefoot.toml, or PROVIDER:MODEL
    #[arg(long, value_name = "NAME", env = "SUREFOOT_PLANNER")]
    pub planner: Option<String>,
    /// Use lock files as they are: call no model, heal no step, and write no lock file
    #[arg(long)]
    pub frozen: bool,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "provider")]
    provider: Provider,
    model: String,
    base_url: Option<Address>,
    key_variable: Option<String>,
    timeout: Option<Period>,
    tool_calls: Option<bool>,
    #[serde(default)]
    parameters: Map<String, Value>,
    prices: Option<Prices>,
    #[serde(default)]
    limits: Limits,
    stronger: Option<String>,
}

fn provider<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Provider, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

/// The planner that a command uses, and what its runs share.
#[derive(Default)]
pub struct Chosen {
    name: Option<String>,
    shared: Planning,
}

impl Config {
    /// The planner that `--planner` names, else the default, else the only one.
    pub fn choose(&mut self, choice: &Choice) -> Result<()> {
        self.choose_by_name(choice).iter().try_for_each(|name| self.settings(name).map(drop))
    }

    /// The same, for a server, which has its own planner of that name.
    pub fn choose_by_name(&mut self, choice: &Choice) -> Option<String> {
        let only = self.planners.keys().next().filter(|_| self.planners.len() == 1);
        let flag = choice.planner.as_ref().filter(|name| !name.is_empty());
        let name = flag.or(self.default_planner.as_ref()).or(only).filter(|_| !choice.frozen).cloned();
        let shared = Planning::new(None, if choice.frozen { Locks::Frozen } else { Locks::Kept });
        self.chosen = Chosen { name, shared };
        self.chosen.name.clone()
    }

    pub fn has_planner(&self) -> bool {
        self.chosen.name.is_some()
    }

    /// A missing key is an error only for a journey that cannot run without a model.
    pub fn planning(&self, journey: &Journey, network: &Network) -> Result<Planning> {
        let planner = match self.chosen.name.as_ref().map(|name| self.planner(name, network)).transpose() {
            Err(_) if !journey.needs_planner() => None,
            planner => planner?,
        };
        Ok(self.chosen.shared.with(planner))
    }

    pub fn planner(&self, name: &str, network: &Network) -> Result<Planner> {
        let settings = self.settings(name)?;
        let stronger =
            settings.stronger.as_ref().map(|name| self.settings(name)?.connect(name, network)).transpose()?;
        Ok(Planner { stronger: stronger.map(Box::new), ..settings.connect(name, network)? })
    }

    fn settings(&self, name: &str) -> Result<Settings> {
        let settings = match name.split_once(':').filter(|_| !self.planners.contains_key(name)) {
            Some((provider, model)) => Settings::plain(provider.parse().map_err(Error::Usage)?, model),
            None => self.look_up("planner", name, &self.planners)?,
        };
        let stronger =
            settings.stronger.as_ref().map(|name| self.look_up("planner", name, &self.planners)).transpose()?;
        let fault = settings.fault(stronger.as_ref());
        fault.map_or(Ok(settings), |fault| Err(Error::Usage(format!("the planner \"{name}\" {fault}"))))
    }
}

impl Settings {
    fn plain(provider: Provider, model: &str) -> Self {
        let (base_url, key_variable, timeout, tool_calls, parameters, prices, limits, stronger) = Default::default();
        let model = model.into();
        Self { provider, model, base_url, key_variable, timeout, tool_calls, parameters, prices, limits, stronger }
    }

    fn fault(&self, stronger: Option<&Settings>) -> Option<&'static str> {
        let costs = [self.limits.step_cost, self.limits.run_cost];
        let is_priced = self.prices.is_some() && stronger.is_none_or(|stronger| stronger.prices.is_some());
        let is_name = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let faults = [
            (self.model.trim().is_empty(), "names no model"),
            (self.base_url.is_none() && self.provider.defaults().is_none(), "needs a `base_url` in surefoot.toml"),
            (!self.key_variable.iter().all(is_name), "needs the name of an environment variable as `key_variable`"),
            (self.prices.is_some_and(|prices| !prices.are_valid()), "has a price that is not zero or more"),
            (costs.iter().flatten().any(|cost| cost.is_nan() || *cost < 0.0), "has a limit on cost below zero"),
            (costs.iter().any(Option::is_some) && !is_priced, "has a limit on cost, so its models need `prices`"),
            (
                self.tool_calls == Some(false) && self.provider != Provider::Compatible,
                "turns off `tool_calls`, which only an openai-compatible one can",
            ),
        ];
        faults.into_iter().find_map(|(applies, fault)| applies.then_some(fault))
    }

    fn connect(&self, name: &str, network: &Network) -> Result<Planner> {
        let invalid = |fault: String| Error::Usage(format!("the planner \"{name}\" {fault}"));
        let (usual_url, usual_variable) = self.provider.defaults().unzip();
        let read_key = |variable: &str| {
            let key = std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
            key.ok_or_else(|| invalid(format!("needs its key in the environment variable {variable}")))
        };
        let base_url = self.base_url.clone().map(|address| address.0).or_else(|| Url::parse(usual_url?).ok());
        let remote = Remote {
            key: self.key_variable.as_deref().or(usual_variable).map(read_key).transpose()?,
            client: network.service_client().map_err(|failure| Error::Trouble(failure.to_string()))?,
            provider: self.provider,
            base_url: base_url.ok_or_else(|| invalid("has no `base_url`".into()))?,
            model: self.model.clone(),
            timeout: self.timeout.map_or(TIMEOUT, |period| period.0),
            tool_calls: self.tool_calls.unwrap_or(true),
            parameters: self.parameters.clone(),
        };
        Ok(Planner {
            name: name.into(),
            model: Arc::new(remote),
            prices: self.prices,
            limits: self.limits,
            stronger: None,
        })
    }
}
