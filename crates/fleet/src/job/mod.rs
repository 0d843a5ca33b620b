//! From a job's frozen spec to what the runner needs. Submitting does the same, so it refuses what no worker could run.

mod contracts;
mod planner;
mod source;

use std::sync::atomic::AtomicUsize;

use surefoot_journey::Journey;
use surefoot_journey::fixtures::Row;
use surefoot_journey::variables::{TOTP_PREFIX, secret_name, secret_variables};
use surefoot_net::Network;
use surefoot_policy::vault::{self, Secret, Secrets, canonical};
use surefoot_policy::{AllowedOrigins, Binding, Policy, web_address};
use surefoot_runner::{Locks, Planning};
use surefoot_store::{Allowance, Outline, Spec};
use url::Url;

pub use self::contracts::{check_contract, check_origin};
pub use self::planner::check_planner;
pub use self::source::{Compiled, compile};
use crate::{Error, Fleet, Result, blocking};

/// What a job's runs share.
pub(crate) struct Prepared {
    pub spec: Spec,
    pub compiled: Compiled,
    pub base_url: Url,
    /// How many of its runs this process has painted.
    pub painted: AtomicUsize,
    rows: Vec<Row>,
    /// With the job's fixtures, and no rows.
    journey: Journey,
    allow: Vec<Url>,
    bindings: Vec<Binding>,
    planning: Planning,
}

/// What one run gets. It is found anew for each, so a change to a tenant's origins or secrets holds from the next run.
pub(crate) struct Provisions {
    pub allowed: AllowedOrigins,
    pub policy: Policy,
    pub secrets: Secrets,
    pub planning: Planning,
}

impl Prepared {
    /// The runs of one row follow each other.
    pub fn journey_of(&self, number: i64, total: i64) -> Journey {
        let row = self.rows.get((number * self.rows.len() as i64 / total.max(1)) as usize);
        row.map_or_else(|| self.journey.clone(), |row| self.journey.with_row(row))
    }
}

impl Fleet {
    /// All that submitting checks, but for quotas.
    pub async fn check(&self, tenant: &str, spec: &Spec) -> Result<Outline> {
        let mut unmetered = self.store().allowance(tenant).await?;
        unmetered.terms.max_tokens = None;
        let sealed = self.store().sealed_secrets(tenant, spec.environment.as_deref()).await?;
        let has_secret = move |name: &str| sealed.iter().any(|secret| secret.name == canonical(name));
        let job = self.prepare(spec.clone(), has_secret).await?;
        self.provide(tenant, &job, &unmetered, &[], &Network::default()).await?;
        let title = if spec.row.is_some() { job.journey_of(0, 1).title } else { job.journey.title.clone() };
        Ok(Outline { title, rows: job.rows.len().max(1) as u32, exclusive: job.journey.settings.exclusive })
    }

    pub(crate) async fn prepare(
        &self,
        spec: Spec,
        has_secret: impl Fn(&str) -> bool + Send + 'static,
    ) -> Result<Prepared> {
        let folder = self.0.scratch.folder("job")?;
        blocking(move || {
            let address = |text: &String| web_address(text).map_err(|why| Error::Invalid(format!("{text:?}: {why}")));
            let (base_url, allow) = (address(&spec.base_url)?, spec.allow.iter().map(address).collect::<Result<_>>()?);
            let row = spec.row.clone().map(|(number, values)| Row { number, values });
            let fixtures = spec.fixtures.iter().map(|(name, value)| (name.to_lowercase(), value.clone())).collect();
            let known = |name: &str| {
                let mut given = spec.fixtures.keys().chain(row.iter().flat_map(|row| row.values.keys()));
                given.any(|given| given.to_lowercase() == name) || secret_name(name).is_some_and(&has_secret)
            };
            let compiled = source::compile_in(folder, &spec.source, &known, spec.planner.is_some())?;
            let journey = compiled.journey.with_values(&fixtures);
            let rows = row.map_or_else(|| compiled.journey.settings.rows.clone(), |row| vec![row]);
            let bindings = contracts::bindings(&spec, &journey)?;
            let locks = match (&spec.planner, spec.ignore_locks) {
                (None, _) => Locks::Frozen,
                (Some(_), true) => Locks::Ignored,
                (Some(_), false) => Locks::Kept,
            };
            let (planning, painted) = (Planning::new(None, locks), AtomicUsize::new(0));
            Ok(Prepared { spec, compiled, base_url, painted, rows, journey, allow, bindings, planning })
        })
        .await
    }

    /// `managed` are the host's own policies.
    pub(crate) async fn provide(
        &self,
        tenant: &str,
        job: &Prepared,
        allowance: &Allowance,
        managed: &[Binding],
        network: &Network,
    ) -> Result<Provisions> {
        let (spec, origins, reached) =
            (&job.spec, &allowance.terms.origins, || job.allow.iter().chain([&job.base_url]));
        reached().try_for_each(|url| check_origin(url, origins))?;
        let bindings = managed.iter().cloned().chain(contracts::ceiling(origins)).chain(job.bindings.clone()).collect();
        let policy = Policy::new(bindings, &job.base_url, spec.environment.as_deref());
        let policy = policy.map_err(|error| Error::Invalid(error.to_string()))?;

        let variables = secret_variables(&job.journey);
        let needs_secrets = !variables.is_empty() || spec.planner.is_some();
        let all = if needs_secrets { self.secrets(tenant, spec).await? } else { Secrets::default() };
        if spec.planner.is_some() {
            allowance.check_tokens()?;
        }
        let planner = spec.planner.as_ref().map(|it| planner::connect(it, origins, &all, network)).transpose()?;
        let (allowed, secrets) = (AllowedOrigins::new(reached()), named(&variables, &all)?);
        Ok(Provisions { allowed, policy, secrets, planning: job.planning.with(planner) })
    }

    async fn secrets(&self, tenant: &str, spec: &Spec) -> Result<Secrets> {
        let mut secrets = Secrets::default();
        for sealed in self.store().sealed_secrets(tenant, spec.environment.as_deref()).await? {
            let value = self.0.key.open_secret(tenant, &sealed)?;
            let binding = serde_json::from_value(sealed.binding).map_err(surefoot_store::Error::from)?;
            secrets.insert(&sealed.name, Secret::new(value, binding, vault::Source::Store));
        }
        Ok(secrets)
    }
}

/// Only those that the journey's variables name.
fn named(variables: &[String], all: &Secrets) -> Result<Secrets> {
    let mut secrets = Secrets::default();
    for (variable, name) in variables.iter().filter_map(|variable| Some((variable, secret_name(variable)?))) {
        let secret = all.get(name).ok_or_else(|| Error::Invalid(format!("there is no secret {name}")))?;
        secret.check_use(name, variable.starts_with(TOTP_PREFIX)).map_err(Error::Invalid)?;
        secrets.insert(name, secret.clone());
    }
    Ok(secrets)
}
