//! The command line.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
pub use surefoot_policy::web_address;
use url::Url;

use crate::commands::evidence;

/// Runs plain-language journeys on a web app, in a browser engine built for tests.
#[derive(Parser)]
#[command(name = "surefoot", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run journeys and give a verdict on each
    #[command(after_help = "Exit codes: 0 pass, 1 fail, 2 usage, 3 inconclusive, 4 blocked, 130 interrupted")]
    Run(Box<Run>),
    /// Put the results of shards together into one verdict and one report
    #[command(after_help = "Exit codes: those of `run`, and at least 3 if a shard is missing or did not finish")]
    Merge(crate::run::Merge),
    /// Play a run again from its bundle, without the server
    #[command(after_help = "Exit codes: 0 replayed exactly, 1 departed from the tape, 2 usage, 3 cannot be replayed")]
    Replay(Replay),
    /// Paint a step, an element or the video of a run from its bundle
    Picture(crate::commands::picture::Picture),
    /// Write one HTML file that shows runs step by step
    Report(crate::commands::report::HtmlReport),
    /// Say why a run did not pass, from its bundle
    Explain(evidence::Explain),
    /// Check that bundles are whole, unchanged and free of secrets
    Verify(evidence::Verify),
    /// Print a failure as a bug report, from its bundle
    BugReport(evidence::BugReport),
    /// Validate journeys without running them, and print their graphs
    Check(Check),
    /// Take steps on a page at a prompt, and write those that work as a journey
    Open(crate::authoring::Open),
    /// Have a planner reach a goal, and write its steps as a journey
    Author(crate::commands::Author),
    /// Measure and compare
    #[command(subcommand)]
    Bench(crate::bench::Bench),
    /// Print a page as journeys see it
    Snapshot(Snapshot),
    /// List what a page or a journey needs that the engine lacks
    Doctor(Doctor),
    /// Offer runs to an MCP client, over standard input and output or HTTP
    Mcp(crate::commands::mcp::Mcp),
    #[command(hide = true)]
    Views(crate::commands::views::Views),
    /// Try pages that carry instructions on a planner that obeys them
    Lab(crate::commands::lab::Lab),
    /// Keep secrets in an encrypted file
    Secret(crate::commands::secret::Secret),
    /// Write a surefoot.toml and a first journey
    Init(Init),
    /// Write a journey as a test for another tool
    Export(Export),
    /// Turn Playwright tests into journeys
    Import(crate::commands::import::Import),
    /// Print a script that completes commands in a shell
    Completions(crate::commands::completions::Completions),
    #[command(flatten)]
    Server(crate::server::Command),
    #[command(flatten)]
    Fleet(crate::fleet::Command),
    #[command(flatten)]
    Policy(crate::policy::Command),
}

#[derive(Args)]
pub struct Selection {
    /// Journey files, or folders of them [default: `journeys` in surefoot.toml]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only journeys with one of these tags
    #[arg(long = "tag", value_name = "TAG", value_delimiter = ',')]
    pub tags: Vec<String>,
    /// The configuration [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct Reach {
    /// Another origin that pages may reach
    #[arg(long, value_name = "ORIGIN", value_parser = web_address)]
    pub allow: Vec<Url>,
    /// A proxy for all but loopback addresses [default: HTTPS_PROXY, HTTP_PROXY]
    #[arg(long, value_name = "URL")]
    pub proxy: Option<String>,
    /// A PEM file of certificate authorities to trust as well
    #[arg(long = "ca-file", value_name = "FILE")]
    pub ca_files: Vec<PathBuf>,
    #[command(flatten)]
    pub policy: crate::policy::Flags,
}

