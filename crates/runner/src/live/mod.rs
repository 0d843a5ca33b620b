//! What a run that is given its steps one at a time needs besides the executor. The run itself is [`crate::Live`].

mod confinement;
pub(crate) mod sentence;

use std::path::{Path, PathBuf};

use serde::Serialize;
use surefoot_journey::{Journey, Settings, Step};
use typed_arena::Arena;

pub use self::confinement::Confinement;
pub use self::sentence::aims;
use crate::{Receipt, Verdict};

/// Holds a live run's steps, which must outlast it.
pub struct Script {
    pub(crate) journey: Journey,
    pub(crate) steps: Arena<Step>,
    /// What a person types: each step in a journey of its own.
    pub(crate) typed: Arena<Journey>,
    pub(crate) confinement: Option<Confinement>,
}

impl Script {
    /// The journey lends its settings, fixtures, invariants, recoveries and teardown. Its other steps are not run.
    pub fn new(journey: Journey) -> Self {
        Self { journey, steps: Arena::new(), typed: Arena::new(), confinement: None }
    }

    /// One with no rules of its own. The files that steps name are relative to `folder`.
    pub fn blank(title: &str, folder: &Path, settings: Settings) -> Self {
        let path: PathBuf = folder.join("(live)");
        Self::new(Journey { title: title.into(), path, settings, context: String::new(), steps: Vec::new() })
    }

    pub fn journey(&self) -> &Journey {
        &self.journey
    }

    /// For steps from someone who may not read every file that this process can.
    pub fn confined(self, confinement: Confinement) -> Self {
        Self { confinement: Some(confinement), ..self }
    }
}

/// What came of a step that was understood.
#[derive(Debug, Clone, Serialize)]
pub struct Stepped {
    /// The step as a journey would have it, with a phrase in place of each id.
    pub sentence: String,
    /// That of this step alone.
    pub verdict: Verdict,
    /// Why it did not hold, or had nothing to do. Unlike the receipts, it quotes no name that nobody sees.
    pub reason: Option<String>,
    /// Those of any recoveries and included steps, and last its own.
    pub receipts: Vec<Receipt>,
}

/// Why a step was not tried. The page and the verdict are as they were.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Untried(pub String);

/// A step as an item of a journey's list.
pub fn list_item(number: usize, sentence: &str) -> String {
    let marker = format!("{number}. ");
    let indent = format!("\n{}", " ".repeat(marker.len()));
    format!("{marker}{}\n", sentence.trim().lines().collect::<Vec<_>>().join(&indent))
}
