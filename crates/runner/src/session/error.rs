//! What ends a run from below the executor.

use std::time::Duration;

use surefoot_net::Failure;
use surefoot_policy::{Refusal, Stop};

/// `Blocked` and a denial are the verdict "blocked"; all others are "inconclusive". After a failed navigation the page lives on,
/// so teardown can still run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    #[error(
        "policy blocked the navigation to {url}; add `--allow {origin}` to permit it (rule origins, network layer)"
    )]
    Blocked { url: String, origin: String },
    #[error(transparent)]
    Policy(#[from] Stop),
    /// An unreachable server, a redirect loop, a bad certificate or a broken answer.
    #[error("could not open {url}: {failure}")]
    Navigation { url: String, failure: Failure },
    /// The page gave up by itself: an endless script, too much memory or a fault in the engine.
    #[error("the page stopped: {0}")]
    Stopped(String),
    #[error("the page ran out of memory")]
    OutOfMemory,
    #[error("the page crashed: {0}")]
    Crashed(String),
    #[error("the page was still busy after {} s, as with an endless script", .0.as_secs())]
    Unresponsive(Duration),
    #[error("could not start a page process: {0}")]
    Spawn(String),
}

impl SessionError {
    pub(super) fn of_navigation(url: String, failure: Failure) -> Self {
        match failure {
            Failure::Denied { url, origin } => Self::Blocked { url, origin },
            Failure::Refused(Refusal::Dropped(denial)) => Self::Policy(Stop::Denied(denial)),
            failure => Self::Navigation { url, failure },
        }
    }

    pub fn is_denial(&self) -> bool {
        matches!(self, Self::Blocked { .. } | Self::Policy(Stop::Denied(_)))
    }

    /// Whether the page is gone, so that every further call fails in the same way.
    pub fn ended_the_page(&self) -> bool {
        !matches!(self, Self::Blocked { .. } | Self::Policy(_) | Self::Navigation { .. })
    }
}
