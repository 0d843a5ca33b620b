//! Starts the app under test, and stops it with all that it started.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use surefoot_runner::RunOptions;
use tokio::net::TcpStream;
use url::Url;

use super::process::{Group, POLL};
use crate::config::Environment;
use crate::error::{Error, Result};
use crate::output;

const START_LIMIT: Duration = Duration::from_secs(60);
const LOG_LINES_SHOWN: usize = 20;

pub struct App(Group);

impl App {
    /// Returns once the app takes connections. None if there is no command, or the app is up already.
    pub async fn start(environment: &Environment, options: &RunOptions, folder: &Path) -> Result<Option<Self>> {
        let Some(command) = &environment.start else { return Ok(None) };
        if is_listening(&options.base_url).await {
            return Ok(None);
        }
        output::note(&format!("Starting the app: {command}"));
        let log = options.out.clone().unwrap_or_else(std::env::temp_dir).join("app.log");
        let mut app = Self::spawn(command, folder, &log)
            .map_err(|error| Error::Trouble(format!("cannot start `{command}`: {error}")))?;
        let (began, limit) = (Instant::now(), environment.start_timeout.map_or(START_LIMIT, |period| period.0));
        while !is_listening(&options.base_url).await && !options.interrupted.load(Ordering::Relaxed) {
            // A command that ends well may have left the app running behind it.
            let problem = match app.0.status() {
                Some(status) if !status.success() => format!("ended with {status}"),
                _ if began.elapsed() > limit => format!("did not answer at {} within {limit:?}", options.base_url),
                _ => {
                    tokio::time::sleep(POLL).await;
                    continue;
                }
            };
            return Err(Error::Trouble(format!("`{command}` {problem}\n{}", last_lines(&log))));
        }
        Ok(Some(app))
    }

    fn spawn(command: &str, folder: &Path, log: &Path) -> std::io::Result<Self> {
        log.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(Path::new(".").join(folder));
        Group::spawn(&mut shell, log).map(Self)
    }
}

async fn is_listening(url: &Url) -> bool {
    let address = format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
    matches!(tokio::time::timeout(Duration::from_secs(1), TcpStream::connect(address)).await, Ok(Ok(_)))
}

fn last_lines(log: &Path) -> String {
    let bytes = std::fs::read(log).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n")
}
