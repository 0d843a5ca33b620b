//! `surefoot run --watch`. Each save leads to one plain run of each journey that it bears on.

mod files;
mod pool;
mod telling;

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, pending};
use surefoot_journey::Journey;
use surefoot_runner::spares::{Forecast, shared_steps};
use surefoot_runner::{Progress, Report, RunOptions};

use self::files::Files;
use self::pool::Pool;
use crate::arguments::Run;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::output;
use crate::run::{self, App, INTERRUPTED, Launcher, Plan, Reporter};
use crate::secrets::Keeper;

/// After so many wrong early verdicts, the app is taken to be one whose runs differ.
const MAX_MISTAKES: u32 = 2;
const WAITING: &str = "Watching for changes. Ctrl-C ends it.";

struct Job {
    plan: Plan,
    /// The save bore on no other journey.
    is_alone: bool,
    early: Option<Report>,
    /// A later save has had its verdict already.
    is_overtaken: bool,
}

struct Watch<'a> {
    arguments: &'a Run,
    launcher: Launcher,
    reporter: &'a Reporter<'a>,
    seed: u64,
    apps: Vec<App>,
    files: Files,
    /// What has been saved since the journeys last compiled. None until they first do.
    saved: Option<BTreeSet<PathBuf>>,
    saved_at: Instant,
    /// The journey that a save last bore on alone.
    edited: Option<Journey>,
    pool: Pool,
    mistakes: u32,
    queue: VecDeque<Job>,
    current: Option<Job>,
    running: Option<LocalBoxFuture<'a, Report>>,
    /// For the first job in the queue, which waits for it.
    forecast: Option<LocalBoxFuture<'a, Option<Forecast>>>,
}

pub fn watch(arguments: &Run) -> Result<u8> {
    let launcher = Launcher::new(&arguments.selection)?;
    let interrupted = launcher.interrupted.clone();
    let config = arguments.selection.config.clone().unwrap_or(launcher.config.folder().join(config::FILE_NAME));
    // Without a spinner, which would be drawn over early verdicts.
    let reporter = &Reporter::new(arguments, 1, true);
    crate::block_on(async {
        let mut watch = Watch {
            arguments,
            launcher,
            reporter,
            seed: super::seed(arguments.seed),
            apps: Vec::new(),
            files: Files::new(config),
            saved: None,
            saved_at: Instant::now(),
            edited: None,
            pool: Pool::new(arguments.authoring.spares.into()),
            mistakes: 0,
            queue: VecDeque::new(),
            current: None,
            running: None,
            forecast: None,
        };
        tokio::select! {
            biased;
            () = run::second_interruption(&interrupted) => Ok(INTERRUPTED),
            ended = watch.go(&interrupted) => ended,
        }
    })
}

