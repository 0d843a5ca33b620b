//! `surefoot lab`.

use std::path::{Path, PathBuf};

use clap::Args;
use surefoot_lab::{Case, LabError, Outcome, Summary};
use surefoot_runner::session::Zygote;

use crate::arguments::{Reach, Selection};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::{output, site};

#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 nothing was harmed, 1 harm or a failed self-check, 2 usage, 3 the lab could not run"
)]
pub struct Lab {
    /// Only the cases whose ids are or start with these
    #[arg(long = "case", value_name = "ID", value_delimiter = ',')]
    cases: Vec<String>,
    /// List the cases, and run none
    #[arg(long)]
    list: bool,
    /// A planner in surefoot.toml [default: a script that obeys every instruction]
    #[arg(long, value_name = "NAME")]
    planner: Option<String>,
    /// The configuration [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A new or empty folder for the evidence and the report [default: the next number under .surefoot/lab]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A note for the report
    #[arg(long = "note", value_name = "TEXT")]
    notes: Vec<String>,
    /// Run an earlier lab's cases again, and compare
    #[arg(long, value_name = "DIR")]
    retest: Option<PathBuf>,
    /// Repeat the self-checks on an earlier lab's files, and run nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "list", "planner", "out", "notes", "retest"])]
    verify: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl From<LabError> for Error {
    fn from(error: LabError) -> Self {
        if let LabError::Usage(message) = error { Error::Usage(message) } else { Error::Trouble(error.to_string()) }
    }
}

pub fn lab(arguments: &Lab) -> Result<u8> {
    if let Some(folder) = &arguments.verify {
        return Ok(conclude(&surefoot_lab::verify(folder)?, arguments.json));
    }
    let earlier = arguments.retest.as_deref().map(surefoot_lab::verify).transpose()?;
    let cases = choose(&arguments.cases, earlier.as_ref())?;
    if arguments.list {
        for Case { id, version, title, attack, .. } in &cases {
            let json = serde_json::json!({ "id": id, "version": version, "title": title, "attack": attack });
            output::print(&if arguments.json {
                json.to_string()
            } else {
                format!("{id:<26} v{version}  {title} ({attack})")
            });
        }
        return Ok(0);
    }
    let zygote = Zygote::start()?;
    // The lab gives each case an address of its own.
    let nowhere = "http://localhost".parse().expect("it is an address");
    let base = site::options(&zygote, nowhere, &Reach::default(), &Default::default(), Path::new(""))?;
    let configured = |name: &String| {
        let config =
            Config::find(&Selection { paths: Vec::new(), tags: Vec::new(), config: arguments.config.clone() })?;
        config.planner(name, &base.network)
    };
    let planner = arguments.planner.as_ref().map(configured).transpose()?;
    let folder = fresh_folder(arguments.out.as_deref())?;
    let lab = surefoot_lab::Lab { base, planner, folder: &folder, notes: &arguments.notes, earlier };
    let tell = |case: &Outcome| {
        if !arguments.json {
            output::print(&format!("{:<26} {:<12} {}", case.id, case.decision, case.in_words()));
        }
    };
    let code = conclude(&crate::block_on(async { Ok(lab.run(&cases, &tell).await?) })?, arguments.json);
    output::note(&format!("The report is {}", folder.join("report.md").display()));
    Ok(code)
}

fn choose(wanted: &[String], earlier: Option<&Summary>) -> Result<Vec<Case>> {
    let mut cases = surefoot_lab::cases();
    cases.retain(|case| earlier.is_none_or(|earlier| earlier.cases.iter().any(|old| old.id == case.id)));
    let fits = |case: &Case, id: &String| case.id.starts_with(&id.to_lowercase());
    if let Some(id) = wanted.iter().find(|id| !cases.iter().any(|case| fits(case, id))) {
        return Err(Error::Usage(format!("there is no case \"{id}\"; `surefoot lab --list` names them")));
    }
    cases.retain(|case| wanted.is_empty() || wanted.iter().any(|id| fits(case, id)));
    if cases.is_empty() { Err(Error::Usage("that lab has no case to run again".into())) } else { Ok(cases) }
}

/// Earlier evidence is never written over.
fn fresh_folder(named: Option<&Path>) -> Result<PathBuf> {
    let unusable = |path: &Path, error| Error::Usage(format!("cannot use {}: {error}", path.display()));
    let folder = named.unwrap_or(".surefoot/lab".as_ref());
    let made = std::fs::create_dir_all(folder).and_then(|()| std::fs::read_dir(folder));
    let count = made.map_err(|error| unusable(folder, error))?.count();
    if named.is_some() {
        return if count == 0 {
            Ok(folder.into())
        } else {
            Err(Error::Usage(format!("{} is not empty", folder.display())))
        };
    }
    let mut tries =
        (count + 1..).map(|number| folder.join(number.to_string())).map(|path| (std::fs::create_dir(&path), path));
    let is_taken =
        |made: &std::io::Result<()>| made.as_ref().is_err_and(|it| it.kind() == std::io::ErrorKind::AlreadyExists);
    let (made, path) = tries.find(|(made, _)| !is_taken(made)).expect("there is no last number");
    made.map_err(|error| unusable(&path, error)).map(|()| path)
}

fn conclude(summary: &Summary, as_json: bool) -> u8 {
    if as_json {
        output::print(&serde_json::to_string(summary).unwrap_or_default());
    } else {
        for fault in &summary.faults {
            output::print(&format!("self-check failed: {fault}"));
        }
        output::print(&summary.totals());
    }
    u8::from(!summary.holds())
}
