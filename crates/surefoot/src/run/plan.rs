//! Puts a journey together with its environment, its secrets and what it may reach.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use surefoot_journey::Journey;
use surefoot_runner::RunOptions;
use surefoot_runner::session::Zygote;

use crate::arguments::{Selection, Site};
use crate::config::{Config, Environment};
use crate::error::{Error, Result};
use crate::secrets::Keeper;
use crate::site;

/// A journey, with all that its runs need.
pub struct Plan {
    pub journey: Journey,
    pub environment: Environment,
    pub options: RunOptions,
}

/// What the runs of one command share.
pub struct Launcher {
    pub config: Config,
    pub interrupted: Arc<AtomicBool>,
    zygote: Zygote,
    pub secrets: Keeper,
}

impl Launcher {
    pub fn new(selection: &Selection) -> Result<Self> {
        // First, so that it warms up while the journeys compile.
        let zygote = Zygote::start()?;
        let config = Config::find(selection)?;
        let secrets = Keeper::new(&config);
        Ok(Self { config, interrupted: Arc::default(), zygote, secrets })
    }

    /// A journey with rows comes once for each.
    pub fn journeys(&self, selection: &Selection) -> Result<Vec<Journey>> {
        super::suite::rows_of(selection, &self.config, &|name| self.knows(name))
    }

    /// Whether the surroundings supply the variable.
    pub fn knows(&self, name: &str) -> bool {
        self.secrets.knows(name)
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
            interrupted: self.interrupted.clone(),
            ..site::options(&self.zygote, base_url, &site.reach, &environment, self.config.folder())?
        };
        let mut options = RunOptions { planning: self.config.planning(&journey, &options.network)?, ..options };
        options.secrets = self.secrets.needed(&journey, &environment, &options)?;
        options.trackers = self.secrets.trackers(&journey, &environment, &options)?;
        Ok(Plan { journey, environment, options })
    }
}
