//! A journey, its lock file and a journey that it may include: from bytes to steps, graphs and an exported test.

use std::path::Path;

use surefoot_journey::graph::Graph;
use surefoot_journey::{compile_fenced, lock, playwright};

use crate::{joined, parts, project_files, write_part};

const INCLUDING: &str =
    "- Do \"part.md\"\n- Start from \"part.md\"\n- Click \"{{a}}\"\x1c\x1c---\nfixtures: { a: b }\n---\n- Reload";

pub fn seeds() -> Vec<Vec<u8>> {
    let files = ["crates/surefoot/tests/cases", "apps"].into_iter().flat_map(|folder| project_files(folder, ".md"));
    let own = files.map(|file| joined([file.clone(), lock::path(&file)]));
    own.chain([INCLUDING.into(), INCLUDING.encode_utf16().take(15).flat_map(u16::to_le_bytes).collect()]).collect()
}

pub fn run(input: &[u8], folder: &Path) -> bool {
    let [own, locked, included] = parts(input);
    let (path, part) = (folder.join("journey.md"), folder.join("part.md"));
    write_part(&lock::path(&path), locked);
    write_part(&part, included);
    let Ok(decoded) = surefoot_files::decode(own) else { return false };
    let fence = move |file: &Path| if file == part { Ok(()) } else { Err("it is not here".into()) };
    match compile_fenced(&path, decoded.text, &|name| name.contains('.'), Box::new(fence)) {
        Ok(journey) => {
            let graph = Graph::new(&journey);
            let shown = [graph.to_text(), graph.to_mermaid(), graph.to_json().unwrap(), playwright::export(&journey)];
            assert!(!journey.steps.is_empty() && shown.iter().all(|text| !text.is_empty()));
            true
        }
        Err(mistakes) => {
            assert!(!mistakes.is_empty() && mistakes.iter().all(|mistake| !mistake.message.is_empty()));
            false
        }
    }
}
