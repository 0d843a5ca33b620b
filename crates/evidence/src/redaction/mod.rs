//! Keeps secrets out of all that is printed or stored.

mod credentials;
mod shown;
mod spellings;
#[cfg(test)]
mod tests;
mod view;

use std::ops::Range;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use surefoot_protocol::{SemanticNode, Snapshot, SnapshotChange};

use self::view::View;

/// What stands in a secret's place.
pub const MARK: &str = "[secret]";

/// An app may make a new token for each request. Those past this number are hidden only where their names show.
const MAX_LEARNED: usize = 100;
/// The fields of a bundle that hold its own words and ids, which must stay readable whatever the secret.
const OWN_FIELDS: [&str; 12] =
    ["kind", "role", "step", "intent", "verdict", "id", "from", "to", "destination", "outcome", "signature", "type"];

#[derive(Clone, Default)]
pub struct Redactor {
    secrets: Vec<String>,
    /// Passwords such as `admin`, which are hidden only where they are a whole value.
    words: Vec<String>,
    /// Those of `secrets` that nobody declared.
    learned: Vec<String>,
    revision: usize,
    hides_credentials: bool,
    needles: Vec<Vec<u8>>,
    matcher: OnceLock<AhoCorasick>,
}

impl Redactor {
    pub fn new<'a>(secrets: impl IntoIterator<Item = &'a str>) -> Self {
        let mut redactor = Self::default();
        secrets.into_iter().for_each(|secret| redactor.add(secret));
        redactor
    }

    /// Also hides what only its name or its form shows to be a credential, such as `"token": "…"`.
    pub fn with_credentials(self) -> Self {
        Self { hides_credentials: true, ..self }
    }

    /// Hides `secret` from now on, in every spelling.
    pub fn add(&mut self, secret: &str) {
        // One that was only learned has not been spelled in full.
        if let Some(at) = self.learned.iter().position(|known| known == secret.trim()) {
            self.needles.extend(spellings::all(&self.learned.remove(at)));
            self.matcher.take();
            self.revision += 1;
        }
        self.keep(secret, spellings::all);
    }

    /// As [`add`](Self::add), but a short or ordinary word is left alone where it is part of other text.
    pub fn add_password(&mut self, password: &str) {
        let password = password.trim();
        let is_plain = password.chars().all(char::is_alphabetic) || password.chars().all(char::is_numeric);
        if password.chars().count() > if is_plain { 8 } else { 3 } {
            self.add(password);
        } else if !password.is_empty() && !self.words.iter().any(|word| word == password) {
            self.words.push(password.into());
            self.revision += 1;
        }
    }

    /// Notes the tokens that `text` names, so that they are also hidden where nothing names them.
    pub fn learn_from(&mut self, text: &str) {
        credentials::find(text.as_bytes()).into_iter().filter_map(|range| text.get(range)).for_each(|value| {
            self.learn(value);
        });
    }

    /// Notes a credential, unless it could as well be a setting such as `en-US`.
    pub fn learn(&mut self, value: &str) {
        let is_wanted = self.learned.len() < MAX_LEARNED && credentials::is_token(value.as_bytes());
        if is_wanted && self.keep(value, spellings::of_a_token) {
            self.learned.push(value.into());
        }
    }

    /// Also hides all that `other` does.
    pub fn merge(&mut self, other: &Redactor) {
        other.secrets.iter().for_each(|secret| self.add(secret));
        other.words.iter().for_each(|word| self.add_password(word));
    }

    fn keep(&mut self, secret: &str, spell: fn(&str) -> Vec<Vec<u8>>) -> bool {
        let secret = secret.trim();
        let is_new = !secret.is_empty() && !self.secrets.iter().any(|known| known == secret);
        if is_new {
            self.secrets.push(secret.into());
            self.needles.extend(spell(secret));
            self.revision += 1;
            self.matcher.take();
        }
        is_new
    }

    /// In the order in which they became known.
    pub fn secrets(&self) -> &[String] {
        &self.secrets
    }

    /// Grows with each thing that there is to hide.
    pub fn revision(&self) -> usize {
        self.revision
    }

    /// Whether there is something to hide in `content`.
    pub fn finds(&self, content: &[u8]) -> bool {
        !self.ranges(content).is_empty()
    }

    pub fn redact(&self, text: &str) -> String {
        let ranges = self.ranges(text.as_bytes());
        if ranges.is_empty() { text.into() } else { String::from_utf8_lossy(&hide(text.as_bytes(), ranges)).into() }
    }

    pub fn redact_bytes(&self, content: &[u8]) -> Vec<u8> {
        hide(content, self.ranges(content))
    }

    /// Hides the whole value of a header or parameter such as `Authorization`.
    pub fn redact_named(&self, name: &str, value: &str) -> String {
        if Self::is_credential(name) && !value.is_empty() { MARK.into() } else { self.redact(value) }
    }

    /// Whether a header, parameter or field of this name holds a credential.
    pub fn is_credential(name: &str) -> bool {
        credentials::is_name(name)
    }

    pub fn redact_snapshot(&self, snapshot: &mut Snapshot) {
        self.redact_page([&mut snapshot.url, &mut snapshot.title], &mut snapshot.nodes);
    }

    pub fn redact_change(&self, change: &mut SnapshotChange) {
        let nodes = change.splices.iter_mut().flat_map(|splice| &mut splice.nodes);
        self.redact_page([&mut change.url, &mut change.title], nodes);
    }

    fn redact_page<'a>(&self, heading: [&'a mut String; 2], nodes: impl IntoIterator<Item = &'a mut SemanticNode>) {
        if self.revision() == 0 && !self.hides_credentials {
            return;
        }
        for text in nodes.into_iter().flat_map(|node| node.value.iter_mut().chain([&mut node.name])).chain(heading) {
            *text = self.redact(text);
        }
    }

    /// Redacts each text in a part of a bundle.
    pub fn redact_value(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.redact(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.redact_value(item)),
            Value::Object(fields) => {
                for (name, field) in fields {
                    match field {
                        // Anyone may have chosen the names in there, and they may be secret too.
                        _ if name == "detail" => self.redact_foreign(field),
                        Value::String(word) if OWN_FIELDS.contains(&name.as_str()) && is_own_word(word) => {}
                        _ => self.redact_value(field),
                    }
                }
            }
            _ => {}
        }
    }

    fn redact_foreign(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.redact(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.redact_foreign(item)),
            Value::Object(fields) => {
                for (name, mut field) in std::mem::take(fields) {
                    self.redact_foreign(&mut field);
                    fields.insert(self.redact(&name), field);
                }
            }
            _ => {}
        }
    }

    /// Redacts a part of a bundle, and returns it as one line of JSON. Most hold no secret, and cost one search.
    pub fn redact_to_json<T: Serialize + DeserializeOwned>(&self, part: &mut T) -> String {
        let json = serde_json::to_string(part).expect("a bundle's types have only text as keys");
        if !self.finds(json.as_bytes()) {
            return json;
        }
        let mut value = serde_json::to_value(&*part).expect("it has just been serialised");
        self.redact_value(&mut value);
        *part = serde_json::from_value(value).expect("only free text has changed");
        serde_json::to_string(part).expect("it has just been serialised")
    }

    fn ranges(&self, content: &[u8]) -> Vec<Range<usize>> {
        let mut ranges = if self.hides_credentials { credentials::find(content) } else { Vec::new() };
        for word in &self.words {
            ranges.extend(credentials::whole_values(content, word));
        }
        if !self.needles.is_empty() {
            let matcher = self.matcher.get_or_init(|| {
                let built = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(&self.needles);
                built.or_else(|_| AhoCorasick::new(&self.needles)).expect("secrets are far smaller than its limit")
            });
            if View::readings(content).any(|view| matcher.is_match(&view.bytes)) {
                for view in View::traced_readings(content) {
                    let origins =
                        matcher.find_overlapping_iter(&view.bytes).filter_map(|found| view.origin(found.range()));
                    ranges.extend(origins.map(|origin| origin.start as usize..origin.end as usize));
                }
            }
        }
        ranges.retain(|range| !is_in_mark(content, range));
        ranges
    }
}

fn is_own_word(text: &str) -> bool {
    text.len() <= 16 && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.'))
}

/// So that redacting twice changes nothing, even if the secret is `secret`.
fn is_in_mark(content: &[u8], range: &Range<usize>) -> bool {
    (range.end.saturating_sub(MARK.len())..=range.start).any(|start| content[start..].starts_with(MARK.as_bytes()))
}

fn hide(content: &[u8], mut ranges: Vec<Range<usize>>) -> Vec<u8> {
    ranges.sort_by_key(|range| range.start);
    let (mut hidden, mut done) = (Vec::with_capacity(content.len()), 0);
    for range in ranges {
        if range.start >= done {
            hidden.extend([&content[done..range.start], MARK.as_bytes()].concat());
        }
        done = done.max(range.end);
    }
    hidden.extend(&content[done..]);
    hidden
}
