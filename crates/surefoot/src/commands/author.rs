//! `surefoot author`.

use std::path::{Path, PathBuf};

use clap::Args;
use surefoot_journey::Journey;
use surefoot_runner::live::list_item;
use surefoot_runner::{Locks, Progress, Report, Verdict};
use url::{Position, Url};

use crate::arguments::{Reach, Selection, Site, web_address};
use crate::error::{Error, Result};
use crate::output;
use crate::planners::Choice;
use crate::run::{INTERRUPTED, Launcher, with_apps};

const MAX_TITLE_WORDS: usize = 8;

#[derive(Args)]
pub struct Author {
    /// The page to start on
    #[arg(value_parser = web_address)]
    url: Url,
    /// What to do there, and what should come of it
    goal: String,
    /// The journey to write [default: named after the goal]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The model: a planner in surefoot.toml, or PROVIDER:MODEL
    #[arg(long, value_name = "NAME", env = "SUREFOOT_PLANNER")]
    planner: Option<String>,
    /// The configuration [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    reach: Reach,
}

pub fn author(arguments: &Author) -> Result<u8> {
    let goal = arguments.goal.split_whitespace().collect::<Vec<_>>().join(" ");
    let title = title(&goal).ok_or_else(|| Error::Usage("the goal has no words".into()))?;
    let file = arguments.out.clone().unwrap_or_else(|| file_name(&title));
    if file.exists() {
        return Err(Error::Usage(format!("{} exists; name another file with --out", file.display())));
    }
    let mut launcher =
        Launcher::new(&Selection { paths: Vec::new(), tags: Vec::new(), config: arguments.config.clone() })?;
    launcher.config.choose(&Choice { planner: arguments.planner.clone(), frozen: false })?;
    if !launcher.config.has_planner() {
        return Err(Error::Usage("name a model with --planner PROVIDER:MODEL, or a planner in surefoot.toml".into()));
    }
    let opening = format!("Go to \"{}\"", &arguments.url[Position::BeforePath..]);
    let draft = format!("# {title}\n{}{}", list_item(1, &opening), list_item(2, &goal));
    let journey =
        surefoot_journey::compile_goals(&file, draft, &|name| launcher.knows(name)).map_err(Error::Journeys)?;
    let site = Site { base_url: Some(arguments.url.clone()), env: None, reach: arguments.reach.clone() };
    let mut plan = launcher.plan(journey, &site)?;
    plan.options.planning.locks = Locks::Ignored;

    let show = |progress: Progress| {
        if let Progress::Step { label, text } = progress {
            output::note(&format!("{label}. {text}"));
        }
    };
    let run = surefoot_runner::run(&plan.journey, &plan.options, &show);
    let Some(report) = with_apps(&launcher, std::slice::from_ref(&plan), run)? else { return Ok(INTERRUPTED) };
    if report.verdict != Verdict::Pass {
        output::note(&format!("{}: {}\nNothing was written.", report.verdict, report.reason.unwrap_or_default()));
        return Ok(Verdict::exit_code(&[report.verdict]));
    }
    let text = written(&plan.journey, &report, &goal);
    // The steps took time and money to find, so they are not lost with the file.
    if let Err(error) = save(&file, &text) {
        output::print(&text);
        return Err(Error::Usage(format!("cannot write {}: {error}", file.display())));
    }
    let (file, origin) = (file.display(), arguments.url.origin().ascii_serialization());
    output::print(&format!("Wrote {file}. Review it, and run it with: surefoot run {file} --base-url {origin}"));
    Ok(0)
}

/// The journey with plain steps in place of its goal.
fn written(journey: &Journey, report: &Report, goal: &str) -> String {
    let solutions = || report.planning.iter().flat_map(|planning| &planning.goals);
    let steps = journey.steps.iter().flat_map(|step| {
        let solution = solutions().find(|solution| solution.step == step.number.to_string());
        solution.map_or(std::slice::from_ref(&step.text), |solution| &solution.steps)
    });
    let list: String = steps.zip(1..).map(|(step, number)| list_item(number, step)).collect();
    format!("# {}\n\nGoal: {goal}\n\n{list}", journey.title)
}

fn title(goal: &str) -> Option<String> {
    let words: Vec<_> = goal.split(". ").next()?.split(' ').take(MAX_TITLE_WORDS).collect();
    Some(words.join(" ").trim_end_matches(['.', ',']).to_owned()).filter(|title| title.contains(char::is_alphanumeric))
}

fn file_name(title: &str) -> PathBuf {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.md", words.join("-").to_lowercase().chars().take(60).collect::<String>()).into()
}

fn save(file: &Path, text: &str) -> std::io::Result<()> {
    surefoot_files::Writer::new().with_folders().only_new().write(file, text)
}
