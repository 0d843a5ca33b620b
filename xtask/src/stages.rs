//! The stages of `cargo xtask test`.

use crate::builds::{debug_binary, with_apps};
use crate::shell::{self, Result, apt_install, cargo, command, npm, npm_install, root, run};
use crate::{api, apps, fleet, imports, mcp, release, soak, vault};

type Task = fn() -> Result;

/// `test` runs these in order, the cheapest first. Each can also be run alone.
pub const STAGES: [(&str, &str, Task); 18] = [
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
    ("shared", "the cases and real apps in ../shared, where that exists", shared),
    // Last, because it discards the build of the tests.
    ("install", "`cargo install` from git, the archive, and the workflow for users", release::check_installs),
];

pub fn test() -> Result {
    STAGES.iter().try_for_each(|(name, _, task)| {
        let began = std::time::Instant::now();
        task().inspect(|()| eprintln!("The {name} stage passed in {} s.", began.elapsed().as_secs()))
    })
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

fn bounds() -> Result {
    let mut node = command("node", "xtask/boundaries/main.mjs");
    node.env("SUREFOOT", with_apps(debug_binary)?);
    run(node)
}

fn install_playwright() -> Result {
    apt_install(&std::env::var("CHROMIUM").unwrap_or("chromium".into()), "chromium")?;
    npm_install("")
}

/// Runs files of tests with Node.
fn in_chromium(files: &str) -> Result {
    install_playwright()?;
    let mut node = command("node", &format!("--test {files}"));
    node.env("SUREFOOT", debug_binary()?);
    run(node)
}

fn confirm() -> Result {
    install_playwright()?;
    run(cargo("test --workspace --test e2e second_opinion -- --ignored"))
}

fn forms() -> Result {
    install_playwright()?;
    let mut node = command("node", "--test xtask/forms/forms.test.mjs");
    node.env("MAILPIT", shell::conda_program("mailpit", "--help")?).env("SUREFOOT", with_apps(debug_binary)?);
    run(node)
}

/// Runs a script of `xtask/planners`.
pub fn planners(script: &str, build: fn() -> Result<std::path::PathBuf>) -> Result {
    npm_install("")?;
    npm("xtask/planners", "types")?;
    let mut node = command("node", &format!("xtask/planners/{script}"));
    node.env("SUREFOOT", with_apps(build)?);
    run(node)
}

fn docs() -> Result {
    install_playwright()?;
    let mut node = command("node", "xtask/docs/main.mjs");
    node.args(std::env::args_os().skip(2));
    node.env("SUREFOOT", with_apps(debug_binary)?).env("XTASK", std::env::current_exe()?);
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
