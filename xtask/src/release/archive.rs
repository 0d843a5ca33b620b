//! `cargo xtask dist`.

use std::fs;
use std::path::{Path, PathBuf};

use super::notices;
use crate::shell::{Result, command, output, run, target};

const COMPLETIONS: [(&str, &str); 3] = [("bash", "surefoot.bash"), ("zsh", "_surefoot"), ("fish", "surefoot.fish")];

/// Writes the archive and its checksum, and returns the archive's path.
pub fn pack(surefoot: &Path) -> Result<PathBuf> {
    let compiler = output(command("rustc", "-vV"))?;
    let host = compiler.lines().find_map(|line| line.strip_prefix("host: ")).ok_or("rustc names no host")?;
    let name = format!("{}-{host}", output(command(surefoot, "--version"))?.trim().replace(' ', "-"));
    let (dist, archive) = (target().join("dist"), format!("{name}.tar.gz"));
    let folder = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(folder.join("completions"))?;

    fs::copy(surefoot, folder.join("surefoot"))?;
    let mut copy = command("cp", "-R README.md LICENSE-APACHE LICENSE-MIT ci docs");
    copy.arg(&folder);
    run(copy)?;
    fs::write(folder.join(notices::FILE), notices::text(host)?)?;
    for (shell, file) in COMPLETIONS {
        fs::write(folder.join("completions").join(file), output(command(surefoot, &format!("completions {shell}")))?)?;
    }

    let in_dist = |program, arguments: &str| {
        let mut command = command(program, arguments);
        command.current_dir(&dist);
        command
    };
    run(in_dist("tar", &format!("--owner=0 --group=0 --numeric-owner --sort=name -czf {archive} {name}")))?;
    fs::write(dist.join(format!("{archive}.sha256")), output(in_dist("sha256sum", &archive))?)?;
    fs::remove_dir_all(folder)?;
    println!("{}", dist.join(&archive).display());
    Ok(dist.join(archive))
}
