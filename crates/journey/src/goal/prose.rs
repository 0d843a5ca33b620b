//! The little that is read from a goal without a model: where it expects something, and what it names there.

use std::ops::Range;

use crate::variables::{self, is_name_character};

/// An expectation starts at one of these.
const OPENERS: [&str; 11] = [
    "expect",
    "verify",
    "ensure",
    "assert",
    "make sure",
    "check that",
    "check whether",
    "check if",
    "confirm that",
    "wait until",
    "wait for",
];
/// A clause that holds one of these is an expectation.
const MODALS: [&str; 4] = ["should", "shouldn", "must", "mustn"];
const JOINTS: [&str; 4] = [", ", "; ", " and ", " then "];

/// Each quotation, with its quotes. An apostrophe starts none.
fn quotations(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, opening) in text.char_indices() {
        let Some(family) = ["\"“”„«»", "'‘’", "`"].into_iter().find(|family| family.contains(opening))
        else {
            continue;
        };
        if found.last().is_some_and(|last| start < last.end) || text[..start].ends_with(char::is_alphanumeric) {
            continue;
        }
        let inside = start + opening.len_utf8();
        let mut ends =
            text[inside..].match_indices(|c| family.contains(c)).map(|(at, quote)| inside + at + quote.len());
        found.extend(ends.find(|end| !text[*end..].starts_with(char::is_alphanumeric)).map(|end| start..end));
    }
    found
}

/// In lower case, with quotations and variables blanked out byte for byte.
fn bare(text: &str) -> String {
    let mut bare = text.to_ascii_lowercase().replace(['\n', '\t'], " ");
    let named = text.match_indices("{{").filter_map(|(at, _)| Some(at..at + variables::variable_at(&text[at..])?.1));
    for range in quotations(text).into_iter().chain(named) {
        bare.replace_range(range.clone(), &"#".repeat(range.len()));
    }
    bare
}

/// Where `words` stand on their own.
fn occurrences<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_apart = move |at: &usize| {
        !text[..*at].ends_with(char::is_alphanumeric) && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(words).map(|(at, _)| at).filter(is_apart)
}

pub(super) fn sentences(text: &str) -> Vec<&str> {
    let bare = bare(text);
    let ends = bare.match_indices(['.', '!', '?']).map(|(at, _)| at + 1).filter(|end| bare[*end..].starts_with(' '));
    let spans = ends.chain([text.len()]).scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    spans.map(|span| text[span].trim()).filter(|sentence| !sentence.is_empty()).collect()
}

/// The end of the sentence, from where it starts to expect something.
pub(super) fn claim(sentence: &str) -> Option<&str> {
    let bare = bare(sentence);
    let clause = |at: usize| JOINTS.iter().filter_map(|joint| Some(bare[..at].rfind(joint)? + joint.len())).max();
    let opened = OPENERS.iter().flat_map(|opener| occurrences(&bare, opener));
    let modals = MODALS.iter().flat_map(|modal| occurrences(&bare, modal).map(|at| (at, at + modal.len())));
    // "Should be able to" asks for the thing to be done.
    let modal = modals.filter(|(_, end)| !bare[*end..].contains("be able to")).map(|(at, _)| clause(at).unwrap_or(0));
    let start = opened.chain(modal).min()?;
    let is_filler = matches!(bare[..start].trim_matches([' ', ',', '*', '_']), "" | "then" | "now" | "finally" | "i");
    Some(if is_filler { sentence } else { &sentence[start..] })
}

pub(super) fn quoted(text: &str) -> Vec<String> {
    let inside = |range: Range<usize>| {
        let mut characters = text[range].chars();
        characters.next().and(characters.next_back()).map(|_| characters.as_str().to_owned())
    };
    quotations(text).into_iter().filter_map(inside).filter(|text| !text.is_empty()).collect()
}

pub(super) fn particulars(claim: &str) -> Vec<String> {
    let (bare, quoted) = (bare(claim), quoted(claim));
    let is_quoted = |name: &String| quoted.iter().any(|text| variables::names(text).any(|own| own == *name));
    let named = variables::names(claim).filter(|name| !is_quoted(name)).map(|name| format!("{{{{{name}}}}}"));
    let words = bare.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let numbers = words.filter(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_digit() || ".,".contains(c)));
    quoted.iter().cloned().chain(named).chain(numbers.map(str::to_owned)).collect()
}

pub(super) fn remembered(sentence: &str) -> Vec<String> {
    let bare = bare(sentence);
    let name = |from: usize| {
        let rest = &sentence[from + occurrences(&bare[from..], "as").next()? + "as".len()..];
        let rest = rest.trim_start_matches([' ', '"', '“', '\'', '‘', '`']);
        let name = rest[..rest.find(|c| !is_name_character(c)).unwrap_or(rest.len())].trim_end_matches('.');
        (!name.is_empty() && !name.starts_with(variables::SECRET_PREFIX)).then(|| name.to_lowercase())
    };
    occurrences(&bare, "remember").filter_map(name).collect()
}
