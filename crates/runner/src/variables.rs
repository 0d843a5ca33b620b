//! The values behind `{{name}}` during a run, and what each is made of.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use sha2::{Digest, Sha256};
use surefoot_journey::Journey;
use surefoot_journey::variables::{
    SECRET_PREFIX, TOTP_PREFIX, Texts, UNIQUE, secret_name, secret_variables, substitute,
};
use surefoot_policy::vault::{Provenance, Secret, Secrets, Source, Totp};

pub(crate) struct Variables<'a> {
    values: BTreeMap<String, (String, Lineage)>,
    /// Those that no step has set: the file whose fixture each is, or none for a parameter.
    given: BTreeMap<String, Option<PathBuf>>,
    secrets: Cow<'a, Secrets>,
}

/// The variables as they were at some point.
pub(crate) struct Values(BTreeMap<String, (String, Lineage)>, BTreeMap<String, Option<PathBuf>>);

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
        Self { values, given: BTreeMap::new(), secrets: Cow::Borrowed(secrets) }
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
            self.given.insert(name.clone(), Some(journey.path.clone()));
        }
    }

    pub fn saved(&self) -> Values {
        Values(self.values.clone(), self.given.clone())
    }

    /// Gives `journey` its parameters. Its fixtures, which may be made of them, are worked out anew.
    pub fn bind(&mut self, journey: &Journey, parameters: &[(String, String)]) -> Result<Values, String> {
        let value = |template: &String| self.fill(template).map(|value| (value, self.lineage(template)));
        let values = parameters.iter().map(|(_, template)| value(template)).collect::<Result<Vec<_>, _>>()?;
        let outer = self.saved();
        let is_its_own = |name: &String| matches!(outer.1.get(name), Some(Some(file)) if takes_in(journey, file));
        self.values.retain(|name, _| !is_its_own(name));
        for ((name, _), value) in parameters.iter().zip(values) {
            self.values.insert(name.clone(), value);
            self.given.insert(name.clone(), None);
        }
        Ok(outer)
    }

    /// Goes back to `outer`, but keeps what steps have remembered.
    pub fn unbind(&mut self, outer: Values) {
        let Values(values, given) = self.exchange(outer);
        for (name, value) in values.into_iter().filter(|(name, _)| !given.contains_key(name)) {
            self.given.remove(&name);
            self.values.insert(name, value);
        }
    }

    /// Lays `earlier` over the present values, and returns those.
    pub fn overlay(&mut self, earlier: Values) -> Values {
        let present = self.saved();
        self.values.extend(earlier.0);
        present
    }

    pub fn exchange(&mut self, Values(values, given): Values) -> Values {
        Values(std::mem::replace(&mut self.values, values), std::mem::replace(&mut self.given, given))
    }

    /// It is taken to be made of what the earlier value was.
    pub fn set(&mut self, name: &str, value: String) {
        let (lineage, given) = (self.values.remove(name).unwrap_or_default().1, self.given.remove_entry(name));
        self.set_traced(name, value, lineage);
        self.given.extend(given);
    }

    /// `secret.name` becomes a secret that lasts for this run, with the binding of any that it replaces.
    pub fn set_traced(&mut self, name: &str, value: String, mut lineage: Lineage) {
        if let Some(secret) = name.strip_prefix(SECRET_PREFIX) {
            let binding = self.secrets.get(secret).map(|it| it.binding.clone()).unwrap_or_default();
            self.secrets.to_mut().insert(secret, Secret::new(&value, binding, Source::Run));
            lineage.secrets.insert(name.into());
        }
        self.given.remove(name);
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

/// Whether the file is the journey's, or that of one which it includes.
fn takes_in(journey: &Journey, file: &Path) -> bool {
    let mut included = journey.steps.iter().filter_map(|step| step.intent.included());
    journey.path == file || included.any(|included| takes_in(included, file))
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
