//! The files that a suite's runs go into: JUnit, a shard's results, and the memory for `--last-failed`.

use serde::Serialize;

use super::last_failed::LastFailed;
use super::results::{Results, Share};
use super::{Junit, Record};
use crate::arguments::Run;
use crate::config::Config;
use crate::error::Result;

pub struct Books {
    /// Runs are kept only for this, so that memory does not otherwise grow with their number.
    junit: Option<(Junit, Vec<Record>)>,
    results: Option<Results>,
    last_failed: LastFailed,
}

impl Books {
    /// A path that cannot be written is found here, before anything runs.
    pub fn open(arguments: &Run, config: &Config, share: Option<Share>) -> Result<Self> {
        Ok(Self {
            junit: arguments.junit.as_deref().map(Junit::create).transpose()?.map(|junit| (junit, Vec::new())),
            results: share.map(|share| Results::create(&arguments.out, &share)).transpose()?,
            last_failed: LastFailed::of(config),
        })
    }

    /// `json` is what `--json` prints of the run.
    pub fn add(&mut self, run: Record, json: &impl Serialize) {
        self.last_failed.add(&run);
        if let Some(results) = &mut self.results {
            results.add(json);
        }
        if let Some((_, runs)) = &mut self.junit {
            runs.push(run);
        }
    }

    pub fn close(self) -> Result<()> {
        self.last_failed.save();
        self.junit.map(|(junit, runs)| junit.write(&runs)).transpose()?;
        self.results.map_or(Ok(()), Results::finish)
    }
}
