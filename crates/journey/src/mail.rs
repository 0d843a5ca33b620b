//! Steps that read the email that the app has sent.

use serde::Serialize;
use surefoot_protocol::Position;

use crate::variables::Texts;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mail {
    pub to: String,
    /// A part of it.
    pub subject: Option<String>,
    pub purpose: MailUse,
}

/// All but `ExpectAny` are of the latest email.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MailUse {
    Open(Link),
    ExpectAny { containing: Option<String> },
    ExpectText(String),
    RememberLink { link: Link, name: String },
    RememberCode { name: String },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Link {
    /// Its text, or a part of that or of its address.
    pub name: Option<String>,
    pub position: Option<Position>,
}

impl Mail {
    pub fn remembered(&self) -> Option<&str> {
        match &self.purpose {
            MailUse::RememberLink { name, .. } | MailUse::RememberCode { name } => Some(name),
            _ => None,
        }
    }

    pub fn is_expectation(&self) -> bool {
        matches!(self.purpose, MailUse::ExpectAny { .. } | MailUse::ExpectText(_))
    }

    pub fn opens(&self) -> bool {
        matches!(self.purpose, MailUse::Open(_))
    }
}

impl Texts for Mail {
    fn texts(&mut self) -> Vec<&mut String> {
        let own = match &mut self.purpose {
            MailUse::Open(link) | MailUse::RememberLink { link, .. } => link.name.as_mut(),
            MailUse::ExpectAny { containing } => containing.as_mut(),
            MailUse::ExpectText(text) => Some(text),
            MailUse::RememberCode { .. } => None,
        };
        own.into_iter().chain(&mut self.subject).chain([&mut self.to]).collect()
    }
}
