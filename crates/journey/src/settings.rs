//! What front matter can set.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use surefoot_protocol::Target;

use crate::fixtures::Row;

const PHONE_SCREEN: (u32, u32) = (390, 844);

/// A checkpoint is found by a hash of these, so a field that is added is left out while it has its default.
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub touch: bool,
    /// It has a touch screen, a phone's user agent, and the layout that `<meta name="viewport">` asks for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub phone: bool,
    pub locale: String,
    pub timezone: String,
    /// Unix time in milliseconds at the start of the run; none for the real time.
    pub clock: Option<i64>,
    /// How long a step waits, in page time.
    pub timeout: Duration,
    pub strict: bool,
    /// What changes from run to run, and so is left out of the digest.
    pub volatile: Vec<Target>,
    #[serde(skip_serializing_if = "Pace::is_fast")]
    pub pace: Pace,
    /// Runs that share one of these names never overlap. They are in lower case, with those of included journeys.
    #[serde(skip)]
    pub exclusive: Vec<String>,
    /// Why its runs do not count against a suite.
    #[serde(skip)]
    pub quarantine: Option<String>,
    /// Where `rows` come from, relative to the journey.
    #[serde(skip)]
    pub rows_file: Option<String>,
    /// They give no values until [`Journey::each_row`](crate::Journey::each_row) makes a journey of each.
    #[serde(skip)]
    pub rows: Vec<Row>,
    /// The row whose values are among `fixtures`.
    #[serde(skip)]
    pub row: Option<Row>,
    /// What was doubtful in the front matter or the rows, but no mistake.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// Each step follows as soon as the page has settled.
    #[default]
    Fast,
    Human,
}

impl Pace {
    pub fn is_fast(&self) -> bool {
        *self == Self::Fast
    }
}

impl FromStr for Pace {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "fast" => Ok(Self::Fast),
            "human" => Ok(Self::Human),
            _ => Err("`human` or `fast`"),
        }
    }
}

impl Settings {
    /// A size that is given stays.
    pub(crate) fn use_phone(&mut self) {
        self.phone = true;
        if self.viewport == Self::default().viewport {
            self.viewport = PHONE_SCREEN;
        }
    }

    pub fn has_touch(&self) -> bool {
        self.touch || self.phone
    }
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
            touch: false,
            phone: false,
            locale: "en-US".into(),
            timezone: "UTC".into(),
            clock: None,
            timeout: Duration::from_secs(10),
            strict: false,
            volatile: Vec::new(),
            pace: Pace::Fast,
            exclusive: Vec::new(),
            quarantine: None,
            rows_file: None,
            rows: Vec::new(),
            row: None,
            warnings: Vec::new(),
        }
    }
}
