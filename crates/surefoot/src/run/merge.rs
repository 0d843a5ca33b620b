//! `surefoot merge`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::Value;
use surefoot_evidence::Bundle;
use surefoot_runner::Verdict;

use super::results::{self, Share, is_results};
use super::{Junit, Record, Tally, Visuals};
use crate::error::{Error, Result};
use crate::output;

/// Enough for a CI server that unpacks each artifact, with its path, into a folder of its own.
const DEEPEST: usize = 5;

#[derive(Args)]
pub struct Merge {
    /// The `--out` folders of the shards, or folders above them
    #[arg(value_name = "DIR", default_value = ".surefoot/runs")]
    folders: Vec<PathBuf>,
    /// Print one line of JSON for each run
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    visuals: Visuals,
}

pub fn merge(arguments: &Merge) -> Result<u8> {
    let (mut runs, gaps) = gather(&files(&arguments.folders)?)?;
    runs.sort_by_cached_key(|(run, _)| (PathBuf::from(&run.file), run.remarks.row));
    let mut tally = Tally::default();
    for (run, json) in &runs {
        tally.add(run);
        output::print(&if arguments.json { json.to_string() } else { run.describe() });
    }
    if !arguments.json {
        output::print(&format!("\n{}", tally.describe(tally.total())));
    }
    let mut records: Vec<_> = runs.into_iter().map(|(run, _)| run).collect();
    let bundles: Vec<_> = records.iter().filter_map(|run| Bundle::locate(run.bundle.as_ref()?).ok()).collect();
    let without_bundle = records.len() - bundles.len();
    // A gap is an error in JUnit too, for a CI server that looks at nothing else.
    for gap in gaps {
        output::note(&format!("error: {gap}"));
        let (journey, verdict) = (gap.clone(), Verdict::Inconclusive);
        let record = Record { journey, verdict, reason: Some(gap), ..Record::default() };
        tally.add(&record);
        records.push(record);
    }
    arguments.junit.as_deref().map(|file| Junit::create(file)?.write(&records)).transpose()?;
    arguments.visuals.write_merged(&bundles, without_bundle)?;
    Ok(tally.exit_code())
}

type Runs = Vec<(Record, Value)>;

/// The runs of all shards, and a sentence for each shard that is missing or unfinished.
fn gather(files: &[PathBuf]) -> Result<(Runs, Vec<String>)> {
    let (mut all, mut gaps) = (Vec::new(), Vec::new());
    let mut shards: BTreeMap<usize, (Share, &Path)> = BTreeMap::new();
    for file in files {
        let (share, runs) = results::read(file)?;
        let clash = |other: &Path, problem: &str| {
            Err(Error::Usage(format!("{} and {} {problem}", other.display(), file.display())))
        };
        let is_foreign = |other: &Share| other.suite != share.suite || other.shard.of != share.shard.of;
        if let Some((_, other)) = shards.values().find(|(other, _)| is_foreign(other)) {
            return clash(other, "are shards of different suites; give each the same journeys, tags and count");
        } else if let Some((_, other)) = shards.get(&share.shard.number) {
            return clash(other, &format!("are both shard {}; keep one of them", share.shard));
        } else if runs.len() < share.runs {
            gaps.push(format!("shard {} ended after {} of its {} runs", share.shard, runs.len(), share.runs));
        }
        all.extend(runs);
        shards.insert(share.shard.number, (share, file));
    }
    let of = shards.values().next().map_or(0, |(share, _)| share.shard.of);
    let missing = (1..=of).filter(|number| !shards.contains_key(number));
    gaps.extend(missing.map(|number| format!("shard {number}/{of} is missing")));
    Ok((all, gaps))
}

fn files(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in folders {
        folder.metadata().map_err(|error| Error::Usage(format!("{} cannot be read: {error}", folder.display())))?;
        search(folder, DEEPEST, &mut files);
    }
    let mut seen = BTreeSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    files.sort();
    if files.is_empty() {
        let places: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
        let help = "`surefoot run --shard N/OF` leaves them under its --out";
        return Err(Error::Usage(format!("there are no results of shards in {}; {help}", places.join(", "))));
    }
    Ok(files)
}

fn search(path: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    if is_results(path) {
        files.push(path.into());
    } else if depth > 0 && !path.ends_with("node_modules") {
        path.read_dir().into_iter().flatten().flatten().for_each(|entry| search(&entry.path(), depth - 1, files));
    }
}
