//! How a journey's words compare with a page's.

use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;

/// Stands between blocks in folded text. It matches a space or nothing.
pub(crate) const BLOCK_BREAK: char = '\u{1}';
/// Stands between documents in folded text. Nothing matches it.
pub(crate) const FRAME_BREAK: char = '\u{2}';

/// Characters that show nothing, or whatever an icon font draws for them.
fn is_unreadable(character: char) -> bool {
    matches!(character,
        '\u{0}'..='\u{8}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

/// Arrows, shapes, dingbats and emoji, which a journey may write or leave out.
fn is_pictorial(character: char) -> bool {
    matches!(character,
        '×' | '«' | '»' | '‹' | '›' | '•' | 'ℹ' | '⋮' | '⋯' | '\u{2190}'..='\u{21ff}' | '\u{2300}'..='\u{23ff}'
        | '\u{25a0}'..='\u{27bf}' | '\u{27f0}'..='\u{27ff}' | '\u{2900}'..='\u{297f}' | '\u{2b00}'..='\u{2bff}'
        | '\u{1f000}'..='\u{1faff}')
}

/// Appends text with case, quotes and white space folded, marks joined to their letters, and unreadable characters dropped.
pub(crate) fn fold_into(folded: &mut String, text: &str) {
    for character in ComposingNormalizerBorrowed::new_nfc().normalize(text).chars() {
        match character {
            '!'..='~' => folded.push(character.to_ascii_lowercase()),
            _ if character.is_whitespace() => {
                if !folded.ends_with(' ') {
                    folded.push(' ');
                }
            }
            '‘' | '’' => folded.push('\''),
            '“' | '”' => folded.push('"'),
            '…' => folded.push_str("..."),
            // Both are Σ in capitals.
            'ς' => folded.push('σ'),
            _ if is_unreadable(character) => {}
            _ => folded.extend(character.to_lowercase()),
        }
    }
}

pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(&mut folded, text);
    folded.trim().to_owned()
}

/// Text as it reads: white space collapsed and unreadable characters dropped.
pub(crate) fn tidy(text: &str) -> String {
    let readable: String = text.chars().filter(|&character| !is_unreadable(character)).collect();
    readable.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Shortens text for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LIMIT: usize = 60;
    match text.char_indices().nth(LIMIT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// How well a text answers to a phrase, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    /// Whole but for pictures: `💾 Save`.
    Pictured,
    /// Whole but for punctuation: `Name *`, `Name:`.
    Punctuated,
    Partial,
}

impl Fit {
    pub fn is_whole(self) -> bool {
        self <= Self::Pictured
    }

    /// The fit of a match with this text on either side of it.
    pub fn between(before: &str, after: &str) -> Self {
        let mut fit = Self::Exact;
        for character in before.chars().chain(after.chars()) {
            fit = fit.max(match character {
                ' ' | BLOCK_BREAK => Self::Exact,
                _ if is_pictorial(character) => Self::Pictured,
                _ if character.is_alphanumeric() => return Self::Partial,
                _ => Self::Punctuated,
            });
        }
        fit
    }
}

/// The words of a target, ready to be looked for in folded text.
pub(crate) struct Phrase(String);

impl Phrase {
    pub fn new(words: &str) -> Self {
        Self(fold(words))
    }

    /// Every place in folded text where the phrase is.
    pub fn occurrences<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let starts = self.0.chars().next().into_iter().flat_map(move |first| text.match_indices(first));
        starts.filter_map(move |(start, _)| Some(start..start + self.length_at(&text[start..])?))
    }

    fn length_at(&self, text: &str) -> Option<usize> {
        let is_gap = |character| character == ' ' || character == BLOCK_BREAK;
        let mut rest = text;
        let mut after_space = false;
        for wanted in self.0.chars() {
            let passed = |found| {
                let matches = found == wanted || (wanted == ' ' && is_gap(found));
                !matches && (found == BLOCK_BREAK || is_pictorial(found) || (after_space && found == ' '))
            };
            rest = rest.trim_start_matches(passed);
            rest = if wanted == ' ' { rest.strip_prefix(is_gap)? } else { rest.strip_prefix(wanted)? };
            after_space = wanted == ' ';
        }
        Some(text.len() - rest.len())
    }

    pub fn fit(&self, folded: &str) -> Option<Fit> {
        if self.0.is_empty() {
            return folded.is_empty().then_some(Fit::Exact);
        }
        self.occurrences(folded).map(|found| Fit::between(&folded[..found.start], &folded[found.end..])).min()
    }

    pub fn fit_unfolded(&self, text: &str) -> Option<Fit> {
        self.fit(&fold(text))
    }

    /// From 0 to 1: the share of letter pairs that the phrase and the text have in common.
    pub fn likeness(&self, folded: &str) -> f32 {
        let pairs = |text: &str| text.chars().zip(text.chars().skip(1)).collect::<Vec<_>>();
        let (ours, theirs) = (pairs(&self.0), pairs(folded));
        let shared = ours.iter().filter(|pair| theirs.contains(pair)).count();
        2.0 * shared.min(theirs.len()) as f32 / (ours.len() + theirs.len()).max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fits() {
        for (phrase, text, expected) in [
            ("Caf\u{e9} 한", "CAFE\u{301} \u{1112}\u{1161}\u{11ab}", Some(Fit::Exact)),
            ("Είσοδος", "ΕΊΣΟΔΟΣ", Some(Fit::Exact)),
            ("save  DRAFT", " Save\u{a0}draft\n", Some(Fit::Exact)),
            ("Save", "\u{f0c7} Save", Some(Fit::Exact)),
            ("didn't", "Didn’t", Some(Fit::Exact)),
            ("Save", "💾 Save", Some(Fit::Pictured)),
            ("Saved today", "Saved ✓ today", Some(Fit::Exact)),
            ("×", "×", Some(Fit::Exact)),
            ("Name", "Name *", Some(Fit::Punctuated)),
            ("Name", "Last name", Some(Fit::Partial)),
            ("log in", "login", None),
            ("login", "log in", None),
            ("", "anything", None),
        ] {
            assert_eq!(Phrase::new(phrase).fit_unfolded(text), expected, "{phrase:?} in {text:?}");
        }
    }

    #[test]
    fn a_block_break_is_a_space_or_nothing_and_a_frame_break_is_neither() {
        for phrase in ["total 23", "total23"].map(Phrase::new) {
            assert_eq!(phrase.fit(&format!("total{BLOCK_BREAK}23")), Some(Fit::Exact));
            assert_eq!(phrase.fit(&format!("total{FRAME_BREAK}23")), None);
        }
    }

    #[test]
    fn a_misspelling_is_more_alike_than_another_word() {
        let phrase = Phrase::new("Setings");
        assert!(phrase.likeness("settings") > 0.8);
        assert!(phrase.likeness("sign out") < 0.3);
    }
}
