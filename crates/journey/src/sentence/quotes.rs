//! Quoted text. A quote may hold quotes, so it can end in several places; the rest of the sentence decides.

const DOUBLE: &str = "\"“”„‟«»″";
const SINGLE: &str = "'‘’‚‛‹›";

/// Each way to read a quoted text at the start of `input`, shortest first, with what follows it.
pub(super) fn readings(input: &str) -> Vec<(String, &str)> {
    let Some(opening) = input.chars().next() else { return Vec::new() };
    if opening == '`' {
        return code_span(input).into_iter().collect();
    }
    let Some(family) = [DOUBLE, SINGLE].into_iter().find(|family| family.contains(opening)) else { return Vec::new() };
    let body = &input[opening.len_utf8()..];
    body.match_indices(|c| family.contains(c))
        .map(|(at, quote)| (&body[..at], &body[at + quote.len()..]))
        .filter(|(text, rest)| !rest.starts_with(char::is_alphanumeric) && !spans_two_quotes(text, family))
        .map(|(text, rest)| (unescaped(text), rest))
        .collect()
}

/// Whether `text` is the inside of `"A" and "B"`, rather than of one quote with others in it.
fn spans_two_quotes(text: &str, family: &str) -> bool {
    let (mut depth, mut left) = (0, false);
    for (at, quote) in text.match_indices(|c| family.contains(c)) {
        let (before, after) = (&text[..at], &text[at + quote.len()..]);
        let is_apostrophe = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        if is_apostrophe || before.ends_with('\\') {
            continue;
        }
        let may_open = before.is_empty() || before.ends_with(|c: char| c.is_whitespace() || "([{:=,".contains(c));
        match may_open && !after.starts_with(char::is_whitespace) {
            true if left => return true,
            true => depth += 1,
            false if depth > 0 => depth -= 1,
            false => left = true,
        }
    }
    false
}

/// A quote that wraps onto another line is still one line of text.
fn unescaped(text: &str) -> String {
    text.replace('\n', " ").replace("\\\"", "\"").replace("\\'", "'")
}

/// <https://spec.commonmark.org/0.31.2/#code-spans>, except that line breaks are kept.
fn code_span(input: &str) -> Option<(String, &str)> {
    let ticks = |text: &str| text.len() - text.trim_start_matches('`').len();
    let body = &input[ticks(input)..];
    let mut end = 0;
    loop {
        end += body[end..].find('`')?;
        let run = ticks(&body[end..]);
        if run == ticks(input) {
            let text = &body[..end];
            let unpadded =
                text.strip_prefix(' ').and_then(|text| text.strip_suffix(' ')).filter(|text| text.contains('`'));
            return Some((unpadded.unwrap_or(text).into(), &body[end + run..]));
        }
        end += run;
    }
}