#[derive(Args, Clone)]
pub struct Site {
    /// Where the app is [default: the environment's base_url]
    #[arg(long, value_name = "URL", value_parser = web_address, env = "SUREFOOT_BASE_URL")]
    pub base_url: Option<Url>,
    /// An environment in surefoot.toml
    #[arg(long, value_name = "NAME")]
    pub env: Option<String>,
    #[command(flatten)]
    pub reach: Reach,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub site: Site,
    #[command(flatten)]
    pub planning: crate::planners::Choice,
    #[command(flatten)]
    pub part: crate::run::Part,
    #[command(flatten)]
    pub doubts: crate::run::Doubts,
    /// Have this server make the runs, with the key in SUREFOOT_API_KEY
    #[arg(long, value_name = "URL", value_parser = web_address)]
    pub server: Option<Url>,
    #[command(flatten)]
    pub authoring: crate::authoring::Flags,
    /// How many runs go at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    pub jobs: NonZero<usize>,
    /// How often each journey runs
    #[arg(long, value_name = "N", default_value = "1")]
    pub repeat: NonZero<u32>,
    /// The first run's seed; each later run adds one [default: random]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Let the seed choose delays, timer jitter and faults, and shrink a seed that fails
    #[arg(long)]
    pub chaos: bool,
    /// Only these of the seed's disturbances, as a failing run prints them
    #[arg(long, value_name = "ID", value_delimiter = ',', requires = "chaos", requires = "seed", value_parser = disturbance)]
    pub chaos_only: Vec<String>,
    /// The folder for each run's bundle
    #[arg(long, value_name = "DIR", default_value = ".surefoot/runs")]
    pub out: PathBuf,
    /// Print one line of JSON for each run
    #[arg(long)]
    pub json: bool,
    /// Write each stored picture that is missing or differs, in place of failing
    #[arg(long)]
    pub update_pictures: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub visuals: crate::run::Visuals,
    /// Print receipts, console messages, requests and the page at a failure, on standard error
    #[arg(long, short)]
    pub verbose: bool,
    /// For `cargo xtask compare`: after each step, print the page's elements and this script's result
    #[arg(long, value_name = "SCRIPT", hide = true)]
    pub probe: Option<String>,
}

#[derive(Args)]
pub struct Replay {
    /// A run's folder
    pub bundle: PathBuf,
    /// Print the page as it was after this step, such as 4, or 4.2 inside an included journey
    #[arg(long, value_name = "STEP")]
    pub stop_at: Option<String>,
    /// What to print of the page
    #[arg(long, value_enum, default_value = "snapshot", requires = "stop_at")]
    pub show: Show,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Show {
    Snapshot,
    Dom,
    Storage,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub planning: crate::planners::Choice,
    /// How to print each graph
    #[arg(long, value_enum, default_value = "text")]
    pub format: GraphFormat,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum GraphFormat {
    Text,
    Json,
    Mermaid,
}

#[derive(Args)]
pub struct Snapshot {
    /// The page to open
    #[arg(value_parser = web_address)]
    pub url: Url,
    #[command(flatten)]
    pub reach: Reach,
    /// Print JSON, with each node's box
    #[arg(long)]
    pub json: bool,
    /// Print the result of this script instead
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    pub eval: Option<String>,
    #[command(flatten)]
    pub picture: crate::commands::picture::PagePicture,
    /// Print console messages, exceptions and requests on standard error
    #[arg(long, short)]
    pub verbose: bool,
}

#[derive(Args)]
pub struct Doctor {
    /// The page to open, or the journey to run
    #[arg(value_name = "URL|JOURNEY")]
    pub subject: String,
    #[command(flatten)]
    pub site: Site,
    /// The configuration [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Init {
    /// The project's folder
    #[arg(default_value = ".")]
    pub folder: PathBuf,
    /// Where the app is
    #[arg(long, value_name = "URL", value_parser = web_address, default_value = "http://localhost:3000")]
    pub base_url: Url,
}

#[derive(Args)]
pub struct Export {
    /// The journey
    pub path: PathBuf,
    /// As a Playwright test
    #[arg(long, required = true)]
    pub playwright: bool,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

fn disturbance(id: &str) -> Result<String, String> {
    let is_id = id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_id.then(|| id.to_ascii_lowercase()).ok_or_else(|| "an id is eight hexadecimal digits".into())
}
