//! Why a run did not pass: the chain of recorded causes from a step to the request, exception or element at fault.

mod case;
mod chain;
mod difference;
mod facts;
mod notes;
mod sight;
mod subject;
mod suspects;
mod wording;

use std::fmt;

use serde::{Deserialize, Serialize};

use self::case::Case;
pub(crate) use self::subject::finding;
use crate::bundle::{EventId, FORMAT, Verdict};
use crate::{Bundle, printable};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub format: u32,
    /// The label of the innermost step that fell short.
    pub step: Option<String>,
    pub fault: Option<Fault>,
    /// One sentence, a clause to a line.
    pub chain: Vec<Line>,
    /// Other recorded facts that may bear on it.
    pub notes: Vec<Line>,
    /// Where it first parts from a passing run, if one was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub difference: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// Such as `PUT /api/projects/2 answered 500`.
    pub what: String,
    pub event: Option<EventId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Request,
    Exception,
    Element,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    /// The event that it tells of.
    pub event: Option<EventId>,
}

impl Line {
    /// A page's text cannot break the line, and so pass for ours.
    fn new(text: impl AsRef<str>, event: impl Into<Option<EventId>>) -> Self {
        Self { text: printable(text.as_ref()).replace(['\n', '\t'], " "), event: event.into() }
    }
}

impl Explanation {
    /// Empty for a pass.
    pub fn of(bundle: &Bundle) -> Self {
        let mut explanation = Self { format: FORMAT, ..Self::default() };
        match Case::of(bundle) {
            Some(case) => {
                let suspect = suspects::choose(&case);
                explanation.step = Some(case.failed.label.clone());
                explanation.chain = chain::tell(&case, &suspect);
                explanation.notes = notes::gather(&case, &suspect, &explanation.chain);
                explanation.fault =
                    suspect.fault.map(|fault| Fault { what: Line::new(fault.what, None).text, ..fault });
            }
            None if bundle.verdict() == Some(Verdict::Pass) => {}
            None => explanation.chain = vec![case::without_a_step(bundle)],
        }
        explanation
    }

    pub fn against(bundle: &Bundle, passing: &Bundle) -> Self {
        Self { difference: difference::first(bundle, passing), ..Self::of(bundle) }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indented = |f: &mut fmt::Formatter, lines: &[Line]| {
            let margin = |index| if index == 0 { "" } else { "  " };
            lines.iter().enumerate().try_for_each(|(index, line)| writeln!(f, "{}{}", margin(index), line.text))
        };
        indented(f, &self.chain)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{}", note.text))?;
        if !self.difference.is_empty() && !self.chain.is_empty() {
            writeln!(f)?;
        }
        indented(f, &self.difference)
    }
}
