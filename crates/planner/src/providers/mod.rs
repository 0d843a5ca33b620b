//! Models behind HTTP. Each provider's file turns a request into its JSON, and its JSON into a reply.

mod anthropic;
mod compatible;
mod gemini;
mod http;
mod openai;

use std::str::FromStr;
use std::time::Duration;

use base64::Engine;
use reqwest::{Client, RequestBuilder, Url};
use serde_json::{Map, Value};

use crate::{Ending, Failure, Model, Reply, Replying, Request};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    OpenAi,
    Anthropic,
    Gemini,
    /// Any server with OpenAI's chat completions, such as llama.cpp's.
    Compatible,
}

impl Provider {
    const NAMES: [(Provider, &str); 4] = [
        (Provider::OpenAi, "openai"),
        (Provider::Anthropic, "anthropic"),
        (Provider::Gemini, "gemini"),
        (Provider::Compatible, "openai-compatible"),
    ];

    /// The address and the key's environment variable that the provider's own SDK uses.
    pub fn defaults(self) -> Option<(&'static str, &'static str)> {
        match self {
            Provider::OpenAi => Some(("https://api.openai.com/v1", "OPENAI_API_KEY")),
            Provider::Anthropic => Some(("https://api.anthropic.com", "ANTHROPIC_API_KEY")),
            Provider::Gemini => Some(("https://generativelanguage.googleapis.com", "GEMINI_API_KEY")),
            Provider::Compatible => None,
        }
    }
}

impl FromStr for Provider {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(&text.replace('_', "-")));
        let names = || Self::NAMES.map(|(_, name)| name).join(", ");
        found.map(|(provider, _)| *provider).ok_or_else(|| format!("there is no provider \"{text}\"; use {}", names()))
    }
}

pub struct Remote {
    pub client: Client,
    pub provider: Provider,
    pub base_url: Url,
    pub model: String,
    pub key: Option<String>,
    /// For one try.
    pub timeout: Duration,
    /// False for a compatible server whose model has no tool calls. It is held to a JSON schema instead.
    pub tool_calls: bool,
    /// Merged into each request's body.
    pub parameters: Map<String, Value>,
}

impl Remote {
    async fn call(&self, request: &Request) -> Result<Reply, Failure> {
        let (post, mut body) = match self.provider {
            Provider::OpenAi => (self.bearing("responses"), openai::body(&self.model, request)),
            Provider::Compatible => {
                (self.bearing("chat/completions"), compatible::body(&self.model, request, self.tool_calls))
            }
            Provider::Anthropic => (
                self.bearing(&self.versioned("messages")).header("anthropic-version", anthropic::VERSION),
                anthropic::body(&self.model, request),
            ),
            Provider::Gemini => {
                let path = format!("models/{}:generateContent", self.model.trim_start_matches("models/"));
                let key = self.key.as_deref().unwrap_or_default();
                (self.post(&self.versioned(&path)).header("x-goog-api-key", key), gemini::body(request))
            }
        };
        merge(&mut body, &self.parameters);
        let answer = http::send(post.json(&body), self.timeout).await?;
        let reply = match self.provider {
            Provider::OpenAi => openai::reply(&answer),
            Provider::Compatible => compatible::reply(&answer, self.tool_calls),
            Provider::Anthropic => anthropic::reply(&answer),
            Provider::Gemini => gemini::reply(&answer),
        };
        let reply = reply.ok_or_else(|| Failure::Unreadable(http::message(&answer)))?;
        // The last call of a reply that stopped short may be half of one.
        Ok(if reply.ending == Ending::Complete { reply } else { Reply { calls: Vec::new(), ..reply } })
    }

    fn post(&self, path: &str) -> RequestBuilder {
        let mut url = self.base_url.clone();
        url.set_path(&format!("{}/{path}", self.base_url.path().trim_end_matches('/')));
        self.client.post(url)
    }

    fn bearing(&self, path: &str) -> RequestBuilder {
        self.key.iter().fold(self.post(path), RequestBuilder::bearer_auth)
    }

    /// A base URL may end in the API's version, or leave it out.
    fn versioned(&self, path: &str) -> String {
        let last = self.base_url.path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        if last.starts_with("v1") { path.into() } else { format!("v1/{path}") }
    }

    /// Servers quote a key that they reject.
    fn without_key(&self, text: String) -> String {
        self.key.iter().filter(|key| !key.is_empty()).fold(text, |text, key| text.replace(key, "[key]"))
    }
}

impl Model for Remote {
    fn name(&self) -> &str {
        &self.model
    }

    fn reply<'a>(&'a self, request: &'a Request) -> Replying<'a> {
        Box::pin(async move {
            self.call(request).await.map_err(|failure| match failure {
                Failure::Status { status, message } => Failure::Status { status, message: self.without_key(message) },
                Failure::Unreadable(text) => Failure::Unreadable(self.without_key(text)),
                other => other,
            })
        })
    }
}

fn merge(into: &mut Value, more: &Map<String, Value>) {
    for (key, value) in more {
        match (&mut into[key], value) {
            (inner @ Value::Object(_), Value::Object(more)) => merge(inner, more),
            (place, _) => *place = value.clone(),
        }
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or_default().min(u32::MAX.into())
}

/// Arguments that come as JSON inside a string.
fn arguments(value: &Value) -> Value {
    value.as_str().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_else(|| value.clone())
}

/// Providers refuse a message that is empty.
fn said(reply: &Reply) -> &str {
    Some(reply.text.trim()).filter(|text| !text.is_empty()).unwrap_or("(nothing)")
}

fn base64(png: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(png)
}

fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", base64(png))
}
