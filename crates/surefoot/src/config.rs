//! `surefoot.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use surefoot_journey::{Journey, parse_duration};
use url::Url;

use crate::arguments::{Selection, web_address};
use crate::error::{Error, Result};

pub const FILE_NAME: &str = "surefoot.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// None where there is no file.
    #[serde(skip)]
    file: Option<PathBuf>,
    pub journeys: Vec<PathBuf>,
    default_environment: Option<String>,
    environments: BTreeMap<String, Environment>,
    policies: BTreeMap<String, Policy>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Environment {
    pub base_url: Option<Address>,
    /// A shell command that starts the app.
    pub start: Option<String>,
    pub start_timeout: Option<Period>,
    pub allow: Vec<Address>,
    pub proxy: Option<String>,
    pub ca_files: Vec<PathBuf>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Policy {
    pub allow: Vec<Address>,
}

#[derive(Clone)]
pub struct Address(pub Url);

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        web_address(&String::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}

#[derive(Clone, Copy)]
pub struct Period(pub Duration);

impl<'de> Deserialize<'de> for Period {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let duration = parse_duration(&String::deserialize(deserializer)?);
        duration.map(Self).ok_or_else(|| D::Error::custom("write a duration such as \"90s\""))
    }
}

impl Config {
    /// The named file, or the nearest above the working folder, or the nearest above the first journey.
    pub fn find(selection: &Selection) -> Result<Self> {
        let starts = [Path::new(".")].into_iter().chain(selection.paths.first().map(PathBuf::as_path));
        let nearest =
            |start: PathBuf| start.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file());
        let found =
            selection.config.clone().or_else(|| starts.filter_map(|start| start.canonicalize().ok()).find_map(nearest));
        let Some(file) = found else { return Ok(Self::default()) };
        let invalid = |error: &dyn std::fmt::Display| Error::Usage(format!("{}: {error}", file.display()));
        let text = std::fs::read_to_string(&file).map_err(|error| invalid(&error))?;
        let config: Self = toml::from_str(&text).map_err(|error| invalid(&error))?;
        let here = std::env::current_dir().unwrap_or_default();
        Ok(Self { file: Some(file.strip_prefix(here).unwrap_or(&file).into()), ..config })
    }

    /// What the file's paths and commands are relative to.
    pub fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// The one that `--env` names, else the journey's, else the default, else the only one.
    pub fn environment(&self, flag: Option<&str>, journey: &Journey) -> Result<Environment> {
        // Without a configuration there is nothing for a journey's names to refer to, and flags decide all.
        let own = journey.settings.environment.as_deref().filter(|_| self.file.is_some());
        match flag.or(own).or(self.default_environment.as_deref()) {
            Some(name) => self.look_up("environment", name, &self.environments),
            None if self.environments.len() == 1 => Ok(self.environments.values().next().cloned().unwrap_or_default()),
            None => Ok(Environment::default()),
        }
    }

    /// A policy can only add origins, so a journey without one has the strictest.
    pub fn policy(&self, journey: &Journey) -> Result<Policy> {
        let name = journey.settings.policy.as_deref().filter(|_| self.file.is_some());
        name.map_or(Ok(Policy::default()), |name| self.look_up("policy", name, &self.policies))
    }

    fn look_up<T: Clone>(&self, what: &str, name: &str, table: &BTreeMap<String, T>) -> Result<T> {
        table.get(name).cloned().ok_or_else(|| {
            let known =
                if table.is_empty() { "none".into() } else { table.keys().cloned().collect::<Vec<_>>().join(", ") };
            Error::Usage(match &self.file {
                Some(file) => format!("{} has no {what} \"{name}\"; it has: {known}", file.display()),
                None => format!("there is no {FILE_NAME} to hold the {what} \"{name}\"; `surefoot init` writes one"),
            })
        })
    }
}
