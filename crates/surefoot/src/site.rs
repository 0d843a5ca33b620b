//! Puts the flags and the configuration together into what a run may reach.

use std::path::Path;

use surefoot_net::{AllowedOrigins, Network, NetworkOptions};
use surefoot_runner::RunOptions;
use surefoot_runner::session::Zygote;
use url::Url;

use crate::arguments::Reach;
use crate::config::Environment;
use crate::error::{Error, Result};

/// Options without secrets, a bundle or a seed. The environment's paths are relative to `folder`.
pub fn options(
    zygote: &Zygote,
    base_url: Url,
    reach: &Reach,
    environment: &Environment,
    folder: &Path,
) -> Result<RunOptions> {
    let network = NetworkOptions {
        proxy: reach.proxy.clone().or_else(|| environment.proxy.clone()),
        ca_files: environment.ca_files.iter().map(|file| folder.join(file)).chain(reach.ca_files.clone()).collect(),
    };
    let network = Network::new(&network).map_err(|error| Error::Usage(error.to_string()))?;
    let configured = environment.allow.iter().map(|address| &address.0);
    let allowed = AllowedOrigins::new(reach.allow.iter().chain(configured).chain([&base_url]));
    let policy = reach.policy.policy(environment.choice.as_ref(), &base_url)?;
    let mailpit = environment.mailpit.clone().map(|address| address.0);
    Ok(RunOptions { mailpit, ..RunOptions::new(zygote, network, base_url, allowed, policy) })
}
