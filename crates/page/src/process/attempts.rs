//! What a page must not be able to do, so that a test can have a real one try. A release build leaves it out.

use std::io;
use std::net::{Ipv4Addr, TcpStream};

use surefoot_protocol::Attempts;

/// One line for each: `file: done`, or `file: ` and the number of the error.
pub fn attempt(Attempts { file, port, program, process }: &Attempts) -> String {
    // SAFETY: `kill` takes only numbers. A process ignores this signal unless it has asked for it.
    let signalled = *process > 1 && unsafe { libc::kill(*process, libc::SIGWINCH) } == 0;
    let outcomes = [
        ("signal", if signalled { Ok(()) } else { Err(io::Error::last_os_error()) }),
        ("file", std::fs::File::open(file).map(drop)),
        ("socket", TcpStream::connect((Ipv4Addr::LOCALHOST, *port)).map(drop)),
        ("program", std::process::Command::new(program).arg("--version").status().map(drop)),
        ("execute", Err(execute_missing(file))),
    ];
    let line = |(name, outcome): &(&str, io::Result<()>)| match outcome {
        Ok(()) => format!("{name}: done\n"),
        Err(error) => format!("{name}: {}\n", error.raw_os_error().unwrap_or_default()),
    };
    outcomes.iter().map(line).collect()
}

/// Starting a program fails at its fork, so this tries the other half, on a path where there is nothing to run.
fn execute_missing(beside: &str) -> io::Error {
    let path = std::ffi::CString::new(format!("{beside}.missing")).unwrap_or_default();
    // SAFETY: the path and the list of arguments both end in a null.
    unsafe { libc::execv(path.as_ptr(), [path.as_ptr(), std::ptr::null()].as_ptr()) };
    io::Error::last_os_error()
}
