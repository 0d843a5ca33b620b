//! `surefoot run`.

mod app;
mod chaos;
mod groups;
mod junit;
mod pictures;
mod plan;
mod reporter;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::{StreamExt, future, stream};
use surefoot_runner::replay::Key;
use surefoot_runner::{Report, RunOptions};
use tokio::signal::unix::{SignalKind, signal};

use self::app::App;
use self::chaos::Shrinker;
use self::groups::Groups;
use self::pictures::Illustrator;
pub use self::pictures::Visuals;
pub use self::plan::{Launcher, Plan};
use self::reporter::{Reporter, Tally};
use crate::arguments::Run;
use crate::error::Result;
use crate::output;

pub const INTERRUPTED: u8 = 130;

pub fn run(arguments: &Run) -> Result<u8> {
    let mut launcher = Launcher::new(&arguments.selection)?;
    launcher.config.choose(&arguments.planning)?;
    let mut plans = Vec::new();
    for journey in launcher.journeys(&arguments.selection)? {
        let mut plan = launcher.plan(journey, &arguments.site)?;
        (plan.options.out, plan.options.probe) = (Some(arguments.out.clone()), arguments.probe.clone());
        (plan.options.chaos, plan.options.traced) = (chaos::plan(arguments), arguments.repeat.get() > 1);
        plan.options.update_pictures = arguments.update_pictures;
        plans.push(plan);
    }
    let key = Key::find(true);
    plans.iter_mut().for_each(|plan| plan.options.key = Some(key.clone()));
    let junit = arguments.junit.as_deref().map(junit::Report::create).transpose()?;

    let illustrator = &Illustrator::new(&arguments.visuals)?;
    let mut reports = Vec::new();
    let ended =
        with_apps(&launcher, &plans, run_all(&plans, arguments, &launcher.interrupted, &mut reports, illustrator))?;
    junit.map(|junit| junit.write(&reports)).transpose()?;
    illustrator.write_report(&plans)?;
    Ok(ended.unwrap_or(INTERRUPTED))
}

/// Does `work` while the plans' apps are up. None if a signal interrupted it.
pub fn with_apps<T>(launcher: &Launcher, plans: &[Plan], work: impl Future<Output = T>) -> Result<Option<T>> {
    let result = crate::block_on(async {
        let work = async {
            let mut apps = Vec::new();
            for plan in plans {
                apps.extend(App::start(&plan.environment, &plan.options, launcher.config.folder()).await?);
            }
            Ok(Some(work.await))
        };
        // Dropping the work ends the pages and the apps.
        tokio::select! {
            biased;
            () = second_interruption(&launcher.interrupted) => Ok(None),
            result = work => result,
        }
    })?;
    Ok(result.filter(|_| !launcher.interrupted.load(Ordering::Relaxed)))
}

/// Runs end in any order, and are reported in the order in which they began. Returns the exit code.
///
/// `reports` gets them only if there is to be a JUnit file, so that memory does not grow with their number.
async fn run_all(
    plans: &[Plan],
    arguments: &Run,
    interrupted: &AtomicBool,
    reports: &mut Vec<Report>,
    illustrator: &Illustrator<'_>,
) -> u8 {
    // Small enough to read out, and for every JSON reader to keep exact.
    let first_seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 34);
    let repeat = arguments.repeat.get() as usize;
    let reporter = &Reporter::new(arguments, plans.len() * repeat, plans.iter().any(|plan| plan.options.policy.asks()));
    let shrinker = &Shrinker::default();
    let runs = plans.iter().flat_map(|plan| std::iter::repeat_n(plan, repeat)).enumerate();
    let mut ended = stream::iter(runs)
        .take_while(|_| future::ready(!interrupted.load(Ordering::Relaxed) && reporter.has_reader()))
        .map(|(index, plan)| async move {
            let options = RunOptions { seed: first_seed.wrapping_add(index as u64), ..plan.options.clone() };
            let watcher = reporter.watch(&plan.journey.title, index);
            let mut report = surefoot_runner::run(&plan.journey, &options, &|progress| watcher.show(progress)).await;
            shrinker.explain(&plan.journey, &options, arguments, &mut report).await;
            illustrator.illustrate(index, &options, &mut report).await;
            (index, report)
        })
        .buffer_unordered(arguments.jobs.get());
    let (mut early, mut tally, mut groups) = (BTreeMap::new(), Tally::default(), Groups::default());
    while let Some((index, report)) = ended.next().await {
        // Whoever cancels a run does not want the next one to begin.
        interrupted.fetch_or(report.policy.cancelled, Ordering::Relaxed);
        early.insert(index, report);
        while let Some(mut report) = early.remove(&tally.total()) {
            reporter.report(&report);
            tally.add(report.verdict);
            groups.add(&mut report);
            if tally.total().is_multiple_of(repeat) {
                reporter.compare(std::mem::take(&mut groups));
            }
            if arguments.junit.is_some() {
                reports.push(Report { receipts: Vec::new(), snapshot: None, trace: None, ..report });
            }
        }
    }
    reporter.compare(groups);
    reporter.summarise(&tally, first_seed);
    tally.exit_code()
}

/// The first signal asks the runs to tear down. This returns at the second.
async fn second_interruption(interrupted: &AtomicBool) {
    let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()];
    let mut signals: Vec<_> = kinds.into_iter().filter_map(|kind| signal(kind).ok()).collect();
    loop {
        future::poll_fn(|context| match signals.iter_mut().any(|signal| signal.poll_recv(context).is_ready()) {
            true => std::task::Poll::Ready(()),
            false => std::task::Poll::Pending,
        })
        .await;
        if interrupted.swap(true, Ordering::Relaxed) {
            return;
        }
        output::note("\nInterrupted: running teardown. Press Ctrl-C again to stop at once.");
    }
}
