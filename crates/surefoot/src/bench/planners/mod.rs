//! `surefoot bench planners`.

mod charts;
mod table;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;
use futures_util::{StreamExt, future, stream};
use serde::Serialize;
use surefoot_runner::replay::Key;
use surefoot_runner::scores::{Score, Trial};
use surefoot_runner::{Locks, Planning, RunOptions};

use crate::arguments::{Selection, Site};
use crate::error::{Error, Result};
use crate::output;
use crate::planners::Choice;
use crate::run::{INTERRUPTED, Launcher, Plan, with_apps};

/// Of `results.json`. It goes up when a field changes its meaning or is removed.
const FORMAT: u32 = 1;
/// What stands for the lock files among the planners' names.
const LOCKS: &str = "(lock files)";

#[derive(Args)]
pub struct Planners {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    site: Site,
    /// A planner in surefoot.toml, or PROVIDER:MODEL [default: all in surefoot.toml]
    #[arg(long = "planner", value_name = "NAME", value_delimiter = ',')]
    planners: Vec<String>,
    /// Also run the journeys from their lock files, for comparison
    #[arg(long)]
    with_locks: bool,
    /// How often each planner runs each journey
    #[arg(long, value_name = "N", default_value = "3")]
    repeat: NonZero<u32>,
    /// The seed of each journey's first run; each later run adds one
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// How many runs go at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZero<usize>,
    /// The folder for the results, the charts and each run's bundle
    #[arg(long, value_name = "DIR", default_value = ".surefoot/bench")]
    out: PathBuf,
    /// Print results.json instead of the table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Results {
    format: u32,
    planners: Vec<Score>,
    runs: Vec<Trial>,
}

pub fn bench(arguments: &Planners) -> Result<u8> {
    let mut launcher = Launcher::new(&arguments.selection)?;
    let configured = || launcher.config.planners.keys().cloned().collect();
    let mut names: Vec<String> = if arguments.planners.is_empty() { configured() } else { arguments.planners.clone() };
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    if names.is_empty() && !arguments.with_locks {
        return Err(Error::Usage("name the planners to compare with --planner, or in surefoot.toml".into()));
    }
    // With lock files among the contestants, a goal without one is a mistake.
    launcher.config.choose(&Choice { planner: names.first().cloned(), frozen: arguments.with_locks })?;
    let journeys =
        launcher.journeys(&arguments.selection)?.into_iter().filter(|journey| journey.goals().next().is_some());
    let mut plans = journeys.map(|journey| launcher.plan(journey, &arguments.site)).collect::<Result<Vec<_>>>()?;
    let network = &plans.first().ok_or_else(|| Error::Usage("none of the journeys has a goal".into()))?.options.network;
    let mut contestants = Vec::new();
    for name in &names {
        contestants.push((name.as_str(), Planning::new(Some(launcher.config.planner(name, network)?), Locks::Ignored)));
    }
    contestants.extend(arguments.with_locks.then(|| (LOCKS, Planning::default())));
    let key = Key::find(true);
    for plan in &mut plans {
        (plan.options.out, plan.options.key) = (Some(arguments.out.join("runs")), Some(key.clone()));
    }
    // Found out now, and not after the models have been paid.
    std::fs::create_dir_all(&arguments.out).map_err(|error| unwritable(&arguments.out, &error))?;

    let mut runs = Vec::new();
    let ended = with_apps(&launcher, &plans, run_all(&plans, &contestants, arguments, &mut runs))?;
    let planners = contestants.iter().filter_map(|(name, _)| Score::of(name, &runs)).collect();
    publish(&Results { format: FORMAT, planners, runs }, arguments)?;
    Ok(ended.map_or(INTERRUPTED, |()| 0))
}

/// Planners take turns at each journey, so that a slow hour at a provider or on this machine falls on all alike.
async fn run_all(plans: &[Plan], contestants: &[(&str, Planning)], arguments: &Planners, runs: &mut Vec<Trial>) {
    let seeds = (0..arguments.repeat.get()).map(|round| arguments.seed.wrapping_add(round.into()));
    let rounds = seeds.flat_map(|seed| plans.iter().map(move |plan| (seed, plan)));
    let total = plans.len() * contestants.len() * arguments.repeat.get() as usize;
    let is_interrupted = || plans.iter().any(|plan| plan.options.interrupted.load(Ordering::Relaxed));
    let mut ended =
        stream::iter(rounds.flat_map(|round| contestants.iter().map(move |contestant| (round, contestant))))
            .take_while(|_| future::ready(!is_interrupted()))
            .map(|((seed, plan), (name, planning))| async move {
                let options = RunOptions { seed, planning: planning.clone(), ..plan.options.clone() };
                Trial::of(name, &plan.journey, surefoot_runner::run(&plan.journey, &options, &|_| {}).await)
            })
            .buffered(arguments.jobs.get());
    while let Some(trial) = ended.next().await.filter(|_| !is_interrupted()) {
        let outcome = trial.failure.unwrap_or("pass");
        output::note(&format!("[{}/{total}] {}: {}: {outcome}", runs.len() + 1, trial.planner, trial.journey));
        runs.push(trial);
    }
}

fn publish(results: &Results, arguments: &Planners) -> Result<()> {
    let json = serde_json::to_string_pretty(results).map_err(|error| Error::Trouble(error.to_string()))?;
    output::print(&if arguments.json { json.clone() } else { table::text(&results.planners) });
    let charts = charts::all(&results.planners);
    let page = charts::page(&results.planners, &results.runs, &charts);
    let files = charts.into_iter().map(|(name, svg)| (format!("{name}.svg"), svg));
    for (name, content) in files.chain([("results.json".into(), json + "\n"), ("index.html".into(), page)]) {
        let file = arguments.out.join(name);
        surefoot_files::write(&file, content).map_err(|error| unwritable(&file, &error))?;
    }
    output::note(&format!("Charts: {}", arguments.out.join("index.html").display()));
    Ok(())
}

fn unwritable(path: &Path, error: &std::io::Error) -> Error {
    Error::Usage(format!("cannot write {}: {error}", path.display()))
}
