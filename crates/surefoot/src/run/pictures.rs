//! What `surefoot run` paints and writes for people to look at.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;
use surefoot_runner::replay::illustrate;
use surefoot_runner::session::Zygote;
use surefoot_runner::{Report, RunOptions, Verdict};

use super::Plan;
use crate::commands::picture::write_file;
use crate::commands::report::write_report;
use crate::error::Result;
use crate::output;

/// Of the runs of one journey that do not pass, only so many are painted.
const MOST_PAINTED: usize = 3;

#[derive(Args)]
pub struct Visuals {
    /// Also write an HTML report
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Paint nothing, for failures or for the report; `surefoot picture` still can
    #[arg(long)]
    no_pictures: bool,
}

impl Visuals {
    /// The report of runs that other commands made, of which so many have lost their bundles.
    pub(super) fn write_merged(&self, bundles: &[PathBuf], lost: usize) -> Result<()> {
        let Some(file) = &self.report else { return Ok(()) };
        if lost > 0 {
            output::note(&format!("warning: the report lacks {lost} runs, whose bundles are not beside their results"));
        }
        bundles.iter().for_each(|bundle| crate::policy::note_access(bundle));
        let zygote = (!self.no_pictures).then(Zygote::start).transpose()?;
        write_report(bundles, zygote.as_ref(), file)?;
        output::note(&format!("Report: {}", file.display()));
        Ok(())
    }
}

pub struct Illustrator<'a> {
    visuals: &'a Visuals,
    /// How many runs have not passed, by journey.
    failures: RefCell<HashMap<String, usize>>,
    /// For the report, in the order in which their runs began.
    bundles: RefCell<BTreeMap<usize, PathBuf>>,
}

impl<'a> Illustrator<'a> {
    /// Empties the report, so that a path that cannot be written is found now, and an old report is not taken for new.
    pub fn new(visuals: &'a Visuals) -> Result<Self> {
        visuals.report.as_deref().map(|file| write_file(file, b"")).transpose()?;
        Ok(Self { visuals, failures: RefCell::default(), bundles: RefCell::default() })
    }

    /// Gives a run its place in the report.
    pub fn note(&self, index: usize, bundle: &Path) {
        if self.visuals.report.is_some() {
            self.bundles.borrow_mut().insert(index, bundle.into());
        }
    }

    pub async fn illustrate(&self, index: usize, options: &RunOptions, report: &mut Report) {
        let Some(bundle) = &report.bundle else { return };
        self.note(index, bundle);
        if report.verdict == Verdict::Pass || self.visuals.no_pictures || !matches!(options.key, Some(Ok(_))) {
            return;
        }
        let earlier = *self.failures.borrow_mut().entry(report.file.clone()).and_modify(|it| *it += 1).or_default();
        if earlier < MOST_PAINTED && !options.interrupted.load(Ordering::Relaxed) {
            match illustrate(bundle, &options.zygote).await {
                Ok(last) => report.picture = last.map(|name| bundle.join(name)),
                Err(reason) => report.warnings.push(format!("the bundle lacks pictures: {reason}")),
            }
        }
    }

    pub fn write_report(&self, plans: &[Plan]) -> Result<()> {
        let Some(file) = &self.visuals.report else { return Ok(()) };
        let paints = |options: &&RunOptions| !self.visuals.no_pictures && !options.interrupted.load(Ordering::Relaxed);
        let zygote = plans.first().map(|plan| &plan.options).filter(paints).map(|options| &options.zygote);
        write_report(&self.bundles.take().into_values().collect::<Vec<_>>(), zygote, file)?;
        output::note(&format!("Report: {}", file.display()));
        Ok(())
    }
}
