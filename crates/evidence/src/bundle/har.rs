//! `network.har`: <http://www.softwareishard.com/blog/har-12-spec/>. Fields that start with `_` are additions; those
//! for resource types and WebSocket messages have the names that Chromium's developer tools read.

use serde::{Deserialize, Serialize};

use super::{EventId, is_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Har {
    pub log: Log,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub version: String,
    pub creator: Creator,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Creator {
    pub name: String,
    pub version: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    pub started_date_time: String,
    pub time: f64,
    pub request: Request,
    pub response: Response,
    pub cache: Cache,
    pub timings: Timings,
    /// The request in `events.jsonl`.
    #[serde(rename = "_event")]
    pub event: EventId,
    #[serde(rename = "_resourceType")]
    pub resource_type: String,
    #[serde(rename = "_webSocketMessages", skip_serializing_if = "is_default")]
    pub messages: Vec<Message>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    pub method: String,
    pub url: String,
    pub http_version: String,
    pub cookies: Vec<Pair>,
    pub headers: Vec<Pair>,
    pub query_string: Vec<Pair>,
    #[serde(skip_serializing_if = "is_default")]
    pub post_data: Option<PostData>,
    pub headers_size: i64,
    pub body_size: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Response {
    /// 0 if there was no answer.
    pub status: u16,
    pub status_text: String,
    pub http_version: String,
    pub cookies: Vec<Pair>,
    pub headers: Vec<Pair>,
    pub content: Content,
    #[serde(rename = "redirectURL")]
    pub redirect_url: String,
    pub headers_size: i64,
    pub body_size: i64,
    #[serde(rename = "_error", skip_serializing_if = "is_default")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PostData {
    pub mime_type: String,
    pub text: String,
    /// Says why `text` is not the whole body.
    #[serde(skip_serializing_if = "is_default")]
    pub comment: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Content {
    pub size: i64,
    pub mime_type: String,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<String>,
    /// Says why `text` is not the whole body.
    #[serde(skip_serializing_if = "is_default")]
    pub comment: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Cache {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timings {
    pub send: f64,
    pub wait: f64,
    pub receive: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    /// `send` or `receive`.
    #[serde(rename = "type")]
    pub direction: String,
    /// Unix time in seconds.
    pub time: f64,
    /// 1 for text, 2 for bytes.
    pub opcode: u8,
    /// In base64 for bytes.
    pub data: String,
}

impl Har {
    pub fn new(entries: Vec<Entry>) -> Self {
        let creator = Creator { name: "Surefoot".into(), version: env!("CARGO_PKG_VERSION").into() };
        Self { log: Log { version: "1.2".into(), creator, entries } }
    }
}

impl Entry {
    pub fn sent(&self) -> &str {
        self.request.post_data.as_ref().map_or("", |data| &data.text)
    }

    pub fn received(&self) -> &str {
        self.response.content.text.as_deref().unwrap_or_default()
    }
}
