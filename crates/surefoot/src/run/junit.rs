//! The JUnit XML that CI servers read. A run is a test case; what is neither a pass nor a failure is an error.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use surefoot_runner::{Report as Run, Verdict};

use crate::error::{Error, Result};

pub struct Report {
    path: PathBuf,
    file: File,
}

impl Report {
    /// Opens the file at once, so that a bad path is found before anything runs.
    pub fn create(path: &Path) -> Result<Self> {
        let file = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| File::create(path));
        Ok(Self {
            path: path.into(),
            file: file.map_err(|error| Error::Usage(format!("cannot write {}: {error}", path.display())))?,
        })
    }

    pub fn write(mut self, runs: &[Run]) -> Result<()> {
        let count = |verdicts: &[Verdict]| runs.iter().filter(|run| verdicts.contains(&run.verdict)).count();
        let totals = format!(
            r#"name="surefoot" tests="{}" failures="{}" errors="{}" time="{}""#,
            runs.len(),
            count(&[Verdict::Fail]),
            count(&[Verdict::Inconclusive, Verdict::Blocked]),
            seconds(runs.iter().map(|run| run.wall_ms).sum()),
        );
        let cases: String = runs.iter().map(test_case).collect();
        let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
        writeln!(
            self.file,
            "{declaration}\n<testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>"
        )
        .map_err(|error| Error::Trouble(format!("cannot write {}: {error}", self.path.display())))
    }
}

fn test_case(run: &Run) -> String {
    let (name, file, time) = (escaped(&run.journey), escaped(&run.file), seconds(run.wall_ms));
    let mut xml = format!("    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" time=\"{time}\">\n");
    if let (Some(step), Some(reason)) = (run.failed_step, &run.reason) {
        let tag = if run.verdict == Verdict::Fail { "failure" } else { "error" };
        let message = escaped(&format!("step {step}: {reason}"));
        xml += &format!("      <{tag} type=\"{}\" message=\"{message}\">{message}</{tag}>\n", run.verdict);
    }
    let bundle = run.bundle.iter().map(|bundle| format!("bundle: {}", bundle.display()));
    let warnings = run.warnings.iter().map(|warning| format!("warning: {warning}"));
    let notes: Vec<_> = [format!("seed: {}", run.seed)].into_iter().chain(bundle).chain(warnings).collect();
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
