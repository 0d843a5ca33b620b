//! Mistakes in a journey, each pointing at its line.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use miette::{Diagnostic, NamedSource, SourceSpan};
// Front matter may have keys for other tools, so only a close slip counts.
pub(crate) use surefoot_files::slip_for as nearest;

#[derive(Debug, Clone, thiserror::Error, Diagnostic)]
#[error("{place}: {message}")]
pub struct Mistake {
    /// `file:line`, or the file alone.
    pub place: String,
    pub message: String,
    #[help]
    pub help: Option<String>,
    #[source_code]
    text: Arc<NamedSource<String>>,
    #[label]
    span: Option<SourceSpan>,
}

impl Mistake {
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

/// All that is wrong with a journey and with those that it includes.
pub type Mistakes = Vec<Mistake>;

/// A journey's text, for pointing into.
pub(crate) struct Source(Arc<NamedSource<String>>);

impl Source {
    pub fn new(path: &Path, text: String) -> Self {
        Self(Arc::new(NamedSource::new(path.display().to_string(), text)))
    }

    pub fn text(&self) -> &str {
        self.0.inner()
    }

    /// Each line without its ending, and where it is.
    pub fn lines(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        self.text().split('\n').scan(0, |start, line| {
            let range = *start..*start + line.len();
            *start = range.end + 1;
            Some((range, line))
        })
    }

    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { place: self.0.name().into(), message: message.into(), help: None, text: self.0.clone(), span: None }
    }

    /// `line` counts from 1.
    pub fn mistake_at(&self, line: usize, message: impl Into<String>) -> Mistake {
        let span = self.lines().nth(line.saturating_sub(1)).map(|(range, _)| range.into());
        Mistake { place: format!("{}:{line}", self.0.name()), span, ..self.mistake(message) }
    }
}
