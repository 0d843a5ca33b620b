//! The HTML around a report's data. Its policy lets in its own script and style sheet, and nothing else.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

macro_rules! assets {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("web/", $file)))),*] };
}

/// Each comes after those that it imports.
const MODULES: [(&str, &str); 20] = assets![
    "dom.js",
    "theme.js",
    "list.js",
    "run.js",
    "difference.js",
    "wording.js",
    "views/about.js",
    "views/event.js",
    "views/graph.js",
    "views/inspector.js",
    "views/log.js",
    "views/picture.js",
    "views/state.js",
    "views/steps.js",
    "views/timeline.js",
    "views/comparison.js",
    "views/debugger.js",
    "views/player.js",
    "views/suite.js",
    "main.js"
];
const STYLE_SHEETS: [(&str, &str); 2] = assets!["base.css", "views.css"];

/// A module or style sheet, by its path under `web`, for other pages that show runs.
pub fn web_file(path: &str) -> Option<&'static str> {
    MODULES.iter().chain(&STYLE_SHEETS).find(|(name, _)| *name == path).map(|(_, text)| *text)
}

/// One file cannot hold modules that import each other, so they share one scope. Each `import` has to be on one line,
/// and no two modules may have a top-level name in common.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|(_, module)| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

/// A block that the browser does not run. In JSON, `<` occurs only in strings, where it can be escaped.
pub(super) fn data_block(id: &str, content: &str) -> String {
    format!("<script type=\"text/plain\" id=\"{id}\">{}</script>\n", content.replace('<', "\\u003c"))
}

pub(super) fn html(data: &str) -> String {
    // The parser turns CRLF into LF before it takes a hash.
    let (script, style) = (script(), STYLE_SHEETS.map(|(_, sheet)| sheet).concat().replace('\r', ""));
    let [script_hash, style_hash] = [&script, &style].map(|text| STANDARD.encode(Sha256::digest(text)));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{script_hash}'; style-src 'sha256-{style_hash}'; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Surefoot</title>
<style>{style}</style>
<body>
<noscript>This report needs JavaScript. It makes no requests.</noscript>
{data}<script type="module">{script}</script>
"#
    )
}
