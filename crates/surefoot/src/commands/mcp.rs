//! `surefoot mcp`.

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::Args;
use surefoot_journey::{Journey, Settings};
use surefoot_mcp::{Http, Project, Transport};
use surefoot_runner::RunOptions;
use surefoot_runner::live::{Confinement, Script};
use surefoot_runner::replay::Key;

use crate::arguments::{Selection, Site};
use crate::error::{Error, Result};
use crate::output;
use crate::run::{INTERRUPTED, Launcher, Plan, with_apps};

const TOKEN_VARIABLE: &str = "SUREFOOT_MCP_TOKEN";
const LEAST_TOKEN: usize = 16;

#[derive(Args)]
pub struct Mcp {
    #[command(flatten)]
    site: Site,
    /// The configuration, whose folder is the project [default: the nearest surefoot.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Serve streamable HTTP at /mcp, in place of standard input and output [default: 127.0.0.1:8940]
    #[arg(long, value_name = "[ADDRESS:]PORT", num_args = 0..=1, default_missing_value = "8940", value_parser = address)]
    http: Option<SocketAddr>,
    /// Another name that clients may give as `Host`
    #[arg(long = "http-host", value_name = "NAME", requires = "http")]
    http_hosts: Vec<String>,
    /// The folder for each run's bundle [default: .surefoot/runs in the project]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn address(text: &str) -> std::result::Result<SocketAddr, String> {
    let port = text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text);
    let on_loopback = port.parse::<u16>().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback.or_else(|_| text.parse()).map_err(|_| "write a port, or an address such as 127.0.0.1:8940".into())
}

struct Served<'a> {
    arguments: &'a Mcp,
    launcher: &'a Launcher,
    confinement: Confinement,
    /// That of a live run.
    plan: &'a Plan,
}

pub fn mcp(arguments: &Mcp) -> Result<u8> {
    let launcher = Launcher::new(&selection(arguments, None))?;
    let folder = Path::new(".").join(launcher.config.folder());
    let confinement = Confinement::new(&folder);
    let confinement = confinement.map_err(|error| Error::Usage(format!("{}: {error}", folder.display())))?;
    let blank = Script::blank("", confinement.root(), Settings::default()).journey().clone();
    let mut plan = launcher.plan(blank, &arguments.site)?;
    plan.options.out = Some(arguments.out.clone().unwrap_or_else(|| confinement.root().join(".surefoot/runs")));
    plan.options.key = Some(Key::find(true));
    plan.options.secrets = launcher.secrets.all(&plan.environment, &plan.options);
    let transport = arguments.http.map_or(Ok(Transport::Stdio), |address| http(address, arguments))?;
    let served = Served { arguments, launcher: &launcher, confinement, plan: &plan };
    let interruption = async {
        while !launcher.interrupted.load(Ordering::Relaxed) {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    match with_apps(&launcher, std::slice::from_ref(&plan), surefoot_mcp::serve(&served, transport, interruption))? {
        Some(ended) => ended.map(|()| 0).map_err(|error| Error::Trouble(format!("the MCP server stopped: {error}"))),
        None => Ok(INTERRUPTED),
    }
}

fn selection(arguments: &Mcp, journey: Option<&Path>) -> Selection {
    Selection {
        paths: journey.into_iter().map(Into::into).collect(),
        tags: Vec::new(),
        config: arguments.config.clone(),
    }
}

fn http(address: SocketAddr, arguments: &Mcp) -> Result<Transport> {
    let token = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.is_empty());
    if !address.ip().is_loopback() && token.as_ref().is_none_or(|token| token.len() < LEAST_TOKEN) {
        let needs = format!("a token of at least {LEAST_TOKEN} characters in {TOKEN_VARIABLE}");
        return Err(Error::Usage(format!("other machines can reach {address}, so it needs {needs}")));
    }
    let unusable = |error| Error::Usage(format!("cannot listen on {address}: {error}"));
    let listener = TcpListener::bind(address).map_err(unusable)?;
    output::print(&format!("http://{}/mcp", listener.local_addr().map_err(unusable)?));
    Ok(Transport::Http(Http { listener, hosts: arguments.http_hosts.clone(), token }))
}

impl Served<'_> {
    fn completed(&self, options: RunOptions) -> RunOptions {
        let RunOptions { out, key, .. } = self.plan.options.clone();
        RunOptions { seed: RandomState::new().hash_one(()) >> 34, out, key, ..options }
    }

    /// A client must not reach further by choosing a journey that names another environment or policy.
    fn planned(&self, path: &Path) -> Result<Plan> {
        let site = &self.arguments.site;
        let other = |what: &str, name: &str, flag: &str| {
            Error::Usage(format!("the journey names the {what} \"{name}\"; start the server with {flag} to run it"))
        };
        let mut journey = self.launcher.journeys(&selection(self.arguments, Some(path)))?.remove(0);
        if let Some(name) = journey.settings.policy.as_ref().filter(|_| site.reach.policy.policy.is_none()) {
            return Err(other("policy", name, "--policy"));
        }
        let address = |journey: &Journey| -> Result<_> {
            Ok(self.launcher.config.environment(site.env.as_deref(), journey)?.base_url.map(|address| address.0))
        };
        let is_elsewhere = address(&journey)? != address(&self.plan.journey)?;
        match journey.settings.environment.take() {
            Some(name) if is_elsewhere => Err(other("environment", &name, "--env")),
            _ => self.launcher.plan(journey, site),
        }
    }
}

impl Project for Served<'_> {
    fn confinement(&self) -> &Confinement {
        &self.confinement
    }

    fn options(&self) -> RunOptions {
        self.completed(self.plan.options.clone())
    }

    fn journey(&self, path: &Path) -> std::result::Result<(Journey, RunOptions), String> {
        if !path.is_file() {
            return Err(format!("there is no file {}", path.display()));
        }
        match self.planned(path) {
            Ok(Plan { journey, options, .. }) => Ok((journey, self.completed(options))),
            Err(Error::Usage(message) | Error::Trouble(message)) => Err(message),
            Err(Error::Journeys(mistakes)) => {
                Err(mistakes.iter().take(5).map(ToString::to_string).collect::<Vec<_>>().join("\n"))
            }
        }
    }
}
