//! The archive, and the test of both ways to install.

mod archive;
mod from_git;
mod notices;
mod trial;

use std::path::Path;

pub use self::archive::pack;
use crate::runs::Scratch;
use crate::shell::{Result, command, conda_program, run};

const WORKFLOW: &str = "ci/github-actions.yml";

/// Installs from git, packs that binary, and tries both far from the checkout. `SUREFOOT` stands in for the first.
pub fn check_installs() -> Result {
    let mut actionlint = command(conda_program("actionlint", "-version")?, "");
    actionlint.arg(WORKFLOW);
    run(actionlint)?;

    let scratch = Scratch::new("install")?;
    let installed = crate::builds::given_or(|| {
        let installed = from_git::install(scratch.path())?;
        // The README's first command needs the binary of a release, and no other stage has one.
        crate::apps::demo(&installed).map(|()| installed)
    })?;
    let archive = pack(&installed)?;
    let site = trial::serve(&archive)?;
    trial::alone(&installed, &scratch.path().join("from-git"), &site)?;
    let unpacked = trial::workflow(&archive, &scratch.path().join("workflow"), &site)?;
    trial::alone(&unpacked.join("surefoot"), &scratch.path().join("from-archive"), &site)?;
    check_contents(&unpacked)?;
    println!("Both installs ran a journey, and so did the workflow.");
    Ok(())
}

fn check_contents(unpacked: &Path) -> Result {
    let wanted = [
        ("LICENSE-MIT", "Permission is hereby granted"),
        ("LICENSE-APACHE", "Apache License"),
        (notices::FILE, "Mozilla Public License Version 2.0"),
        (notices::FILE, "SIL OPEN FONT LICENSE"),
        (notices::FILE, "Bitstream Vera"),
        (notices::FILE, "Fabrice Bellard"),
        ("completions/surefoot.bash", "--base-url"),
        ("completions/_surefoot", "--base-url"),
        ("completions/surefoot.fish", "base-url"),
        ("docs/install.md", "# Installing"),
    ];
    for (file, words) in wanted {
        if !std::fs::read_to_string(unpacked.join(file)).is_ok_and(|text| text.contains(words)) {
            return Err(format!("the archive has no {file} with \"{words}\" in it").into());
        }
    }
    Ok(())
}
