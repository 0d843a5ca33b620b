//! Finds and compiles the journeys that a command was given.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use surefoot_journey::{Journey, Mistakes, load, load_goals};

use crate::arguments::Selection;
use crate::config::Config;
use crate::error::{Error, Result};

/// In the order given, and by name within a folder. `known` tells which variables the surroundings supply.
pub fn journeys(selection: &Selection, config: &Config, known: &dyn Fn(&str) -> bool) -> Result<Vec<Journey>> {
    let configured: Vec<_> = config.journeys.iter().map(|path| config.folder().join(path)).collect();
    let paths = if selection.paths.is_empty() { &configured } else { &selection.paths };
    if paths.is_empty() {
        return Err(Error::Usage("name a journey or a folder of them; `surefoot init` writes a first one".into()));
    }
    let load = if config.has_planner() { load_goals } else { load };
    let (mut journeys, mut mistakes, mut seen) = (Vec::new(), Mistakes::new(), BTreeSet::new());
    for path in paths {
        let files = if path.is_dir() { journeys_in(path)? } else { vec![path.clone()] };
        for file in files.iter().filter(|file| seen.insert(identity(file))) {
            // A journey that the tags leave out need not have its secrets.
            if selection.tags.is_empty()
                || load_goals(file, &|_| true).map_or(true, |journey| has_tag(&journey, &selection.tags))
            {
                load(file, known).map_or_else(|found| mistakes.extend(found), |journey| journeys.push(journey));
            }
        }
    }
    crate::guesses::warn(&journeys);
    if !mistakes.is_empty() {
        let mut reported = BTreeSet::new();
        mistakes.retain(|mistake| reported.insert(mistake.to_string()));
        return Err(Error::Journeys(mistakes));
    }
    if journeys.is_empty() {
        let places: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let tagged =
            if selection.tags.is_empty() { String::new() } else { format!(" tagged {}", selection.tags.join(" or ")) };
        return Err(Error::Usage(format!("there is no journey{tagged} in {}", places.join(", "))));
    }
    let warnings: BTreeSet<_> = journeys.iter().flat_map(|journey| &journey.settings.warnings).collect();
    warnings.iter().for_each(|warning| crate::output::note(&format!("warning: {warning}")));
    Ok(journeys)
}

fn has_tag(journey: &Journey, tags: &[String]) -> bool {
    journey.settings.tags.iter().any(|own| tags.iter().any(|tag| tag.eq_ignore_ascii_case(own)))
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Leaves out what is only a part of other journeys: a file that one of them includes or uploads, and that has no tags.
fn journeys_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    markdown_files(folder, &mut files)
        .map_err(|error| Error::Usage(format!("cannot list {}: {error}", folder.display())))?;
    files.sort();
    let drafts: Vec<_> = files.iter().filter_map(|file| load_goals(file, &|_| true).ok()).collect();
    let mut parts: BTreeSet<_> = drafts.iter().flat_map(Journey::files_used).map(|file| identity(&file)).collect();
    for tagged in drafts.iter().filter(|journey| !journey.settings.tags.is_empty()) {
        parts.remove(&identity(&tagged.path));
    }
    files.retain(|file| !parts.contains(&identity(file)));
    Ok(files)
}

pub fn markdown_files(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with(['.', '_']) || matches!(name.as_str(), "node_modules" | "readme.md") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            markdown_files(&entry.path(), files)?;
        } else if name.ends_with(".md") || name.ends_with(".markdown") {
            files.push(entry.path());
        }
    }
    Ok(())
}
