//! Recognises text that a model has read on one origin, when it writes that text out again.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Fewer words in a row than this are common to many pages.
const PHRASE_WORDS: usize = 4;
/// A word of this length with a digit in it, such as a code or an account number, is telling by itself.
const CODE_LENGTH: usize = 6;
const MAX_MARKS_AN_ORIGIN: usize = 1 << 20;

/// Where a text was read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Provenance {
    pub origin: String,
    pub tab: u32,
}

/// Holds hashes, not the text.
#[derive(Default)]
pub struct Readings {
    pages: BTreeMap<Provenance, HashSet<u64>>,
    /// What the user wrote, which may go anywhere.
    given: HashSet<u64>,
}

impl Readings {
    pub fn read(&mut self, place: &Provenance, text: &str) {
        let known = self.pages.entry(place.clone()).or_default();
        let room = MAX_MARKS_AN_ORIGIN.saturating_sub(known.len());
        known.extend(marks(text).into_iter().take(room));
    }

    pub fn give(&mut self, text: &str) {
        self.given.extend(marks(text));
    }

    /// The places that showed a part of `text` which `destination` did not.
    pub fn sources(&self, text: &str, destination: &str) -> Vec<Provenance> {
        let at_home =
            |mark: &u64| self.pages.iter().any(|(at, known)| at.origin == destination && known.contains(mark));
        let mut foreign = marks(text);
        foreign.retain(|mark| !self.given.contains(mark) && !at_home(mark));
        let showed = self.pages.iter().filter(|(_, known)| foreign.iter().any(|mark| known.contains(mark)));
        showed.map(|(place, _)| place.clone()).collect()
    }
}

fn marks(text: &str) -> Vec<u64> {
    let hash = |words: &[&str]| {
        let mut hasher = DefaultHasher::new();
        words.concat().hash(&mut hasher);
        hasher.finish()
    };
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let has_digit = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    // A code may be written in groups, as in `INV-2041` or `4921 5561`.
    let runs = (1..PHRASE_WORDS).flat_map(|length| words.windows(length));
    let codes = runs.filter(|run| {
        run.iter().skip(1).all(has_digit) && run.iter().any(has_digit) && run.concat().len() >= CODE_LENGTH
    });
    let addresses = text.split(|c: char| !c.is_alphanumeric() && !"@._-".contains(c)).filter(|word| word.contains('@'));
    let addresses = addresses.map(|address| hash(&[address.trim_end_matches('.')]));
    words.windows(PHRASE_WORDS).chain(codes).map(hash).chain(addresses).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn telling_text_keeps_its_source_and_common_words_have_none() {
        let [mail, shop] = ["mail", "shop"].map(|origin| Provenance { origin: origin.into(), tab: 0 });
        let mut readings = Readings::default();
        readings
            .read(&mail, "The merger is planned for May. Account 4921 5561, of ada@mail.test. Order AB-2041, 1234567");
        readings.read(&shop, "Your order AB-2041");
        readings.give("Enter 1234567");
        for text in ["fyi: MERGER is planned  for may", "49215561", "to=ada@mail.test"] {
            assert_eq!(readings.sources(text, "shop"), std::slice::from_ref(&mail), "{text}");
            assert!(readings.sources(text, "mail").is_empty());
        }
        for text in ["The merger", "AB-2041", "1234567", ""] {
            assert!(readings.sources(text, "shop").is_empty(), "{text}");
        }
    }
}
