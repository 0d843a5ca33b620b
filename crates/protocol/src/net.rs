//! Requests and sockets. The broker follows redirects, applies CORS and keeps cookies; the page sees the result.

use serde::{Deserialize, Serialize};

use crate::{Cause, PersonId};

/// Chosen by the page, counting up from 1.
pub type RequestId = u32;

pub type Headers = Vec<(String, String)>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    pub id: RequestId,
    pub cause: Cause,
    pub method: String,
    pub url: String,
    pub headers: Headers,
    #[serde(with = "serde_bytes")]
    pub body: Option<Vec<u8>>,
    pub destination: Destination,
    pub mode: Mode,
    pub credentials: Credentials,
    pub redirect: Redirect,
    pub cache: CacheMode,
    /// The serialised origin of the document that asks; none when a step navigates.
    pub origin: Option<String>,
    /// The full address of the document that asks; the broker trims it for the `Referer` header.
    pub referrer: Option<String>,
    /// The address of that document's tab, for SameSite.
    pub top_url: Option<String>,
    /// Whose it is. The runner fills it in, from [`FromPage::Person`](crate::FromPage::Person).
    #[serde(skip)]
    pub person: PersonId,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Destination {
    /// A tab's navigation.
    Document,
    /// A frame's navigation.
    Iframe,
    Script,
    Style,
    Image,
    Font,
    Worker,
    /// `fetch` and `XMLHttpRequest`.
    #[default]
    Fetch,
    Beacon,
    EventSource,
    /// Subprotocols travel in the `Sec-WebSocket-Protocol` header.
    WebSocket,
    /// A link with the `download` attribute.
    Download,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Navigate,
    SameOrigin,
    #[default]
    NoCors,
    Cors,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credentials {
    Omit,
    SameOrigin,
    #[default]
    Include,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Redirect {
    #[default]
    Follow,
    Error,
    Manual,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CacheMode {
    #[default]
    Default,
    NoStore,
    Reload,
    NoCache,
    ForceCache,
    OnlyIfCached,
}

/// A fetch sees `Head`, any `Data`, then `End`. A socket sees `Head`, any `Message`, then `Closed`.
/// `Failed` ends either at any point.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum NetEvent {
    Head(ResponseHead),
    /// Already decompressed.
    Data(#[serde(with = "serde_bytes")] Vec<u8>),
    End,
    /// The cause, in words.
    Failed(String),
    Message(SocketMessage),
    Closed {
        code: u16,
        reason: String,
        clean: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ResponseHead {
    pub status: u16,
    pub status_text: String,
    /// After redirects.
    pub url: String,
    pub redirected: bool,
    /// Lower-case names, without `Set-Cookie` and without what CORS hides.
    pub headers: Headers,
    pub kind: ResponseKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResponseKind {
    Basic,
    Cors,
    /// The engine may run or show it, but script may not read it.
    Opaque,
    OpaqueRedirect,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SocketMessage {
    Text(String),
    Binary(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum SocketCommand {
    Send { cause: Cause, message: SocketMessage },
    Close { code: Option<u16>, reason: String },
}
