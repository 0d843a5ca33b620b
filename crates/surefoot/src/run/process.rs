//! A program that is stopped with all that it started.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub const POLL: Duration = Duration::from_millis(25);
/// How long it has to end by itself before it is killed.
const STOP_LIMIT: Duration = Duration::from_secs(3);

/// In a group of its own, Ctrl-C does not reach it, so an app is still there for teardown.
pub struct Group(Child);

impl Group {
    /// All that it prints goes to `log`.
    pub fn spawn(command: &mut Command, log: &Path) -> std::io::Result<Self> {
        let log = File::create(log)?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).process_group(0).spawn().map(Self)
    }

    /// None while the program itself is running.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    /// False if the group has no process left.
    fn signal(&self, signal: i32) -> bool {
        // SAFETY: `kill` takes no pointers, and the group is the one that `spawn` made.
        unsafe { libc::kill(-(self.0.id() as libc::pid_t), signal) == 0 }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let began = Instant::now();
        self.signal(libc::SIGTERM);
        while self.0.try_wait().is_ok() && self.signal(0) && began.elapsed() < STOP_LIMIT {
            std::thread::sleep(POLL);
        }
        self.signal(libc::SIGKILL);
        let _ = self.0.wait();
    }
}
