//! The values behind `{{name}}` during a run.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};
use surefoot_journey::Journey;
use surefoot_journey::variables::{Texts, UNIQUE, secret_key, substitute};

pub(crate) struct Variables<'a> {
    values: BTreeMap<String, String>,
    secrets: &'a BTreeMap<String, String>,
}

impl<'a> Variables<'a> {
    pub fn new(unique: &str, secrets: &'a BTreeMap<String, String>) -> Self {
        Self { values: BTreeMap::from([(UNIQUE.into(), unique.into())]), secrets }
    }

    /// A fixture does not replace an earlier value, so a journey can give its own to one that it includes.
    pub fn add_fixtures(&mut self, journey: &Journey) {
        let fixtures = &journey.settings.fixtures;
        let next_ready = |this: &Self| {
            let mut unset = fixtures.iter().filter(|(name, _)| !this.values.contains_key(*name));
            unset.find_map(|(name, template)| Some((name, this.fill(template).ok()?)))
        };
        while let Some((name, value)) = next_ready(self) {
            self.set(name, value);
        }
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.values.insert(name.into(), value);
    }

    /// Each name and its value, but for the secrets.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// A copy with the values put in. The error is a name that has none yet.
    pub fn fill<T: Texts>(&self, template: &T) -> Result<T, String> {
        let value = |name: &str| self.values.get(name).or_else(|| self.secrets.get(&secret_key(name)?)).cloned();
        let mut filled = template.clone();
        for text in filled.texts() {
            *text = substitute(text, value)?;
        }
        Ok(filled)
    }
}

/// Eight letters and digits. The first is a letter, so that it also makes a valid user or host name.
pub(crate) fn unique(nonce: &[u8]) -> String {
    const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";
    let pick = |(index, byte): (usize, &u8)| ALPHABET[*byte as usize % if index == 0 { 26 } else { 36 }] as char;
    Sha256::digest(nonce).iter().take(8).enumerate().map(pick).collect()
}

/// The values of the secrets that a journey and its includes mention.
pub(crate) fn secrets_used<'a>(journey: &Journey, secrets: &'a BTreeMap<String, String>) -> Vec<&'a str> {
    let in_settings = journey.settings.fixtures.values().chain(&journey.settings.entrypoint).flat_map(Texts::variables);
    let names = journey.steps.iter().flat_map(|step| step.intent.variables()).chain(in_settings);
    let own = names.filter_map(|name| Some(secrets.get(&secret_key(&name)?)?.as_str()));
    let included = journey.steps.iter().filter_map(|step| step.intent.included());
    own.chain(included.flat_map(|journey| secrets_used(journey, secrets))).collect()
}
