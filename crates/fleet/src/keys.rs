//! The master key, and each tenant's key that is derived from it.

use std::io::ErrorKind;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ring::hmac;
use surefoot_files::{Writer, read_text};
use surefoot_policy::vault::Cipher;
use surefoot_runner::replay::Key;
use surefoot_store::SealedSecret;

use crate::{Error, Result};

const VARIABLE: &str = "SUREFOOT_MASTER_KEY";
const FILE: &str = "master.key";
/// The setting that holds [`MasterKey::fingerprint`].
pub(crate) const FINGERPRINT: &str = "master key";

pub(crate) struct MasterKey {
    key: hmac::Key,
    source: String,
}

impl MasterKey {
    /// The variable, or else the file in `data`, which is made only if `create` is set.
    pub fn find(data: &Path, create: bool) -> Result<Self> {
        if let Some(text) = std::env::var_os(VARIABLE).filter(|text| !text.is_empty()) {
            return Self::from_text(&text.to_string_lossy(), VARIABLE.into());
        }
        let file = data.join(FILE);
        if !file.exists() && !create {
            let problem = format!("the data has a master key already: set {VARIABLE}, or put it in {}", file.display());
            return Err(Error::Invalid(problem));
        } else if !file.exists() {
            let mut random = [0; 32];
            getrandom::fill(&mut random).expect("the operating system has a source of randomness");
            let made = Writer::new().private().with_folders().synced().only_new().write(&file, hex::encode(random));
            made.or_else(|error| if error.kind() == ErrorKind::AlreadyExists { Ok(()) } else { Err(error) })?;
        }
        let read = read_text(&file, 4096).map_err(|error| Error::Invalid(format!("{} {error}", file.display())))?;
        Self::from_text(&read.text, file.display().to_string())
    }

    pub fn from_text(text: &str, source: String) -> Result<Self> {
        Key::from_text(text, &source).map_err(Error::Invalid)?;
        Ok(Self { key: hmac::Key::new(hmac::HMAC_SHA256, text.trim().as_bytes()), source })
    }

    fn derive(&self, purpose: &str) -> String {
        hex::encode(hmac::sign(&self.key, purpose.as_bytes()))
    }

    /// Tells keys apart, and gives nothing of them away.
    pub fn fingerprint(&self) -> String {
        self.derive("fingerprint")
    }

    pub fn check(&self, fingerprint: &str) -> Result<()> {
        let other =
            || Error::Invalid(format!("{} is not the master key that the data was encrypted with", self.source));
        (fingerprint == self.fingerprint()).then_some(()).ok_or_else(other)
    }

    pub fn of_tenant(&self, tenant: &str) -> Key {
        Key::from_text(&self.derive(&format!("tenant {tenant}")), "").expect("it is long enough")
    }

    pub fn seal_secret(&self, tenant: &str, name: &str, environment: &str, value: &str) -> String {
        let sealed = self.of_tenant(tenant).encrypt(&secret_label(name, environment), value.into());
        BASE64_STANDARD.encode(sealed.expect("a secret is small"))
    }

    pub fn open_secret(&self, tenant: &str, secret: &SealedSecret) -> Result<String> {
        let (key, label) = (self.of_tenant(tenant), secret_label(&secret.name, &secret.environment));
        let opened = BASE64_STANDARD.decode(&secret.sealed).ok().and_then(|sealed| key.decrypt(&label, sealed));
        let value = opened.and_then(|bytes| String::from_utf8(bytes).ok());
        value.ok_or_else(|| Error::Invalid(format!("the secret {} is damaged; set it again", secret.name)))
    }
}

fn secret_label(name: &str, environment: &str) -> String {
    format!("surefoot secret 1 {}", serde_json::json!([name, environment]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_opens_only_for_its_tenant_name_and_environment() {
        let [master, other] = ["a", "b"].map(|letter| MasterKey::from_text(&letter.repeat(32), "it".into()).unwrap());
        let sealed = master.seal_secret("acme", "pin", "test", "1234");
        let secret = SealedSecret { name: "pin".into(), environment: "test".into(), sealed, binding: ().into() };
        assert_eq!(master.open_secret("acme", &secret).unwrap(), "1234");
        assert!(master.open_secret("rival", &secret).is_err());
        assert!(other.open_secret("acme", &secret).is_err() && other.check(&master.fingerprint()).is_err());
        assert!(master.open_secret("acme", &SealedSecret { name: "user".into(), ..secret.clone() }).is_err());
        assert!(master.open_secret("acme", &SealedSecret { environment: String::new(), ..secret }).is_err());
    }
}
