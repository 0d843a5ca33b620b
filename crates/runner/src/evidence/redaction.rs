//! Keeps secrets out of all that is printed or stored.

use regex::{Regex, RegexBuilder};
use surefoot_protocol::Snapshot;

const MARK: &str = "[secret]";

pub(crate) struct Redactor(Vec<Regex>);

impl Redactor {
    pub fn new(mut secrets: Vec<&str>) -> Self {
        secrets.retain(|secret| !secret.trim().is_empty());
        // The longest first, in case one holds another.
        secrets.sort_by_key(|secret| (std::cmp::Reverse(secret.len()), *secret));
        secrets.dedup();
        let compile = |secret: &str| {
            let pattern: String = secret.trim().chars().map(spellings).collect();
            RegexBuilder::new(&pattern).case_insensitive(true).size_limit(usize::MAX).build()
        };
        Self(secrets.into_iter().map(|secret| compile(secret).expect("every character is escaped")).collect())
    }

    pub fn redact(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, secret| secret.replace_all(&text, MARK).into_owned())
    }

    pub fn redact_snapshot(&self, snapshot: &mut Snapshot) {
        if self.0.is_empty() {
            return;
        }
        let of_nodes = snapshot.nodes.iter_mut().flat_map(|node| node.value.iter_mut().chain([&mut node.name]));
        for text in of_nodes.chain([&mut snapshot.url, &mut snapshot.title]) {
            *text = self.redact(text);
        }
    }
}

/// A pattern for the character as it is, in a URL, in JSON, or in text whose white space is folded.
fn spellings(character: char) -> String {
    let plain = character.to_string();
    let encoded: String = plain.bytes().map(|byte| format!("%{byte:02X}")).collect();
    match character {
        _ if character.is_ascii_alphanumeric() => plain,
        _ if character.is_whitespace() => format!(r"(?:\s|\+|\\[nrt]|{encoded})*"),
        _ => format!(r"(?:{encoded}|\\?{})", regex::escape(&plain)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_found_however_it_is_encoded() {
        let redactor = Redactor::new(vec!["p@ss \"wörd\"", "", "p@ss"]);
        for text in ["p@ss \"wörd\"", "P@SS \"WÖRD\"", "p%40ss+%22w%C3%B6rd%22", r#"p@ss \"wörd\""#] {
            assert_eq!(redactor.redact(&format!("<{text}>")), "<[secret]>");
        }
    }
}
