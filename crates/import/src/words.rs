//! Texts on their way from a test into a step. Until it is written, a variable is its name between two NULs.

use surefoot_journey::variables::{Piece, pieces};

use crate::Result;

const MAX_TEXT_BYTES: usize = 64 << 10;
/// Each can close a quote, or change what the next character means.
const UNQUOTABLE: &str = "\"“”„‟«»″\\`";

pub fn variable(name: &str) -> String {
    format!("\0{name}\0")
}

pub fn has_variables(text: &str) -> bool {
    text.contains('\0')
}

pub fn literal(text: &str) -> Result<String> {
    if text.contains('\0') { Err("a journey cannot hold a NUL".into()) } else { bounded(text.into()) }
}

pub fn bounded(text: String) -> Result<String> {
    match text.len() {
        ..=MAX_TEXT_BYTES => Ok(text),
        _ => Err(format!("the text is over the limit of {} KiB", MAX_TEXT_BYTES >> 10)),
    }
}

/// With each run of white space as one space, as Playwright and journeys both compare names.
pub fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// With `{{name}}` for each variable, and a backslash before text that only looks like one.
pub fn template(text: &str) -> Result<String> {
    let part = |(index, part): (usize, &str)| if index % 2 == 1 { format!("{{{{{part}}}}}") } else { escaped(part) };
    let template: String = text.split('\0').enumerate().map(part).collect();
    let read_back = pieces(&template).into_iter().map(|piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Variable(name) => variable(&name),
    });
    match read_back.collect::<String>() == text && !text.contains('\r') {
        true => Ok(template),
        false => Err("a journey cannot spell this text".into()),
    }
}

fn escaped(text: &str) -> String {
    let opens_variable = |rest: &str| {
        let Some(inside) = rest.strip_prefix("{{") else { return false };
        let end = inside.find(['{', '}']).map_or(0, |at| at + 4);
        rest.get(..end).is_some_and(|whole| matches!(pieces(whole)[..], [Piece::Variable(_)]))
    };
    text.char_indices().flat_map(|(at, c)| opens_variable(&text[at..]).then_some('\\').into_iter().chain([c])).collect()
}

/// One line of text, as a step holds it.
pub fn quoted(text: &str) -> Result<String> {
    if text.contains(|c| UNQUOTABLE.contains(c)) { ticked(text) } else { Ok(format!("\"{}\"", one_line(text)?)) }
}

/// The same in backticks, as is usual for a selector.
pub fn ticked(text: &str) -> Result<String> {
    one_line(text).map(|template| code(&template))
}

fn one_line(text: &str) -> Result<String> {
    if text.contains('\n') { Err("this text of a step cannot have several lines".into()) } else { template(text) }
}

pub fn code(text: &str) -> String {
    let (ticks, padding) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// More backticks than any run of them in `text`.
pub fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

/// Text that Markdown shows as it is, on one line.
pub fn prose(text: &str) -> String {
    let text = spaced(&text.replace('\0', ""));
    text.chars().flat_map(|c| "\\`*_[]<>&#".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// For a file's or a variable's name.
pub fn slug(text: &str) -> String {
    let text: String = text.to_lowercase().chars().take(60).collect();
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A pattern that is only plain text.
#[derive(Debug, Clone, PartialEq)]
pub struct Wanted {
    pub text: String,
    /// Nothing may come before or after it.
    pub is_whole: bool,
}

impl Wanted {
    pub fn from_regex(source: &str) -> Result<Self> {
        let refusal = || "a journey compares plain text, and this pattern is more than that".to_owned();
        let (start, rest) = source.strip_prefix('^').map_or((false, source), |rest| (true, rest));
        let unescaped_end = |suffix| rest.strip_suffix(suffix).filter(|rest| !rest.ends_with('\\'));
        let (end, rest) = unescaped_end("$").map_or((false, unescaped_end(".*").unwrap_or(rest)), |rest| (true, rest));
        let (start, rest) = rest.strip_prefix(".*").map_or((start, rest), |rest| (false, rest));
        let (mut text, mut characters) = (String::new(), rest.chars().peekable());
        while let Some(character) = characters.next() {
            text.push(match character {
                '\\' => match characters.next() {
                    Some('s') => characters.next_if_eq(&'+').map_or(' ', |_| ' '),
                    Some(escaped) if !escaped.is_alphanumeric() => escaped,
                    _ => return Err(refusal()),
                },
                '^' | '$' | '*' | '+' | '?' | '(' | ')' | '[' | ']' | '{' | '}' | '|' => return Err(refusal()),
                plain => plain,
            });
        }
        Ok(Self { text, is_whole: start && end })
    }

    /// Playwright's patterns for addresses, such as `**/api/users*`.
    pub fn from_glob(glob: &str) -> Result<Self> {
        let text = glob.trim_matches('*');
        match text.contains(['*', '{']) || text.is_empty() {
            true => Err("a journey compares plain text, and this pattern is more than that".into()),
            false => Ok(Self { text: text.into(), is_whole: text == glob }),
        }
    }
}
