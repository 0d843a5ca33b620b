//! The `surefoot` command.

// These panic on a closed pipe or a full disk. `output` does not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod arguments;
mod authoring;
mod bench;
mod commands;
mod config;
mod discovery;
mod error;
mod fleet;
mod guesses;
mod memory;
mod output;
mod planners;
mod policy;
mod run;
mod secrets;
mod server;
mod site;
mod surroundings;
mod trackers;

use std::process::ExitCode;

use clap::Parser;
use surefoot_protocol::process::ZYGOTE_ARGUMENT;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    // Before anything else, so that the zygote has no threads and holds nothing of the runner's.
    let is_zygote = std::env::args_os().nth(1).is_some_and(|argument| argument == ZYGOTE_ARGUMENT);
    memory::use_huge_pages(is_zygote);
    if is_zygote {
        surefoot_page::process::zygote_main();
    }
    let arguments = Arguments::try_parse().unwrap_or_else(|message| output::exit_with(&message));
    let result = match arguments.command {
        Command::Run(arguments) => authoring::run(&arguments).unwrap_or_else(|| run::run(&arguments)),
        Command::Open(arguments) => authoring::open(&arguments),
        Command::Merge(arguments) => run::merge(&arguments),
        Command::Author(arguments) => commands::author(&arguments),
        Command::Bench(subject) => bench::bench(&subject),
        Command::Replay(arguments) => commands::replay(&arguments),
        Command::Explain(arguments) => commands::evidence::explain(&arguments),
        Command::Verify(arguments) => commands::evidence::verify(&arguments),
        Command::BugReport(arguments) => commands::evidence::bug_report(&arguments),
        Command::Picture(arguments) => commands::picture::picture(&arguments),
        Command::Report(arguments) => commands::report::report(&arguments),
        Command::Check(arguments) => commands::check(&arguments),
        Command::Snapshot(arguments) => commands::snapshot(&arguments),
        Command::Doctor(arguments) => commands::doctor(&arguments),
        Command::Mcp(arguments) => commands::mcp::mcp(&arguments),
        Command::Views(arguments) => commands::views::views(&arguments),
        Command::Secret(arguments) => commands::secret::secret(&arguments),
        Command::Lab(arguments) => commands::lab::lab(&arguments),
        Command::Init(arguments) => commands::init(&arguments),
        Command::Export(arguments) => commands::export(&arguments),
        Command::Import(arguments) => commands::import::import(&arguments),
        Command::Completions(arguments) => commands::completions::completions(&arguments),
        Command::Server(command) => command.run(),
        Command::Fleet(command) => command.run(),
        Command::Policy(command) => command.run(),
    };
    ExitCode::from(output::exit_code(result.unwrap_or_else(error::Error::report)))
}

/// Pages do the work in their own processes, so one thread is enough for all runs.
fn block_on<T>(work: impl Future<Output = error::Result<T>>) -> error::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| error::Error::Trouble(format!("cannot start: {error}")))?;
    let result = runtime.block_on(work);
    // A name lookup that hangs must not hold up the exit.
    runtime.shutdown_background();
    result
}
