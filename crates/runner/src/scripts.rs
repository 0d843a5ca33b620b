//! The scripts that `Run` may start, and the starting of one. No shell reads an argument.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::process::Command;

const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const LINES_QUOTED: usize = 3;
const POLL: Duration = Duration::from_millis(100);

/// Files, and folders with all that is in them. The default allows nothing.
#[derive(Debug, Clone, Default)]
pub struct Scripts(Vec<PathBuf>);

impl Scripts {
    pub fn new(places: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(places.into_iter().filter_map(|place| Path::new(".").join(place).canonicalize().ok()).collect())
    }

    /// Where the file really is, if it may be run.
    pub fn admit(&self, file: &Path) -> Option<PathBuf> {
        file.canonicalize().ok().filter(|real| self.0.iter().any(|place| real.starts_with(place)))
    }
}

pub(crate) struct Launch<'a> {
    pub file: &'a Path,
    pub arguments: &'a [String],
    pub folder: &'a Path,
    /// They take the place of all of Surefoot's own, which hold its key and secrets.
    pub variables: &'a [(&'a str, String)],
}

pub(crate) struct Ended {
    pub status: ExitStatus,
    pub output: String,
    errors: String,
}

impl Ended {
    pub fn last_words(&self) -> String {
        let said = if self.errors.trim().is_empty() { &self.output } else { &self.errors };
        let lines: Vec<_> = said.trim().lines().collect();
        lines[lines.len().saturating_sub(LINES_QUOTED)..].join("\n")
    }
}

/// Ends a script and all that it started, unless it ends by itself first.
struct Group(Option<u32>);

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(leader) = self.0 {
            // SAFETY: `kill` takes no pointers, and the leader has not been waited for, so the group is still ours.
            unsafe { libc::kill(-(leader as libc::pid_t), libc::SIGKILL) };
        }
    }
}

/// The error says why it has no outcome.
pub(crate) async fn run(launch: Launch<'_>, limit: Duration) -> Result<Ended, String> {
    match tokio::time::timeout(limit, run_to_end(launch)).await {
        Ok(Ok(Some(ended))) => Ok(ended),
        Ok(Ok(None)) => Err(format!("its output is over the limit of {} MiB", MAX_OUTPUT_BYTES >> 20)),
        Ok(Err(error)) if error.kind() == io::ErrorKind::NotFound => {
            Err("it could not start: the program that its `#!` line names is not there".into())
        }
        Ok(Err(error)) => Err(format!("it could not start: {error}")),
        Err(_) => Err(format!("it had not ended after {limit:?}, and was stopped")),
    }
}

/// None if it prints too much.
async fn run_to_end(launch: Launch<'_>) -> io::Result<Option<Ended>> {
    // Files, because a pipe would stay open for as long as a server that the script leaves running.
    let mut files = [tempfile::tempfile()?, tempfile::tempfile()?];
    let mut command = command_for(launch.file)?;
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SUREFOOT_")) {
        command.env_remove(name);
    }
    command.args(launch.arguments).envs(launch.variables.iter().cloned());
    command.current_dir(Path::new(".").join(launch.folder)).process_group(0);
    let mut child = command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?).spawn()?;
    let mut group = Group(child.id());
    let status = loop {
        let status = tokio::time::timeout(POLL, child.wait()).await.ok().transpose()?;
        group.0.take_if(|_| status.is_some());
        if files.iter().any(|file| file.metadata().is_ok_and(|it| it.len() > MAX_OUTPUT_BYTES)) {
            return Ok(None);
        } else if let Some(status) = status {
            break status;
        }
    };
    let [output, errors] = files.each_mut().map(|file| {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    });
    Ok(Some(Ended { status, output: output?, errors: errors? }))
}

/// A checkout or an archive may lose the permission to execute, so a `#!` line is read here. The default is `sh`.
fn command_for(file: &Path) -> io::Result<Command> {
    let (source, mut line) = (std::fs::File::open(file)?, Vec::new());
    let is_executable = source.metadata()?.permissions().mode() & 0o111 != 0;
    BufReader::new(source.take(512)).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    let interpreter = match line.trim_start_matches('\u{feff}').strip_prefix("#!") {
        Some(interpreter) => interpreter.trim(),
        None if is_executable && file.extension().is_none_or(|extension| extension != "sh") => {
            return Ok(Command::new(file));
        }
        None => "sh",
    };
    let (program, option) = interpreter.split_once(char::is_whitespace).unwrap_or((interpreter, ""));
    let mut command = Command::new(program);
    command.args(Some(option.trim()).filter(|option| !option.is_empty())).arg(file);
    Ok(command)
}
