//! `surefoot.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use surefoot_journey::{Journey, parse_duration};
use surefoot_policy::contract::{Contract, Profiles, explain, read_toml};
use url::Url;

use crate::arguments::{Selection, web_address};
use crate::error::{Error, Result};
use crate::policy::Choice;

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
    pub default_planner: Option<String>,
    pub planners: BTreeMap<String, crate::planners::Settings>,
    #[serde(skip)]
    pub chosen: crate::planners::Chosen,
    policies: BTreeMap<String, Contract>,
    pub trackers: BTreeMap<String, crate::trackers::Settings>,
    pub vault: surefoot_policy::vault::VaultSettings,
    pub secrets: BTreeMap<String, surefoot_policy::vault::Declaration>,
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
    /// Where the app's email arrives.
    pub mailpit: Option<Address>,
    /// The files and folders that `Run` may start.
    pub scripts: Vec<PathBuf>,
    /// A contract for every run here.
    policy: Option<String>,
    /// None where no configuration was looked for.
    #[serde(skip)]
    pub choice: Option<Choice>,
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
        let text = read_toml(&file).map_err(|error| invalid(&error))?;
        let config: Self = toml::from_str(&text).map_err(|error| invalid(&explain(&error)))?;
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
        let only = self.environments.keys().next().filter(|_| self.environments.len() == 1);
        let name = flag.or(own).or(self.default_environment.as_deref()).or(only.map(String::as_str));
        let found = name.map(|name| self.look_up("environment", name, &self.environments)).transpose()?;
        let environment = found.unwrap_or_default();
        let choice = Choice {
            profiles: self.profiles(),
            environment: name.or(journey.settings.environment.as_deref()).map(str::to_owned),
            of_environment: environment.policy.clone(),
            of_journey: self.policy_of(journey)?,
        };
        Ok(Environment { choice: Some(choice), ..environment })
    }

    pub fn check_environment(&self, name: &str) -> Result<()> {
        self.look_up("environment", name, &self.environments).map(drop)
    }

    pub fn profiles(&self) -> Profiles {
        Profiles { named: self.policies.clone(), folder: self.folder().into() }
    }

    /// A name in this file, or a contract's file beside the journey.
    fn policy_of(&self, journey: &Journey) -> Result<Option<(String, PathBuf)>> {
        let Some(name) = journey.settings.policy.clone() else { return Ok(None) };
        let is_file = name.to_lowercase().ends_with(".toml");
        if !is_file && self.file.is_some() {
            self.look_up("policy", &name, &self.policies)?;
        }
        let folder = journey.path.parent().unwrap_or(Path::new("")).into();
        Ok((is_file || self.file.is_some()).then_some((name, folder)))
    }

    pub fn look_up<T: Clone>(&self, what: &str, name: &str, table: &BTreeMap<String, T>) -> Result<T> {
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
