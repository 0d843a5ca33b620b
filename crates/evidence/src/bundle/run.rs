//! What is known of a run before it starts, and after it ends.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Remarks;

/// The first line of `events.jsonl`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub format: u32,
    /// The journey's title and path.
    pub journey: String,
    pub file: String,
    pub seed: u64,
    /// The value of `{{unique}}`.
    pub unique: String,
    /// In RFC 3339.
    pub started: String,
    pub base_url: String,
    pub viewport: (u32, u32),
    /// Of `surefoot`, the `engine` and the `journey`. Reading a bundle adds those that later events name.
    pub versions: BTreeMap<String, String>,
    pub graph: Graph,
}

/// As `surefoot check --format json` prints it, without the compiled steps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GraphNode {
    pub id: String,
    pub kind: String,
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GraphEdge {
    pub from: String,
    pub to: String,
    pub kind: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Inconclusive,
    Blocked,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}

/// `summary.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub format: u32,
    pub surefoot: String,
    pub journey: String,
    pub file: String,
    pub verdict: Verdict,
    pub failed_step: Option<u32>,
    pub line: Option<u32>,
    pub reason: Option<String>,
    pub seed: u64,
    pub path: String,
    pub digest: String,
    pub tokens: Tokens,
    pub wall_ms: u64,
    pub warnings: Vec<String>,
    #[serde(flatten)]
    pub remarks: Remarks,
    /// The other fields, such as `sandbox`, `recoveries`, `chaos` and `receipts`.
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}
