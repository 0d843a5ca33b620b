//! The lines of `events.jsonl` after the first.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use surefoot_protocol::Rect;

use super::{StateChange, Tokens, Verdict, is_default};

/// Counts up from 0, so it is also the event's index.
pub type EventId = u32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub id: EventId,
    /// The page's clock.
    pub at_ms: u64,
    /// The label of the step that was under way, which need not be the one that caused it.
    pub step: String,
    /// The earlier event that led to this one. Following it ends at a step.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Option<EventId>,
    #[serde(flatten)]
    pub what: What,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum What {
    /// A step begins. `text` is as it was written.
    Step {
        text: String,
        intent: String,
    },
    /// The step that is its cause ends.
    Receipt(Box<Receipt>),
    /// The settled page, as a change from the previous state.
    State(StateChange),
    Request {
        method: String,
        url: String,
        /// Such as `document`, `script`, `fetch` or `websocket`.
        destination: String,
    },
    /// The outcome of the request that is its cause.
    Response(Response),
    /// Timers ran, for this long in all, between its cause and its effects.
    Timer {
        delay_ms: u32,
        repeating: bool,
    },
    Exception {
        message: String,
        stack: String,
        /// Where it was thrown. Source maps are applied only in a run that did not pass.
        #[serde(default, skip_serializing_if = "is_default")]
        source: Option<Source>,
    },
    Console {
        level: String,
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        source: Option<Source>,
    },
    /// What one task did to the document.
    Mutation {
        changes: Vec<Change>,
        /// How many further changes it made.
        #[serde(default, skip_serializing_if = "is_default")]
        more: u32,
    },
    /// A message on the WebSocket that the request `socket` opened. A binary one has no `text`.
    Frame {
        socket: EventId,
        sent: bool,
        text: Option<String>,
        bytes: u64,
    },
    SocketClosed {
        socket: EventId,
        by_page: bool,
        code: Option<u16>,
        reason: String,
    },
    Navigation {
        url: String,
        top_level: bool,
        same_document: bool,
    },
    /// `text` is the start of the file, if it is text.
    Download {
        name: String,
        url: String,
        bytes: u64,
        text: Option<String>,
    },
    Recovery {
        rule: String,
        trigger: String,
        strategy: String,
        recovered: bool,
    },
    Planner(Decision),
    Policy(Decision),
    /// Of something that shaped the run, such as a prompt or a policy.
    Version {
        name: String,
        version: String,
    },
    /// Anything else: a tab that opened, a missing feature, what chaos did.
    Note {
        text: String,
    },
    /// Only teardown comes after it.
    Verdict {
        verdict: Verdict,
        failed_step: Option<u32>,
        reason: Option<String>,
    },
    /// A kind that a later version added.
    #[serde(other)]
    Unknown,
}

/// What came of a step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipt {
    pub accepted: bool,
    /// Why it was refused, or why it had nothing to do.
    #[serde(skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// The elements that it worked on.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Vec<Target>,
    /// The names and texts that an expectation looked for, with their variables put in.
    #[serde(skip_serializing_if = "is_default")]
    pub sought: Vec<String>,
    pub wall_ms: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub tokens: Tokens,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    /// Such as `button "Edit" in the row containing "Acme"`.
    pub description: String,
    /// Its id in the page's state.
    pub node: Option<u32>,
    /// In the viewport, when the step found it.
    pub bounds: Option<Rect>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Response {
    pub status: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub failure: Option<String>,
    /// The journey or chaos made it up; the server was not asked.
    #[serde(skip_serializing_if = "is_default")]
    pub staged: bool,
}

impl Response {
    pub fn is_error(&self) -> bool {
        self.failure.is_some() || self.status >= Some(400)
    }
}

/// A place in a script. Lines and columns count from 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// That line, if a source map holds it.
    #[serde(skip_serializing_if = "is_default")]
    pub code: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    /// `added`, `removed`, `text`, or a state or attribute such as `unchecked` or `aria-invalid=true`.
    pub how: String,
    /// Its opening tag, such as `<div class="toast">`.
    pub element: String,
    /// The start of the text in it.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
}

/// Something that a planner or the policy decided.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decision {
    /// One word, such as `proposed`, `refused`, `healed`, `allowed` or `denied`.
    pub outcome: String,
    /// One line for a person.
    pub summary: String,
    /// Whatever else there is to know: what a model believed, the rule that applied.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub detail: Value,
    /// What it cost. It counts towards the step under way.
    #[serde(skip_serializing_if = "is_default")]
    pub tokens: Tokens,
}

impl Decision {
    pub fn new(outcome: &str, summary: impl Into<String>) -> Self {
        Self { outcome: outcome.into(), summary: summary.into(), ..Self::default() }
    }

    pub fn with_detail(self, detail: &impl Serialize) -> Self {
        Self { detail: serde_json::to_value(detail).unwrap_or_default(), ..self }
    }

    pub fn with_tokens(self, input: u64, output: u64) -> Self {
        Self { tokens: Tokens { input, output }, ..self }
    }
}
