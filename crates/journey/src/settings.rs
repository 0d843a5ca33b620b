//! What front matter can set.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use surefoot_protocol::Target;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Settings {
    pub actor: Option<String>,
    /// Opened before step 1.
    pub entrypoint: Option<String>,
    pub environment: Option<String>,
    pub policy: Option<String>,
    /// By lower-case name. A value may hold variables.
    pub fixtures: BTreeMap<String, String>,
    pub tags: Vec<String>,
    pub viewport: (u32, u32),
    pub locale: String,
    pub timezone: String,
    /// Unix time in milliseconds at the start of the run; none for the real time.
    pub clock: Option<i64>,
    /// How long a step waits, in page time.
    pub timeout: Duration,
    pub strict: bool,
    /// What changes from run to run, and so is left out of the digest.
    pub volatile: Vec<Target>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            actor: None,
            entrypoint: None,
            environment: None,
            policy: None,
            fixtures: BTreeMap::new(),
            tags: Vec::new(),
            viewport: (1280, 720),
            locale: "en-US".into(),
            timezone: "UTC".into(),
            clock: None,
            timeout: Duration::from_secs(10),
            strict: false,
            volatile: Vec::new(),
        }
    }
}
