//! Imported tests, run for real.

use std::path::Path;

use crate::shell::{Result, command, npm_install, root, run};

/// With `chromium` as the argument the tests run there too, and with `corpus` real apps' journeys go there and back.
pub fn check(surefoot: &Path) -> Result {
    npm_install("")?;
    let (mut node, shared) = (command("node", ""), root().join("../shared"));
    let arguments: Vec<_> = std::env::args().skip(2).collect();
    match arguments.first().map(String::as_str) {
        None | Some("chromium") => node.arg("xtask/imports/main.mjs").args(&arguments),
        Some("corpus") => {
            node.arg(shared.join("check.mjs")).arg(shared.join("corpus"));
            node.args(arguments[1..].iter().flat_map(|app| ["--only", app]));
            node.args(["--", "node", "xtask/imports/round-trip.mjs"])
        }
        Some(other) => return Err(format!("`{other}` is neither `chromium` nor `corpus`").into()),
    };
    node.env("SUREFOOT", surefoot);
    run(node)
}
