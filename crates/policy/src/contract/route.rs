//! Routes such as `/api/carts/:tenant/items/**`.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::pattern::{Fit, Names, Pattern};
use super::values::as_text;
use crate::reading::Path;

#[derive(Debug, Clone, PartialEq, Eq)]
enum Segment {
    Text(Pattern),
    Parameter(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    source: String,
    segments: Vec<Segment>,
    /// It ends in `**`.
    open: bool,
}

as_text!(Route);

impl Route {
    pub(crate) fn fit(&self, readings: &[Path], names: &Names) -> Fit {
        Fit::across(readings.iter().map(|path| self.fit_one(path, names))).unwrap_or(Fit::No)
    }

    fn fit_one(&self, path: &Path, names: &Names) -> Fit {
        if path.len() < self.segments.len() || (path.len() > self.segments.len() && !self.open) {
            return Fit::No;
        }
        let fit = |(segment, text): (&Segment, &String)| match segment {
            Segment::Parameter(_) => Fit::graded(!text.is_empty(), || true),
            // Servers drop trailing dots and spaces, and take `.json` for a format.
            Segment::Text(pattern) => Fit::graded(pattern.matches(text, names), || {
                let trimmed = text.trim().trim_end_matches('.');
                let stem = trimmed.rsplit_once('.').map_or(trimmed, |(stem, _)| stem);
                [text, trimmed, stem].iter().any(|text| pattern.resembles(text, names))
            }),
        };
        self.segments.iter().zip(path).map(fit).min().unwrap_or(Fit::Yes)
    }

    /// What stands for `:name` in each reading that the route may match. None if it has no such parameter.
    pub(crate) fn values<'a>(&self, name: &str, readings: &'a [Path], names: &Names) -> Option<Vec<&'a str>> {
        let index =
            self.segments.iter().position(|segment| matches!(segment, Segment::Parameter(own) if own == name))?;
        let matching = readings.iter().filter(|path| self.fit_one(path, names) != Fit::No);
        Some(matching.map(|path| path[index].as_str()).collect())
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.segments.iter().filter_map(|segment| match segment {
            Segment::Text(pattern) => Some(pattern),
            Segment::Parameter(_) => None,
        })
    }
}

impl Default for Route {
    fn default() -> Self {
        Self { source: "/**".into(), segments: Vec::new(), open: true }
    }
}

impl FromStr for Route {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let source = source.trim();
        if !source.starts_with('/') {
            return Err("a route is a path that starts with `/`; `method` and `origin` have keys of their own".into());
        } else if source.contains(['?', '#']) {
            return Err("a route has no query; put its parameters in `params`".into());
        }
        let mut texts: Vec<_> = source.split('/').filter(|text| !text.is_empty()).collect();
        let open = texts.pop_if(|last| *last == "**").is_some();
        let segment = |text: &str| {
            let braced = || text.strip_prefix('{')?.strip_suffix('}').filter(|name| !name.contains(['{', '}']));
            match text.strip_prefix(':').or_else(braced) {
                Some(name) if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) => {
                    Ok(Segment::Parameter(name.into()))
                }
                Some(_) => Err(format!("in `{text}`, a parameter must be a name, and the whole segment")),
                None if text.contains("**") => Err("`**` may only be the last segment of a route".into()),
                None if matches!(text, "." | "..") => Err("a route has no `.` or `..` segments".into()),
                None => percent_decode_str(text).decode_utf8_lossy().parse().map(Segment::Text),
            }
        };
        Ok(Self { source: source.into(), segments: texts.into_iter().map(segment).collect::<Result<_, _>>()?, open })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.source.fmt(f)
    }
}
