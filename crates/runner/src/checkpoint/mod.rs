//! Checkpoints that runs share: the cookies and storage after a login. `docs/repeatability.md` explains them.

mod identity;
mod store;

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

pub(crate) use self::identity::{content_of, variables_of};
pub use self::store::FOLDER as CHECKPOINTS;
pub(crate) use self::store::Store;
use crate::session::BrowserState;

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub made: SystemTime,
    pub state: BrowserState,
    /// Where the journey was.
    pub url: String,
    /// The journey's variables, with the `{{unique}}` that they were made from.
    pub variables: BTreeMap<String, String>,
    pub proof: Proof,
}

/// What the app showed when it was opened with the checkpoint while that was new. It must show the same later.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Proof {
    /// The address that it ended at, without query and fragment.
    pub landing: String,
    /// Which of the journey's signs of a login held.
    pub signs: Vec<usize>,
    /// Something was answered with 401 even then.
    pub was_refused: bool,
}

impl Checkpoint {
    /// One from the future was made under another clock, so its age is unknown.
    pub fn is_older_than(&self, limit: Duration) -> bool {
        !self.made.elapsed().is_ok_and(|age| age <= limit)
    }
}
