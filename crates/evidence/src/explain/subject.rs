//! What a failed step was about, read from the reason that the executor gave.

use super::wording::mentions;
use crate::bundle::Change;

const MISSING: &str = "nothing visible matches ";
const COVERED: &str = "it is covered by ";
const STRICT: &str = ", and the journey is strict";

#[derive(Debug, PartialEq)]
pub(super) enum Subject {
    /// `text` is what was wanted, `scopes` are the names of where, and `phrase` is all that in a journey's words.
    Missing {
        phrase: String,
        text: String,
        scopes: Vec<String>,
    },
    /// By this opening tag or name.
    Covered(String),
    Download,
    /// An exception or a server's error, in these words, ended a strict journey.
    Strict(String),
    /// Something was there, but wrong. These are its names and values.
    Wrong(Vec<String>),
}

impl Subject {
    pub fn of(reason: &str) -> Self {
        if let Some(problem) = reason.strip_suffix(STRICT) {
            Self::Strict(problem.into())
        } else if let Some((_, rest)) = reason.split_once(MISSING) {
            let phrase = rest.split("; nearest: ").next().unwrap_or(rest);
            let mut names = quoted(phrase);
            let text = if phrase.contains('`') || names.is_empty() { String::new() } else { names.remove(0) };
            Self::Missing { phrase: phrase.into(), text, scopes: names }
        } else if let Some((_, cover)) = reason.split_once(COVERED).or_else(|| reason.split_once("it is behind ")) {
            Self::Covered(cover.into())
        } else if reason.contains(" was downloaded, ") || reason.contains("the downloads were: ") {
            Self::Download
        } else {
            Self::Wrong(quoted(reason))
        }
    }
}

/// Whether the change added the element that `cover` names, by its opening tag or as `the "Edit" dialog`.
pub(super) fn is_cover(change: &Change, cover: &str) -> bool {
    // Each side may have cut a long attribute short.
    let start = |tag: &str| tag.split('…').next().unwrap_or(tag).chars().take(32).collect::<String>();
    let (ours, theirs) = (start(&change.element), start(cover));
    change.how == "added"
        && match cover.starts_with('<') {
            true => ours.starts_with(&theirs) || theirs.starts_with(&ours),
            false => quoted(cover).iter().any(|name| mentions(&change.text, name)),
        }
}

/// A quote opens after a space and closes before one, or before punctuation, so `"a "b" c"` may stay one text.
pub(super) fn quoted(text: &str) -> Vec<String> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, _) in text.match_indices('"') {
        let opens = text[..at].chars().next_back().is_none_or(|before| before == ' ')
            && (depth == 0 || text[at + 1..].starts_with(char::is_alphanumeric));
        if opens {
            start = if depth == 0 { at + 1 } else { start };
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            found.extend((depth == 0).then(|| text[start..at].to_owned()));
        }
    }
    found
}

/// The reason without the wait that led to it.
pub(crate) fn finding(reason: &str) -> &str {
    let rest = reason.strip_prefix("after ").and_then(|rest| rest.split_once(", "));
    rest.filter(|(wait, _)| !wait.contains(' ')).map_or(reason, |(_, finding)| finding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_target_is_split_from_its_scopes_and_its_hints() {
        let phrase = r#"the "Say "hi" now" button in the row containing "Acme""#;
        assert_eq!(
            Subject::of(&format!("after 10s, {MISSING}{phrase}; nearest: \"other\"")),
            Subject::Missing { phrase: phrase.into(), text: r#"Say "hi" now"#.into(), scopes: vec!["Acme".into()] }
        );
    }
}
