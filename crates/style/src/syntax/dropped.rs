//! A record of the CSS that was not understood, for `surefoot doctor`.

use cssparser::SourceLocation;

use super::Source;

/// A list holds no more than this.
const MAX_DROPPED: usize = 200;
const MAX_CHARACTERS: usize = 120;
/// Signs of what is meant for another browser, and which Chromium drops too.
const FOREIGN: [&str; 11] =
    ["-moz-", "-ms-", "-o-", "-khtml-", "mso-", "@charset", "\\9", "\\0", "progid:", "alpha(", "expression("];

/// A declaration, or the prelude of a rule.
#[derive(Debug, PartialEq)]
pub struct Dropped {
    pub text: String,
    /// `url:line:column`, counted within the sheet's own text.
    pub position: String,
}

/// The first place of each text.
#[derive(Default)]
pub(crate) struct DroppedList(pub Vec<Dropped>);

impl DroppedList {
    pub fn note(&mut self, text: &str, source: &Source, at: SourceLocation) {
        let text = text.split('{').next().unwrap_or_default().trim().trim_end_matches(';');
        let is_star_hack = text.starts_with(['*', '_']) && text[1..].starts_with(char::is_alphabetic);
        if !text.is_empty() && !is_star_hack && !FOREIGN.iter().any(|sign| text.contains(sign)) {
            let position = format!("{}:{}:{}", source.url.as_str(), at.line + 1, at.column);
            self.add(Dropped { text: text.chars().take(MAX_CHARACTERS).collect(), position });
        }
    }

    pub fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|dropped| self.add(dropped));
    }

    fn add(&mut self, dropped: Dropped) {
        if self.0.len() < MAX_DROPPED && self.0.iter().all(|known| known.text != dropped.text) {
            self.0.push(dropped);
        }
    }
}
