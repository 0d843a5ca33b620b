//! `surefoot explain`, `verify` and `bug-report`: what can be learned from a bundle alone.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use surefoot_evidence::bug_report::{self, BugReport as Report};
use surefoot_evidence::bundle::Verdict;
use surefoot_evidence::{Bundle, BundleError, Condition, Explanation, Redactor, printable};

use crate::error::{Error, Result};
use crate::output;

#[derive(Args)]
pub struct Explain {
    /// A run's folder
    bundle: PathBuf,
    /// A passing run of the same journey, to show the first difference from
    #[arg(long, value_name = "BUNDLE")]
    against: Option<PathBuf>,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
#[command(after_help = "Exit codes: 0 intact, 1 damaged, 2 usage, 3 partial")]
pub struct Verify {
    /// Runs' folders
    #[arg(value_name = "BUNDLE", required = true)]
    bundles: Vec<PathBuf>,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
#[command(after_help = "Exit codes: 0 printed, 1 not valid, 2 usage")]
pub struct BugReport {
    /// The folder of a run that did not pass
    #[arg(required_unless_present = "schema")]
    bundle: Option<PathBuf>,
    /// Print JSON, not Markdown
    #[arg(long)]
    json: bool,
    /// Print the JSON schema of a report
    #[arg(long, conflicts_with = "bundle")]
    schema: bool,
}

#[derive(Serialize)]
struct About<'a, T> {
    bundle: &'a Path,
    #[serde(flatten)]
    findings: T,
}

pub fn explain(arguments: &Explain) -> Result<u8> {
    #[derive(Serialize)]
    struct Explained<'a> {
        journey: &'a str,
        verdict: Option<Verdict>,
        #[serde(flatten)]
        explanation: &'a Explanation,
    }
    let bundle = open(&arguments.bundle)?;
    let explanation = match &arguments.against {
        Some(path) => Explanation::against(&bundle, &open_passing(path, &bundle)?),
        None => Explanation::of(&bundle),
    };
    let (journey, verdict) = (&bundle.run.journey, bundle.verdict());
    if arguments.json {
        print_json(&arguments.bundle, Explained { journey, verdict, explanation: &explanation })?;
        return Ok(0);
    }
    let mut heading = format!("{journey}: {}", verdict.map_or("no verdict".into(), |verdict| verdict.to_string()));
    if let Some(summary) = bundle.summary.as_ref().filter(|summary| summary.verdict != Verdict::Pass) {
        let (step, line) = (summary.failed_step.unwrap_or(1), summary.line.unwrap_or(1));
        heading +=
            &format!(" at step {step}, {}:{line}\n{}", summary.file, summary.reason.as_deref().unwrap_or_default());
    }
    let has_nothing = explanation.chain.is_empty() && explanation.difference.is_empty();
    let body = if has_nothing { "Every step held.".into() } else { explanation.to_string() };
    output::print(&printable(&format!("{heading}\n\n{body}")));
    Ok(0)
}

/// The audit log keeps who has opened it.
pub fn open(path: &Path) -> Result<Bundle> {
    Bundle::open(path).map_err(usage).inspect(|bundle| crate::policy::note_access(&bundle.folder))
}

fn open_passing(path: &Path, other: &Bundle) -> Result<Bundle> {
    let passing = open(path)?;
    let refuse = |why: String| Err(Error::Usage(printable(&format!("--against needs {why}"))));
    if passing.verdict() != Some(Verdict::Pass) {
        return refuse(format!("a run that passed, and {} did not", path.display()));
    } else if passing.run.journey != other.run.journey {
        return refuse(format!("a run of \"{}\", not of \"{}\"", other.run.journey, passing.run.journey));
    }
    let versions = [other, &passing].map(|bundle| bundle.run.versions.get("journey"));
    if matches!(versions, [Some(ours), Some(theirs)] if ours != theirs) {
        output::note("warning: the journey was changed between the two runs");
    }
    Ok(passing)
}

pub fn verify(arguments: &Verify) -> Result<u8> {
    let (secrets, mut codes) = (known_secrets(), Vec::new());
    for bundle in &arguments.bundles {
        let found = match surefoot_evidence::verify(bundle, &secrets) {
            Ok(found) => found,
            Err(error) => {
                codes.push(usage(error).report());
                continue;
            }
        };
        crate::policy::note_access(bundle);
        let (code, words) = match found.condition {
            Condition::Intact => (0, format!("intact: its {} files match the manifest", found.files)),
            Condition::Unhashed => (0, "readable, but the version that wrote it made no manifest to check".into()),
            Condition::Partial => (3, "partial: its run did not end, and what it wrote is readable".into()),
            Condition::Damaged => (1, format!("damaged:\n  {}", found.problems.join("\n  "))),
        };
        codes.push(code);
        match arguments.json {
            true => print_json(bundle, found)?,
            false => drop(output::print(&format!("{} is {words}", bundle.display()))),
        }
    }
    Ok([1, 2, 3].into_iter().find(|code| codes.contains(code)).unwrap_or(0))
}

pub fn bug_report(arguments: &BugReport) -> Result<u8> {
    let Some(path) = &arguments.bundle else {
        output::print(bug_report::SCHEMA);
        return Ok(0);
    };
    let bundle = open(path)?;
    let nothing = || Error::Usage(format!("no step fell short in {}, so there is no bug to report", path.display()));
    match Report::of(&bundle).ok_or_else(nothing)?.validate(&bundle.folder, &known_secrets()) {
        Ok(report) => {
            output::print(&if arguments.json { report.to_json() } else { report.to_markdown() });
            Ok(0)
        }
        Err(flaws) => {
            output::note(&printable(&format!("error: {flaws}")));
            Ok(1)
        }
    }
}

/// Those in the environment. One that is an ordinary word counts only as a whole value, as the run may not have used it.
fn known_secrets() -> Redactor {
    let mut redactor = Redactor::default();
    let secrets = std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SUREFOOT_SECRET_"));
    secrets.for_each(|(_, secret)| redactor.add_password(&secret.to_string_lossy()));
    redactor
}

fn print_json(bundle: &Path, findings: impl Serialize) -> Result<()> {
    let json = serde_json::to_string(&About { bundle, findings }).map_err(|error| Error::Usage(error.to_string()))?;
    output::print(&json);
    Ok(())
}

fn usage(error: BundleError) -> Error {
    Error::Usage(printable(&error.to_string()))
}
