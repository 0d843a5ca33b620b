//! Puts a journey together with its environment, its secrets and what it may reach.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use surefoot_journey::Journey;
use surefoot_journey::variables::secret_key;
use surefoot_runner::RunOptions;
use surefoot_runner::session::Zygote;

use crate::arguments::{Selection, Site};
use crate::config::{Config, Environment};
use crate::error::{Error, Result};
use crate::{discovery, site};

/// A journey, with all that its runs need.
pub struct Plan {
    pub journey: Journey,
    pub environment: Environment,
    pub options: RunOptions,
}

/// What the runs of one command share.
pub struct Planner {
    pub config: Config,
    pub interrupted: Arc<AtomicBool>,
    zygote: Zygote,
    secrets: BTreeMap<String, String>,
}

impl Planner {
    pub fn new(selection: &Selection) -> Result<Self> {
        // First, so that it warms up while the journeys compile.
        let zygote = Zygote::start()?;
        let variables =
            std::env::vars_os().filter_map(|(key, value)| Some((key.into_string().ok()?, value.into_string().ok()?)));
        let secrets = variables.filter(|(key, _)| key.starts_with("SUREFOOT_SECRET_")).collect();
        Ok(Self { config: Config::find(selection)?, interrupted: Arc::default(), zygote, secrets })
    }

    pub fn journeys(&self, selection: &Selection) -> Result<Vec<Journey>> {
        discovery::journeys(selection, &self.config, &|name| self.knows(name))
    }

    /// Whether the surroundings supply the variable.
    pub fn knows(&self, name: &str) -> bool {
        secret_key(name).is_some_and(|key| self.secrets.contains_key(&key))
    }

    pub fn plan(&self, journey: Journey, site: &Site) -> Result<Plan> {
        let mut environment = self.config.environment(site.env.as_deref(), &journey)?;
        let configured = environment.base_url.clone().map(|address| address.0);
        let missing =
            || Error::Usage("say where the app is, with --base-url URL or an environment in surefoot.toml".into());
        let base_url = site.base_url.clone().or_else(|| configured.clone()).ok_or_else(missing)?;
        // The command starts the environment's app, which is not the one at another address.
        environment.start.take_if(|_| configured.is_some_and(|configured| configured != base_url));
        let options = RunOptions {
            secrets: self.secrets.clone(),
            interrupted: self.interrupted.clone(),
            ..site::options(&self.zygote, base_url, &site.reach, &environment, self.config.folder())?
        };
        let options = RunOptions { planning: self.config.planning(&journey, &options.network)?, ..options };
        Ok(Plan { journey, environment, options })
    }
}
