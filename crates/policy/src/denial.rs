//! What policy says when it refuses.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The name of the rules that hold without any contract.
pub const DEFAULT_POLICY: &str = "the default policy";

/// The line of defence at which something was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// Origins and addresses.
    Network,
    /// The map of actions, and read-only mode.
    Action,
    Approval,
    /// Expiry, and limits on time, actions and cost.
    Limit,
    /// What a step may do on a page.
    Executor,
    Secret,
    Token,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("policy blocked {what}: {reason} (rule {rule} of {policy}, {layer} layer)")]
pub struct Denial {
    /// The contract's key, such as `actions.checkout` or `read_only`.
    pub rule: String,
    pub layer: Layer,
    /// The contract that holds the rule.
    pub policy: String,
    /// Such as `PATCH https://app.example.com/api/account`.
    pub what: String,
    pub reason: String,
}

impl Denial {
    /// By a rule of the default policy.
    pub fn new(layer: Layer, rule: impl Into<String>, what: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { rule: rule.into(), layer, policy: DEFAULT_POLICY.into(), what: what.into(), reason: reason.into() }
    }

    /// By a rule of the named contract.
    pub fn of(self, policy: &str) -> Self {
        Self { policy: policy.into(), ..self }
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Why a run may not go on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Denied(Box<Denial>),
    /// By a signal.
    #[error("the run was interrupted")]
    Interrupted,
    #[error("the run was cancelled by {0}")]
    Cancelled(String),
}

impl Stop {
    pub fn is_cancellation(&self) -> bool {
        !matches!(self, Self::Denied(_))
    }
}

/// Why a request is not sent.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Nothing lists its origin, though `--allow` could.
    #[error("policy does not allow {0}")]
    Origin(String),
    /// The run goes on without it.
    #[error(transparent)]
    Dropped(Box<Denial>),
    #[error(transparent)]
    Stopped(#[from] Stop),
}
