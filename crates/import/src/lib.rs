//! Turns Playwright tests into journeys.
//!
//! The source is parsed and followed statement by statement, but never run. A statement that has no equivalent becomes
//! a `TODO:` step, with which a journey does not compile.

mod draft;
mod place;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod words;

use std::path::Path;

pub const MAX_SOURCE_BYTES: u64 = 1 << 20;
const MAX_BRACKET_DEPTH: usize = 1000;
/// The parser recurses without a limit of its own, at worst once for each byte. Brackets take far more than this.
const STACK_PER_BYTE: usize = 512;
const LEAST_STACK: usize = 64 << 20;

/// A reason that is shown to the user.
type Result<T> = std::result::Result<T, String>;

/// One file to write.
#[derive(Debug)]
pub struct Imported {
    pub file_name: String,
    pub text: String,
    pub marks: Vec<Mark>,
}

/// A statement that has no equivalent.
#[derive(Debug, Clone)]
pub struct Mark {
    /// In the test's file.
    pub line: usize,
    pub reason: String,
}

/// The journeys of the tests in `source`, which is the text of `file`. Their paths are relative to `folder`.
/// The error starts with the file's name.
pub fn import(file: &Path, source: &str, folder: &Path) -> Result<Vec<Imported>> {
    let name = file.display();
    if source.len() as u64 > MAX_SOURCE_BYTES {
        return Err(format!("{name} is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20));
    } else if depth(source, b"([{", b")]}").max(depth(source, b"<", b">")) > MAX_BRACKET_DEPTH {
        return Err(format!("{name} nests brackets more than {MAX_BRACKET_DEPTH} deep"));
    }
    let work = || {
        let program = syntax::parse(file, source).map_err(|problem| format!("{name}:{problem}"))?;
        reader::read(&program, source, file, folder).map_err(|problem| format!("{name} {problem}"))
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(LEAST_STACK + STACK_PER_BYTE * source.len());
        let thread = thread.spawn_scoped(scope, work).map_err(|error| format!("{name} cannot be parsed: {error}"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn depth(source: &str, opening: &[u8], closing: &[u8]) -> usize {
    let depths = source.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(opening.contains(&byte))).saturating_sub(closing.contains(&byte).into());
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
