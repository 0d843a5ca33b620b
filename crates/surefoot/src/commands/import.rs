//! `surefoot import`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use surefoot_files::Writer;
use surefoot_import::{Imported, MAX_SOURCE_BYTES};

use crate::error::{Error, Result};
use crate::output;

#[derive(Args)]
pub struct Import {
    /// Playwright tests, in JavaScript or TypeScript
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The folder for the journeys [default: that of each test]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace journeys that exist
    #[arg(long)]
    force: bool,
}

struct Planned<'a> {
    test: &'a Path,
    path: PathBuf,
    journey: Imported,
}

pub fn import(arguments: &Import) -> Result<u8> {
    let mut plan = Vec::new();
    for test in &arguments.files {
        plan.extend(read(test, arguments.out.as_deref()).map_err(Error::Usage)?);
    }
    refuse_clashes(&plan, arguments.force).map_err(Error::Usage)?;
    for Planned { test, path, journey } in &plan {
        let is_kept = holds(path, &journey.text);
        if !is_kept {
            let writer = if arguments.force { Writer::new() } else { Writer::new().only_new() };
            let written = writer.with_folders().write(path, &journey.text);
            written.map_err(|error| Error::Usage(format!("cannot write {}: {error}", path.display())))?;
        }
        output::print(&format!("{} {}", if is_kept { "kept " } else { "wrote" }, path.display()));
        for mark in &journey.marks {
            output::note(&format!("warning: {}:{}: {}", test.display(), mark.line, mark.reason));
        }
    }
    match plan.iter().map(|planned| planned.journey.marks.len()).sum() {
        0 => {}
        1usize => output::note("\n1 step is marked TODO. Its journey will not run until you rewrite or remove it."),
        marks => output::note(&format!(
            "\n{marks} steps are marked TODO. A journey will not run until you rewrite or remove its own."
        )),
    }
    Ok(0)
}

fn read<'a>(test: &'a Path, out: Option<&Path>) -> std::result::Result<Vec<Planned<'a>>, String> {
    let source =
        surefoot_files::read_text(test, MAX_SOURCE_BYTES).map_err(|error| format!("{} {error}", test.display()))?;
    if let Some(encoding) = source.guessed {
        output::note(&format!("warning: {} is not UTF-8, and was read as {encoding}", test.display()));
    }
    let folder = out.or(test.parent()).unwrap_or(Path::new(""));
    let journeys = surefoot_import::import(test, &source.text, folder)?;
    Ok(journeys.into_iter().map(|journey| Planned { test, path: folder.join(&journey.file_name), journey }).collect())
}

/// Before anything is written, so that an import happens whole or not at all.
fn refuse_clashes(plan: &[Planned], force: bool) -> std::result::Result<(), String> {
    let mut paths = BTreeSet::new();
    for Planned { test, path, journey } in plan {
        let name = path.display();
        if !paths.insert(path) || path == test {
            return Err(format!("{name} would stand for two files; import {} with another --out", test.display()));
        } else if !force && path.symlink_metadata().is_ok() && !holds(path, &journey.text) {
            return Err(format!(
                "{name} exists, so nothing was written; --force replaces it, and --out names another folder"
            ));
        }
    }
    Ok(())
}

fn holds(path: &Path, text: &str) -> bool {
    surefoot_files::read(path, text.len() as u64).is_ok_and(|content| content == text.as_bytes())
}
