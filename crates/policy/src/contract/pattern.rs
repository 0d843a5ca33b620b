//! Text with `*` and `{{name}}`, and how well something matches it.

use std::fmt;
use std::str::FromStr;

use super::values::as_text;

/// Servers read the same request in different ways. A rule that permits needs `Yes`; one that restricts, `Maybe`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    No,
    Maybe,
    Yes,
}

impl Fit {
    pub fn graded(surely: bool, possibly: impl FnOnce() -> bool) -> Self {
        match surely {
            true => Self::Yes,
            false if possibly() => Self::Maybe,
            false => Self::No,
        }
    }

    /// Over several readings of one thing: sure only where all agree.
    pub fn across(readings: impl IntoIterator<Item = Self>) -> Option<Self> {
        readings.into_iter().reduce(|a, b| if a == b { a } else { Self::Maybe })
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}

impl From<bool> for Fit {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// The values of `{{tenant}}`, `{{actor}}` and `{{unique}}` in one run.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    pub tenant: String,
    pub actor: String,
    pub unique: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Text(String),
    Tenant,
    Actor,
    Unique,
    Star,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    source: String,
    pieces: Vec<Piece>,
}

as_text!(Pattern);

impl Pattern {
    pub(crate) fn matches(&self, text: &str, names: &Names) -> bool {
        glob(&self.parts(names), text)
    }

    /// Without regard to letter case.
    pub(crate) fn resembles(&self, text: &str, names: &Names) -> bool {
        // Through upper case first, which also folds letters such as the long s.
        let fold = |text: &str| text.to_uppercase().to_lowercase();
        glob(&self.parts(names).iter().map(|part| fold(part)).collect::<Vec<_>>(), &fold(text))
    }

    /// Whether it holds `{{tenant}}` or `{{actor}}`, as `name` says.
    pub(crate) fn uses(&self, name: &str) -> bool {
        self.pieces.contains(if name == "tenant" { &Piece::Tenant } else { &Piece::Actor })
    }

    pub(crate) fn is_anything(&self) -> bool {
        self.pieces == [Piece::Star]
    }

    /// The text between the stars. Values go in only now, so a `*` in one stays a character.
    pub(crate) fn parts(&self, names: &Names) -> Vec<String> {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Tenant => names.tenant.clone(),
            Piece::Actor => names.actor.clone(),
            Piece::Unique => names.unique.clone(),
            Piece::Star => String::new(),
        };
        self.pieces.split(|piece| *piece == Piece::Star).map(|run| run.iter().map(text).collect()).collect()
    }
}

fn glob(parts: &[String], text: &str) -> bool {
    let [first, middle @ .., last] = parts else { return parts.first().is_some_and(|only| only == text) };
    let inner = text.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
    let found = |inner| middle.iter().try_fold(inner, |rest: &str, part| Some(rest.split_once(part.as_str())?.1));
    inner.and_then(found).is_some()
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = source;
        while !rest.is_empty() {
            let (piece, after) = if let Some(after) = rest.strip_prefix('*') {
                (Piece::Star, after)
            } else if let Some(inner) = rest.strip_prefix("{{") {
                let (name, after) = inner.split_once("}}").ok_or("`{{` is not closed")?;
                match name.trim() {
                    "tenant" => (Piece::Tenant, after),
                    "actor" => (Piece::Actor, after),
                    "unique" => (Piece::Unique, after),
                    other => return Err(format!("unknown variable `{other}`, expected `tenant`, `actor` or `unique`")),
                }
            } else {
                let end = [rest.find('*'), rest.find("{{")].into_iter().flatten().min().unwrap_or(rest.len());
                (Piece::Text(rest[..end].into()), &rest[end..])
            };
            pieces.push(piece);
            rest = after;
        }
        Ok(Self { source: source.into(), pieces })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.source.fmt(f)
    }
}
