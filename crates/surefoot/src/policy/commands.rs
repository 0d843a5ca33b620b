//! The command line of policy.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use surefoot_policy::{Desk, Reply, web_address};
use url::Url;

use super::{audit, contracts, state_folder, supervision};
use crate::error::Result;

#[derive(Subcommand)]
pub enum Command {
    /// Check a run contract, or draft one from runs
    #[command(subcommand)]
    Policy(PolicyCommand),
    /// List the runs under way, and the approvals that they wait for
    Status {
        /// Print one line of JSON for each run
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        state: State,
    },
    /// Let a waiting run send its request, or reach a site
    Approve {
        /// The approval, as the run or `surefoot status` shows it
        id: String,
        /// Grant the site to later runs too
        #[arg(long)]
        always: bool,
        #[command(flatten)]
        state: State,
    },
    /// Refuse what a run waits for
    Deny {
        /// The approval, as the run or `surefoot status` shows it
        id: String,
        #[command(flatten)]
        state: State,
    },
    /// Stop a run and the command that it is part of; its teardown still runs
    Cancel {
        /// The run, as `surefoot status` shows it
        #[arg(required_unless_present = "all", conflicts_with = "all")]
        run: Option<String>,
        /// Every run under way
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        state: State,
    },
    /// List or revoke the sites that people have granted
    #[command(subcommand)]
    Grants(GrantsCommand),
    /// Verify the audit log
    #[command(subcommand)]
    Audit(AuditCommand),
}

#[derive(Subcommand)]
pub enum PolicyCommand {
    /// Validate a contract and print its rules, or what they make of one request
    #[command(
        after_help = "Exit codes: 0 valid or allowed, 2 invalid, 4 expired, or the request is not simply allowed"
    )]
    Check(contracts::Check),
    /// Draft a contract that permits what some runs did
    Suggest(contracts::Suggest),
}

#[derive(Subcommand)]
pub enum GrantsCommand {
    /// List the grants
    List {
        #[command(flatten)]
        state: State,
    },
    /// Take back a site, also from runs under way
    Revoke {
        #[arg(value_parser = web_address)]
        origin: Url,
        #[command(flatten)]
        state: State,
    },
}

#[derive(Subcommand)]
pub enum AuditCommand {
    /// Check that no record was changed, added, moved or removed
    #[command(after_help = "Exit codes: 0 intact, 1 damaged, 2 unreadable")]
    Verify(audit::Verify),
}

#[derive(Args)]
pub struct State {
    /// The project's state [default: SUREFOOT_STATE, or .surefoot beside the nearest surefoot.toml]
    #[arg(long = "state", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl State {
    pub fn folder(&self) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| state_folder(None))
    }

    pub fn desk(&self) -> Desk {
        Desk::new(self.folder())
    }
}

impl Command {
    pub fn run(&self) -> Result<u8> {
        match self {
            Self::Policy(PolicyCommand::Check(arguments)) => contracts::check(arguments),
            Self::Policy(PolicyCommand::Suggest(arguments)) => contracts::suggest(arguments),
            Self::Status { json, state } => supervision::status(state, *json),
            Self::Approve { id, always: true, state } => supervision::answer(state, id, Reply::Always),
            Self::Approve { id, state, .. } => supervision::answer(state, id, Reply::Yes),
            Self::Deny { id, state } => supervision::answer(state, id, Reply::No),
            Self::Cancel { run, state, .. } => supervision::cancel(state, run.as_deref()),
            Self::Grants(GrantsCommand::List { state }) => supervision::grants(state),
            Self::Grants(GrantsCommand::Revoke { origin, state }) => supervision::revoke(state, origin),
            Self::Audit(AuditCommand::Verify(arguments)) => audit::verify(arguments),
        }
    }
}
