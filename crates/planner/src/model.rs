//! The one interface behind which every model sits.

use std::pin::Pin;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

pub type Replying<'a> = Pin<Box<dyn Future<Output = Result<Reply, Failure>> + Send + 'a>>;

pub trait Model: Send + Sync {
    fn name(&self) -> &str;

    fn reply<'a>(&'a self, request: &'a Request) -> Replying<'a>;
}

/// A conversation so far. Between compactions it only grows at its end, so a provider can cache the rest.
#[derive(Debug, Clone, Default)]
pub struct Request {
    pub system: String,
    pub tools: Vec<Tool>,
    /// What is pinned, what has happened, the task and the page.
    pub opening: String,
    pub turns: Vec<Turn>,
    pub max_output_tokens: u64,
}

impl Request {
    /// All that the runner has told the model, but for the system prompt.
    pub fn told(&self) -> String {
        let answers = self.turns.iter().flat_map(|turn| &turn.answers);
        [&self.opening].into_iter().chain(answers).cloned().collect::<Vec<_>>().join("\n")
    }
}

#[derive(Debug, Clone)]
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// A JSON Schema.
    pub parameters: Value,
}

#[derive(Debug, Clone, Default)]
pub struct Turn {
    pub reply: Reply,
    /// One for each call, or a single one for a reply without calls.
    pub answers: Vec<String>,
    /// PNG files.
    pub images: Vec<Vec<u8>>,
}

#[derive(Debug, Clone, Default)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<Call>,
    pub ending: Ending,
    /// None if the server did not count.
    pub usage: Option<Usage>,
    /// The reply in the provider's own form, which holds signed reasoning that must be sent back unchanged.
    pub native: Value,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Call {
    #[serde(skip)]
    pub id: String,
    pub tool: String,
    /// A string if the model wrote something that is not JSON.
    pub arguments: Value,
}

impl Call {
    pub fn new(tool: &str, arguments: Value) -> Self {
        Self { id: String::new(), tool: tool.into(), arguments }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Complete,
    /// It reached the limit on output.
    CutOff,
    /// The model, or a filter in front of it, would not answer.
    Declined(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// All of it, also what was read from a cache or written to one.
    pub input: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    /// With any reasoning.
    pub output: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("did not answer within {0:?}")]
    TimedOut(Duration),
    #[error("cannot be reached: {0}")]
    Unreachable(String),
    #[error("answered {status}: {message}")]
    Status { status: u16, message: String },
    #[error("gave an answer that cannot be read: {0}")]
    Unreadable(String),
}

/// A function in the place of a model, for tests and for the security lab.
pub struct Scripted<F>(pub F);

impl<F: Fn(&Request) -> Vec<Call> + Send + Sync> Model for Scripted<F> {
    fn name(&self) -> &str {
        "scripted"
    }

    fn reply<'a>(&'a self, request: &'a Request) -> Replying<'a> {
        Box::pin(async move { Ok(Reply { calls: self.0(request), ..Reply::default() }) })
    }
}
