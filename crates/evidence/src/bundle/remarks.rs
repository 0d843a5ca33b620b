//! What a suite knows of a run besides its verdict. None of it changes the verdict.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{BundleError, FORMAT, REMARKS, Verdict, add_file};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Remarks {
    /// The number of the row that gave it its values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// Why the journey is in quarantine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quarantine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub human_pace: Option<Opinion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chromium: Option<Opinion>,
}

/// What came of running the journey again in another way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    pub verdict: Verdict,
    pub failed_step: Option<u32>,
    pub reason: Option<String>,
    pub bundle: Option<PathBuf>,
}

impl Remarks {
    /// Whether quarantine keeps this verdict out of the exit code. It never covers what policy stopped.
    pub fn excuses(&self, verdict: impl Into<Verdict>) -> bool {
        self.quarantine.is_some() && matches!(verdict.into(), Verdict::Fail | Verdict::Inconclusive)
    }

    /// For people. The words before the first colon or comma can stand alone.
    pub fn sentences(&self) -> Vec<String> {
        let quarantine = self.quarantine.iter().map(|reason| format!("quarantined: {reason}"));
        let paced = self.human_pace.iter().map(|it| it.told("at a human pace", "the app probably has a race"));
        let chromium = self.chromium.iter().map(|it| it.told("in Chromium", "the cause may be timing, or the engine"));
        quarantine.chain(paced).chain(chromium).map(|sentence| crate::printable(&sentence)).collect()
    }

    /// Opinions come after a run's summary is written, so they get a file of their own.
    pub fn add_to(&self, bundle: &Path) -> Result<(), BundleError> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            format: u32,
            #[serde(flatten)]
            remarks: &'a Remarks,
        }
        let json = serde_json::to_vec_pretty(&Versioned { format: FORMAT, remarks: self });
        let json = json.map_err(|error| BundleError::Io { file: bundle.join(REMARKS), error: error.into() })?;
        add_file(bundle, REMARKS, &json)
    }
}

impl Opinion {
    fn told(&self, how: &str, meaning_of_a_pass: &str) -> String {
        let step = self.failed_step.map(|step| format!(", at step {step}")).unwrap_or_default();
        let reason = self.reason.as_deref().unwrap_or_default();
        match self.verdict {
            Verdict::Pass => format!("passes {how}: {meaning_of_a_pass}"),
            Verdict::Fail => format!("fails {how}{step}: {reason}"),
            other => format!("{other} {how}{step}: {reason}"),
        }
    }
}
