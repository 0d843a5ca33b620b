//! `path` and `digest`: equal for runs that did the same, and that also saw the same.

use std::sync::Arc;
use std::sync::LazyLock;

use regex::Regex;
use sha2::{Digest, Sha256};

use super::Trace;
use super::lines::Turnover;
use super::trace::Event;

static UUID_OR_TIME: LazyLock<Regex> = LazyLock::new(|| {
    let uuid = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
    let time = r"[0-9]{1,2}(?::|%3A)[0-5][0-9](?:(?::|%3A)[0-6][0-9](?:[.,][0-9]+)?)?(?:[ \u{a0}\u{202f}]?[aApP]\.?[mM](?-u:\b))?";
    Regex::new(&format!("{uuid}|{time}")).expect("the pattern is valid")
});

pub(crate) struct Fingerprint {
    path: Sha256,
    digest: Sha256,
    latest: Option<u64>,
    /// The run's `{{unique}}`, and those in the checkpoints that it started from.
    uniques: Vec<String>,
    /// The app's port, which is often a new one in each run.
    port: Option<String>,
    pub trace: Option<Trace>,
}

impl Fingerprint {
    pub fn new(unique: &str, port: Option<u16>) -> Self {
        let mut fingerprint = Self {
            path: Sha256::new(),
            digest: Sha256::new(),
            latest: None,
            uniques: Vec::new(),
            port: port.map(|port| format!(":{port}")),
            trace: None,
        };
        fingerprint.mask(unique);
        fingerprint
    }

    pub fn mask(&mut self, unique: &str) {
        self.uniques.extend(Some(unique.to_owned()).filter(|unique| !unique.is_empty()));
    }

    /// Says to which step the notes that follow belong.
    pub fn enter(&mut self, step: &str) {
        self.trace.iter_mut().for_each(|trace| trace.enter(step));
    }

    /// Notes a response for the trace. It is in neither hash.
    pub fn heard(&mut self, request: &str, outcome: &str, body: &[u8]) {
        let (request, body) = (legible(&self.masked(request)), self.masked(&String::from_utf8_lossy(body)));
        self.trace.iter_mut().for_each(|trace| trace.add_response(request.clone(), outcome.into(), &body));
    }

    /// Notes a step, a target or an outcome.
    pub fn did(&mut self, text: &str) {
        let masked = self.masked(text);
        self.path.update(&masked);
        self.digest.update(&masked);
        self.trace.iter_mut().for_each(|trace| trace.add(Event::Did(legible(&masked))));
    }

    /// What a line of a snapshot counts as.
    pub fn hash_of(&self, line: &str) -> u64 {
        u64::from_le_bytes(Sha256::digest(self.masked(line))[..8].try_into().expect("it has eight bytes"))
    }

    /// Notes a snapshot by the hash of its lines. `is_first` says that `turnover` is not from an earlier one.
    pub fn saw(&mut self, hash: u64, turnover: &Turnover, is_first: bool) {
        if self.trace.is_some() {
            let told = |lines: &[Arc<str>]| lines.iter().map(|line| legible(&self.masked(line)).into()).collect();
            let turnover = Turnover { came: told(&turnover.came), went: told(&turnover.went) };
            self.trace.iter_mut().zip([turnover]).for_each(|(trace, turnover)| trace.follow(turnover, is_first));
        }
        // Whether a snapshot was taken depends on timing, so only one that differs may count.
        if self.latest.replace(hash) != Some(hash) {
            self.digest.update(hash.to_le_bytes());
            self.trace.iter_mut().for_each(|trace| trace.add(Event::Saw(hash)));
        }
    }

    /// The path and the digest.
    pub fn finish(self) -> (String, String) {
        let hex = |hash: Sha256| hex::encode(&hash.finalize()[..16]);
        (hex(self.path), hex(self.digest))
    }

    fn masked(&self, text: &str) -> String {
        let plain = self.uniques.iter().fold(text.to_owned(), |text, unique| without(&text, unique)) + "\0";
        let portless = self.port.as_ref().map_or(plain.clone(), |port| plain.replace(port, ""));
        UUID_OR_TIME.replace_all(&portless, "\u{2}").into_owned()
    }
}

fn without(text: &str, unique: &str) -> String {
    // Styles may show the value in capitals.
    let lower_case = text.to_ascii_lowercase();
    let mut plain = String::with_capacity(text.len());
    let mut done = 0;
    for (at, found) in lower_case.match_indices(unique) {
        plain.extend([&text[done..at], "\u{1}"]);
        done = at + found.len();
    }
    plain + &text[done..]
}

fn legible(masked: &str) -> String {
    let marked = masked.trim_end_matches('\0').replace('\u{1}', "{{unique}}").replace('\u{2}', "…");
    marked.replace(|c: char| c.is_control() && c != '\n', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashes(unique: &str, did: &str, saw: &str) -> (String, String) {
        let mut fingerprint = Fingerprint::new(unique, None);
        fingerprint.did(did);
        fingerprint.saw(fingerprint.hash_of(saw), &Turnover::default(), true);
        fingerprint.finish()
    }

    #[test]
    fn what_differs_in_every_run_is_masked() {
        assert_eq!(
            hashes("abcd1234", "Acme abcd1234", "ABCD1234 at 9:05 AM, 123e4567-e89b-12d3-a456-426614174000"),
            hashes("zzzz9999", "Acme zzzz9999", "ZZZZ9999 at 11:59:01.5 pm, 00000000-0000-4000-8000-00000000000a"),
        );
    }

    #[test]
    fn a_snapshot_changes_only_the_digest() {
        let (one, other) = (hashes("abcd1234", "click", "3 rows"), hashes("abcd1234", "click", "4 rows"));
        assert_eq!(one.0, other.0);
        assert_ne!(one.1, other.1);
    }
}
