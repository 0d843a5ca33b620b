//! Tries a run that did not pass in another way: at a human pace, or in Chromium. Its verdict stays.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::atomic::Ordering;

use clap::{Args, ValueEnum};
use surefoot_evidence::bundle::Opinion;
use surefoot_journey::api::Api;
use surefoot_journey::{Intent, Journey, Pace};
use surefoot_runner::{Locks, Report, RunOptions, Verdict};

use super::Plan;
use super::playwright::Playwright;
use crate::error::Result;

#[derive(Args)]
pub struct Doubts {
    /// Try each failure again at a human pace, and say whether it then passes; the verdict stays
    #[arg(long)]
    pub retry_at_human_pace: bool,
    /// Run what fails or is inconclusive on your own Playwright too, and report both verdicts
    #[arg(long, value_name = "BROWSER", ignore_case = true, conflicts_with = "chaos")]
    pub confirm_in: Option<Browser>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Browser {
    Chromium,
}

/// A journey's file, its row and the step at which it ended.
type Failure = (String, Option<usize>, Option<u32>);

pub struct Opinions {
    at_human_pace: bool,
    playwright: Option<Playwright>,
    /// Chromium is slow, so repeats that end alike get one opinion.
    confirmed: RefCell<HashSet<Failure>>,
}

impl Opinions {
    /// Looks for Playwright now, and not when the first journey fails.
    pub fn new(doubts: &Doubts, plans: &[Plan]) -> Result<Self> {
        let first = plans.first().filter(|_| doubts.confirm_in.is_some());
        let playwright = first.map(|plan| Playwright::find(plan.journey.folder())).transpose()?;
        Ok(Self { at_human_pace: doubts.retry_at_human_pace, playwright, confirmed: RefCell::default() })
    }

    pub async fn gather(&self, journey: &Journey, options: &RunOptions, report: &mut Report) {
        let is_cancelled = report.policy.cancelled;
        let goes_on = || !is_cancelled && !options.interrupted.load(Ordering::Relaxed);
        if self.at_human_pace && report.verdict == Verdict::Fail && journey.settings.pace.is_fast() && goes_on() {
            report.remarks.human_pace = Some(Box::pin(at_human_pace(journey, options)).await);
        }
        if let Some(playwright) = &self.playwright
            && matches!(report.verdict, Verdict::Fail | Verdict::Inconclusive)
            && goes_on()
            && self.confirmed.borrow_mut().insert((report.file.clone(), report.remarks.row, report.failed_step))
        {
            report.remarks.chromium = Some(playwright.judge(journey, options).await);
        }
        if (report.remarks.human_pace.is_some() || report.remarks.chromium.is_some())
            && let Some(Err(error)) = report.bundle.as_ref().map(|bundle| report.remarks.add_to(bundle))
        {
            report.warnings.push(format!("the bundle lacks the second opinion: {error}"));
        }
    }
}

/// With the same seed. It files no ticket, and writes no lock file or stored picture.
async fn at_human_pace(journey: &Journey, options: &RunOptions) -> Opinion {
    let mut journey = journey.clone();
    journey.title += " [at a human pace]";
    journey.settings.pace = Pace::Human;
    journey.steps.retain(|step| !matches!(step.intent.core(), Intent::Api(Api::FileTicket { .. })));
    let mut options = RunOptions { update_pictures: false, traced: false, probe: None, ..options.clone() };
    options.trackers.named.clear();
    options.planning.locks = Locks::Frozen;
    let Report { verdict, failed_step, reason, bundle, policy, .. } =
        surefoot_runner::run(&journey, &options, &|_| {}).await;
    options.interrupted.fetch_or(policy.cancelled, Ordering::Relaxed);
    Opinion { verdict: verdict.into(), failed_step, reason, bundle }
}
