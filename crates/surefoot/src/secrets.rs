//! Gathers a run's secrets before anything runs.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use surefoot_journey::Journey;
use surefoot_journey::variables::{TOTP_PREFIX, secret_name, secret_variables};
use surefoot_net::Network;
use surefoot_policy::vault::{Entry, HashiCorp, Location, Scope, Secret, Secrets, Store, Vault, VaultError, canonical};
use surefoot_runner::RunOptions;
use surefoot_runner::replay::Key;
use surefoot_runner::tickets::Trackers;

use crate::config::{Config, Environment};
use crate::error::{Error, Result};
use crate::{output, trackers};

impl From<VaultError> for Error {
    fn from(error: VaultError) -> Self {
        match error {
            VaultError::Invalid(message) => Error::Usage(message),
            VaultError::Unavailable(message) => Error::Trouble(message),
        }
    }
}

/// Without a file there is no need for a key.
pub fn entries(store: &Store) -> std::result::Result<Vec<Entry>, VaultError> {
    if !store.path().exists() {
        return Ok(Vec::new());
    }
    let unopened = |problem| VaultError::Invalid(format!("cannot open {}: {problem}", store.path().display()));
    store.entries(&Key::find(false).map_err(unopened)?)
}

pub struct Keeper {
    vault: Vault,
    trackers: BTreeMap<String, trackers::Settings>,
    /// HashiCorp Vault is asked once for each, however many journeys there are.
    fetched: Mutex<BTreeMap<(String, Location), std::result::Result<String, VaultError>>>,
}

impl Keeper {
    pub fn new(config: &Config) -> Self {
        let variables =
            std::env::vars_os().filter_map(|(key, value)| Some((key.into_string().ok()?, value.into_string().ok()?)));
        let stored = entries(&config.vault.store(config.folder()));
        let vault = Vault::new(variables, &config.secrets, stored);
        Self { vault, trackers: config.trackers.clone(), fetched: Mutex::default() }
    }

    /// Whether a variable may be a secret of some run.
    pub fn knows(&self, variable: &str) -> bool {
        secret_name(variable).is_some_and(|name| self.vault.may_have(name))
    }

    /// Those that the journey names. It is an error if its run cannot have one.
    pub fn needed(&self, journey: &Journey, environment: &Environment, options: &RunOptions) -> Result<Secrets> {
        let (mut secrets, variables) = (Secrets::default(), secret_variables(journey));
        let (run, network) = (&scope_of(environment, options), &options.network);
        for (variable, name) in variables.iter().filter_map(|variable| Some((variable, secret_name(variable)?))) {
            let secret = self.find(name, run, network)?;
            secret.check_use(name, variable.starts_with(TOTP_PREFIX)).map_err(Error::Usage)?;
            secrets.insert(name, secret);
        }
        Ok(secrets)
    }

    /// All that a run may have, for one whose steps are not known beforehand. Those of trackers are not among them.
    pub fn all(&self, environment: &Environment, options: &RunOptions) -> Secrets {
        let (mut secrets, run) = (Secrets::default(), scope_of(environment, options));
        let withheld: Vec<_> =
            self.trackers.values().flat_map(|it| it.secrets()).map(|name| canonical(&name)).collect();
        for name in self.vault.names().into_iter().filter(|name| withheld.iter().all(|it| it != name)) {
            match self.find(name, &run, &options.network) {
                Ok(secret) => secrets.insert(name, secret),
                Err(cause) => output::note(&format!("note: this run does without {{{{secret.{name}}}}}: {cause}")),
            }
        }
        secrets
    }

    pub fn trackers(&self, journey: &Journey, environment: &Environment, options: &RunOptions) -> Result<Trackers> {
        let run = scope_of(environment, options);
        let find = |name: &str| self.find(name, &run, &options.network).map_err(|error| error.to_string());
        trackers::of(journey, &self.trackers, environment, &find)
    }

    fn find(&self, name: &str, run: &Scope, network: &Network) -> std::result::Result<Secret, VaultError> {
        self.vault.find(name, run, |location| {
            let mut fetched = self.fetched.lock().unwrap_or_else(PoisonError::into_inner);
            fetched.entry((name.into(), location.clone())).or_insert_with(|| fetch(name, location, network)).clone()
        })
    }
}

fn scope_of(environment: &Environment, options: &RunOptions) -> Scope {
    let run = options.policy.setting(|contract| contract.run_id.as_ref()).map(ToString::to_string);
    Scope { run, environment: environment.choice.as_ref().and_then(|choice| choice.environment.clone()) }
}

/// On a thread of its own, since the caller may or may not be inside a runtime.
fn fetch(name: &str, location: &Location, network: &Network) -> std::result::Result<String, VaultError> {
    let unavailable = |error: &dyn std::fmt::Display| VaultError::Unavailable(error.to_string());
    let server = HashiCorp::from_environment()?;
    let read = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| unavailable(&error))?;
        let value = runtime.block_on(async {
            server.read(&network.service_client().map_err(|error| unavailable(&error))?, location, name).await
        });
        runtime.shutdown_background();
        value
    };
    std::thread::scope(|scope| scope.spawn(read).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
