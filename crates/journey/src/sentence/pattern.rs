//! Matches a sentence against a pattern such as `fill [in|out] {target} with {text}`.
//!
//! A pattern is words, `(one|another)`, `[optional|words]` and `{slots}`. Matching returns every reading, because
//! only the end of the sentence shows where a quote or a target stops.

use surefoot_protocol::{GroupKind, Kind, Position, Scope, Target};

use super::slots;
use crate::State;

/// The most readings kept at any point, which bounds the work on a line full of quotes.
const MAX_READINGS: usize = 64;

#[derive(Debug, Clone)]
pub(super) enum Capture {
    Text(String),
    Target(Target),
    Scope(Scope),
    Kind(Kind),
    Group(GroupKind),
    Position(Position),
    State(State, bool),
}

/// One way to have read the start of a sentence.
#[derive(Debug, Clone)]
pub(super) struct Reading<'a> {
    pub rest: &'a str,
    /// The fenced block under the step, until a slot takes it.
    pub block: Option<&'a str>,
    pub captures: Vec<Capture>,
}

macro_rules! captured {
    ($($name:ident: $variant:ident -> $type:ty;)*) => {$(
        pub fn $name(&self) -> impl Iterator<Item = $type> {
            self.captures.iter().filter_map(|capture| match capture {
                Capture::$variant(value) => Some(value.to_owned()),
                _ => None,
            })
        }
    )*};
}

impl<'a> Reading<'a> {
    pub fn new(rest: &'a str, block: Option<&'a str>) -> Self {
        Self { rest, block, captures: Vec::new() }
    }

    captured! {
        texts: Text -> String;
        targets: Target -> Target;
        scopes: Scope -> Scope;
        kinds: Kind -> Kind;
        groups: Group -> GroupKind;
        positions: Position -> Position;
    }

    pub fn text(&self) -> Option<String> {
        self.texts().next()
    }

    /// The first target, with any scopes that were left until the end of the sentence.
    pub fn target(&self) -> Option<Target> {
        let mut target = self.targets().next()?;
        target.scopes.extend(self.scopes());
        Some(target)
    }

    pub fn state(&self) -> Option<(State, bool)> {
        self.captures.iter().find_map(|capture| match capture {
            Capture::State(state, wanted) => Some((*state, *wanted)),
            _ => None,
        })
    }

    /// What is left, after spaces and Markdown's emphasis marks.
    pub fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | '\u{200b}'))
    }

    /// Nothing is left but closing punctuation, or a comment.
    pub fn is_whole(&self) -> bool {
        let rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || ".!;:,*_。\\".contains(c));
        rest.is_empty() || (rest.starts_with("<!--") && rest.trim_end().ends_with("-->"))
    }

    pub fn capture(&self, rest: &'a str, capture: Capture) -> Self {
        let mut next = Self { rest, ..self.clone() };
        next.captures.push(capture);
        next
    }

    /// Every way in which `pattern` matches from here.
    pub fn read(&self, pattern: &str) -> Vec<Self> {
        let mut readings = vec![self.clone()];
        for part in split_outside_brackets(pattern, ' ') {
            readings = readings.iter().flat_map(|reading| reading.read_part(part)).take(MAX_READINGS).collect();
            if readings.is_empty() {
                break;
            }
        }
        readings
    }

    /// Reads `pattern` on its own, and keeps only what `build` makes of its captures.
    pub fn read_as(&self, pattern: &str, build: impl Fn(&Self) -> Option<Capture>) -> Vec<Self> {
        let keep = |inner: Self| Some(Self { block: inner.block, ..self.capture(inner.rest, build(&inner)?) });
        Self::new(self.rest, self.block).read(pattern).into_iter().filter_map(keep).collect()
    }

    fn read_part(&self, part: &str) -> Vec<Self> {
        let inside = || &part[1..part.len() - 1];
        let any = || split_outside_brackets(inside(), '|').flat_map(|choice| self.read(choice));
        match part.as_bytes()[0] {
            b'(' => any().collect(),
            b'[' => any().chain([self.clone()]).collect(),
            b'{' => slots::read(inside(), self),
            _ => self.after_word(part).map(|rest| Self { rest, ..self.clone() }).into_iter().collect(),
        }
    }

    fn after_word(&self, word: &str) -> Option<&'a str> {
        let (start, rest) = self.ahead().split_at_checked(word.len())?;
        let runs_on = word.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
        (start.eq_ignore_ascii_case(word) && !runs_on).then_some(rest)
    }
}

fn split_outside_brackets(pattern: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    pattern.split(move |c| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
        c == separator && depth == 0
    })
}
