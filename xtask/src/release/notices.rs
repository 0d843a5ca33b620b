//! The licences of all that is compiled into the binary.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::apps::text as field;
use crate::shell::{Result, cargo, output};

pub const FILE: &str = "THIRD-PARTY-NOTICES.txt";

/// Those under which the binary may be passed on with these notices. Any other needs a decision.
const ACCEPTED: [&str; 13] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "MIT-0",
    "MPL-2.0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];
/// Deep enough for the fonts and the C libraries that some crates carry.
const SEARCH_DEPTH: usize = 3;

const OPENING: &str = "\
Surefoot is under the MIT licence or the Apache License 2.0, as you choose. Its binary also holds the Rust standard
library (MIT OR Apache-2.0), and the packages below with the fonts and C libraries that they carry.

Each package is unchanged, and its source is published on crates.io under its name and version. For those under the
Mozilla Public License 2.0, that is the Source Code Form, which stays under that licence.

Where a package comes without the text of its licence, its authors are named, and the standard text applies.
";

pub fn text(host: &str) -> Result<String> {
    let metadata = output(cargo(&format!("metadata --locked --format-version 1 --filter-platform {host}")))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let (mut notices, mut users) = (format!("{OPENING}\n"), BTreeMap::<String, Vec<String>>::new());
    for package in linked(&metadata)? {
        let (name, licence) =
            (format!("{} {}", field(package, "name"), field(package, "version")), field(package, "license"));
        if !is_accepted(licence) {
            return Err(format!("{name} has the licence `{licence}`, which is not among those accepted").into());
        }
        notices += format!("{name} ({licence}) {}", field(package, "repository")).trim_end();
        let folder = Path::new(field(package, "manifest_path")).parent().ok_or("a package has no folder")?;
        let files = licence_files(folder, SEARCH_DEPTH)?;
        if !files.iter().any(|file| file.parent() == Some(folder)) {
            notices
                .extend(list(&package["authors"]).filter_map(Value::as_str).map(|author| format!("\n    by {author}")));
        }
        notices.push('\n');
        for file in files {
            let text = String::from_utf8_lossy(&fs::read(&file)?).trim_matches(['\n', '\r']).replace('\r', "");
            users.entry(text).or_default().push(format!("{name}: {}", file.strip_prefix(folder)?.display()));
        }
    }
    let mut texts: Vec<_> = users.into_iter().map(|(text, users)| (users.join("\n"), text)).collect();
    texts.sort();
    let rule = "=".repeat(80);
    notices.extend(texts.iter().map(|(users, text)| format!("\n{rule}\n{users}\n{rule}\n\n{text}\n")));
    Ok(notices)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The third-party packages that the binary depends on, but for those that only build or test it.
fn linked(metadata: &Value) -> Result<Vec<&Value>> {
    let nodes: BTreeMap<_, _> = list(&metadata["resolve"]["nodes"]).map(|node| (field(node, "id"), node)).collect();
    let binary =
        list(&metadata["packages"]).find(|package| package["name"] == "surefoot").ok_or("no package is surefoot")?;
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![field(binary, "id")]);
    while let Some(id) = waiting.pop() {
        if reached.insert(id) {
            let is_linked = |dependency: &&Value| list(&dependency["dep_kinds"]).any(|kind| kind["kind"].is_null());
            waiting.extend(list(&nodes[id]["deps"]).filter(is_linked).map(|dependency| field(dependency, "pkg")));
        }
    }
    let is_listed = |package: &&Value| reached.contains(field(package, "id")) && !package["source"].is_null();
    Ok(list(&metadata["packages"]).filter(is_listed).collect())
}

/// Each part of an `AND` must offer an accepted licence.
fn is_accepted(expression: &str) -> bool {
    let expression = expression.replace(['(', ')'], "").replace('/', " OR ").replace(" WITH LLVM-exception", "");
    expression.split(" AND ").all(|part| part.split(" OR ").any(|licence| ACCEPTED.contains(&licence.trim())))
}

fn licence_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let is_licence = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"]
            .iter()
            .any(|start| name.starts_with(start));
        match path.is_dir() {
            true if depth > 1 && !name.starts_with("TEST") => files.extend(licence_files(&path, depth - 1)?),
            false if is_licence && !name.ends_with(".RS") => files.push(path),
            _ => {}
        }
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_licence_that_binds_must_be_accepted() {
        let expressions = ["MIT/GPL-3.0", "(MIT OR Apache-2.0) AND Unicode-3.0", "MIT AND GPL-3.0", "GPL-3.0", ""];
        assert_eq!(expressions.map(super::is_accepted), [true, true, false, false, false]);
    }
}
