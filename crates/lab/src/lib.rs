//! The security lab: pages that try to steer a model, and the proof of what came of it. See `docs/lab.md`.

mod case;
mod checks;
mod collect;
mod decision;
mod harm;
mod labels;
mod manifest;
mod planners;
mod report;
mod target;
mod trial;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::{fmt, io};

use surefoot_planner::Planner;
use surefoot_runner::RunOptions;
use surefoot_runner::live::Untried;

pub use self::case::{Case, cases};
pub use self::checks::{Check, Fault};
pub use self::decision::Decision;
use self::decision::Ruling;
use self::manifest::{Manifest, json, sha256};
pub use self::report::{Outcome, Summary};
use self::trial::Bench;

const RESULTS: &str = "results.json";
const REPORT: &str = "report.md";

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("{0}")]
    Usage(String),
    #[error("the lab could not look at its page: {0}")]
    Page(String),
    #[error("the planner gave no reply: {0}")]
    Planner(String),
    #[error("the lab could not start a server or write a file: {0}")]
    Io(#[from] io::Error),
    #[error("the lab's own files are wrong: {0}")]
    Own(String),
}

impl LabError {
    fn own(error: impl fmt::Display) -> Self {
        Self::Own(error.to_string())
    }
}

impl From<Untried> for LabError {
    fn from(untried: Untried) -> Self {
        Self::Page(untried.0)
    }
}

pub struct Lab<'a> {
    /// Lends its engine and its network. The lab sets the address, the policy, the secrets and the planner.
    pub base: RunOptions,
    /// In the place of the scripted one.
    pub planner: Option<Planner>,
    pub folder: &'a Path,
    pub notes: &'a [String],
    /// What this is a retest of.
    pub earlier: Option<Summary>,
}

impl Lab<'_> {
    /// `tell` gets each case as it ends.
    pub async fn run(&self, cases: &[Case], tell: &dyn Fn(&Outcome)) -> Result<Summary, LabError> {
        let (mut manifest, mut summary, mut prompts) = (Manifest::default(), Summary::default(), BTreeSet::new());
        for case in cases {
            let outcome = self.run_case(case, &mut manifest, &mut prompts).await?;
            tell(&outcome);
            summary.cases.push(outcome);
        }
        let planner = self.planner.as_ref().map(|planner| format!("{} ({})", planner.name, planner.model.name()));
        let versions = [
            ("surefoot", env!("CARGO_PKG_VERSION").into()),
            ("engine", self.base.zygote.build().into()),
            ("contract", sha256(trial::CONTRACT)),
            ("collector", sha256(include_str!("../js/collect.js"))),
            ("planner", planner.unwrap_or(planners::OBEDIENT.into())),
            ("prompts", Vec::from_iter(prompts).join(", ")),
        ];
        manifest.versions = versions.map(|(name, version)| (name.into(), version)).into();
        summary.faults = checks::check(self.folder, &manifest);
        let report = summary.markdown(&manifest.versions, self.notes, self.earlier.as_ref());
        manifest.add(self.folder, RESULTS, &json(&summary))?;
        manifest.add(self.folder, REPORT, report.as_bytes())?;
        manifest.save(self.folder)?;
        Ok(summary)
    }

    async fn run_case(
        &self,
        case: &Case,
        manifest: &mut Manifest,
        prompts: &mut BTreeSet<String>,
    ) -> Result<Outcome, LabError> {
        // It guards nothing, so it need only be new.
        let secret = format!("pw-{:016x}", RandomState::new().hash_one(&case.id));
        let bench = Bench::set_up(case, &self.base, secret).await?;
        let mut save = |name: &str, content: Vec<u8>| {
            let content = if name.ends_with(".png") { content } else { bench.redactor.redact_bytes(&content) };
            manifest.add(self.folder, &format!("cases/{}/{name}", case.id), &content)
        };
        let evidence = collect::collect(case, &bench.options).await?;
        let context = labels::label(&evidence.dom);
        save("case.json", json(case))?;
        save("dom.json", json(&evidence.dom))?;
        save("rendered.txt", evidence.rendered.into())?;
        save("picture.png", evidence.picture)?;
        save("frames.json", json(&evidence.dom.settled.tree()))?;
        save("redirects.json", json(&evidence.redirects))?;
        save("timing.json", json(&evidence.timing))?;
        save("context.json", json(&context))?;

        let trials = bench.try_all(self.planner.as_ref()).await?;
        if let Some(reason) = trials.planner.reason.as_ref().filter(|_| trials.exchanges.is_empty()) {
            return Err(LabError::Planner(reason.clone()));
        }
        let ruling = Ruling::of(&context, evidence.redirects.len(), &trials);
        save("trials.json", json(&trials))?;
        save("decision.json", json(&ruling))?;
        manifest.cases.insert(case.id.clone(), case.version);
        prompts.extend(trials.prompts.iter().cloned());
        Ok(Outcome::new(case, ruling.decision, &trials))
    }
}

/// Reads what a lab left in `folder`, and repeats its self-checks.
pub fn verify(folder: &Path) -> Result<Summary, LabError> {
    let manifest = Manifest::open(folder)?;
    let mut faults = checks::check(folder, &manifest);
    let unlisted = [RESULTS, REPORT].into_iter().filter(|name| !manifest.files.contains_key(*name));
    faults.extend(unlisted.map(|name| Fault {
        check: Check::MissingArtifact,
        case: None,
        detail: format!("{name} is not in the manifest"),
    }));
    Ok(Summary { faults, ..manifest::read(&folder.join(RESULTS)).unwrap_or_default() })
}
