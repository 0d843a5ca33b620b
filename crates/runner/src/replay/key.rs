//! The user's key, which seals what holds secrets.

use std::path::Path;
use std::{fs, io};

use ring::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::hmac;
use surefoot_files::{Writer, config_folder};

use crate::options::fresh_nonce;

const VARIABLE: &str = "SUREFOOT_KEY";
/// The text is used as it is, not stretched as a password would be, so it must be long.
const SHORTEST: usize = 32;

#[derive(Clone)]
pub struct Key {
    sealing: hmac::Key,
    naming: hmac::Key,
}

impl Key {
    /// `SUREFOOT_KEY`, or else the user's key file, which is made if it is missing and `create` is set.
    pub fn find(create: bool) -> Result<Self, String> {
        if let Some(text) = std::env::var_os(VARIABLE).filter(|text| !text.is_empty()) {
            return Self::from_text(&text.to_string_lossy(), VARIABLE);
        }
        let path = config_folder().ok_or(format!("there is no home folder for the key; set {VARIABLE}"))?.join("key");
        let text = match fs::read_to_string(&path) {
            Err(error) if create && error.kind() == io::ErrorKind::NotFound => create_key_file(&path),
            read => read,
        };
        let text =
            text.map_err(|error| format!("cannot use the key file {}: {error}; set {VARIABLE}", path.display()))?;
        Self::from_text(&text, &path.display().to_string())
    }

    /// `source` names the text in an error.
    pub fn from_text(text: &str, source: &str) -> Result<Self, String> {
        if text.trim().len() < SHORTEST {
            return Err(format!("{source} has fewer than {SHORTEST} characters; `openssl rand -hex 32` makes a key"));
        }
        let root = hmac::Key::new(hmac::HMAC_SHA256, text.trim().as_bytes());
        let derive = |purpose: &[u8]| hmac::Key::new(hmac::HMAC_SHA256, hmac::sign(&root, purpose).as_ref());
        Ok(Self { sealing: derive(b"sealing"), naming: derive(b"naming") })
    }

    /// The same for the same content, and says nothing about it to someone without the key.
    pub(crate) fn name_for(&self, content: &[u8]) -> String {
        hex::encode(&hmac::sign(&self.naming, content).as_ref()[..16])
    }

    /// The result opens only with the same key and `label`.
    pub(crate) fn seal(&self, label: &str, mut content: Vec<u8>) -> io::Result<Vec<u8>> {
        let salt = fresh_nonce();
        let (cipher, nonce) = self.cipher(&salt);
        let sealed = cipher.seal_in_place_append_tag(nonce, Aad::from(label), &mut content);
        sealed.map_err(|_| io::Error::other("it is too large to encrypt"))?;
        content.extend(salt);
        Ok(content)
    }

    pub(crate) fn open(&self, label: &str, mut sealed: Vec<u8>) -> Option<Vec<u8>> {
        let (content, salt) = sealed.split_last_chunk_mut::<32>()?;
        let (cipher, nonce) = self.cipher(salt);
        let length = cipher.open_in_place(nonce, Aad::from(label), content).ok()?.len();
        sealed.truncate(length);
        Some(sealed)
    }

    /// Each salt gives a key that is used once, so the nonce need not vary.
    fn cipher(&self, salt: &[u8; 32]) -> (LessSafeKey, Nonce) {
        let key = UnboundKey::new(&AES_256_GCM, hmac::sign(&self.sealing, salt).as_ref()).expect("it has 256 bits");
        (LessSafeKey::new(key), Nonce::assume_unique_for_key([0; NONCE_LEN]))
    }
}

impl surefoot_policy::vault::Cipher for Key {
    fn encrypt(&self, label: &str, content: Vec<u8>) -> io::Result<Vec<u8>> {
        self.seal(label, content)
    }

    fn decrypt(&self, label: &str, sealed: Vec<u8>) -> Option<Vec<u8>> {
        self.open(label, sealed)
    }
}

/// Of several first runs at once, one makes the key and all read it whole.
fn create_key_file(path: &Path) -> io::Result<String> {
    let writer = Writer::new().private().with_folders().synced().only_new();
    match writer.write(path, hex::encode(fresh_nonce()) + "\n") {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => fs::read_to_string(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_key_label_and_bytes_open() {
        let [key, other] = ["a", "b"].map(|letter| Key::from_text(&letter.repeat(SHORTEST), "").unwrap());
        let sealed = key.seal("label", b"secret".to_vec()).unwrap();
        assert_ne!(sealed, key.seal("label", b"secret".to_vec()).unwrap());
        assert_eq!(key.open("label", sealed.clone()).unwrap(), b"secret");
        assert_eq!(other.open("label", sealed.clone()), None);
        assert_eq!(key.open("other", sealed.clone()), None);
        assert_eq!(key.open("label", sealed[1..].to_vec()), None);
        assert_eq!(key.open("label", Vec::new()), None);
    }
}
