//! A secret, and the places to which it is bound.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use url::Url;

/// Names ignore letter case, and `-` and `.` are `_`, as they have to be in an environment variable.
pub fn canonical(name: &str) -> String {
    name.to_uppercase().to_lowercase().replace(['-', '.'], "_")
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Binding {
    /// The only origins that may receive it.
    pub origins: Vec<String>,
    /// The names of ordinary fields into which a model may put it.
    pub fields: Vec<String>,
    /// It is the seed of one-time codes, and only those leave the runner.
    pub totp: bool,
}

impl Binding {
    /// The origin of an address that a user wrote.
    pub fn origin(address: &str) -> Result<String, String> {
        let url = Url::parse(address.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let origin = url.map(|url| url.origin().ascii_serialization()).filter(|origin| !origin.contains('*'));
        origin.ok_or_else(|| format!("\"{address}\" is not an origin such as https://app.example.com"))
    }

    pub(super) fn read_origins<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
        let written = Vec::<String>::deserialize(deserializer)?;
        written.iter().map(|address| Self::origin(address).map_err(D::Error::custom)).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Environment,
    Store,
    HashiCorp,
    /// A step remembered it.
    Run,
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// It cannot be printed or serialised by accident.
#[derive(Clone)]
pub struct Secret {
    value: String,
    pub binding: Binding,
    pub source: Source,
}

impl Secret {
    pub fn new(value: impl Into<String>, binding: Binding, source: Source) -> Self {
        Self { value: value.into(), binding, source }
    }

    pub fn expose(&self) -> &str {
        &self.value
    }

    /// Whether it can give what a journey asks of it: one-time codes, or its value.
    pub fn check_use(&self, name: &str, for_codes: bool) -> Result<(), String> {
        match (for_codes, super::Totp::parse(&self.value)) {
            (true, Err(problem)) => Err(format!("{{{{totp.{name}}}}} needs the seed of one-time codes, but {problem}")),
            (false, _) if self.binding.totp => Err(format!("the secret {name} gives only codes: {{{{totp.{name}}}}}")),
            _ => Ok(()),
        }
    }

    /// Whether it is known to be the seed of one-time codes.
    pub fn is_seed(&self) -> bool {
        self.binding.totp || super::totp::is_uri(&self.value)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[secret from {}]", self.source)
    }
}

/// Those that one run has.
#[derive(Debug, Clone, Default)]
pub struct Secrets(BTreeMap<String, Secret>);

impl Secrets {
    pub fn insert(&mut self, name: &str, secret: Secret) {
        self.0.insert(canonical(name), secret);
    }

    pub fn get(&self, name: &str) -> Option<&Secret> {
        self.0.get(&canonical(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Secret)> {
        self.0.iter().map(|(name, secret)| (name.as_str(), secret))
    }

    /// All that a model is told of them: `secret.password`, or `totp.login` for a seed.
    pub fn variables(&self) -> Vec<String> {
        self.iter()
            .map(|(name, secret)| format!("{}.{name}", if secret.is_seed() { "totp" } else { "secret" }))
            .collect()
    }

    /// What a redactor has to know.
    pub fn values(&self) -> impl Iterator<Item = &String> {
        self.0.values().map(|secret| &secret.value)
    }
}
