//! `surefoot run`.

mod app;
mod junit;
mod reporter;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::{StreamExt, future, stream};
use surefoot_journey::Journey;
use surefoot_journey::variables::secret_key;
use surefoot_runner::session::Zygote;
use surefoot_runner::{Report, RunOptions, Verdict};
use tokio::signal::unix::{SignalKind, signal};

use self::app::App;
use self::reporter::Reporter;
use crate::arguments::Run;
use crate::config::{Config, Environment};
use crate::error::{Error, Result};
use crate::{discovery, output, site};

const INTERRUPTED: u8 = 130;

/// A journey, with all that its runs need.
struct Plan {
    journey: Journey,
    environment: Environment,
    options: RunOptions,
}

pub fn run(arguments: &Run) -> Result<u8> {
    // First, so that it warms up while the journeys compile.
    let zygote = Zygote::start()?;
    let config = Config::find(&arguments.selection)?;
    let interrupted = Arc::new(AtomicBool::new(false));
    let plans = plan(arguments, &config, &zygote, &interrupted)?;
    let junit = arguments.junit.as_deref().map(junit::Report::create).transpose()?;

    let mut reports = Vec::new();
    crate::block_on(async {
        let work = async {
            let mut apps = Vec::new();
            for plan in &plans {
                apps.extend(App::start(&plan.environment, &plan.options, config.folder()).await?);
            }
            run_all(&plans, arguments, &interrupted, &mut reports).await;
            Ok(())
        };
        // Dropping the work ends the pages and the apps.
        tokio::select! {
            biased;
            () = second_interruption(&interrupted) => Ok(()),
            result = work => result,
        }
    })?;
    junit.map(|junit| junit.write(&reports)).transpose()?;
    let verdicts: Vec<_> = reports.iter().map(|report| report.verdict).collect();
    Ok(if interrupted.load(Ordering::Relaxed) { INTERRUPTED } else { Verdict::exit_code(&verdicts) })
}

fn plan(arguments: &Run, config: &Config, zygote: &Zygote, interrupted: &Arc<AtomicBool>) -> Result<Vec<Plan>> {
    let variables =
        std::env::vars_os().filter_map(|(key, value)| Some((key.into_string().ok()?, value.into_string().ok()?)));
    let secrets: BTreeMap<_, _> = variables.filter(|(key, _)| key.starts_with("SUREFOOT_SECRET_")).collect();
    let known = |name: &str| secret_key(name).is_some_and(|key| secrets.contains_key(&key));
    let plan = |journey: Journey| {
        let mut environment = config.environment(arguments.env.as_deref(), &journey)?;
        environment.allow.extend(config.policy(&journey)?.allow);
        let configured = environment.base_url.clone().map(|address| address.0);
        let missing =
            || Error::Usage("say where the app is, with --base-url URL or an environment in surefoot.toml".into());
        let base_url = arguments.base_url.clone().or_else(|| configured.clone()).ok_or_else(missing)?;
        // The command starts the environment's app, which is not the one at another address.
        environment.start.take_if(|_| configured.is_some_and(|configured| configured != base_url));
        let options = RunOptions {
            secrets: secrets.clone(),
            out: Some(arguments.out.clone()),
            probe: arguments.probe.clone(),
            interrupted: interrupted.clone(),
            ..site::options(zygote, base_url, &arguments.reach, &environment, config.folder())?
        };
        Ok(Plan { journey, environment, options })
    };
    discovery::journeys(&arguments.selection, config, &known)?.into_iter().map(plan).collect()
}

/// Runs end in any order, and are reported in the order in which they began.
async fn run_all(plans: &[Plan], arguments: &Run, interrupted: &AtomicBool, reports: &mut Vec<Report>) {
    // Small enough to read out, and for every JSON reader to keep exact.
    let first_seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 34);
    let repeat = arguments.repeat.get() as usize;
    let reporter = &Reporter::new(arguments, plans.len() * repeat);
    let runs = plans.iter().flat_map(|plan| std::iter::repeat_n(plan, repeat)).enumerate();
    let mut ended = stream::iter(runs)
        .take_while(|_| future::ready(!interrupted.load(Ordering::Relaxed) && reporter.has_reader()))
        .map(|(index, plan)| async move {
            let options = RunOptions { seed: first_seed.wrapping_add(index as u64), ..plan.options.clone() };
            let watcher = reporter.watch(&plan.journey.title, index);
            (index, surefoot_runner::run(&plan.journey, &options, &|progress| watcher.show(progress)).await.0)
        })
        .buffer_unordered(arguments.jobs.get());
    let mut early = BTreeMap::new();
    while let Some((index, report)) = ended.next().await {
        early.insert(index, report);
        while let Some(report) = early.remove(&reports.len()) {
            reporter.report(&report);
            reports.push(Report { receipts: Vec::new(), snapshot: None, ..report });
        }
    }
    reporter.summarise(reports, first_seed);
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
