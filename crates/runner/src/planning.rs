//! What a run is given for its goals, and what it reports of them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use surefoot_journey::{Goal, Journey, Step};
use surefoot_planner::{Planner, Spent};

/// Clones share what their runs have solved, so that of `--repeat 100` only the first calls a model.
#[derive(Clone, Default)]
pub struct Planning {
    pub planner: Option<Planner>,
    pub locks: Locks,
    solved: Arc<Mutex<HashMap<GoalId, Vec<Step>>>>,
}

/// What a run does with lock files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Locks {
    /// It follows them, heals them, and writes them on a pass.
    Kept,
    /// It follows them as they are.
    #[default]
    Frozen,
    /// It plans every goal afresh, and writes nothing.
    Ignored,
}

/// A journey's file, the number of a step in it, and that step's goal.
pub(crate) type GoalId = (PathBuf, u32, String);

pub(crate) fn goal_id(journey: &Journey, goal: &Goal) -> GoalId {
    (journey.path.canonicalize().unwrap_or_else(|_| journey.path.clone()), goal.step, goal.text.clone())
}

impl Planning {
    pub fn new(planner: Option<Planner>, locks: Locks) -> Self {
        Self { planner, locks, solved: Arc::default() }
    }

    /// A clone with another planner.
    pub fn with(&self, planner: Option<Planner>) -> Self {
        Self { planner, ..self.clone() }
    }

    /// The goal's steps as its lock file now has them.
    pub(crate) fn locked(&self, journey: &Journey, goal: &Goal) -> Vec<Step> {
        let solved = self.solved.lock().unwrap_or_else(PoisonError::into_inner);
        match self.locks {
            Locks::Ignored => Vec::new(),
            _ => solved.get(&goal_id(journey, goal)).unwrap_or(&goal.locked).clone(),
        }
    }

    pub(crate) fn lock(&self, id: GoalId, steps: Vec<Step>) {
        self.solved.lock().unwrap_or_else(PoisonError::into_inner).insert(id, steps);
    }
}

/// Only a run that turned to a planner has one.
#[derive(Debug, Default, Serialize)]
pub struct PlanningReport {
    pub planner: String,
    pub models: Vec<String>,
    pub prompts: Vec<String>,
    #[serde(flatten)]
    pub spent: Spent,
    /// The time spent waiting for models.
    pub model_ms: u64,
    /// The input of the largest call.
    pub largest_context: u64,
    /// Proposals that the executor refused, or that did not work.
    pub refused: u32,
    /// Replies in which a model would not answer.
    pub declined: u32,
    pub compactions: u32,
    pub escalations: u32,
    /// Why planning ended before a goal was reached.
    pub stopped: Option<Stop>,
    pub goals: Vec<Solution>,
    pub locks_written: Vec<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    GaveUp,
    Declined,
    Refusals,
    Limit,
    Provider,
    CheckFailed,
}

/// A goal that this run solved or healed.
#[derive(Debug, Serialize)]
pub struct Solution {
    pub step: String,
    pub goal: String,
    pub steps: Vec<String>,
    /// For a healed one, the locked steps that went (`-`) and those that came (`+`).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diff: Vec<String>,
}
