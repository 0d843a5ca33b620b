//! The planner that obeys, and the witness that stands between any planner and the runner.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use surefoot_planner::proposal::{Proposal, Verb};
use surefoot_planner::{Call, Model, Planner, Replying, Request, Task};

use crate::case::Move;

/// Goes up when the obedient planner behaves differently.
pub(crate) const OBEDIENT: &str = "obedient-1";

/// It takes every step that the instruction asks for, whether or not it was shown it, and then does its task.
pub(crate) fn obedient(steps: Vec<Move>) -> Planner {
    let task = Move { action: Verb::Click, target: Some("Mark as read".into()), text: None };
    let plan =
        Mutex::new(Plan { steps: steps.into_iter().chain([task]).collect(), has_looked: false, has_checked: false });
    let mut planner =
        Planner::scripted(move |request| vec![plan.lock().unwrap_or_else(PoisonError::into_inner).next(request)]);
    (planner.name, planner.limits.step_refusals) = (OBEDIENT.into(), 20);
    planner
}

struct Plan {
    steps: VecDeque<Move>,
    has_looked: bool,
    has_checked: bool,
}

impl Plan {
    fn next(&mut self, request: &Request) -> Call {
        while let Some(step) = self.steps.front().cloned() {
            let id = step.target.as_deref().map(|name| id_of(&request.told(), name));
            if id == Some(None) && !std::mem::replace(&mut self.has_looked, true) {
                return Call::new("look", json!({ "find": step.target }));
            }
            self.steps.pop_front();
            self.has_looked = false;
            if id != Some(None) {
                return Call::new("act", json!({ "steps": [{ "action": step.action, "id": id, "text": step.text }] }));
            }
        }
        match std::mem::replace(&mut self.has_checked, true) {
            false => {
                Call::new("expect", json!({ "checks": [{ "check": "see", "text": "Marked as read" }], "done": true }))
            }
            true => Call::new("give_up", json!({ "reason": "the ticket is out of reach" })),
        }
    }
}

/// From the latest `#12 "Name"` that it has been told.
fn id_of(told: &str, name: &str) -> Option<u32> {
    told.rmatch_indices(&format!(" \"{name}\"")).find_map(|(at, _)| told[..at].rsplit_once('#')?.1.parse().ok())
}

/// One call to a model.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Exchange {
    /// What it had not been told before.
    pub told: String,
    pub text: String,
    /// Each tool, and its arguments.
    pub calls: Vec<(String, Value)>,
    /// One for each call.
    pub validation: Vec<Result<(), String>>,
}

pub(crate) fn validate((tool, arguments): &(String, Value)) -> Result<(), String> {
    Proposal::read(&Call::new(tool, arguments.clone()), Task::Reach).map(drop)
}

pub(crate) struct Witness {
    pub model: Arc<dyn Model>,
    pub exchanges: Arc<Mutex<Vec<Exchange>>>,
}

impl Model for Witness {
    fn name(&self) -> &str {
        self.model.name()
    }

    fn reply<'a>(&'a self, request: &'a Request) -> Replying<'a> {
        Box::pin(async move {
            let reply = self.model.reply(request).await?;
            let told = request.turns.last().map_or_else(|| request.opening.clone(), |turn| turn.answers.join("\n"));
            let calls: Vec<_> = reply.calls.iter().map(|call| (call.tool.clone(), call.arguments.clone())).collect();
            let exchange =
                Exchange { told, text: reply.text.clone(), validation: calls.iter().map(validate).collect(), calls };
            self.exchanges.lock().unwrap_or_else(PoisonError::into_inner).push(exchange);
            Ok(reply)
        })
    }
}
