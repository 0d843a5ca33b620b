//! The project's chores: `cargo xtask TASK`.

mod api;
mod apps;
mod builds;
mod chaos;
mod fleet;
mod fuzz;
mod imports;
mod mcp;
mod release;
mod replays;
mod runs;
mod shell;
mod soak;
mod stages;
mod vault;

use std::path::Path;
use std::process::ExitCode;

use builds::{given_or, release_binary, with_apps};
use shell::{Result, command, npm_install, root, run};
use stages::{STAGES, planners};

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let result = match (name.as_str(), STAGES.iter().find(|(stage, ..)| *stage == name)) {
        ("fleet", _) => fleet::run_task(&std::env::args().skip(2).collect::<Vec<_>>()),
        (_, Some((.., task))) => task(),
        ("demo", _) => demo(),
        ("dist", _) => given_or(release_binary).and_then(|surefoot| release::pack(&surefoot)).map(drop),
        ("compare", _) => given_or(release_binary).and_then(|surefoot| script("compare/main.mjs", &surefoot)),
        ("compat", _) => given_or(release_binary).and_then(|surefoot| script("compare/verdicts.mjs", &surefoot)),
        ("bench", _) => with_apps(release_binary).and_then(|surefoot| script("bench/main.mjs", &surefoot)),
        ("watch", _) => with_apps(release_binary).and_then(|surefoot| script("watch/main.mjs", &surefoot)),
        ("soak", _) => soak(),
        ("chaos", _) => chaos(),
        ("fuzz", _) => count_and_name(600).and_then(|(seconds, target)| fuzz::fuzz(seconds, target.as_deref())),
        ("goals", _) => planners("goals.mjs", release_binary),
        ("replays", _) => with_apps(release_binary).and_then(|surefoot| replays::corpus(&surefoot)),
        ("tokens", _) => with_apps(release_binary).and_then(|surefoot| mcp::tokens(&surefoot)),
        ("test", _) => stages::test(),
        _ => {
            eprintln!("usage: cargo xtask TASK\n\n  demo    builds Surefoot, starts an app and runs its journeys");
            eprintln!("  dist    builds the archive of a release, in target/dist");
            eprintln!("  compare runs a journey in Surefoot and in Chromium, and lists the differences");
            eprintln!("  compat  installs the third-party apps of compat/ and runs their journeys");
            eprintln!("  bench   [APP-FOLDER]...: measures time, CPU and memory beside Playwright");
            eprintln!("  watch   APP-FOLDER: times one-line edits to its journey under --watch");
            eprintln!("  soak    [N] [APP]: runs a journey of each product 10,000 times, which must all be alike");
            eprintln!("  chaos   [N] [faults|races]: runs correct apps under --chaos, and finds the seeded races");
            eprintln!("  fuzz    [SECONDS] [TARGET]: runs each fuzz target under libFuzzer, for ten minutes");
            eprintln!("  goals   checks the goal tasks, and that healing hides no seeded bug");
            eprintln!("  replays runs the real apps in ../shared, and replays each run without its app");
            eprintln!("  tokens  [APP...]: counts what a model is sent over ../shared/corpus, beside Playwright");
            eprintln!("  test    all of the following");
            STAGES.iter().for_each(|(name, purpose, _)| eprintln!("  {name:<8}{purpose}"));
            return ExitCode::from(2);
        }
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn demo() -> Result {
    apps::demo(&release_binary()?)
}

fn soak() -> Result {
    let (runs, app) = count_and_name(10_000)?;
    soak::soak(&with_apps(release_binary)?, runs, app.as_deref())
}

fn chaos() -> Result {
    let (runs, part) = count_and_name(1000)?;
    let surefoot = || with_apps(release_binary);
    match part.as_deref() {
        None => surefoot().and_then(|surefoot| chaos::with_bugs_off(&surefoot, runs).and(chaos::races(&surefoot))),
        Some("faults") => chaos::with_bugs_off(&surefoot()?, runs),
        Some("races") => chaos::races(&surefoot()?),
        Some(other) => Err(format!("`{other}` is neither a number, `faults` nor `races`").into()),
    }
}

/// The task's arguments: a number of runs and a name, each optional.
fn count_and_name(usual: usize) -> Result<(usize, Option<String>)> {
    let (mut counts, mut names): (Vec<_>, Vec<_>) =
        std::env::args().skip(2).partition(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let count = counts.pop().map_or(Ok(usual), |count| count.replace([',', '_'], "").parse());
    match (count, names.pop()) {
        (Ok(count @ 1..), name) if counts.is_empty() && names.is_empty() => Ok((count, name)),
        _ => Err("give at most a number of runs, above 0, and one name".into()),
    }
}

/// Runs a script of `xtask` with the remaining arguments.
fn script(file: &str, surefoot: &Path) -> Result {
    npm_install("")?;
    let mut node = command("node", "");
    node.arg(root().join("xtask").join(file)).args(std::env::args_os().skip(2));
    node.env("SUREFOOT", surefoot).current_dir(std::env::current_dir()?);
    run(node)
}
