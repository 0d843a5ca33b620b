//! Steps that run code: `Evaluate` in the page, and `Run` on the machine.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use crate::variables::{Piece, Texts, names, pieces};

/// What only a shell would understand.
const SHELL_MARKS: [char; 10] = ['|', '&', ';', '<', '>', '$', '"', '\'', '`', '*'];

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Evaluation {
    pub source: String,
    pub expected: Option<String>,
    /// The variable that gets the result.
    pub name: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Program {
    /// Relative to the journey.
    pub file: String,
    pub arguments: Vec<String>,
    /// The variable that gets the output.
    pub name: Option<String>,
}

impl Evaluation {
    /// The source with each variable's value written as a literal. The error is a name that has none.
    pub fn code(&self, value: impl Fn(&str) -> Option<String>) -> Result<String, String> {
        let written = |(piece, is_quoted)| match piece {
            Piece::Text(text) => Ok(text.to_owned()),
            Piece::Variable(name) => value(&name).map(|value| literal(&value, is_quoted)).ok_or(name),
        };
        self.pieces().into_iter().map(written).collect()
    }

    /// Each with whether it starts inside a string or a comment.
    pub(crate) fn pieces(&self) -> Vec<(Piece<'_>, bool)> {
        let mut open = Vec::new();
        let place = |piece| {
            let is_quoted = open.last().is_some_and(|end| *end != "}");
            if let Piece::Text(text) = piece {
                follow(text, &mut open);
            }
            (piece, is_quoted)
        };
        pieces(&self.source).into_iter().map(place).collect()
    }
}

/// `open` holds the mark that will end each string, comment and pair of braces that has begun.
fn follow(mut code: &str, open: &mut Vec<&'static str>) {
    const IN_CODE: [(&str, &str); 6] = [("'", "'"), ("\"", "\""), ("`", "`"), ("//", "\n"), ("/*", "*/"), ("{", "}")];
    while !code.is_empty() {
        let end = open.last().copied();
        let beginnings: &[(&str, &str)] = match end {
            None | Some("}") => &IN_CODE,
            Some("`") => &[("${", "}")],
            Some(_) => &[],
        };
        let mut characters = 1;
        if code.starts_with('\\') {
            characters = 2;
        } else if let Some(end) = end.filter(|end| code.starts_with(end)) {
            characters = end.len();
            open.pop();
        } else if let Some((beginning, end)) = beginnings.iter().find(|(beginning, _)| code.starts_with(beginning)) {
            characters = beginning.len();
            open.push(end);
        }
        code = code.char_indices().nth(characters).map_or("", |(at, _)| &code[at..]);
    }
}

/// All but letters and digits are escaped, so that a value holds no syntax even where its place was misjudged.
fn literal(value: &str, is_quoted: bool) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let escaped: String = value.encode_utf16().map(escape).collect();
    match serde_json::from_str(value) {
        _ if is_quoted => escaped,
        Ok(Value::Null | Value::Bool(_) | Value::Number(_)) if value.trim() == value => value.into(),
        _ => format!("\"{escaped}\""),
    }
}

impl Program {
    /// Takes the words after the file's name for arguments. It is done before values are put in, so none is split.
    pub(crate) fn part_arguments(&mut self, folder: &Path) -> Result<(), String> {
        if self.file.contains(SHELL_MARKS) {
            return Err("a script is not run by a shell; give its arguments as in: with \"a\" and \"b\"".into());
        }
        let is_whole_name = self.file.ends_with(|c: char| !c.is_whitespace()) && folder.join(&self.file).is_file();
        if !is_whole_name {
            let tight = |piece| match piece {
                Piece::Text(text) if names(text).next().is_some() => format!("\\{text}"),
                Piece::Text(text) => text.to_owned(),
                Piece::Variable(name) => format!("{{{{{name}}}}}"),
            };
            let line: String = pieces(&self.file).into_iter().map(tight).collect();
            let mut words = line.split_whitespace().map(str::to_owned);
            self.file = words.next().unwrap_or_default();
            self.arguments.splice(..0, words);
        }
        match names(&self.file).next() {
            Some(_) => Err("a script's name may not hold a variable".into()),
            None => Ok(()),
        }
    }
}

impl Texts for Evaluation {
    fn texts(&mut self) -> Vec<&mut String> {
        self.expected.iter_mut().chain([&mut self.source]).collect()
    }
}

impl Texts for Program {
    fn texts(&mut self) -> Vec<&mut String> {
        self.arguments.iter_mut().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(source: &str, value: &str) -> String {
        Evaluation { source: source.into(), expected: None, name: None }.code(|_| Some(value.into())).unwrap()
    }

    #[test]
    fn a_value_is_quoted_unless_it_is_in_a_string() {
        for (source, expected) in [
            ("f({{v}}, '{{v}}', \"'{{v}}\")", "f(\"a\", 'a', \"'a\")"),
            ("`{{v}} ${ {{v}} + '{{v}}' } {{v}}` + {{v}}", "`a ${ \"a\" + 'a' } a` + \"a\""),
            ("'\\'' + {{v}} // it's\n + {{v}} /* \" */ + {{v}}", "'\\'' + \"a\" // it's\n + \"a\" /* \" */ + \"a\""),
        ] {
            assert_eq!(code(source, "a"), expected);
        }
        assert_eq!(code("{{v}} + '{{v}}'", "1.5"), "1.5 + '1\\u002e5'");
    }

    #[test]
    fn any_value_reads_back_as_itself() {
        let alphabet: Vec<_> = "a7 '\"`\\${}/*\n\u{2028}é😀".chars().collect();
        let mut seed = 1_u64;
        for _ in 0..500 {
            let mut next = || {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                alphabet[(seed >> 33) as usize % alphabet.len()]
            };
            let value: String = std::iter::repeat_with(&mut next).take(8).collect();
            let written = code("{{v}}", &value);
            assert_eq!(serde_json::from_str::<String>(&written).unwrap(), value);
            assert!(written.trim_matches('"').chars().all(|c| c.is_ascii_alphanumeric() || c == '\\'), "{written}");
        }
    }
}
