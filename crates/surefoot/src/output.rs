//! Printing that survives a closed pipe.

use std::io::{Write, stderr, stdout};

/// Writes a result to standard output. False if nobody is reading any more.
pub fn print(text: &str) -> bool {
    writeln!(stdout(), "{}", text.trim_end_matches('\n')).is_ok()
}

/// Writes to standard error. If that is closed, there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = writeln!(stderr(), "{}", text.trim_end_matches('\n'));
}
