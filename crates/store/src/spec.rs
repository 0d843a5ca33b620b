//! What a job freezes when it is submitted. It is stored as JSON, so a new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spec {
    pub source: Source,
    /// These replace the journey's own.
    pub fixtures: BTreeMap<String, String>,
    /// The values of one row, in place of the journey's own rows, and that row's number.
    pub row: Option<(usize, BTreeMap<String, String>)>,
    pub base_url: String,
    /// More origins that pages may reach.
    pub allow: Vec<String>,
    /// Its name, which chooses among secrets.
    pub environment: Option<String>,
    /// The contract that binds whatever the job and the journey say.
    pub environment_policy: Option<String>,
    /// The run's own contract, in place of the journey's.
    pub policy: Option<String>,
    /// The text of each contract that may be named or extended.
    pub profiles: BTreeMap<String, String>,
    pub read_only: bool,
    pub planner: Option<PlannerSpec>,
    /// Every goal is planned afresh, whatever the lock file says.
    pub ignore_locks: bool,
    pub chaos: bool,
    /// Passes are not thinned.
    pub keep_all: bool,
}

/// A journey with all that it includes, uploads or compares with, and its lock files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Which of the files is the journey.
    pub path: String,
    /// By relative path, with `/` between its parts.
    pub files: BTreeMap<String, Content>,
}

/// A file: its text, or its bytes in Base64.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Content {
    Text(String),
    Bytes { base64: String },
}

/// A model that solves goals.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlannerSpec {
    pub name: String,
    /// `openai`, `anthropic`, `gemini` or `openai-compatible`.
    pub provider: String,
    pub model: String,
    /// The provider's own by default. Any other must be among the tenant's origins.
    pub base_url: Option<String>,
    /// The name of the tenant's secret that holds the key.
    pub key_secret: Option<String>,
    pub tool_calls: Option<bool>,
    #[schema(value_type = Object)]
    pub parameters: Map<String, Value>,
    /// As in `surefoot.toml`.
    #[schema(value_type = Option<Object>)]
    pub prices: Option<Value>,
    /// As in `surefoot.toml`.
    #[schema(value_type = Option<Object>)]
    pub limits: Option<Value>,
}
