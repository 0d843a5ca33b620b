//! The flags that say where a server's data is.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use surefoot_fleet::{Fleet, Settings};
use surefoot_journey::parse_duration;

use crate::error::{Error, Result};

#[derive(Args, Clone)]
pub struct Connection {
    /// The folder for scratch files, and for all that is given no other place
    #[arg(long, value_name = "DIR", env = "SUREFOOT_DATA", default_value = ".surefoot/server")]
    data: PathBuf,
    /// postgres://USER:PASSWORD@HOST/NAME [default: SQLite, under --data]
    #[arg(long, value_name = "URL", env = "SUREFOOT_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// nats://HOST:PORT, with JetStream [default: inside the server]
    #[arg(long, value_name = "URL", env = "SUREFOOT_QUEUE", hide_env_values = true)]
    queue: Option<String>,
    /// s3://BUCKET/PREFIX, or a folder [default: under --data]
    #[arg(long, value_name = "URL|DIR", env = "SUREFOOT_ARTIFACTS")]
    artifacts: Option<String>,
    /// How long a worker may be silent before its runs count as lost
    #[arg(long, value_name = "TIME", env = "SUREFOOT_LEASE", default_value = "15s", value_parser = period)]
    lease: Duration,
}

pub(super) fn period(text: &str) -> std::result::Result<Duration, String> {
    let is_sensible = |time: &Duration| (1..=3600).contains(&time.as_secs());
    parse_duration(text).filter(is_sensible).ok_or_else(|| "give a time from 1s to 60m".into())
}

impl Connection {
    pub fn settings(&self) -> Settings {
        let given =
            |value: &Option<String>| value.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(Into::into);
        let (database, queue, artifacts) = (given(&self.database), given(&self.queue), given(&self.artifacts));
        Settings { data: self.data.clone(), database, queue, artifacts, lease: self.lease }
    }

    pub async fn connect(&self) -> Result<Fleet> {
        Ok(Fleet::connect(&self.settings()).await?)
    }
}

impl From<surefoot_fleet::Error> for Error {
    fn from(error: surefoot_fleet::Error) -> Self {
        if error.is_outside() { Self::Trouble(error.to_string()) } else { Self::Usage(error.to_string()) }
    }
}
