//! Says in a job what the flags and `surefoot.toml` would say of a local run.

use std::path::Path;

use serde_json::{Value, json};
use surefoot_journey::Journey;
use surefoot_policy::contract::Contract;

use super::parcel;
use crate::arguments::Run;
use crate::config::{Config, Environment};
use crate::error::{Error, Result};

pub struct Requests<'a> {
    pub arguments: &'a Run,
    pub config: &'a Config,
    /// The names of the server's.
    pub environments: Vec<String>,
    pub planner: Option<String>,
}

/// A flag that would be ignored is refused.
pub fn check_flags(arguments: &Run) -> Result<()> {
    let local = [
        ("--chaos-only", !arguments.chaos_only.is_empty()),
        ("--update-pictures", arguments.update_pictures),
        ("--record-only", arguments.site.reach.policy.record_only),
        ("--probe", arguments.probe.is_some()),
        ("--pace", arguments.part.pace.is_some()),
        ("--retry-at-human-pace", arguments.doubts.retry_at_human_pace),
        ("--confirm-in", arguments.doubts.confirm_in.is_some()),
    ];
    let given = local.into_iter().find(|(_, is_given)| *is_given);
    given
        .map_or(Ok(()), |(flag, _)| Err(Error::Usage(format!("{flag} is for runs on this machine, not with --server"))))
}

impl Requests<'_> {
    /// Without a seed.
    pub fn of(&self, journey: &Journey) -> Result<Value> {
        let Run { site, repeat, jobs, chaos, planning, .. } = self.arguments;
        let (environment, local) = self.environment(journey)?;
        let base_url = site.base_url.as_ref().or(local.base_url.as_ref().map(|address| &address.0));
        let allow = site.reach.allow.iter().chain(local.allow.iter().map(|address| &address.0));
        let (policy, contract) = self.policy(journey)?;
        Ok(json!({
            "source": parcel::source(journey, self.config.folder())?,
            "row": journey.settings.row.as_ref().map(|row| json!({ "number": row.number, "values": row.values })),
            "environment": environment,
            "base_url": base_url.map(ToString::to_string),
            "allow": Vec::from_iter(allow.map(ToString::to_string)),
            "policy": policy,
            "contract": contract,
            "read_only": site.reach.policy.read_only,
            // The server need not have the project's usual planner for a journey that can do without.
            "planner": self.planner.as_ref().filter(|_| planning.planner.is_some() || journey.needs_planner()),
            "repeats": repeat,
            "concurrency": jobs.get().min(repeat.get() as usize),
            "chaos": chaos,
        }))
    }

    /// One that the server has is the server's, whole. Any other is the configuration's.
    fn environment(&self, journey: &Journey) -> Result<(Value, Environment)> {
        let is_remote = |name: &&str| self.environments.iter().any(|known| known == name);
        let flag = self.arguments.site.env.as_deref();
        if let Some(name) = flag.or(journey.settings.environment.as_deref()).filter(is_remote) {
            return Ok((name.into(), Environment::default()));
        }
        // Its policy may be one that only the server has.
        let mut unbound = journey.clone();
        unbound.settings.policy = None;
        let local = self.config.environment(flag, &unbound)?;
        let choice = local.choice.clone().unwrap_or_default();
        Ok(match choice.environment.as_deref() {
            None => (Value::Null, local),
            Some(name) if is_remote(&name) => (name.into(), Environment::default()),
            Some(name) => {
                let contract = choice.bindings(None)?.pop().map(|binding| text_of(&binding.contract)).transpose()?;
                (json!({ "name": name, "contract": contract }), local)
            }
        })
    }

    /// The name of one of the server's, or the text of a contract from here.
    fn policy(&self, journey: &Journey) -> Result<(Option<String>, Option<String>)> {
        let of_flag = self.arguments.site.reach.policy.policy.as_ref().map(|name| (name, Path::new("")));
        let Some((name, folder)) = of_flag.or(journey.settings.policy.as_ref().map(|name| (name, journey.folder())))
        else {
            return Ok((None, None));
        };
        let profiles = self.config.profiles();
        if profiles.named.contains_key(name) || name.ends_with(".toml") || folder.join(name).is_file() {
            return Ok((None, Some(text_of(&profiles.load(name, folder)?)?)));
        }
        Ok((Some(name.clone()), None))
    }
}

fn text_of(contract: &Contract) -> Result<String> {
    toml::to_string(contract).map_err(|error| Error::Usage(format!("the contract cannot be sent to a server: {error}")))
}
