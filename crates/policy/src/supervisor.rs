//! How runs reach the people who answer for them. The command line has one implementation; a server would have another.

use std::io;
use std::pin::Pin;

use serde::{Deserialize, Serialize};

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

pub trait Supervisor: Send + Sync {
    /// From here until `leave`, the run can be listed and cancelled.
    fn enrol(&self, run: &RunInfo) -> io::Result<()>;

    /// Also ends the run's own grants.
    fn leave(&self, run: &str);

    /// Who has asked for the run to be cancelled, if anybody. It is called before each write, so it must be cheap.
    fn cancelled_by(&self, run: &str) -> Option<String>;

    /// Dropping the future withdraws the question. The gate, not the supervisor, judges the answer and the deadline.
    fn ask<'a>(&'a self, question: &'a Question) -> Pending<'a, io::Result<Answer>>;

    fn grant(&self, grant: &Grant) -> io::Result<()>;

    /// Asked again for each request, so that a revocation holds at once.
    fn is_granted(&self, run: &str, origin: &str) -> bool;
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunInfo {
    pub id: String,
    pub journey: String,
    pub actor: Option<String>,
    pub tenant: Option<String>,
    pub environment: Option<String>,
    pub purpose: Option<String>,
    /// RFC 3339, as are the other times here.
    pub began: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Action,
    /// An origin that nothing lists.
    Site,
}

/// No text here holds a secret or a terminal's control codes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// Random, and never used again.
    pub id: String,
    pub run: RunInfo,
    pub topic: Topic,
    pub rule: String,
    /// The request, or the origin.
    pub what: String,
    pub params: Vec<(String, String)>,
    /// Stands for this question about these exact bytes.
    pub digest: String,
    pub expires: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    No,
    /// An action once, or a site for this run.
    Yes,
    /// A site for this run and later ones. For an action it is no more than `Yes`.
    Always,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub reply: Reply,
    /// Of the question that the person saw.
    pub digest: String,
    pub by: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    pub origin: String,
    /// None for all runs.
    pub run: Option<String>,
    pub by: String,
    pub since: String,
}

impl Question {
    pub fn has_expired(&self) -> bool {
        self.expires.parse::<jiff::Timestamp>().ok().is_none_or(|end| end <= jiff::Timestamp::now())
    }
}
