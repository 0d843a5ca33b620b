//! Checks that a bundle is as its run left it, that its files can be read, and that they hold no known secret.

use std::fs::File;
use std::path::Path;

use serde::Serialize;

use crate::bug_report::{self, BugReport};
use crate::bundle::manifest::{self, Hashed, Manifest, is_inside};
use crate::bundle::{EVENTS, MANIFEST, read, read_json};
use crate::{Bundle, BundleError, Redactor};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Intact,
    /// Its version wrote no manifest. Its files can be read.
    Unhashed,
    /// Its run was killed, or is still going. What is there can be read.
    Partial,
    Damaged,
}

#[derive(Debug, Serialize)]
pub struct Verification {
    pub condition: Condition,
    pub files: usize,
    pub problems: Vec<String>,
}

/// The error is for what is no bundle, or one of a newer format.
pub fn verify(path: &Path, secrets: &Redactor) -> Result<Verification, BundleError> {
    let folder = Bundle::locate(path)?;
    let mut problems = Vec::new();
    let manifest = noting(Manifest::read(&folder), &mut problems)?;
    let bundle = noting(Bundle::open(&folder), &mut problems)?;
    let mut files = manifest::files(&folder).map_err(|error| BundleError::Io { file: folder.clone(), error })?;
    // Finder and Explorer leave these wherever they look.
    files.retain(|name| !matches!(name.rsplit('/').next(), Some(".DS_Store" | "Thumbs.db" | "desktop.ini")));

    let summary = bundle.as_ref().and_then(|bundle| bundle.summary.as_ref());
    // Every version that writes a manifest also has this field.
    let owes_a_manifest = summary.is_some_and(|summary| summary.rest.contains_key("explanation"));
    let condition = match manifest {
        Some(Some(manifest)) => {
            problems.extend(compare(&folder, &manifest, &files));
            Condition::Intact
        }
        Some(None) if owes_a_manifest => {
            problems.push(format!("{MANIFEST} is missing"));
            Condition::Damaged
        }
        _ if files.iter().any(|name| name == EVENTS) => Condition::Partial,
        _ => Condition::Unhashed,
    };
    if let Some(report) = noting(read_json(&folder.join(bug_report::JSON)), &mut problems)?.flatten() {
        problems.extend(BugReport::validate_json(&report, &folder, secrets).err().map(|flaws| flaws.to_string()));
    }
    for name in files.iter().filter(|name| secrets.revision() > 0 && is_text(name) && is_inside(&folder, name)) {
        let content = noting(read(&folder.join(name)), &mut problems)?.flatten().unwrap_or_default();
        problems.extend(secrets.finds(&content).then(|| format!("{name} holds a secret")));
    }
    let problems: Vec<_> = problems.iter().map(|problem| crate::printable(&secrets.redact(problem))).collect();
    let condition = if problems.is_empty() { condition } else { Condition::Damaged };
    Ok(Verification { condition, files: files.len(), problems })
}

fn is_text(name: &str) -> bool {
    let extension = name.trim_end_matches(surefoot_files::DRAFT).rsplit('.').next();
    matches!(extension, Some("json" | "jsonl" | "har" | "txt" | "md" | "html"))
}

/// Damage is a problem to list. Anything else ends the check.
fn noting<T>(outcome: Result<T, BundleError>, problems: &mut Vec<String>) -> Result<Option<T>, BundleError> {
    match outcome {
        Ok(value) => return Ok(Some(value)),
        Err(error @ BundleError::Newer { .. }) => return Err(error),
        Err(BundleError::NotABundle(_)) => {}
        Err(BundleError::Damaged { file, reason }) => {
            problems.push(format!("{} is damaged: {reason}", file.file_name().unwrap_or_default().display()));
        }
        Err(error) => problems.push(error.to_string()),
    }
    Ok(None)
}

fn compare(folder: &Path, manifest: &Manifest, files: &[String]) -> Vec<String> {
    let listed = manifest.files.iter().filter_map(|(name, expected)| {
        let file = folder.join(name);
        let flaw = match file.metadata() {
            _ if !is_inside(folder, name) => "is not inside the bundle".into(),
            Err(_) => "is missing".into(),
            Ok(found) if !found.is_file() || found.len() != expected.bytes => "has been changed".into(),
            Ok(_) => match File::open(file).and_then(Hashed::of) {
                Ok(found) if found == *expected => return None,
                Ok(_) => "has been changed".into(),
                Err(error) => format!("cannot be read: {error}"),
            },
        };
        Some(format!("{name} {flaw}"))
    });
    let unlisted = files.iter().filter(|name| !manifest.files.contains_key(*name));
    listed.chain(unlisted.map(|name| format!("{name} is not in the manifest"))).collect()
}
