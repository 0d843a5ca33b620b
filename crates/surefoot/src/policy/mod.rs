//! Finds the contracts that bind a command, and holds the commands that deal with them and with runs under way.

mod audit;
mod commands;
mod contracts;
mod supervision;
mod terminal;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use surefoot_policy::contract::{Contract, ContractError, Mode, Profiles};
use surefoot_policy::{AuditLog, Binding, Policy};
use url::Url;

pub use self::audit::note_access;
pub use self::commands::Command;
use self::terminal::Terminal;
use crate::arguments::Selection;
use crate::config::{self, Config};
use crate::error::{Error, Result};

const SYSTEM_POLICY: &str = "/etc/surefoot/policy.toml";
const MANAGED_VARIABLE: &str = "SUREFOOT_MANAGED_POLICY";
const STATE_VARIABLE: &str = "SUREFOOT_STATE";

#[derive(Args, Clone, Default)]
pub struct Flags {
    /// The run contract: a file, or a policy in surefoot.toml [default: the journey's]
    #[arg(long, value_name = "FILE|NAME")]
    pub policy: Option<String>,
    /// Refuse every write
    #[arg(long)]
    pub read_only: bool,
    /// Only report what the contract would refuse
    #[arg(long)]
    pub record_only: bool,
}

/// What the configuration and the journey say about policy.
#[derive(Clone, Default)]
pub struct Choice {
    pub profiles: Profiles,
    pub environment: Option<String>,
    /// The environment's contract, which binds whatever the journey and the flags say.
    pub of_environment: Option<String>,
    /// The journey's, with the folder that it is relative to.
    pub of_journey: Option<(String, PathBuf)>,
}

impl From<ContractError> for Error {
    fn from(error: ContractError) -> Self {
        Error::Usage(error.to_string())
    }
}

impl Flags {
    /// `choice` is none for a command that has read no configuration.
    pub fn policy(&self, choice: Option<&Choice>, base_url: &Url) -> Result<Arc<Policy>> {
        let found;
        let known = match choice {
            Some(choice) => choice,
            None => {
                let profiles = self.policy.as_ref().map(|_| configuration(None)).transpose()?.map(|it| it.profiles());
                found = Choice { profiles: profiles.unwrap_or_default(), ..Choice::default() };
                &found
            }
        };
        let mut policy =
            Policy::new([managed()?, self.bindings(known)?].concat(), base_url, known.environment.as_deref())?;
        // A mere look at a page leaves no files behind.
        if choice.is_some() || policy.has_rules() {
            let folder = state_folder(choice.map(|choice| choice.profiles.folder.as_path()));
            policy.audit = Some(Arc::new(audit_log(&folder)));
            policy.supervisor = Some(Arc::new(Terminal::new(folder)));
        }
        Ok(Arc::new(policy))
    }

    fn bindings(&self, choice: &Choice) -> Result<Vec<Binding>> {
        let mut bindings = choice.bindings(self.policy.as_deref())?;
        if self.read_only {
            if !bindings.last().is_some_and(|own| own.contract.has_rules()) {
                bindings.push(Binding { name: "--read-only".into(), contract: Contract::default(), managed: false });
            }
            if let Some(own) = bindings.last_mut() {
                if !own.contract.is_enforced() && !self.record_only {
                    return Err(Error::Usage(format!(
                        "--read-only would not be enforced: {} is in record mode",
                        own.name
                    )));
                }
                own.contract.read_only = Some(true);
            }
        }
        let with_rules = bindings.iter_mut().filter(|binding| self.record_only && binding.contract.has_rules());
        with_rules.for_each(|binding| binding.contract.mode = Some(Mode::Record));
        Ok(bindings)
    }

    /// For a command line that repeats a run.
    pub fn words(&self) -> Vec<String> {
        let switches = [(self.read_only, "--read-only"), (self.record_only, "--record-only")];
        let switches = switches.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.into());
        self.policy.iter().flat_map(|policy| ["--policy".into(), policy.clone()]).chain(switches).collect()
    }
}

impl Choice {
    /// The environment's contract, and then the one that `flag` or else the journey names.
    pub fn bindings(&self, flag: Option<&str>) -> Result<Vec<Binding>> {
        let of_environment = self.of_environment.as_deref().map(|name| (name, self.profiles.folder.as_path()));
        let of_journey = self.of_journey.as_ref().map(|(name, folder)| (name.as_str(), folder.as_path()));
        let own = flag.map(|name| (name, Path::new(""))).or(of_journey);
        let mut bindings: Vec<Binding> = Vec::new();
        for (name, folder) in of_environment.into_iter().chain(own) {
            let contract = self.profiles.load(name, folder)?;
            let name = if self.profiles.named.contains_key(name) { format!("policies.{name}") } else { name.into() };
            if bindings.iter().all(|earlier| earlier.contract != contract) {
                bindings.push(Binding { name, contract, managed: false });
            }
        }
        Ok(bindings)
    }
}

/// The variable adds to the system's file, so setting it cannot lift anything. Neither can use a project's profiles.
pub fn managed() -> Result<Vec<Binding>> {
    // One that this user may not even look for is an error, not an absence.
    let is_absent = Path::new(SYSTEM_POLICY).symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let system = (!is_absent).then(|| SYSTEM_POLICY.into());
    let named = std::env::var_os(MANAGED_VARIABLE).filter(|file| !file.is_empty());
    let load = |file: std::ffi::OsString| {
        let file = file.to_string_lossy();
        let contract = Profiles::default().load(&file, Path::new(""));
        let contract = contract.map_err(|error| Error::Usage(format!("the managed policy {error}")))?;
        Ok(Binding { name: format!("the managed policy {file}"), contract, managed: true })
    };
    system.into_iter().chain(named).map(load).collect()
}

fn configuration(file: Option<PathBuf>) -> Result<Config> {
    Config::find(&Selection { paths: Vec::new(), tags: Vec::new(), config: file })
}

/// Where the audit log, the grants and the runs under way are kept. Without `project`, it is the nearest.
pub fn state_folder(project: Option<&Path>) -> PathBuf {
    let nearest = || {
        let here = std::env::current_dir().ok()?;
        here.ancestors().find(|folder| folder.join(config::FILE_NAME).is_file()).map(Path::to_owned)
    };
    let given = std::env::var_os(STATE_VARIABLE).filter(|folder| !folder.is_empty());
    given.map_or_else(
        || project.map(Path::to_owned).or_else(nearest).unwrap_or_default().join(".surefoot"),
        PathBuf::from,
    )
}

pub fn audit_log(state: &Path) -> AuditLog {
    AuditLog::new(state.join("audit.jsonl"))
}

/// Who answers, as the audit log states it. The operating system's file permissions are the only proof.
pub fn user() -> String {
    let name = ["USER", "LOGNAME"].iter().find_map(|name| std::env::var(name).ok().filter(|name| !name.is_empty()));
    // SAFETY: `getuid` takes no arguments and cannot fail.
    name.unwrap_or_else(|| format!("user {}", unsafe { libc::getuid() }))
}
