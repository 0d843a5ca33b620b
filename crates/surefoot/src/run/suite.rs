//! Which of the journeys that a command names are run, and how.

use clap::Args;
use surefoot_journey::{Journey, Pace};

use super::last_failed::LastFailed;
use super::results::Share;
use super::shard::{self, Shard};
use crate::arguments::{Run, Selection};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::{discovery, output};

#[derive(Args)]
pub struct Part {
    /// Only this part of the suite, such as 2/8; `surefoot merge` puts the results together
    #[arg(long, value_name = "N/OF")]
    pub shard: Option<Shard>,
    /// Only what did not pass when it last ran
    #[arg(long, conflicts_with = "shard")]
    pub last_failed: bool,
    /// Only these rows, of the journeys that have rows
    #[arg(long = "row", value_name = "N", value_delimiter = ',')]
    pub rows: Vec<usize>,
    /// Count journeys in quarantine like any other
    #[arg(long)]
    pub no_quarantine: bool,
    /// `human` or `fast`, whatever the journeys say
    #[arg(long, value_name = "PACE")]
    pub pace: Option<Pace>,
}

pub struct Suite {
    pub journeys: Vec<Journey>,
    /// With `--shard`, what they are a part of.
    pub share: Option<Share>,
}

impl Suite {
    /// `known` tells which variables the surroundings supply.
    pub fn choose(arguments: &Run, config: &Config, known: &dyn Fn(&str) -> bool) -> Result<Self> {
        let Run { selection, part, .. } = arguments;
        let mut journeys = match part.last_failed {
            true => that_failed(selection, config, known)?,
            false => rows_of(selection, config, known)?,
        };
        let has_row = |number: &&usize| journeys.iter().any(|journey| row_of(journey) == Some(**number));
        if let Some(number) = part.rows.iter().find(|number| !has_row(number)) {
            return Err(Error::Usage(format!("none of the journeys has a row {number}")));
        }
        journeys.retain(|journey| part.rows.is_empty() || row_of(journey).is_some_and(|row| part.rows.contains(&row)));
        for Journey { settings, .. } in &mut journeys {
            settings.pace = part.pace.unwrap_or(settings.pace);
            settings.quarantine.take_if(|_| part.no_quarantine);
        }
        let Some(shard) = part.shard else { return Ok(Self { journeys, share: None }) };
        let (suite, all) = (shard::fingerprint(&journeys), journeys.len());
        let journeys = shard.take(journeys);
        output::note(&format!("Shard {shard} has {} of {all} journeys.", journeys.len()));
        let share = Share::new(shard, suite, journeys.len() * arguments.repeat.get() as usize);
        Ok(Self { journeys, share: Some(share) })
    }
}

/// The journeys, each once for every row that it has.
pub fn rows_of(selection: &Selection, config: &Config, known: &dyn Fn(&str) -> bool) -> Result<Vec<Journey>> {
    Ok(discovery::journeys(selection, config, known)?.iter().flat_map(Journey::each_row).collect())
}

fn row_of(journey: &Journey) -> Option<usize> {
    journey.settings.row.as_ref().map(|row| row.number)
}

fn that_failed(selection: &Selection, config: &Config, known: &dyn Fn(&str) -> bool) -> Result<Vec<Journey>> {
    let last = LastFailed::of(config);
    let failed = last.read().map_err(Error::Usage)?.ok_or_else(|| {
        Error::Usage("nothing has run in this project yet, so run it once without --last-failed".into())
    })?;
    let paths = if selection.paths.is_empty() { last.files(&failed) } else { selection.paths.clone() };
    let mut journeys = match paths.is_empty() {
        true => Vec::new(),
        false => rows_of(&Selection { paths, tags: selection.tags.clone(), config: None }, config, known)?,
    };
    journeys.retain(|journey| last.has(&failed, &journey.path, row_of(journey)));
    if journeys.is_empty() {
        output::note("Nothing is left to run again.");
    }
    Ok(journeys)
}
