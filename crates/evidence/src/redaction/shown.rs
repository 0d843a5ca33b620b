//! What a painter has to look for, since it matches text as it stands.

use url::form_urlencoded::byte_serialize;

use super::Redactor;

impl Redactor {
    /// Each secret as a page might show it: as it is, in base64 or hex, in an address, or in JSON.
    pub fn spellings(&self) -> Vec<String> {
        let encoded = self.needles.iter().filter_map(|needle| String::from_utf8(needle.clone()).ok());
        let escaped = self.secrets.iter().flat_map(|secret| {
            let in_form: String = byte_serialize(secret.as_bytes()).collect();
            let in_path = in_form.replace('+', "%20");
            // `encodeURIComponent` leaves these alone.
            let by_script = "!'()~".chars().fold(in_path.clone(), |text, mark| {
                text.replace(&format!("%{:02X}", u32::from(mark)), mark.encode_utf8(&mut [0; 4]))
            });
            let quoted = serde_json::Value::from(secret.as_str()).to_string();
            [secret.clone(), in_form, in_path, by_script, quoted[1..quoted.len() - 1].to_owned()]
        });
        let mut spellings: Vec<_> = encoded.chain(escaped).collect();
        spellings.sort();
        spellings.dedup();
        spellings
    }
}
