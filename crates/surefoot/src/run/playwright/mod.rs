//! Runs a journey's export on the Playwright that the user's project has installed.

mod reading;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde_json::json;
use surefoot_evidence::bundle::{Opinion, Verdict};
use surefoot_evidence::{Redactor, shortened};
use surefoot_journey::Journey;
use surefoot_journey::variables::{SECRET_PREFIX, secret_key};
use surefoot_runner::RunOptions;
use url::Url;

use super::process::{Group, POLL};
use crate::error::{Error, Result};

const CONFIG: &str = include_str!("playwright.config.mjs");
const PROGRAM: &str = "@playwright/test/cli.js";
const LONGEST_TEST: Duration = Duration::from_secs(600);
/// What Playwright gets beyond that, to start and to say that the test has timed out.
const GRACE: Duration = Duration::from_secs(60);
const MAX_REPORT_BYTES: u64 = 64 << 20;
const LONGEST_REASON: usize = 300;

pub struct Playwright {
    /// The `node_modules` that holds it.
    modules: PathBuf,
}

impl Playwright {
    /// As Node would, from the journey's folder or else from the working folder.
    pub fn find(folder: &Path) -> Result<Self> {
        let starts = [Path::new(".").join(folder), ".".into()].map(|start| start.canonicalize().unwrap_or(start));
        let mut places = starts.iter().flat_map(|start| start.ancestors()).map(|folder| folder.join("node_modules"));
        let needs = |what: &str| Error::Usage(format!("--confirm-in needs {what}"));
        let modules = places.find(|modules| modules.join(PROGRAM).is_file()).ok_or_else(|| {
            needs("Playwright in this project: npm install -D @playwright/test && npx playwright install chromium")
        })?;
        Command::new("node")
            .arg("--version")
            .output()
            .map_err(|error| needs(&format!("`node` on the path: {error}")))?;
        Ok(Self { modules })
    }

    pub async fn judge(&self, journey: &Journey, options: &RunOptions) -> Opinion {
        let opinion = match objection(options) {
            Some(reason) => without_a_run(Verdict::Blocked, format!("it was not run there, because {reason}")),
            None => self.run(journey, options).await.unwrap_or_else(|it| without_a_run(Verdict::Inconclusive, it)),
        };
        let redactor = Redactor::new(options.secrets.values().map(String::as_str)).with_credentials();
        let reason = opinion.reason.as_deref().map(|reason| shortened(&redactor.redact(reason), LONGEST_REASON));
        Opinion { reason, ..opinion }
    }

    /// All that Playwright writes may hold a secret, so it goes to a private folder that does not outlast the run.
    async fn run(&self, journey: &Journey, options: &RunOptions) -> std::result::Result<Opinion, String> {
        let unstarted = |error: std::io::Error| format!("Playwright could not be started: {error}");
        let folder = self.prepare(journey, options).map_err(unstarted)?;
        let log = folder.path().join("log.txt");
        let mut node = Command::new("node");
        node.arg(self.modules.join(PROGRAM)).args(["test", "--config"]).arg(folder.path());
        node.env_remove("SUREFOOT_KEY").env_remove("VAULT_TOKEN");
        for (name, secret) in options.secrets.iter() {
            node.envs(secret_key(&format!("{SECRET_PREFIX}{name}")).map(|key| (key, secret.expose())));
        }
        // This one would win over the configuration.
        node.envs(options.mailpit.as_ref().map(|url| (crate::surroundings::MAILPIT_VARIABLE, url.as_str())));
        node.env("PLAYWRIGHT_JSON_OUTPUT_FILE", folder.path().join("report.json")).env("FORCE_COLOR", "0");
        let (mut group, began) = (Group::spawn(&mut node, &log).map_err(unstarted)?, Instant::now());
        while group.status().is_none() {
            if options.interrupted.load(Ordering::Relaxed) {
                return Err("it was interrupted".into());
            } else if began.elapsed() > LONGEST_TEST + GRACE {
                return Err(format!("Playwright did not end within {LONGEST_TEST:?}"));
            }
            tokio::time::sleep(POLL).await;
        }
        let read = |file: &Path| surefoot_files::read_text(file, MAX_REPORT_BYTES).map(|read| read.text);
        let report = read(&folder.path().join("report.json")).ok();
        report.and_then(|report| reading::opinion(&report, journey)).ok_or_else(|| {
            let log = read(&log).unwrap_or_default();
            let complaint = log.lines().find(|line| line.contains("Error")).unwrap_or(&log);
            format!("Playwright gave no result: {}", reading::first_line(complaint))
        })
    }

    fn prepare(&self, journey: &Journey, options: &RunOptions) -> std::io::Result<tempfile::TempDir> {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix("surefoot-").permissions(private).tempdir()?;
        let timeout = LONGEST_TEST.as_millis() as u64;
        let settings = json!({ "baseURL": options.base_url.as_str(), "hosts": hosts(options), "timeout": timeout });
        std::fs::write(folder.path().join("settings.json"), settings.to_string())?;
        std::fs::write(folder.path().join("playwright.config.mjs"), CONFIG)?;
        std::fs::write(folder.path().join("journey.spec.mjs"), surefoot_journey::playwright::export(journey))?;
        std::os::unix::fs::symlink(&self.modules, folder.path().join("node_modules"))?;
        Ok(folder)
    }
}

fn without_a_run(verdict: Verdict, reason: String) -> Opinion {
    Opinion { verdict, failed_step: None, reason: Some(reason), bundle: None }
}

/// Chromium does not go through the broker, so what only the broker can keep is not left to it.
fn objection(options: &RunOptions) -> Option<String> {
    if options.policy.has_rules() {
        return Some("Chromium cannot be held to the run contract".into());
    }
    let (name, _) = options.secrets.iter().find(|(_, secret)| !secret.binding.origins.is_empty())?;
    Some(format!("Chromium cannot keep the secret {name} to its origins"))
}

/// Those of the origins that the run may reach, as Chromium's resolver rules write them.
fn hosts(options: &RunOptions) -> Vec<String> {
    let patterns = options.policy.contracts().flat_map(|contract| &contract.allow).map(ToString::to_string);
    let host = |origin: String| {
        let url = Url::parse(&origin.trim_end_matches(":*").replacen("://*.", "://", 1)).ok()?;
        let host = url.host_str()?.trim_matches(['[', ']']);
        Some(if origin.contains("://*.") { format!("*.{host}") } else { host.into() })
    };
    options.allowed.iter().map(String::from).chain(patterns).filter_map(host).collect()
}