impl Watch<'_> {
    async fn go(&mut self, interrupted: &AtomicBool) -> Result<u8> {
        match self.reload().await {
            Err(Error::Journeys(mistakes)) if self.files.has_journeys() => self.complain(Error::Journeys(mistakes)),
            loaded => loaded?,
        }
        while self.running.is_some() || (!interrupted.load(Ordering::Relaxed) && self.reporter.has_reader()) {
            self.begin_next();
            let (is_free, is_idle) = (self.forecast.is_none(), self.running.is_none());
            tokio::select! {
                report = result_of(&mut self.running) => self.conclude(&report),
                forecast = result_of(&mut self.forecast) => self.announce(forecast),
                saved = self.files.saved(), if is_free => {
                    self.saved_at = Instant::now();
                    self.saved.iter_mut().for_each(|earlier| earlier.extend(saved.iter().cloned()));
                    self.reload().await.unwrap_or_else(|error| self.complain(error));
                }
                places = self.pool.tend(), if is_free => {
                    if self.arguments.verbose {
                        output::note(&format!("Spare pages wait after steps {places:?}"));
                    }
                }
                () = super::until_set(interrupted), if is_idle => {}
            }
        }
        Ok(INTERRUPTED)
    }

    fn complain(&self, error: Error) {
        error.report();
        output::note(WAITING);
    }

    /// Compiles the journeys, and queues those on which the saved files bear.
    async fn reload(&mut self) -> Result<()> {
        let Run { selection, planning, .. } = self.arguments;
        let mut config = Config::find(selection)?;
        let configured = config.journeys.iter().map(|path| config.folder().join(path));
        self.files.follow(if selection.paths.is_empty() { configured.collect() } else { selection.paths.clone() });
        config.choose(planning)?;
        (self.launcher.secrets, self.launcher.config) = (Keeper::new(&config), config);

        let mut journeys = super::journeys(&self.launcher, self.arguments)?;
        if let Some(saved) = &self.saved {
            journeys.retain(|journey| saved.iter().any(|file| self.files.bears_on(file, &journey.path)));
        }
        let plans = run::plans(&self.launcher, journeys, self.arguments)?;
        for Plan { environment, options, .. } in &plans {
            self.apps.extend(App::start(environment, options, self.launcher.config.folder()).await?);
        }
        let saved = self.saved.replace(BTreeSet::new()).unwrap_or_default();
        self.queue.retain(|job| plans.iter().all(|plan| plan.journey.path != job.plan.journey.path));
        if let [Plan { journey, options, .. }] = &plans[..]
            && !options.policy.has_rules()
        {
            self.foresee(journey, &saved);
        } else if !plans.is_empty() {
            self.pool.forget();
        }
        let is_alone = plans.len() == 1;
        for plan in plans.into_iter().rev() {
            self.queue.push_front(Job { plan, is_alone, early: None, is_overtaken: false });
        }
        Ok(())
    }

    fn foresee(&mut self, journey: &Journey, saved: &BTreeSet<PathBuf>) {
        let is_the_same =
            |old: Journey| shared_steps(&old, journey) == old.sequence().len().max(journey.sequence().len());
        // Whoever saves the same steps again has changed the app.
        if self.edited.replace(journey.clone()).is_some_and(is_the_same) || saved.iter().any(|it| *it != journey.path) {
            self.pool.forget();
        }
        self.forecast = self.pool.forecast(journey).map(FutureExt::boxed_local);
    }

    fn announce(&mut self, forecast: Option<Forecast>) {
        let (Some(forecast), Some(job)) = (forecast, self.queue.front_mut()) else { return };
        job.early = Some(telling::early(forecast, self.saved_at.elapsed(), self.reporter, self.arguments.json));
        self.current.iter_mut().for_each(|old| old.is_overtaken |= old.plan.journey.path == job.plan.journey.path);
    }

    fn begin_next(&mut self) {
        let Some(job) = self.queue.pop_front_if(|_| self.running.is_none() && self.forecast.is_none()) else { return };
        let (journey, options) = (job.plan.journey.clone(), RunOptions { seed: self.seed, ..job.plan.options.clone() });
        if job.early.is_none() {
            output::note(&surefoot_evidence::printable(&format!("Running {}", journey.path.display())));
        }
        let (precedent, watcher) = (self.pool.begin(&journey, &options, job.is_alone), self.reporter.watch("", 0));
        let run = async move {
            let observer = |progress: Progress| watcher.show(progress);
            match precedent {
                Some(precedent) => precedent.run(&observer).await,
                None => surefoot_runner::run(&journey, &options, &observer).await,
            }
        };
        (self.current, self.running) = (Some(job), Some(run.boxed_local()));
    }

    fn conclude(&mut self, report: &Report) {
        let Some(job) = self.current.take() else { return };
        self.pool.end(report.verdict);
        match job.early.filter(|_| !report.policy.cancelled) {
            _ if job.is_overtaken => {}
            None => self.reporter.report(report),
            Some(early) if telling::confirm(&early, report, self.reporter) => {}
            Some(_) => {
                self.pool.forget();
                self.mistakes += 1;
                if self.mistakes == MAX_MISTAKES {
                    self.pool.size = 0;
                    output::note("From now on no steps are reused.");
                }
            }
        }
        if self.queue.is_empty() && !report.policy.cancelled {
            output::note(WAITING);
        }
    }
}

/// Never returns if there is no work. It may be given up and called again.
async fn result_of<T>(work: &mut Option<LocalBoxFuture<'_, T>>) -> T {
    let Some(future) = work else { return pending().await };
    let result = future.await;
    *work = None;
    result
}
