//! The checks and the measurement in `xtask/mcp`.

use std::path::Path;

use crate::shell::{Result, apt_install, command, npm_install, run};

pub fn check(surefoot: &Path) -> Result {
    script("client", surefoot, [])?;
    apt_install("tesseract", "tesseract-ocr tesseract-ocr-eng")?;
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
