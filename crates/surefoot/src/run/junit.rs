//! The JUnit XML that CI servers read. A run is a test case; what is neither a pass nor a failure is an error.

use std::path::{Path, PathBuf};

use surefoot_runner::Verdict;

use super::Record;
use crate::error::{Error, Result};

pub struct Junit(PathBuf);

impl Junit {
    /// Empties the file at once, so that a bad path is found before anything runs.
    pub fn create(path: &Path) -> Result<Self> {
        surefoot_files::write_output(path, "").map_err(|error| Error::Usage(unwritable(path, &error)))?;
        Ok(Self(path.into()))
    }

    pub fn write(self, runs: &[Record]) -> Result<()> {
        let count = |tag| runs.iter().filter(|run| tag_of(run) == Some(tag)).count();
        let totals = format!(
            r#"name="surefoot" tests="{}" failures="{}" errors="{}" skipped="{}" time="{}""#,
            runs.len(),
            count("failure"),
            count("error"),
            count("skipped"),
            seconds(runs.iter().map(|run| run.wall_ms).fold(0, u64::saturating_add)),
        );
        let cases: String = runs.iter().map(test_case).collect();
        let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
        let xml = format!(
            "{declaration}\n<testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
        );
        surefoot_files::write_output(&self.0, xml).map_err(|error| Error::Trouble(unwritable(&self.0, &error)))
    }
}

pub(super) fn unwritable(path: &Path, error: &std::io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

fn tag_of(run: &Record) -> Option<&'static str> {
    match run.verdict {
        Verdict::Pass => None,
        _ if run.is_excused() => Some("skipped"),
        Verdict::Fail => Some("failure"),
        Verdict::Inconclusive | Verdict::Blocked => Some("error"),
    }
}

fn test_case(run: &Record) -> String {
    let (name, file, time) = (escaped(&run.journey), escaped(&run.file), seconds(run.wall_ms));
    let mut xml = format!("    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" time=\"{time}\">\n");
    let step = run.failed_step.map(|step| format!("step {step}: ")).unwrap_or_default();
    let message = escaped(&(step + run.reason.as_deref().unwrap_or_default()));
    xml += &match (tag_of(run), &run.remarks.quarantine) {
        (None, _) => String::new(),
        (Some("skipped"), Some(reason)) => {
            format!("      <skipped message=\"quarantined: {}\">{message}</skipped>\n", escaped(reason))
        }
        (Some(tag), _) => format!("      <{tag} type=\"{}\" message=\"{message}\">{message}</{tag}>\n", run.verdict),
    };
    let bundle = run.bundle.iter().map(|bundle| format!("bundle: {}", bundle.display()));
    let notes: Vec<_> = [format!("seed: {}", run.seed)].into_iter().chain(bundle).chain(run.notes()).collect();
    xml + &format!("      <system-out>{}</system-out>\n    </testcase>\n", escaped(&notes.join("\n")))
}

fn seconds(millis: u64) -> String {
    format!("{:.3}", millis as f64 / 1000.0)
}

fn escaped(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    let allowed = text.replace(|c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    entities.iter().fold(allowed, |text, (plain, entity)| text.replace(plain, entity))
}
