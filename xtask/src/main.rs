//! The project's chores: `cargo xtask TASK`.

mod api;
mod apps;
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
mod vault;

use std::process::ExitCode;

use shell::{Result, apt_install, binary, cargo, command, npm, npm_install, root, run};

type Task = fn() -> Result;

/// `test` runs these in order, the cheapest first. Each can also be run alone.
const STAGES: [(&str, &str, Task); 18] = [
    ("lint", "rustfmt, clippy, ESLint and the type checks", lint),
    ("unit", "the Rust tests, the HTML tests and the end-to-end cases", || {
        run(cargo("test --workspace --no-fail-fast"))
    }),
    ("apps", "every journey and seeded bug of apps/", || apps::check_all(&debug_binary()?)),
    ("repeats", "a soak of 100 runs", || soak::soak(&with_apps(debug_binary)?, 100, None)),
    ("bounds", "the boundary checks on Foundry, with and without their rules", bounds),
    ("report", "the HTML report, in Chromium", || in_chromium("xtask/report/report.test.mjs")),
    ("console", "the console, in Chromium and in Surefoot", || {
        in_chromium("xtask/console/chromium.test.mjs xtask/console/journeys.test.mjs")
    }),
    ("confirm", "a second opinion from Playwright and Chromium", confirm),
    ("forms", "mail from a real Mailpit on loopback, and people, scripts and touch beside Chromium", forms),
    ("api", "the server's API under schemathesis; a number tries that many examples", || {
        api::fuzz(std::env::args().nth(2))
    }),
    ("fleet", "the server on PostgreSQL, NATS and S3; also kill, cost or lists [N]", || fleet::run_task(&[])),
    ("vault", "secrets from a real HashiCorp Vault on loopback", vault::test),
    ("sdks", "the planners' clients, against their providers' SDKs", || planners("sdks.mjs", debug_binary)),
    ("mcp", "a task by the official MCP client, and OCR", || mcp::check(&with_apps(debug_binary)?)),
    ("imports", "[chromium|corpus]: recorded Playwright tests, as journeys", || {
        imports::check(&with_apps(debug_binary)?)
    }),
    ("docs", "[PAGE...]: the commands in the docs", docs),
    ("install", "`cargo install` from git, the archive, and the workflow for users", release::check_installs),
    ("shared", "the cases and real apps in ../shared, where that exists", shared),
];

fn main() -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let result = match (name.as_str(), STAGES.iter().find(|(stage, ..)| *stage == name)) {
        ("fleet", _) => fleet::run_task(&std::env::args().skip(2).collect::<Vec<_>>()),
        (_, Some((.., task))) => task(),
        ("demo", _) => demo(),
        ("dist", _) => given_or(release_binary).and_then(|surefoot| release::pack(&surefoot)).map(drop),
        ("compare", _) => on_release_build("compare/main.mjs"),
        ("compat", _) => on_release_build("compare/verdicts.mjs"),
        ("bench", _) => npm("apps", "build").and_then(|()| on_release_build("bench/main.mjs")),
        ("watch", _) => on_release_build("watch/main.mjs"),
        ("soak", _) => soak(),
        ("chaos", _) => chaos(),
        ("fuzz", _) => count_and_name(600).and_then(|(seconds, target)| fuzz::fuzz(seconds, target.as_deref())),
        ("goals", _) => planners("goals.mjs", release_binary),
        ("replays", _) => with_apps(release_binary).and_then(|surefoot| replays::corpus(&surefoot)),
        ("tokens", _) => with_apps(release_binary).and_then(|surefoot| mcp::tokens(&surefoot)),
        ("test", _) => test(),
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

fn test() -> Result {
    STAGES.iter().try_for_each(|(name, _, task)| {
        let began = std::time::Instant::now();
        task().inspect(|()| eprintln!("The {name} stage passed in {} s.", began.elapsed().as_secs()))
    })
}

fn demo() -> Result {
    run(cargo("build --release"))?;
    apps::demo(&binary("release"))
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

/// Builds the apps and a binary. With `SUREFOOT` set, that binary and the apps are taken as they are.
fn with_apps(build: fn() -> Result<std::path::PathBuf>) -> Result<std::path::PathBuf> {
    given_or(|| npm("apps", "build").and_then(|()| build()))
}

/// The binary that `SUREFOOT` names, or else one that is built.
fn given_or(build: impl FnOnce() -> Result<std::path::PathBuf>) -> Result<std::path::PathBuf> {
    std::env::var_os("SUREFOOT").map_or_else(build, |given| Ok(std::path::absolute(given)?))
}

fn release_binary() -> Result<std::path::PathBuf> {
    run(cargo("build --release"))?;
    Ok(binary("release"))
}

/// Runs a script of `xtask` with the remaining arguments.
fn on_release_build(script: &str) -> Result {
    npm_install("")?;
    let surefoot = given_or(release_binary)?;
    let mut node = command("node", "");
    node.arg(root().join("xtask").join(script)).args(std::env::args_os().skip(2));
    node.env("SUREFOOT", surefoot).current_dir(std::env::current_dir()?);
    run(node)
}

fn install_playwright() -> Result {
    apt_install(&std::env::var("CHROMIUM").unwrap_or("chromium".into()), "chromium")?;
    npm_install("")
}

fn confirm() -> Result {
    install_playwright()?;
    run(cargo("test --workspace --test e2e second_opinion -- --ignored"))
}

/// Runs files of tests with Node.
fn in_chromium(files: &str) -> Result {
    install_playwright()?;
    let mut node = command("node", &format!("--test {files}"));
    node.env("SUREFOOT", debug_binary()?);
    run(node)
}

fn forms() -> Result {
    install_playwright()?;
    let mut node = command("node", "--test xtask/forms/forms.test.mjs");
    node.env("MAILPIT", shell::conda_program("mailpit", "--help")?).env("SUREFOOT", with_apps(debug_binary)?);
    run(node)
}

/// Runs a script of `xtask/planners`.
fn planners(script: &str, build: fn() -> Result<std::path::PathBuf>) -> Result {
    npm_install("")?;
    npm("xtask/planners", "types")?;
    let mut node = command("node", &format!("xtask/planners/{script}"));
    node.env("SUREFOOT", with_apps(build)?);
    run(node)
}

fn lint() -> Result {
    run(cargo("fmt --all --check"))?;
    npm("", "lint")?;
    npm("apps", "lint")?;
    match std::env::var_os("RUSTC_WORKSPACE_WRAPPER") {
        Some(compiler) if std::path::Path::new(&compiler).ends_with(".ci/clippy") => debug_binary().map(drop),
        _ => run(cargo("clippy --workspace --all-targets -- -D warnings")),
    }
}

/// Asks for the same packages and targets as `cargo test`, so that features agree and nothing is compiled twice.
fn debug_binary() -> Result<std::path::PathBuf> {
    run(cargo("test --workspace --no-run"))?;
    Ok(binary("debug"))
}

fn bounds() -> Result {
    let mut node = command("node", "xtask/boundaries/main.mjs");
    node.env("SUREFOOT", with_apps(debug_binary)?);
    run(node)
}

fn docs() -> Result {
    install_playwright()?;
    let mut node = command("node", "xtask/docs/main.mjs");
    node.args(std::env::args_os().skip(2));
    node.env("SUREFOOT", given_or(debug_binary)?).env("XTASK", std::env::current_exe()?);
    run(node)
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
