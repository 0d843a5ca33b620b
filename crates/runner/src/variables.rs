//! The values behind `{{name}}` during a run, and what each is made of.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use surefoot_journey::Journey;
use surefoot_journey::variables::{
    SECRET_PREFIX, TOTP_PREFIX, Texts, UNIQUE, secret_name, secret_variables, substitute,
};
use surefoot_policy::vault::{Provenance, Secret, Secrets, Source, Totp};

pub(crate) struct Variables<'a> {
    values: BTreeMap<String, (String, Lineage)>,
    secrets: Cow<'a, Secrets>,
}

/// What has gone into a text, through any number of fixtures and remembered values.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lineage {
    /// Variables, such as `secret.password` and `totp.login`.
    pub secrets: BTreeSet<String>,
    pub sources: BTreeSet<Provenance>,
}

impl<'a> Variables<'a> {
    pub fn new(unique: &str, secrets: &'a Secrets) -> Self {
        let values = BTreeMap::from([(UNIQUE.into(), (unique.into(), Lineage::default()))]);
        Self { values, secrets: Cow::Borrowed(secrets) }
    }

    /// A fixture does not replace an earlier value, so a journey can give its own to one that it includes.
    pub fn add_fixtures(&mut self, journey: &Journey) {
        let fixtures = &journey.settings.fixtures;
        let next_ready = |this: &Self| {
            let mut unset = fixtures.iter().filter(|(name, _)| !this.values.contains_key(*name));
            unset.find_map(|(name, template)| Some((name, this.fill(template).ok()?, this.lineage(template))))
        };
        while let Some((name, value, lineage)) = next_ready(self) {
            self.set_traced(name, value, lineage);
        }
    }

    /// It is taken to be made of what the earlier value was.
    pub fn set(&mut self, name: &str, value: String) {
        let lineage = self.values.remove(name).unwrap_or_default().1;
        self.set_traced(name, value, lineage);
    }

    /// `secret.name` becomes a secret that lasts for this run, with the binding of any that it replaces.
    pub fn set_traced(&mut self, name: &str, value: String, mut lineage: Lineage) {
        if let Some(secret) = name.strip_prefix(SECRET_PREFIX) {
            let binding = self.secrets.get(secret).map(|it| it.binding.clone()).unwrap_or_default();
            self.secrets.to_mut().insert(secret, Secret::new(&value, binding, Source::Run));
            lineage.secrets.insert(name.into());
        }
        self.values.insert(name.into(), (value, lineage));
    }

    /// Each name and its value, but for those that are or hold a secret.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        let public = self.values.iter().filter(|(_, (_, lineage))| lineage.secrets.is_empty());
        public.map(|(name, (value, _))| (name.as_str(), value.as_str()))
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    pub fn get(&self, variable: &str) -> Option<String> {
        if let Some((value, _)) = self.values.get(variable) {
            return Some(value.clone());
        }
        let secret = self.secrets.get(secret_name(variable)?)?;
        match variable.starts_with(TOTP_PREFIX) {
            true => Some(Totp::parse(secret.expose()).ok()?.code(real_time())),
            false => (!secret.binding.totp).then(|| secret.expose().into()),
        }
    }

    /// A copy with the values put in. The error is a name that has none yet.
    pub fn fill<T: Texts>(&self, template: &T) -> Result<T, String> {
        let mut filled = template.clone();
        for text in filled.texts() {
            *text = substitute(text, |name| self.get(name))?;
        }
        Ok(filled)
    }

    pub fn lineage(&self, template: &impl Texts) -> Lineage {
        let mut all = Lineage::default();
        for name in template.variables() {
            if let Some((_, lineage)) = self.values.get(&name) {
                all.secrets.extend(lineage.secrets.iter().cloned());
                all.sources.extend(lineage.sources.iter().cloned());
            } else if secret_name(&name).is_some() {
                all.secrets.insert(name);
            }
        }
        all
    }
}

/// A one-time code is checked by the server, which does not share the page's clock.
pub(crate) fn real_time() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Eight letters and digits. The first is a letter, so that it also makes a valid user or host name.
pub(crate) fn unique(nonce: &[u8]) -> String {
    const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";
    let pick = |(index, byte): (usize, &u8)| ALPHABET[*byte as usize % if index == 0 { 26 } else { 36 }] as char;
    Sha256::digest(nonce).iter().take(8).enumerate().map(pick).collect()
}

/// The values of the secrets that a journey and its includes mention.
pub(crate) fn secrets_used<'a>(journey: &Journey, secrets: &'a Secrets) -> Vec<&'a str> {
    secret_variables(journey).iter().filter_map(|name| Some(secrets.get(secret_name(name)?)?.expose())).collect()
}
