//! The project's chores: `cargo xtask TASK`.

mod apps;
mod shell;

use std::process::ExitCode;

use shell::{Result, binary, cargo, command, npm, npm_install, root, run};

type Task = fn() -> Result;

/// `test` runs these in order, the cheapest first. Each can also be run alone.
const STAGES: [(&str, &str, Task); 4] = [
    ("lint", "rustfmt, clippy, ESLint and the type checks", lint),
    ("unit", "the Rust tests, the HTML tests and the end-to-end cases", || {
        run(cargo("test --workspace --no-fail-fast"))
    }),
    ("apps", "every journey and seeded bug of apps/", || apps::check_all(&debug_binary()?)),
    ("shared", "the cases and real apps in ../shared, where that exists", shared),
];

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let result = match (name.as_str(), STAGES.iter().find(|(stage, ..)| *stage == name)) {
        (_, Some((.., task))) => task(),
        ("demo", _) => demo(),
        ("compare", _) => on_release_build("main.mjs"),
        ("compat", _) => on_release_build("verdicts.mjs"),
        ("test", _) => STAGES.iter().try_for_each(|(.., task)| task()),
        _ => {
            eprintln!("usage: cargo xtask TASK\n\n  demo    builds Surefoot, starts an app and runs its journeys");
            eprintln!("  compare runs a journey in Surefoot and in Chromium, and lists the differences");
            eprintln!("  compat  installs the third-party apps of compat/ and runs their journeys");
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
    run(cargo("build --release"))?;
    apps::demo(&binary("release"))
}

/// Runs a script of `xtask/compare` with the remaining arguments.
fn on_release_build(script: &str) -> Result {
    npm_install("")?;
    run(cargo("build --release"))?;
    let mut node = command("node", "");
    node.arg(root().join("xtask/compare").join(script)).args(std::env::args_os().skip(2));
    node.env("SUREFOOT", binary("release")).current_dir(std::env::current_dir()?);
    run(node)
}

fn lint() -> Result {
    run(cargo("fmt --all --check"))?;
    npm("", "lint")?;
    npm("apps", "lint")?;
    run(cargo("clippy --workspace --all-targets -- -D warnings"))
}

/// Asks for the same packages and targets as `cargo test`, so that features agree and nothing is compiled twice.
fn debug_binary() -> Result<std::path::PathBuf> {
    run(cargo("test --workspace --no-run"))?;
    Ok(binary("debug"))
}

fn shared() -> Result {
    let shared = root().join("../shared");
    if !shared.join("check.mjs").exists() {
        eprintln!("There is no ../shared, so its cases are skipped.");
        return Ok(());
    }
    let surefoot = debug_binary()?;
    ["cases", "corpus"].into_iter().try_for_each(|folder| {
        let mut check = command("node", "");
        check.arg(shared.join("check.mjs")).arg(shared.join(folder)).arg("--").arg(&surefoot).arg("run");
        run(check)
    })
}
