//! The zygote's loop: fork a page on request, and kill it when its lifeline closes.

use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::panic::PanicHookInfo;

use serde::Serialize;
use surefoot_protocol::process::{Exit, Role, Sandbox};
use surefoot_protocol::{FromPage, wire};

use super::{descriptors, limits, sandbox};

/// `ru_maxrss` counts bytes on macOS, and kibibytes elsewhere.
const RESIDENT_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A page is reaped only after it is killed, so its id cannot have gone to another process.
struct Child {
    id: libc::pid_t,
    lifeline: UnixStream,
}

/// `serve` runs in each page, on that page's copy of whatever it holds.
pub fn run(serve: impl FnOnce(Role, UnixStream)) -> ! {
    // SAFETY: the runner made standard input a socket, and nothing else in this process uses it.
    let control = unsafe { UnixStream::from_raw_fd(libc::STDIN_FILENO) };
    let inherited = sandbox::confine_zygote();
    let zygote = std::process::id();
    let mut children: Vec<Child> = Vec::new();
    while let Ok(ready) = descriptors::first_ready(children.iter().map(|child| &child.lifeline).chain([&control])) {
        if ready < children.len() {
            children.swap_remove(ready).end();
            continue;
        }
        let Ok(Some((role, [channel, lifeline]))) = descriptors::receive_pair(&control) else { break };
        let role = if role == Role::Compiler as u8 { Role::Compiler } else { Role::Page };
        // SAFETY: the zygote has one thread, so no lock is held across the fork.
        match unsafe { libc::fork() } {
            0 => {
                drop((control, lifeline, children));
                become_page(channel, inherited, zygote, |channel| serve(role, channel))
            }
            ..0 => write_frame(&channel, &Err::<Sandbox, _>(io::Error::last_os_error().to_string())),
            id => children.push(Child { id, lifeline }),
        }
    }
    children.into_iter().for_each(Child::end);
    exit(0)
}

impl Child {
    fn end(self) {
        let mut status = 0;
        // SAFETY: `id` is an unreaped child of this process, and both out-parameters are valid.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::kill(self.id, libc::SIGKILL);
            libc::wait4(self.id, &mut status, 0, &mut usage);
            usage
        };
        let signal = libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status));
        let peak_bytes = usage.ru_maxrss as u64 * RESIDENT_UNIT;
        write_frame(&self.lifeline, &Exit { code: libc::WEXITSTATUS(status), signal, peak_bytes });
    }
}

fn become_page(channel: UnixStream, inherited: Sandbox, zygote: u32, serve: impl FnOnce(UnixStream)) -> ! {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes only a signal number.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
    }
    if std::os::unix::process::parent_id() != zygote {
        exit(1);
    }
    let confined = limits::apply().and_then(|()| sandbox::confine_page(inherited));
    let greeting = confined.map_err(|error| format!("the sandbox could not be set up: {error}"));
    write_frame(&channel, &greeting);
    if greeting.is_err() {
        exit(1);
    }

    let descriptor = channel.as_raw_fd();
    std::panic::set_hook(Box::new(move |panic| {
        // SAFETY: the channel is open while the page is served, and the process ends before either owner closes it.
        let channel = unsafe { UnixStream::from_raw_fd(descriptor) };
        write_frame(&channel, &FromPage::Fatal(describe(panic)));
        exit(1)
    }));
    serve(channel);
    exit(0)
}

fn describe(panic: &PanicHookInfo) -> String {
    let place = panic.location().map(|place| format!(" at {}:{}", place.file(), place.line())).unwrap_or_default();
    format!("a fault in the engine{place}: {}", panic.payload_as_str().unwrap_or("no message"))
}

/// The runner may have stopped listening, and then there is nobody to tell.
fn write_frame(mut socket: &UnixStream, message: &impl Serialize) {
    if let Ok(frame) = wire::encode(message) {
        let _ = socket.write_all(&frame);
    }
}

/// Skips destructors and exit handlers: freeing a whole page would only cost time.
fn exit(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}
