//! A real terminal for a command, and what a command writes while it runs.

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

/// Makes a terminal the command's own, its input and its standard error. Returns the user's end and the command's.
pub fn give_terminal(command: &mut Command) -> (File, File) {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the two pointers are to live integers, and the files own the descriptors that the call opens.
    let [screen, terminal] = unsafe {
        assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
        [ours, theirs].map(|descriptor| File::from_raw_fd(descriptor))
    };
    command.stdin(terminal.try_clone().unwrap()).stderr(terminal.try_clone().unwrap());
    // SAFETY: both calls may be made between fork and exec. They make the terminal the child's own.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            libc::ioctl(0, libc::TIOCSCTTY as _, 0);
            Ok(())
        })
    };
    (screen, terminal)
}

/// A command that does not end by itself. It is killed if its test fails.
pub struct Running(pub Child);

impl Running {
    pub fn end_with(&mut self, signal: i32) -> Option<i32> {
        // SAFETY: `kill` takes no pointers, and the process is one that this test started.
        assert_eq!(unsafe { libc::kill(self.0.id() as libc::pid_t, signal) }, 0);
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Output {
    chunks: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Output {
    pub fn of(mut source: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while source.read(&mut buffer).is_ok_and(|count| count > 0 && sender.send(buffer[..count].to_vec()).is_ok())
            {
            }
        });
        Self { chunks, unread: Vec::new() }
    }

    /// Waits for the text, and returns all that came before it.
    pub fn until(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|part| part == text.as_bytes()) {
                let read: Vec<_> = self.unread.drain(..at + text.len()).take(at).collect();
                return String::from_utf8_lossy(&read).into();
            }
            let chunk = self.chunks.recv_timeout(PATIENCE);
            let chunk =
                chunk.unwrap_or_else(|_| panic!("no {text:?} after: {}", String::from_utf8_lossy(&self.unread)));
            self.unread.extend(chunk);
        }
    }
}
