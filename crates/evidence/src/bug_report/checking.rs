//! What a bug report has to pass before it goes anywhere.

use std::ops::Deref;
use std::path::Path;
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;

use super::BugReport;
use crate::Redactor;
use crate::bundle::manifest::is_inside;

pub const SCHEMA: &str = include_str!("../../../../docs/bug-report.schema.json");

static VALIDATOR: LazyLock<jsonschema::Validator> = LazyLock::new(|| {
    let schema = serde_json::from_str(SCHEMA).expect("the schema is JSON");
    jsonschema::validator_for(&schema).expect("the schema is valid")
});

/// It fits the schema, its files exist, and it holds no secret.
#[derive(Debug, Clone, Serialize)]
pub struct ValidBugReport(BugReport);

impl Deref for ValidBugReport {
    type Target = BugReport;

    fn deref(&self) -> &BugReport {
        &self.0
    }
}

/// They do not quote the report, which may hold a secret.
#[derive(Debug, thiserror::Error)]
#[error("the bug report is not valid: {}", .0.join("; "))]
pub struct Flaws(pub Vec<String>);

impl BugReport {
    /// `folder` is its bundle's. Besides the secrets of `redactor`, anything that looks like a credential is a flaw.
    pub fn validate(&self, folder: &Path, redactor: &Redactor) -> Result<ValidBugReport, Flaws> {
        Self::validate_json(&serde_json::to_value(self).expect("its keys are text"), folder, redactor)
    }

    pub fn validate_json(json: &Value, folder: &Path, redactor: &Redactor) -> Result<ValidBugReport, Flaws> {
        let redactor = redactor.clone().with_credentials();
        let misfit = |error: jsonschema::ValidationError| {
            redactor.redact(&format!("{} at \"{}\"", error.masked(), error.instance_path()))
        };
        let mut flaws: Vec<_> = VALIDATOR.iter_errors(json).take(20).map(misfit).collect();
        let files = json["evidence"].as_array().into_iter().flatten().filter_map(|item| item["file"].as_str());
        for file in files.filter(|file| !(is_inside(folder, file) && folder.join(file).is_file())) {
            flaws.push(redactor.redact(&format!("its evidence {file} is not in the bundle")));
        }
        // These are made of our own words, in which a short secret could turn up by chance.
        let is_own = |name: &str| ["verdict", "signature", "versions", "evidence"].contains(&name);
        for (name, field) in json.as_object().into_iter().flatten().filter(|(name, _)| !is_own(name)) {
            let mut redacted = field.clone();
            redactor.redact_value(&mut redacted);
            flaws.extend((redacted != *field).then(|| redactor.redact(&format!("`{name}` holds a secret"))));
        }
        match serde_json::from_value(json.clone()) {
            Ok(report) if flaws.is_empty() => Ok(ValidBugReport(report)),
            Err(_) if flaws.is_empty() => Err(Flaws(vec!["a number in it is out of range".into()])),
            _ => Err(Flaws(flaws)),
        }
    }
}
