//! Undoes what a word processor or a web page does to TOML.

/// Curly quotes around a value become straight, and unusual spaces plain. Neither may stand outside a string or a
/// comment, so valid TOML is never changed.
pub fn straightened_toml(text: &str) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
        let curly = || curly_string(line(), first);
        let (taken, replacement) = match first {
            '#' => (line().len(), None),
            '"' | '\'' => (string_length(rest, first), None),
            '“' | '”' | '„' | '‘' | '’' => {
                curly().map_or((line().len(), None), |(length, plain)| (length, Some(plain)))
            }
            _ => (first.len_utf8(), (first.is_whitespace() && !first.is_ascii()).then(|| " ".into())),
        };
        result += replacement.as_deref().unwrap_or(&rest[..taken]);
        rest = &rest[taken..];
    }
    result
}

/// The length of the string that `line` starts with, and that string in straight quotes.
fn curly_string(line: &str, opening: char) -> Option<(usize, String)> {
    let (closings, plain) = if "‘’".contains(opening) { ("‘’'", '\'') } else { ("“”\"", '"') };
    let body = &line[opening.len_utf8()..];
    let ends_it = |after: &str| after.trim_start().chars().next().is_none_or(|next| ",]}#=.".contains(next));
    let mut quotes = body.match_indices(|c| closings.contains(c));
    let (end, quote) = quotes.find(|(at, quote)| ends_it(&body[at + quote.len()..]))?;
    Some((opening.len_utf8() + end + quote.len(), format!("{plain}{}{plain}", &body[..end])))
}

/// Of the string that `text` starts with: <https://toml.io/en/v1.1.0#string>
fn string_length(text: &str, quote: char) -> usize {
    let run = |at: usize| text[at..].chars().take(5).take_while(|c| *c == quote).count();
    let delimiter = if run(0) >= 3 { 3 } else { 1 };
    let mut characters = text.char_indices().skip(delimiter);
    while let Some((at, character)) = characters.next() {
        if character == '\\' && quote == '"' {
            characters.next();
        } else if run(at) >= delimiter {
            return at + if delimiter == 3 { run(at) } else { 1 };
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curly_quotes_and_unusual_spaces_become_plain() {
        let typed = "a\u{a0}= “say “hi” now”  # “kept”\n“b c”.d = [‘it’s’, „x“, ”y\"]\n";
        assert_eq!(straightened_toml(typed), "a = \"say “hi” now\"  # “kept”\n\"b c\".d = ['it’s', \"x\", \"y\"]\n");
    }

    #[test]
    fn strings_are_left_alone() {
        let valid = "a = \"\\\" “x”,\u{a0}\"\nb = ['\\', '“y”', '']\nc = \"\"\"\n“z”\n\"\"\"\"\nd = \"“w”\"";
        assert_eq!(straightened_toml(valid), valid);
    }
}
