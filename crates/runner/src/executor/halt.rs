//! The ways in which a step can fall short.

use surefoot_policy::Stop;

use crate::Verdict;
use crate::session::SessionError;

pub(super) type Outcome<T = ()> = Result<T, Halt>;

#[derive(Debug)]
pub(super) enum Halt {
    /// Not so yet. At the timeout it is a failure.
    Unmet(String),
    /// Several equal candidates. At the timeout it is inconclusive.
    Ambiguous(String),
    /// Waiting cannot change it.
    Failed(String),
    Unknown(String),
    /// A variable whose `Remember` has not run.
    Unset(String),
    Session(SessionError),
    Interrupted,
    /// Belongs to another step than the one that is running: an invariant, a recovery, or the cause of an exception.
    At(u32, Box<Halt>),
}

impl From<SessionError> for Halt {
    fn from(error: SessionError) -> Self {
        if error == SessionError::Policy(Stop::Interrupted) { Halt::Interrupted } else { Halt::Session(error) }
    }
}

impl Halt {
    pub fn verdict(&self) -> Verdict {
        match self {
            Halt::Unmet(_) | Halt::Failed(_) => Verdict::Fail,
            Halt::Session(error) if error.is_denial() => Verdict::Blocked,
            Halt::At(_, inner) => inner.verdict(),
            _ => Verdict::Inconclusive,
        }
    }

    pub fn reason(&self) -> String {
        match self {
            Halt::Unmet(text) | Halt::Ambiguous(text) | Halt::Failed(text) | Halt::Unknown(text) => text.clone(),
            Halt::Unset(name) => format!("{{{{{name}}}}} has no value, because the step that remembers it did not run"),
            Halt::Session(error) => error.to_string(),
            Halt::Interrupted => "the run was interrupted".into(),
            Halt::At(_, inner) => inner.reason(),
        }
    }

    /// Whether `Ideally` makes it a warning.
    pub fn is_forgivable(&self) -> bool {
        match self {
            Halt::Session(error) => matches!(error, SessionError::Navigation { .. }),
            Halt::Interrupted | Halt::At(..) => false,
            _ => true,
        }
    }

    pub fn ended_the_page(&self) -> bool {
        match self {
            Halt::Session(error) => error.ended_the_page(),
            Halt::At(_, inner) => inner.ended_the_page(),
            _ => false,
        }
    }

    /// Puts the step's own words before the reason.
    pub fn within(self, words: &str) -> Self {
        match self {
            Halt::Unmet(text) | Halt::Failed(text) => Halt::Failed(format!("{words}: {text}")),
            Halt::Ambiguous(text) | Halt::Unknown(text) => Halt::Unknown(format!("{words}: {text}")),
            other => other,
        }
    }

    /// Lays the blame on `step`, unless it already lies elsewhere or with no step at all.
    pub fn at(self, step: u32) -> Self {
        match self {
            Halt::At(..) | Halt::Interrupted => self,
            other => Halt::At(step, Box::new(other)),
        }
    }
}

pub(super) fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(Halt::Unmet(otherwise())) }
}
