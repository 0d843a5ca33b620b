//! `surefoot open` and `surefoot run --pause-at`: two ways to a prompt.

mod dialogue;
mod keyboard;
mod notebook;
mod screen;

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use surefoot_journey::editing::{Cursor, insert_step};
use surefoot_runner::live::Script;
use surefoot_runner::{Progress, Prompted, Report, RunOptions, Verdict};
use url::{Position, Url};

use self::dialogue::Dialogue;
use self::notebook::Notebook;
use crate::arguments::{Reach, Run, Selection, Site, web_address};
use crate::error::{Error, Result};
use crate::output;
use crate::run::{self, INTERRUPTED, Launcher, Plan, Reporter, with_apps};

#[derive(Args)]
pub struct Open {
    /// The page to start on
    #[arg(value_parser = web_address)]
    url: Url,
    /// The journey that gets the steps which work [default: a new journey.md]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The configuration [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    reach: Reach,
}

/// The number of the step that is to be next. None for the end.
#[derive(Clone, Copy)]
pub struct Pause(Option<NonZero<u32>>);

impl FromStr for Pause {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let number = (!text.eq_ignore_ascii_case("end")).then(|| text.parse());
        number.transpose().map(Self).map_err(|_| "give a step's number, from 1, or `end`")
    }
}

pub fn open(arguments: &Open) -> Result<u8> {
    let names = (1..).map(|n| PathBuf::from(if n == 1 { "journey.md".into() } else { format!("journey-{n}.md") }));
    let file = arguments.out.iter().cloned().chain(names.filter(|it| it.symlink_metadata().is_err())).next();
    let file = file.unwrap_or_default();
    let launcher = Launcher::new(&Selection { paths: Vec::new(), tags: Vec::new(), config: arguments.config.clone() })?;
    let mut notebook = Notebook::new(&file);
    let opening = format!("Go to \"{}\"", &arguments.url[Position::BeforePath..]);
    // A file that is there lends its settings and its rules.
    let is_first = !file.exists() || surefoot_journey::load_goals(&file, &|_| true).is_err();
    let cursor = Cursor { following: &[], is_first };
    let unusable = |reason| Error::Usage(format!("cannot add to {}: {reason}", file.display()));
    let text = notebook.text().and_then(|text| insert_step(&text, &opening, cursor)).map_err(unusable)?;
    let text = text.trim_start_matches('\u{feff}').into();
    let journey =
        surefoot_journey::compile_goals(&file, text, &|name| launcher.knows(name)).map_err(Error::Journeys)?;
    let first = journey.sequence().len() - 1;
    let site = Site { base_url: arguments.url.join("/").ok(), env: None, reach: arguments.reach.clone() };
    let mut plan = launcher.plan(journey, &site)?;
    crate::surroundings::open_to(&mut plan, &launcher.config)?;

    let converse = async |run: &mut Prompted<'_>| {
        if run.has_failed() || run.advance().await.is_err() {
            return;
        }
        notebook.add(&opening, cursor);
        if notebook.is_whole() {
            output::print(&format!("Opened {}. The steps that work go into {}.", arguments.url, file.display()));
            Dialogue::new(run, &mut notebook, false).hold(&launcher.interrupted).await;
        }
    };
    let report = prompted(&launcher, &plan, super::seed(None), first, &|_| {}, converse);
    notebook.close()?;
    let Some(report) = report? else { return Ok(INTERRUPTED) };
    let (file, origin) = (file.display(), arguments.url.origin().ascii_serialization());
    match &report.reason {
        Some(reason) => output::note(&format!("{}: {reason}", report.verdict)),
        None => drop(output::print(&format!("Run it with: surefoot run {file} --base-url {origin}"))),
    }
    Ok(Verdict::exit_code(&[report.verdict]))
}

pub fn pause_at(arguments: &Run, Pause(number): Pause) -> Result<u8> {
    let mut launcher = Launcher::new(&arguments.selection)?;
    launcher.config.choose(&arguments.planning)?;
    let plans = run::plans(&launcher, super::journeys(&launcher, arguments)?, arguments)?;
    let [plan] = &plans[..] else {
        return Err(Error::Usage(format!(
            "--pause-at takes one journey, or one --row of it; these are {}",
            plans.len()
        )));
    };
    let (file, count) = (&plan.journey.path, plan.journey.steps.len());
    if let Some(number) = number.filter(|number| number.get() as usize > count + 1) {
        return Err(Error::Usage(format!("{} has no step {number}; its last is step {count}", file.display())));
    }
    let (mut notebook, mut was_left) = (Notebook::new(file), false);
    let converse = async |run: &mut Prompted<'_>| {
        let mut dialogue = Dialogue::new(run, &mut notebook, true);
        dialogue.run_up_to(number.map(NonZero::get)).await;
        dialogue.hold(&launcher.interrupted).await;
        was_left = !run.has_failed() && !run.following().is_empty();
    };
    let reporter = Reporter::new(arguments, 1, true);
    let watcher = reporter.watch("", 0);
    let report = prompted(&launcher, plan, super::seed(arguments.seed), 0, &|it| watcher.show(it), converse);
    notebook.close()?;
    let Some(report) = report? else { return Ok(INTERRUPTED) };
    if was_left {
        output::print("The remaining steps were not run, so there is no verdict.");
        return Ok(0);
    }
    reporter.report(&report);
    Ok(Verdict::exit_code(&[report.verdict]))
}

/// Has `converse` drive a run that stands before the step with the index `first`. None if a signal interrupted it.
fn prompted(
    launcher: &Launcher,
    plan: &Plan,
    seed: u64,
    first: usize,
    observer: &dyn Fn(Progress),
    converse: impl AsyncFnOnce(&mut Prompted<'_>),
) -> Result<Option<Report>> {
    // Any step may name any secret.
    let secrets = launcher.secrets.all(&plan.environment, &plan.options);
    let (script, options) = (Script::new(plan.journey.clone()), RunOptions { seed, secrets, ..plan.options.clone() });
    with_apps(launcher, std::slice::from_ref(plan), async {
        match Prompted::open(&script, &options, observer, first).await {
            Ok(mut run) => {
                converse(&mut run).await;
                run.finish().await
            }
            Err(report) => *report,
        }
    })
}
