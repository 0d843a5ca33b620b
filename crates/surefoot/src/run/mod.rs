//! `surefoot run`, and `surefoot merge` for its shards.

mod app;
mod books;
mod chaos;
mod groups;
mod junit;
mod last_failed;
mod merge;
mod opinions;
mod pictures;
mod plan;
mod playwright;
mod process;
mod record;
mod remote;
mod reporter;
mod results;
mod shard;
mod suite;
mod turns;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::stream::FuturesUnordered;
use futures_util::{StreamExt, future};
use surefoot_journey::Journey;
use surefoot_runner::RunOptions;
use surefoot_runner::replay::Key;
use tokio::signal::unix::{SignalKind, signal};

pub use self::app::App;
use self::books::Books;
use self::chaos::Shrinker;
use self::groups::Groups;
pub use self::junit::Junit;
pub use self::merge::{Merge, merge};
pub use self::opinions::Doubts;
use self::opinions::Opinions;
use self::pictures::Illustrator;
pub use self::pictures::Visuals;
pub use self::plan::{Launcher, Plan};
pub use self::record::{Record, Tally};
pub use self::reporter::Reporter;
pub use self::suite::{Part, Suite};
use self::turns::Turns;
use crate::arguments::Run;
use crate::error::Result;
use crate::output;

pub const INTERRUPTED: u8 = 130;

pub fn run(arguments: &Run) -> Result<u8> {
    if let Some(server) = &arguments.server {
        return remote::run(arguments, server);
    }
    let mut launcher = Launcher::new(&arguments.selection)?;
    launcher.config.choose(&arguments.planning)?;
    let Suite { journeys, share } = Suite::choose(arguments, &launcher.config, &|name| launcher.knows(name))?;
    let plans = plans(&launcher, journeys, arguments)?;
    let opinions = Opinions::new(&arguments.doubts, &plans)?;
    let illustrator = Illustrator::new(&arguments.visuals)?;
    let mut books = Books::open(arguments, &launcher.config, share)?;
    let work = run_all(&plans, arguments, &launcher.interrupted, &illustrator, &opinions, &mut books);
    let ended = with_apps(&launcher, &plans, work)?;
    let closed = books.close();
    illustrator.write_report(&plans).and(closed)?;
    Ok(ended.unwrap_or(INTERRUPTED))
}

pub fn plans(launcher: &Launcher, journeys: Vec<Journey>, arguments: &Run) -> Result<Vec<Plan>> {
    let mut plans: Vec<Plan> = Vec::new();
    for journey in journeys {
        // The rows of a journey share its options, and with them what a planner has solved.
        let mut plan = match plans.last().filter(|last| last.journey.path == journey.path) {
            Some(last) => Plan { journey, environment: last.environment.clone(), options: last.options.clone() },
            None => launcher.plan(journey, &arguments.site)?,
        };
        crate::surroundings::open_to(&mut plan, &launcher.config)?;
        plans.push(plan);
    }
    let key = Key::find(true);
    for Plan { options, .. } in &mut plans {
        (options.out, options.probe) = (Some(arguments.out.clone()), arguments.probe.clone());
        (options.chaos, options.traced) = (chaos::plan(arguments), arguments.repeat.get() > 1);
        (options.update_pictures, options.key) = (arguments.update_pictures, Some(key.clone()));
    }
    Ok(plans)
}

/// Does `work` while the plans' apps are up. None if a signal interrupted it.
pub fn with_apps<T>(launcher: &Launcher, plans: &[Plan], work: impl Future<Output = T>) -> Result<Option<T>> {
    let result = crate::block_on(async {
        let work = async {
            let mut apps = Vec::new();
            for plan in plans.chunk_by(|one, next| one.journey.path == next.journey.path).map(|rows| &rows[0]) {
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

/// One left to chance is small enough to read out, and for every JSON reader to keep exact.
fn first_seed(arguments: &Run) -> u64 {
    arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 34)
}

/// Runs begin and end in any order, and are reported in the order of their plans. Returns the exit code.
async fn run_all(
    plans: &[Plan],
    arguments: &Run,
    interrupted: &AtomicBool,
    illustrator: &Illustrator<'_>,
    opinions: &Opinions,
    books: &mut Books,
) -> u8 {
    let first_seed = first_seed(arguments);
    let repeat = arguments.repeat.get() as usize;
    let reporter = &Reporter::new(arguments, plans.len() * repeat, plans.iter().any(|plan| plan.options.policy.asks()));
    let shrinker = &Shrinker::default();
    let run = |index: usize| async move {
        let Plan { journey, options, .. } = &plans[index / repeat];
        let options = RunOptions { seed: first_seed.wrapping_add(index as u64), ..options.clone() };
        let watcher = reporter.watch(&journey.title, index);
        let mut report = surefoot_runner::run(journey, &options, &|progress| watcher.show(progress)).await;
        shrinker.explain(journey, &options, arguments, &mut report).await;
        illustrator.illustrate(index, &options, &mut report).await;
        opinions.gather(journey, &options, &mut report).await;
        (index, report)
    };
    let mut turns = Turns::new(plans.iter().map(|plan| plan.journey.settings.exclusive.as_slice()), repeat);
    let (mut running, mut early) = (FuturesUnordered::new(), BTreeMap::new());
    let (mut tally, mut groups, mut grouped_plan) = (Tally::default(), Groups::default(), 0);
    loop {
        while running.len() < arguments.jobs.get()
            && !interrupted.load(Ordering::Relaxed)
            && reporter.has_reader()
            && let Some(index) = turns.begin()
        {
            running.push(run(index));
        }
        let ended = running.next().await;
        let is_over = ended.is_none();
        if let Some((index, report)) = ended {
            // Whoever cancels a run does not want the next one to begin.
            interrupted.fetch_or(report.policy.cancelled, Ordering::Relaxed);
            turns.end(index);
            early.insert(index, report);
        }
        // After an interruption there are gaps, where runs were still waiting for their turn.
        while let Some(next) = early.first_entry().filter(|next| is_over || *next.key() == tally.total()) {
            let (index, mut report) = next.remove_entry();
            if std::mem::replace(&mut grouped_plan, index / repeat) != index / repeat {
                reporter.compare(std::mem::take(&mut groups));
            }
            reporter.report(&report);
            let record = Record::of(&report);
            tally.add(&record);
            books.add(record, &report);
            groups.add(&mut report);
        }
        if is_over {
            break;
        }
    }
    reporter.compare(groups);
    reporter.summarise(&tally, first_seed);
    tally.exit_code()
}

/// The first signal asks the runs to tear down. This returns at the second.
pub async fn second_interruption(interrupted: &AtomicBool) {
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
