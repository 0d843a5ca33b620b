//! Runs other programs from the project's root.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn binary(profile: &str) -> PathBuf {
    target().join(profile).join("surefoot")
}

/// `arguments` are split at spaces.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    command
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or("cargo".into()), arguments);
    // `cargo run` describes xtask in these. Build scripts that watch them would rerun, and rebuild their crates.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub fn run(mut command: Command) -> Result {
    let words: Vec<_> =
        [command.get_program()].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|error| format!("`{line}` did not start: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` ended with {status}").into()) }
}

/// What the command prints on standard output.
pub fn output(mut command: Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let ran = command.stderr(Stdio::inherit()).output().map_err(|error| format!("{program} did not start: {error}"))?;
    if ran.status.success() {
        Ok(String::from_utf8(ran.stdout)?)
    } else {
        Err(format!("{program} ended with {}", ran.status).into())
    }
}

/// The program on the path, if it starts with `probe`, or else conda-forge's, installed in the build folder.
pub fn conda_program(name: &str, probe: &str) -> Result<PathBuf> {
    conda_program_of(name, name, probe)
}

/// The same where the package has another name.
pub fn conda_program_of(package: &str, name: &str, probe: &str) -> Result<PathBuf> {
    if command(name, probe).output().is_ok() {
        return Ok(name.into());
    }
    let prefix = target().join("tools").join(package);
    let program = prefix.join("bin").join(name);
    if !program.exists() {
        let mut install =
            command("micromamba", &format!("create --yes --quiet --channel conda-forge {package} --prefix"));
        install.arg(&prefix);
        run(install).map_err(|error| format!("{error}. Put `{name}` or `micromamba` on the path"))?;
    }
    Ok(program)
}

/// Runs a script of the package in `folder`.
pub fn npm(folder: &str, script: &str) -> Result {
    npm_install(folder)?;
    run_npm(folder, &format!("run {script}"))
}

/// Installs what the lock file in `folder` lists, unless that is done.
pub fn npm_install(folder: &str) -> Result {
    let modified = |file: &str| root().join(folder).join(file).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run_npm(folder, "ci --no-audit --no-fund")?;
    }
    Ok(())
}

fn run_npm(folder: &str, arguments: &str) -> Result {
    let mut npm = command("npm", arguments);
    npm.current_dir(root().join(folder));
    run(npm)
}

/// Installs Debian's `packages`, unless `program` is there.
pub fn apt_install(program: &str, packages: &str) -> Result {
    if command(program, "--version").output().is_ok() {
        return Ok(());
    }
    run(command("apt-get", "update -q"))
        .and_then(|()| run(command("apt-get", &format!("install -y -q --no-install-recommends {packages}"))))
        .map_err(|error| format!("this check needs the {program} program; install it. {error}").into())
}
