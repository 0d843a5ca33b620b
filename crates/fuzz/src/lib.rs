//! Fuzz targets for what Surefoot parses itself. A finding is a panic, a hang or a lack of memory.
//!
//! `cargo xtask fuzz` runs them under libFuzzer. The tests run them on seeded changes to their seeds.

mod bundle;
mod journey;
mod message;
mod policy;
mod rows;
mod tape;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub struct Target {
    pub name: &'static str,
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Is given a folder of its own to write to. Says whether the input was accepted.
    pub run: fn(&[u8], &Path) -> bool,
}

pub static TARGETS: [Target; 6] = [
    Target { name: "journey", seeds: journey::seeds, run: journey::run },
    Target { name: "rows", seeds: rows::seeds, run: rows::run },
    Target { name: "policy", seeds: policy::seeds, run: policy::run },
    Target { name: "message", seeds: message::seeds, run: message::run },
    Target { name: "tape", seeds: tape::seeds, run: tape::run },
    Target { name: "bundle", seeds: bundle::seeds, run: bundle::run },
];

/// Stands between the files of an input that has several.
const SEPARATOR: u8 = 0x1c;

fn parts<const N: usize>(input: &[u8]) -> [&[u8]; N] {
    let mut parts = input.splitn(N, |byte| *byte == SEPARATOR);
    std::array::from_fn(|_| parts.next().unwrap_or_default())
}

/// An empty part stands for a file that is not there.
fn write_part(file: &Path, content: &[u8]) {
    let _ = std::fs::remove_file(file);
    if !content.is_empty() {
        std::fs::write(file, content).unwrap();
    }
}

/// The files under a folder of the project whose names end so, in order.
fn project_files(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let within = |path: PathBuf| match path.is_dir() {
        true if path.ends_with("node_modules") || path.ends_with("dist") => Vec::new(),
        true => project_files(path, ending),
        false => path.to_string_lossy().ends_with(ending).then_some(path).into_iter().collect(),
    };
    paths.into_iter().flat_map(within).collect()
}

/// One input from these files.
fn joined(files: impl IntoIterator<Item = PathBuf>) -> Vec<u8> {
    files.into_iter().map(|file| std::fs::read(file).unwrap_or_default()).collect::<Vec<_>>().join(&SEPARATOR)
}
