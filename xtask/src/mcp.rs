//! The checks and the measurement in `xtask/mcp`.

use std::path::Path;
use std::process::Stdio;

use crate::shell::{Result, command, npm_install, run};

pub fn check(surefoot: &Path) -> Result {
    script("client", surefoot, [])?;
    install_tesseract()?;
    script("ocr", surefoot, [])
}

pub fn tokens(surefoot: &Path) -> Result {
    script("tokens", surefoot, std::env::args().skip(2))
}

fn script(name: &str, surefoot: &Path, arguments: impl IntoIterator<Item = String>) -> Result {
    npm_install("")?;
    let mut node = command("node", &format!("xtask/mcp/{name}.mjs"));
    node.args(arguments).env("SUREFOOT", surefoot);
    run(node)
}

fn install_tesseract() -> Result {
    if command("tesseract", "--version").stdout(Stdio::null()).status().is_ok() {
        return Ok(());
    }
    run(command("apt-get", "update -q"))
        .and_then(|()| run(command("apt-get", "install -y -q --no-install-recommends tesseract-ocr tesseract-ocr-eng")))
        .map_err(|error| format!("the OCR check needs the tesseract program; install it. {error}").into())
}
