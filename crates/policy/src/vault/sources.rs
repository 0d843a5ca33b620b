//! Gives a run its secrets: from the environment, else from HashiCorp Vault, else from the store.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Binding, Entry, Location, Result, Scope, Secret, Source, Store, VaultError, canonical};

pub const ENVIRONMENT_PREFIX: &str = "SUREFOOT_SECRET_";

/// `[vault]` in the configuration.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VaultSettings {
    file: Option<PathBuf>,
}

impl VaultSettings {
    /// `folder` is the configuration's.
    pub fn store(&self, folder: &Path) -> Store {
        let named = std::env::var_os("SUREFOOT_VAULT").filter(|path| !path.is_empty()).map(PathBuf::from);
        Store::at(named.unwrap_or_else(|| folder.join(self.file.as_deref().unwrap_or("surefoot.vault".as_ref()))))
    }
}

/// `[secrets.NAME]` in the configuration: all about a secret but its value.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declaration {
    #[serde(deserialize_with = "Binding::read_origins")]
    pub origins: Vec<String>,
    pub fields: Vec<String>,
    pub totp: bool,
    /// The only ones whose runs get it.
    pub environments: Vec<String>,
    pub hashicorp: Option<Location>,
}

impl Declaration {
    /// What the configuration says cannot widen what was stored with the value.
    fn narrow(&self, name: &str, stored: &Binding) -> Result<Binding> {
        let both = |own: &[String], stored: &[String]| -> Vec<String> {
            match stored.is_empty() {
                true => own.to_vec(),
                false => stored.iter().filter(|item| own.is_empty() || own.contains(item)).cloned().collect(),
            }
        };
        let origins = both(&self.origins, &stored.origins);
        if origins.is_empty() && !stored.origins.is_empty() {
            let problem = format!("the secret {name} is stored for other origins than those in the configuration");
            return Err(VaultError::Invalid(problem));
        }
        Ok(Binding { origins, fields: both(&self.fields, &stored.fields), totp: self.totp || stored.totp })
    }
}

pub struct Vault {
    environment: BTreeMap<String, String>,
    declared: BTreeMap<String, Declaration>,
    /// An error matters only to a run that needs something from the store.
    stored: Result<Vec<Entry>>,
}

impl Vault {
    /// `variables` are the process's.
    pub fn new(
        variables: impl Iterator<Item = (String, String)>,
        declared: &BTreeMap<String, Declaration>,
        stored: Result<Vec<Entry>>,
    ) -> Self {
        let secret = |(key, value): (String, String)| {
            let name = key.strip_prefix(ENVIRONMENT_PREFIX).filter(|name| *name == name.to_uppercase())?;
            Some((canonical(name), value))
        };
        let declared = declared.iter().map(|(name, declaration)| (canonical(name), declaration.clone())).collect();
        Self { environment: variables.filter_map(secret).collect(), declared, stored }
    }

    /// Of every scope.
    pub fn names(&self) -> BTreeSet<&str> {
        let remote = self.declared.iter().filter(|(_, declaration)| declaration.hashicorp.is_some());
        let stored = self.stored.iter().flatten().map(|entry| &entry.name);
        self.environment.keys().chain(remote.map(|(name, _)| name)).chain(stored).map(String::as_str).collect()
    }

    /// Whether some run might get it. If the store does not open, [`Self::find`] says why.
    pub fn may_have(&self, name: &str) -> bool {
        self.stored.is_err() || self.names().contains(canonical(name).as_str())
    }

    /// `fetch` reads HashiCorp Vault.
    pub fn find(&self, name: &str, run: &Scope, fetch: impl FnOnce(&Location) -> Result<String>) -> Result<Secret> {
        let name = canonical(name);
        let declaration = self.declared.get(&name).cloned().unwrap_or_default();
        let scopes = &declaration.environments;
        if !scopes.is_empty() && !run.environment.as_ref().is_some_and(|own| scopes.contains(own)) {
            let problem = format!("the secret {name} is only for the environment {}", scopes.join(" or "));
            return Err(VaultError::Invalid(problem));
        }
        let (value, stored, source) = match (self.environment.get(&name), &declaration.hashicorp) {
            (Some(value), _) => (value.clone(), Binding::default(), Source::Environment),
            (None, Some(location)) => (fetch(&located(location, run)?)?, Binding::default(), Source::HashiCorp),
            (None, None) => {
                let entry = self.entry(&name, run)?;
                (entry.value.clone(), entry.binding.clone(), Source::Store)
            }
        };
        Ok(Secret::new(value, declaration.narrow(&name, &stored)?, source))
    }

    fn entry(&self, name: &str, run: &Scope) -> Result<&Entry> {
        let entries = self.stored.as_ref().map_err(Clone::clone)?;
        let named = || entries.iter().filter(|entry| entry.name == name);
        named().filter(|entry| entry.scope.covers(run)).max_by_key(|entry| &entry.scope).ok_or_else(|| {
            let scopes: Vec<_> = named().map(|entry| entry.scope.to_string()).collect();
            VaultError::Invalid(match scopes.is_empty() {
                true => format!("there is no secret {name}"),
                false => format!("the secret {name} is stored only for {}", scopes.join(" and ")),
            })
        })
    }
}

fn located(location: &Location, run: &Scope) -> Result<Location> {
    let path = match &run.environment {
        Some(environment) => location.path.replace("{environment}", environment),
        None if location.path.contains("{environment}") => {
            return Err(VaultError::Invalid(format!("{} needs an environment; name one with --env", location.path)));
        }
        None => location.path.clone(),
    };
    Ok(Location { path, ..location.clone() })
}
