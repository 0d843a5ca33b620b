//! The server's API under schemathesis, which is installed in the build folder.

use crate::builds::{debug_binary, given_or};
use crate::shell::{Result, apt_install, binary, command, root, run};

const REQUIREMENTS: &str = "xtask/api/requirements.txt";

/// `examples` is how many to try for each route. Without it, they are few and always the same.
pub fn fuzz(examples: Option<String>) -> Result {
    let mut node = command("node", "xtask/api/fuzz.mjs");
    node.args(examples).env("SUREFOOT", given_or(debug_binary)?).env("SCHEMATHESIS", schemathesis()?);
    run(node)
}

fn schemathesis() -> Result<std::path::PathBuf> {
    let folder = binary("tools").with_file_name("schemathesis");
    let (wanted, stamp) = (std::fs::read(root().join(REQUIREMENTS))?, folder.join("requirements.txt"));
    if std::fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        let make = || {
            let mut python = command("python3", "-m venv --clear");
            python.arg(&folder);
            run(python)
        };
        // Debian packages this part of Python apart.
        make().or_else(|_| apt_install("python3-venv", "python3-venv").and_then(|()| make()))?;
        run(command(folder.join("bin/pip"), &format!("install --quiet --no-compile --requirement {REQUIREMENTS}")))?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(folder.join("bin/schemathesis"))
}
