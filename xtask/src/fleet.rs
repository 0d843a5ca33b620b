//! The server on real PostgreSQL, NATS and SeaweedFS. `xtask/fleet` starts them.

use std::path::PathBuf;

use crate::builds::{debug_binary, given_or, release_binary, with_apps};
use crate::shell::{Result, apt_install, cargo, command, conda_program_of, run};

const SERVER_TESTS: &str = "serve:: fleet::";
const STORE_TESTS: &str = "tests::dispatching:: tests::dumping:: tests::states::";

/// The store's tests and the server's, and then a small kill test. `arguments` choose another task.
pub fn run_task(arguments: &[String]) -> Result {
    let mut node = command("node", "xtask/fleet/main.mjs");
    let surefoot = match arguments.first().map(String::as_str) {
        None => {
            node = cargo_in_node(&format!("test --workspace --lib --test e2e -- {SERVER_TESTS} {STORE_TESTS}"));
            debug_binary()?
        }
        Some("cost") => with_apps(release_binary)?,
        Some("kill" | "lists") => given_or(release_binary)?,
        Some(_) => PathBuf::new(),
    };
    node.args(arguments).env("SUREFOOT", surefoot).env("POSTGRES_BIN", postgres()?).env("NATS_SERVER", nats()?);
    node.env("WEED", conda_program_of("seaweedfs", "weed", "version")?);
    run(node)
}

/// Has the script run cargo, in the environment that cargo needs.
fn cargo_in_node(arguments: &str) -> std::process::Command {
    let (cargo, mut node) = (cargo(arguments), command("node", "xtask/fleet/main.mjs test"));
    node.arg(cargo.get_program()).args(cargo.get_args());
    for (name, _) in cargo.get_envs() {
        node.env_remove(name);
    }
    node
}

/// The folder of its programs, which Debian keeps off the path.
fn postgres() -> Result<PathBuf> {
    let debians = || {
        let versions = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        versions.map(|version| version.path().join("bin")).filter(|folder| folder.join("initdb").exists()).max()
    };
    if debians().is_none() {
        apt_install("initdb", "postgresql")?;
    }
    Ok(debians().unwrap_or_default())
}

/// Debian's is not on the path of a user who is not root.
fn nats() -> Result<&'static str> {
    let debians = "/usr/sbin/nats-server";
    if !std::path::Path::new(debians).exists() {
        apt_install("nats-server", "nats-server")?;
    }
    Ok(if std::path::Path::new(debians).exists() { debians } else { "nats-server" })
}
