//! The word that was meant.

/// The known word that `word` is probably a slip for. Case, and the marks between words, do not count.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| word.to_lowercase().replace(['-', '_', ' '], "");
    let word = plain(word);
    let allowed = if word.len() > 5 { 2 } else { 1 };
    let distance = |candidate: &str| {
        let candidate = plain(candidate);
        let is_near_in_length = word.len().abs_diff(candidate.len()) <= allowed * char::MAX_LEN_UTF8;
        let edits = is_near_in_length.then(|| strsim::damerau_levenshtein(&word, &candidate));
        // Failing that, a longer or shorter form of the word: `allowed_origins` for `allow`.
        let shares_stem =
            word.len().min(candidate.len()) > 3 && (word.contains(&candidate) || candidate.contains(&word));
        edits.filter(|edits| *edits <= allowed).or(shares_stem.then_some(allowed + 1))
    };
    let scored = known.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// For serde's "unknown field `a`, expected one of `b`, `c`", and the same of a variant: the one that was meant.
pub fn suggestion(message: &str) -> Option<&str> {
    let start = message.find("unknown field `").or_else(|| message.find("unknown variant `"))?;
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
    }

    #[test]
    fn only_an_unknown_word_has_a_suggestion() {
        assert_eq!(suggestion("unknown field `step`, expected `text` or `steps`"), Some("steps"));
        assert_eq!(suggestion("line 2: unknown variant `Deny`, expected one of `ask`, `deny`"), Some("deny"));
        assert_eq!(suggestion("invalid type: integer `1`, expected `l`"), None);
    }
}
