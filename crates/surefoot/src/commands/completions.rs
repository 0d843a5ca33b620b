//! `surefoot completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::error::Result;
use crate::output;

#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

pub fn completions(arguments: &Completions) -> Result<u8> {
    // The generator panics if it cannot write, so it gets no pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Arguments::command(), "surefoot", &mut script);
    output::print(&String::from_utf8_lossy(&script));
    Ok(0)
}
