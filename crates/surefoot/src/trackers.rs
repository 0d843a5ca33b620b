//! `[trackers.NAME]` in the configuration.

use std::collections::BTreeMap;

use serde::Deserialize;
use surefoot_journey::api::Api;
use surefoot_journey::variables::{self, Piece, SECRET_PREFIX};
use surefoot_journey::{Intent, Journey};
use surefoot_policy::contract::is_production;
use surefoot_policy::vault::Secret;
use surefoot_runner::tickets::{Tracker, Trackers};
use url::Url;

use crate::config::Environment;
use crate::error::{Error, Result};

const GITHUB: &str = "https://api.github.com";

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// `owner/repository`.
    github: Option<String>,
    api_url: Option<String>,
    #[serde(default)]
    labels: Vec<String>,
    webhook: Option<String>,
    token: Option<String>,
}

type Find<'a> = &'a dyn Fn(&str) -> std::result::Result<Secret, String>;

impl Settings {
    /// The names of the secrets that it uses.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let variables = self.webhook.iter().chain(&self.token).flat_map(|template| variables::names(template));
        variables.filter_map(|variable| variable.strip_prefix(SECRET_PREFIX).map(str::to_owned))
    }

    /// Where tickets go, with any secrets still to be put in.
    fn address(&self) -> std::result::Result<String, &'static str> {
        let is_secret = |token: &str| matches!(&variables::pieces(token)[..], [Piece::Variable(name)] if name.starts_with(SECRET_PREFIX));
        let is_name = |part: &str| {
            !part.trim_matches('.').is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match (&self.github, &self.webhook, self.token.as_deref()) {
            (.., Some(token)) if !is_secret(token) => {
                Err("`token` must name a secret, as \"{{secret.github_token}}\" does")
            }
            (Some(_), None, None) => Err("GitHub needs a `token`"),
            (Some(repository), None, _)
                if repository.split_once('/').is_some_and(|(a, b)| is_name(a) && is_name(b)) =>
            {
                Ok(format!(
                    "{}/repos/{repository}/issues",
                    self.api_url.as_deref().unwrap_or(GITHUB).trim_end_matches('/')
                ))
            }
            (Some(_), None, _) => Err("`github` must be owner/repository"),
            (None, Some(webhook), _) => Ok(webhook.clone()),
            _ => Err("it needs either `github` or `webhook`"),
        }
    }

    fn open(&self, name: &str, address: &str, find: Find) -> std::result::Result<Tracker, String> {
        let secrets = self.secrets().map(|name| find(&name).map(|secret| (name, secret)));
        let secrets = secrets.collect::<std::result::Result<Vec<_>, _>>()?;
        let value = |variable: &str| {
            let found = secrets.iter().find(|(name, _)| variable.strip_prefix(SECRET_PREFIX) == Some(name));
            found.map(|(_, secret)| secret.expose().to_owned())
        };
        let fill =
            |template: &str| variables::substitute(template, value).map_err(|name| format!("{name} is not a secret"));
        let url = Url::parse(fill(address)?.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(format!("the address of the tracker {name} is not an http or https URL"))?;
        let origin = url.origin().ascii_serialization();
        let is_elsewhere = |origins: &[String]| !origins.is_empty() && !origins.contains(&origin);
        if let Some((name, _)) = secrets.iter().find(|(_, secret)| is_elsewhere(&secret.binding.origins)) {
            return Err(format!("the secret {name} is not bound to {origin}"));
        }
        let (token, labels) =
            (self.token.as_deref().map(fill).transpose()?, self.github.as_ref().map(|_| self.labels.clone()));
        Ok(Tracker { name: name.into(), url, labels, token, secrets })
    }
}

/// Those that the journey's steps name. A missing secret is no error here, so that a journey runs without it.
pub fn of(
    journey: &Journey,
    all: &BTreeMap<String, Settings>,
    environment: &Environment,
    find: Find,
) -> Result<Trackers> {
    let mut trackers = Trackers::default();
    trackers.in_production =
        environment.choice.as_ref().and_then(|it| it.environment.as_deref()).is_some_and(is_production);
    for wanted in named_in(journey) {
        let fits = |name: &str| wanted.as_ref().map_or(all.len() == 1, |wanted| wanted.eq_ignore_ascii_case(name));
        let Some((name, settings)) = all.iter().find(|(name, _)| fits(name)) else {
            let known = if all.is_empty() { "none".into() } else { all.keys().cloned().collect::<Vec<_>>().join(", ") };
            let place = wanted.map_or("without saying where".into(), |wanted| format!("in \"{wanted}\""));
            let file = journey.path.display();
            return Err(Error::Usage(format!(
                "{file} files a ticket {place}; the trackers in surefoot.toml are: {known}"
            )));
        };
        let address = settings.address().map_err(|problem| Error::Usage(format!("trackers.{name}: {problem}")))?;
        trackers.named.insert(wanted, settings.open(name, &address, find));
    }
    Ok(trackers)
}

fn named_in(journey: &Journey) -> Vec<Option<String>> {
    let of_step = |intent: &Intent| match intent.core() {
        Intent::Api(Api::FileTicket { tracker }) => vec![tracker.clone()],
        _ => intent.included().map(named_in).unwrap_or_default(),
    };
    journey.steps.iter().flat_map(|step| of_step(&step.intent)).collect()
}
