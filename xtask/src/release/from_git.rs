//! `cargo install --locked --git`, on the working tree as it is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::shell::{Result, binary, cargo, command, root, run, target};

/// Cargo names its clone after the repository.
const REPOSITORY: &str = "surefoot-install-check";

/// Returns the installed binary. Its source is gone by then, so it cannot depend on a file there.
pub fn install(scratch: &Path) -> Result<PathBuf> {
    let (repository, prefix) = (scratch.join(REPOSITORY), scratch.join("cargo-root"));
    commit_working_tree(&repository)?;
    // Cargo takes the files of its clones never to change, and would reuse our crates from an earlier install.
    run(cargo("clean --workspace"))?;
    let mut install = cargo("install --locked surefoot --git");
    install.arg(format!("file://{}", repository.display())).arg("--root").arg(&prefix);
    install.env_remove("RUSTC_WORKSPACE_WRAPPER");
    with_the_dependencies_of_the_tests(&mut install)?;
    let installed = run(install);
    // It stands where the tests' binary belongs, which the next build puts back.
    let _ = fs::remove_file(binary("debug"));
    remove_clones()?;
    installed.map(|()| prefix.join("bin/surefoot"))
}

fn commit_working_tree(repository: &Path) -> Result {
    let identity = "-c user.name=surefoot -c user.email=surefoot@example.invalid -c commit.gpgsign=false";
    fs::create_dir(repository)?;
    for arguments in ["init --quiet", "add --all", &format!("{identity} commit --quiet --no-verify --message install")]
    {
        let mut git = command("git", arguments);
        git.env("GIT_DIR", repository.join(".git")).env("GIT_WORK_TREE", root()).env_remove("GIT_INDEX_FILE");
        run(git)?;
    }
    Ok(())
}

/// Cargo shares nothing between profiles. So this installs in the profile of the tests, whose dependencies are built as
/// in a release already. Our own crates get the code of a release, which carries its files, but are not optimised: that
/// would take most of ten minutes.
fn with_the_dependencies_of_the_tests(install: &mut Command) -> Result {
    install.arg("--debug").arg("--target-dir").arg(target());
    for folder in root().join("crates").read_dir()? {
        let package = format!("surefoot-{}", folder?.file_name().display()).replace("surefoot-surefoot", "surefoot");
        for setting in ["debug-assertions=false", "overflow-checks=false"] {
            install.arg("--config").arg(format!("profile.dev.package.{package}.{setting}"));
        }
    }
    Ok(())
}

fn remove_clones() -> Result {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let git = home.ok_or("cargo has no home")?.join("git");
    for clone in ["checkouts", "db"].iter().flat_map(|part| git.join(part).read_dir()).flatten().flatten() {
        if clone.file_name().to_string_lossy().starts_with(REPOSITORY) {
            fs::remove_dir_all(clone.path())?;
        }
    }
    Ok(())
}
