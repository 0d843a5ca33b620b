//! The word that was meant.

/// The known word that `word` is probably a slip for. Case, and the marks between words, do not count.
pub fn slip_for<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = plain(word);
    let allowed = if word.len() > 5 { 2 } else { 1 };
    let edits = |candidate: &str| {
        let candidate = plain(candidate);
        let is_near_in_length = word.len().abs_diff(candidate.len()) <= allowed * char::MAX_LEN_UTF8;
        is_near_in_length.then(|| strsim::damerau_levenshtein(&word, &candidate)).filter(|edits| *edits <= allowed)
    };
    let scored = known.into_iter().filter_map(|candidate| Some((edits(candidate)?, candidate)));
    scored.min_by_key(|(edits, _)| *edits).map(|(_, candidate)| candidate)
}

/// For a word that is known to be wrong: its [`slip_for`], or else a longer or shorter form of it.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (known, word): (Vec<_>, _) = (known.into_iter().collect(), plain(word));
    let shares_stem = |other: &str| word.len().min(other.len()) > 3 && (word.contains(other) || other.contains(&word));
    slip_for(&word, known.iter().copied()).or_else(|| known.into_iter().find(|other| shares_stem(&plain(other))))
}

fn plain(word: &str) -> String {
    word.to_lowercase().replace(['-', '_', ' '], "")
}

/// For serde's "unknown field `a`, expected one of `b`, `c`", and the same of any other word: the one that was meant.
pub fn suggestion(message: &str) -> Option<&str> {
    let start = message.find("unknown ")?;
    let mut quoted = message[start..].split('`').skip(1).step_by(2);
    nearest(quoted.next()?, quoted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_of_spelling_case_and_form_are_recognised() {
        let meant = |word| nearest(word, ["allow", "base_url", "start", "start_timeout"]);
        assert_eq!(meant("alow"), Some("allow"));
        assert_eq!(meant("BaseURL"), Some("base_url"));
        assert_eq!(meant("start-timout"), Some("start_timeout"));
        assert_eq!(meant("allowed_origins"), Some("allow"));
        assert_eq!(meant("colour"), None);
        assert_eq!(slip_for("restricted", ["strict"]), None);
    }

    #[test]
    fn only_an_unknown_word_has_a_suggestion() {
        assert_eq!(suggestion("unknown field `step`, expected `text` or `steps`"), Some("steps"));
        assert_eq!(suggestion("line 2: unknown variant `Deny`, expected one of `ask`, `deny`"), Some("deny"));
        assert_eq!(suggestion("invalid type: integer `1`, expected `l`"), None);
    }
}
