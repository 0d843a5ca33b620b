//! Steps that go around the page: calls to an API, checks of their answers, and tickets.

use serde::Serialize;

use crate::variables::{Piece, Texts, pieces};

/// The broker sets these itself.
const OWN_HEADERS: [&str; 8] =
    ["accept-encoding", "connection", "content-length", "cookie", "host", "origin", "referer", "user-agent"];

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Api {
    Call(Call),
    /// Of the latest call's answer: the value at `path` in its JSON, or all of its text.
    Expect {
        path: Option<String>,
        test: AnswerTest,
        expected: String,
    },
    Remember {
        path: Option<String>,
        name: String,
    },
    /// If the run has failed. `tracker` is a name in the configuration.
    FileTicket {
        tracker: Option<String>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerTest {
    Is,
    Contains,
    Lacks,
    HasItems,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Call {
    pub method: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
    /// Any 2xx by default.
    pub status: Option<String>,
}

/// How a variable's value is written so that it stays text where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    None,
    /// In an address's path, where it must also not be empty, `.` or `..`.
    Segment,
    /// In a query or a form.
    Component,
    InJsonString,
    /// A number, `true`, `false` or `null` stands as it is, and all else in quotes.
    JsonValue,
}

pub type Template<'a> = Vec<(Piece<'a>, Escape)>;

impl Call {
    pub fn is_read(&self) -> bool {
        matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS")
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// That of its header, or else what the body looks like.
    pub fn media_type(&self) -> Option<&str> {
        let is_json = match pieces(self.body.as_deref()?.trim_start()).first() {
            Some(Piece::Text(text)) => text.starts_with(['{', '[']),
            _ => false,
        };
        self.header("content-type").or(Some(if is_json { "application/json" } else { "text/plain; charset=utf-8" }))
    }

    /// A variable at the very start is an address, or the beginning of one.
    pub fn address(&self) -> Template<'_> {
        let mut next = Escape::None;
        let place = |piece| {
            let own = next;
            let in_query =
                own == Escape::Component || matches!(piece, Piece::Text(text) if str::contains(text, ['?', '#']));
            next = if in_query { Escape::Component } else { Escape::Segment };
            (piece, own)
        };
        pieces(&self.url).into_iter().map(place).collect()
    }

    pub fn content(&self) -> Option<Template<'_>> {
        let (body, media_type) = (self.body.as_deref()?, self.media_type()?.to_lowercase());
        let (mut in_string, mut escaped) = (false, false);
        let place = |piece| {
            for character in if let Piece::Text(text) = piece { str::chars(text) } else { "".chars() } {
                in_string ^= character == '"' && !escaped;
                escaped = character == '\\' && !escaped;
            }
            let escape = match (media_type.contains("json"), in_string) {
                (true, true) => Escape::InJsonString,
                (true, false) => Escape::JsonValue,
                _ if media_type.contains("x-www-form-urlencoded") => Escape::Component,
                _ => Escape::None,
            };
            (piece, escape)
        };
        Some(pieces(body).into_iter().map(place).collect())
    }

    /// What is wrong with it, whatever its variables hold.
    pub(crate) fn problem(&self) -> Option<String> {
        if let Some(name) = OWN_HEADERS.iter().find(|name| self.header(name).is_some()) {
            return Some(format!("a call cannot set the header `{name}`; it has the run's own, and the run's cookies"));
        }
        let content = self.content()?;
        if matches!(self.method.as_str(), "GET" | "HEAD") {
            return Some(format!("a {} call has no body", self.method));
        }
        let sample = |(piece, escape): &(Piece, Escape)| match piece {
            Piece::Text(text) => text.to_string(),
            Piece::Variable(_) => if *escape == Escape::JsonValue { "\"\"" } else { "x" }.into(),
        };
        let error =
            serde_json::from_str::<serde::de::IgnoredAny>(&content.iter().map(sample).collect::<String>()).err()?;
        let is_guess = self.header("content-type").is_none() && self.media_type() == Some("application/json");
        is_guess.then(|| format!("the body is not JSON: {error}. To send it as it is, give a Content-Type header"))
    }
}

impl Texts for Api {
    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Api::Call(Call { url, headers, body, status, .. }) => {
                headers.iter_mut().map(|(_, value)| value).chain([url]).chain(body).chain(status).collect()
            }
            Api::Expect { path, expected, .. } => path.iter_mut().chain([expected]).collect(),
            Api::Remember { path, .. } => path.iter_mut().collect(),
            Api::FileTicket { .. } => Vec::new(),
        }
    }
}
