//! Printing that survives a closed pipe or a full disk, and tells of it in the exit code.

use std::io::{self, ErrorKind, Write, stderr, stdout};
use std::sync::OnceLock;

use crate::error::Error;

/// What a shell shows for a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

/// Why standard output first failed.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Writes a result to standard output. False if that is closed or full.
pub fn print(text: &str) -> bool {
    noting(writeln!(stdout(), "{}", text.trim_end_matches('\n')))
}

/// Writes to standard error. If that is closed, there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = writeln!(stderr(), "{}", text.trim_end_matches('\n'));
}

fn noting(written: io::Result<()>) -> bool {
    written.map_err(|error| FAILURE.set(error)).is_ok()
}

/// A command whose result was lost has not succeeded. Any other code stands.
pub fn exit_code(code: u8) -> u8 {
    let lost = match FAILURE.get() {
        None => 0,
        Some(error) if error.kind() == ErrorKind::BrokenPipe => CLOSED_PIPE,
        Some(error) => Error::Trouble(format!("cannot write to standard output: {error}")).report(),
    };
    if code == 0 { lost } else { code }
}

/// Prints the help, the version or what is wrong with the arguments, and ends the process.
pub fn exit_with(message: &clap::Error) -> ! {
    let written = message.print();
    if !message.use_stderr() {
        noting(written);
    }
    std::process::exit(exit_code(message.exit_code() as u8).into())
}
