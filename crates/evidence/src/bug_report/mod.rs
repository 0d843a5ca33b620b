//! A failure as a ticket needs it: steps, expected, actual and evidence.

mod checking;
mod markdown;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use self::checking::{Flaws, SCHEMA, ValidBugReport};
use crate::bundle::manifest;
use crate::bundle::{self, FORMAT, Verdict, add_file, read_json};
use crate::explain::{Fault, finding};
use crate::{Bundle, BundleError, Explanation, pictures, printable, shortened};

pub const JSON: &str = "bug-report.json";
pub const MARKDOWN: &str = "bug-report.md";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BugReport {
    pub format: u32,
    pub title: String,
    pub verdict: Verdict,
    pub journey: Origin,
    pub steps: Vec<ReportedStep>,
    pub expected: String,
    pub actual: String,
    pub explanation: Vec<String>,
    pub fault: Option<Fault>,
    pub evidence: Vec<Attachment>,
    pub versions: BTreeMap<String, String>,
    /// The same for runs that fail at one step of one journey, with one kind of fault.
    pub signature: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub title: String,
    pub file: String,
    pub line: Option<u32>,
    pub seed: u64,
    pub base_url: String,
    pub started: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReportedStep {
    pub label: String,
    pub text: String,
    /// `done`, `skipped`, `warned` or `failed`.
    pub outcome: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub file: String,
    pub holds: String,
}

impl BugReport {
    /// None unless a step fell short.
    pub fn of(bundle: &Bundle) -> Option<Self> {
        let (failed, run, explanation) = (bundle.failed_step()?, &bundle.run, Explanation::of(bundle));
        let outcome = |step: &bundle::Step| match step.was_refused() {
            true if step.end >= failed.end => "failed",
            true => "warned",
            false if step.was_skipped() => "skipped",
            false => "done",
        };
        let steps = bundle.steps.iter().take_while(|step| step.begin < failed.end).map(|step| ReportedStep {
            label: step.label.clone(),
            text: step.text.clone(),
            outcome: outcome(step).into(),
        });
        let reason = crate::without_offers(failed.receipt.as_ref()?.reason.as_deref().unwrap_or_default());
        let (expected, actual) = match reason.split_once(" (during step ") {
            Some((invariant, rest)) => (invariant.to_owned(), rest.split_once("): ").map_or(rest, |(_, found)| found)),
            None if failed.acts() => (format!("This step succeeds: {}", failed.text), reason),
            None => (failed.text.clone(), reason),
        };
        let fault = explanation.fault.as_ref();
        let gist = fault.map_or(finding(actual), |fault| &fault.what);
        let title = printable(&format!("{}: {gist}", run.journey)).replace(['\n', '\t'], " ");
        let signed = format!("{:?}", (&run.journey, &failed.label, &failed.text, fault.map(|fault| fault.kind)));
        Some(Self {
            format: FORMAT,
            title: shortened(&title, 160),
            verdict: bundle.verdict()?,
            journey: Origin {
                title: run.journey.clone(),
                file: run.file.clone(),
                line: bundle.summary.as_ref().and_then(|summary| summary.line),
                seed: run.seed,
                base_url: run.base_url.clone(),
                started: run.started.clone(),
            },
            steps: steps.collect(),
            expected,
            actual: actual.into(),
            explanation: explanation.chain.iter().chain(&explanation.notes).map(|line| line.text.clone()).collect(),
            evidence: attachments(&bundle.folder, &failed.label),
            versions: run.versions.clone(),
            signature: hex::encode(&Sha256::digest(signed)[..8]),
            fault: explanation.fault,
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are text") + "\n"
    }
}

/// Lists in a bundle's stored report, if it has one, the pictures that were made after it.
pub fn list_new_evidence(folder: &Path) -> Result<(), BundleError> {
    let Some(mut report) = read_json::<BugReport>(&folder.join(JSON))? else { return Ok(()) };
    let failed = report.steps.iter().rfind(|step| step.outcome == "failed").map_or("", |step| &step.label);
    report.evidence = attachments(folder, failed);
    add_file(folder, JSON, report.to_json().as_bytes())?;
    add_file(folder, MARKDOWN, report.to_markdown().as_bytes())
}

/// The files that a person can read, with only one step's pictures.
fn attachments(folder: &Path, step: &str) -> Vec<Attachment> {
    let frames = pictures::load(folder).unwrap_or_default();
    let attachment = |file: String| {
        let holds = match file.as_str() {
            bundle::SUMMARY => "the verdict, and each step's receipt",
            bundle::EVENTS => "every event, with its cause",
            bundle::NETWORK => "requests and responses",
            bundle::LOG => "steps, requests and messages, in order",
            bundle::CONSOLE => "console messages and exceptions",
            bundle::SNAPSHOT => "the page at the failure",
            pictures::VIDEO => "a video of the run",
            _ if frames.iter().any(|frame| frame.step == step && frame.file == file) => "a picture of the failed step",
            _ if file.ends_with(".html") => "a report",
            _ => return None,
        };
        Some(Attachment { file, holds: holds.into() })
    };
    manifest::files(folder).into_iter().flatten().filter_map(attachment).collect()
}
