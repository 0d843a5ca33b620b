//! Reads from HashiCorp Vault's key-value engine, version 2.

use std::time::Duration;

use reqwest::header::HeaderValue;
use reqwest::{Client, StatusCode};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{Result, VaultError};

const ANSWER_LIMIT: Duration = Duration::from_secs(20);
const MAX_ANSWER_BYTES: usize = 4 << 20;

/// One value in the engine.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Location {
    #[serde(default = "default_mount")]
    pub mount: String,
    /// `{environment}` stands for the run's.
    pub path: String,
    /// The secret's own name by default.
    pub field: Option<String>,
    /// The latest by default.
    pub version: Option<u32>,
}

fn default_mount() -> String {
    "secret".into()
}

pub struct HashiCorp {
    address: Url,
    token: HeaderValue,
    namespace: Option<String>,
}

impl HashiCorp {
    pub fn new(address: &str, token: &str, namespace: Option<String>) -> Result<Self> {
        let address = Url::parse(address.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let address = address.ok_or_else(|| invalid("the address of HashiCorp Vault is not an http or https URL"))?;
        let mut token = HeaderValue::from_str(token.trim()).map_err(|_| invalid("VAULT_TOKEN is not a token"))?;
        token.set_sensitive(true);
        Ok(Self { address, token, namespace })
    }

    /// From the variables that HashiCorp's own command reads.
    pub fn from_environment() -> Result<Self> {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        let needed = |name| variable(name).ok_or_else(|| invalid(&format!("set {name} to read HashiCorp Vault")));
        Self::new(&needed("VAULT_ADDR")?, &needed("VAULT_TOKEN")?, variable("VAULT_NAMESPACE"))
    }

    /// `client` must follow no redirect, or the token would follow too.
    pub async fn read(&self, client: &Client, location: &Location, name: &str) -> Result<String> {
        let place = format!("{}/{}", location.mount.trim_matches('/'), location.path.trim_matches('/'));
        let (status, answer) = self.get(client, self.url(location)).await?;
        let refusal = match status {
            StatusCode::OK => return field(&answer, location.field.as_deref().unwrap_or(name), &place),
            StatusCode::FORBIDDEN => format!("VAULT_TOKEN has expired, or may not read {place}"),
            StatusCode::NOT_FOUND if answer["data"]["metadata"].is_object() => format!("{place} has been deleted"),
            StatusCode::NOT_FOUND => format!("HashiCorp Vault has no {place} in a key-value engine of version 2"),
            _ if status.is_redirection() => "HashiCorp Vault redirected; set VAULT_ADDR to its active node".into(),
            _ => {
                let cause =
                    answer["errors"][0].as_str().unwrap_or("no reason was given").replace(char::is_control, " ");
                return Err(VaultError::Unavailable(format!("HashiCorp Vault answered {}: {cause}", status.as_u16())));
            }
        };
        Err(VaultError::Invalid(refusal))
    }

    fn url(&self, location: &Location) -> Url {
        let mut url = self.address.clone();
        let parts = ["v1", &location.mount, "data", &location.path].into_iter().flat_map(|part| part.split('/'));
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(parts.filter(|part| !part.is_empty()));
        }
        url.set_query(location.version.map(|version| format!("version={version}")).as_deref());
        url
    }

    async fn get(&self, client: &Client, url: Url) -> Result<(StatusCode, Value)> {
        let silent = |error: reqwest::Error| {
            let cause = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source()).last();
            let (origin, cause) = (self.address.origin().ascii_serialization(), cause.map(ToString::to_string));
            VaultError::Unavailable(format!("cannot reach HashiCorp Vault at {origin}: {}", cause.unwrap_or_default()))
        };
        let mut request = client.get(url).timeout(ANSWER_LIMIT).header("X-Vault-Token", self.token.clone());
        if let Some(namespace) = &self.namespace {
            request = request.header("X-Vault-Namespace", namespace);
        }
        let mut response = request.header("X-Vault-Request", "true").send().await.map_err(silent)?;
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(silent)? {
            body.extend(chunk);
            if body.len() > MAX_ANSWER_BYTES {
                return Err(invalid(&format!("HashiCorp Vault's answer is over {} MiB", MAX_ANSWER_BYTES >> 20)));
            }
        }
        Ok((response.status(), serde_json::from_slice(&body).unwrap_or_default()))
    }
}

fn field(answer: &Value, name: &str, place: &str) -> Result<String> {
    let fields = answer["data"]["data"].as_object();
    let fields = fields.ok_or_else(|| invalid(&format!("{place} is not in a key-value engine of version 2")))?;
    let alike = || fields.iter().find(|(key, _)| super::canonical(key) == super::canonical(name));
    match fields.get(name).or_else(|| Some(alike()?.1)) {
        Some(Value::String(text)) => Ok(text.clone()),
        Some(Value::Number(number)) => Ok(number.to_string()),
        Some(_) => Err(invalid(&format!("the field \"{name}\" of {place} is not text"))),
        None => {
            let known = fields.keys().cloned().collect::<Vec<_>>().join(", ");
            Err(invalid(&format!("{place} has no field \"{name}\"; it has: {known}")))
        }
    }
}

fn invalid(message: &str) -> VaultError {
    VaultError::Invalid(message.into())
}
