//! The runner's handle on the zygote, the warm process from which pages are forked.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest, Sha256};
use surefoot_protocol::process::{Role, STACK_BYTES, Sandbox, ZYGOTE_ARGUMENT};

use super::SessionError;
use super::code::CodeCache;
use super::process::PageProcess;
use crate::replay::Key;

/// The one variable that the zygote inherits: where a debug build reads the engine's JavaScript.
const WEB_SOURCE: &str = "SUREFOOT_WEB_SOURCE";

/// Cheap to clone. The zygote and all its pages end when the last clone is dropped, or when the runner dies.
#[derive(Clone)]
pub struct Zygote(Arc<Shared>);

struct Shared {
    program: PathBuf,
    build: String,
    code: CodeCache,
    /// Opens its runs' tapes, in place of the user's.
    key: Option<Key>,
    running: Mutex<Running>,
}

struct Running {
    control: UnixStream,
    child: Child,
}

/// The runner's ends of a new page's two sockets.
pub(super) struct PageSockets {
    pub channel: UnixStream,
    /// Closing it makes the zygote kill the page and write back how it ended.
    pub lifeline: UnixStream,
}

impl Zygote {
    /// Runs this program again as the zygote. Returns at once; it warms up meanwhile.
    pub fn start() -> Result<Self, SessionError> {
        Self::start_program(&std::env::current_exe().map_err(spawn_error)?)
    }

    /// The same with another program, which must hand [`ZYGOTE_ARGUMENT`] to the engine.
    pub fn start_program(program: &Path) -> Result<Self, SessionError> {
        Self::launch(program, None)
    }

    /// For one of several owners in a process. Its code is cached in memory only, and so shared with nobody.
    pub fn start_private(program: &Path, key: Key) -> Result<Self, SessionError> {
        Self::launch(program, Some(key))
    }

    fn launch(program: &Path, key: Option<Key>) -> Result<Self, SessionError> {
        let running = Mutex::new(Running::launch(program).map_err(spawn_error)?);
        let build = build_of(program);
        let code = if key.is_some() { CodeCache::in_memory(&build) } else { CodeCache::new(&build) };
        Ok(Self(Arc::new(Shared { program: program.to_owned(), code, key, build, running })))
    }

    /// What opens its runs' tapes.
    pub fn key(&self) -> Result<Key, String> {
        self.0.key.clone().map_or_else(|| Key::find(false), Ok)
    }

    /// The confinement that its pages reach on this host.
    pub async fn sandbox(&self) -> Result<Sandbox, SessionError> {
        Ok(PageProcess::start(self, std::time::Duration::from_secs(60)).await?.sandbox())
    }

    /// The version, and what tells one build of it from another.
    pub fn build(&self) -> &str {
        &self.0.build
    }

    pub(super) fn code(&self) -> &CodeCache {
        &self.0.code
    }

    pub(super) fn fork(&self, role: Role) -> io::Result<PageSockets> {
        if matches!(role, Role::Page) {
            self.code().count_page();
        }
        let (channel, page_channel) = UnixStream::pair()?;
        let (lifeline, page_lifeline) = UnixStream::pair()?;
        let descriptors = [page_channel.as_raw_fd(), page_lifeline.as_raw_fd()];
        let mut running = self.0.running.lock().unwrap_or_else(PoisonError::into_inner);
        if send_descriptors(&running.control, role, descriptors).is_err() {
            // Something killed the zygote; that should cost only the runs that it held.
            *running = Running::launch(&self.0.program)?;
            send_descriptors(&running.control, role, descriptors)?;
        }
        Ok(PageSockets { channel, lifeline })
    }
}

impl Running {
    fn launch(program: &Path) -> io::Result<Self> {
        let (control, theirs) = UnixStream::pair()?;
        let mut command = Command::new(program);
        command.arg(ZYGOTE_ARGUMENT).env_clear().envs(std::env::var_os(WEB_SOURCE).map(|path| (WEB_SOURCE, path)));
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
        if !cfg!(debug_assertions) {
            command.stderr(Stdio::null());
        }
        // In a group of its own, Ctrl-C does not reach it, so the runner can still run teardown.
        command.process_group(0);
        // SAFETY: the closure makes only system calls that are safe between `fork` and `exec`.
        unsafe { command.pre_exec(raise_stack_limit) };
        Ok(Self { control, child: command.spawn()? })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The zygote ends its pages and exits when its input does.
        let _ = self.control.shutdown(std::net::Shutdown::Both);
        let _ = self.child.wait();
    }
}

/// A program starts with its layout and the linker's id for it, so there is no need to read it all.
fn build_of(program: &Path) -> String {
    let mut start = Vec::new();
    let read = File::open(program).and_then(|file| file.take(16 << 10).read_to_end(&mut start));
    let hash: String = Sha256::digest(start).iter().take(6).map(|byte| format!("{byte:02x}")).collect();
    format!("{}+{}", env!("CARGO_PKG_VERSION"), if read.is_ok() { hash.as_str() } else { "unknown" })
}

pub(super) fn spawn_error(error: io::Error) -> SessionError {
    SessionError::Spawn(error.to_string())
}

fn raise_stack_limit() -> io::Result<()> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is a valid `rlimit` for both calls.
    let failed = unsafe {
        libc::getrlimit(libc::RLIMIT_STACK, &mut limit) != 0 || {
            limit.rlim_cur = limit.rlim_max.min(STACK_BYTES as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit) != 0
        }
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Sends the role as one byte, with the descriptors attached.
fn send_descriptors(socket: &UnixStream, role: Role, descriptors: [RawFd; 2]) -> io::Result<()> {
    let size = size_of_val(&descriptors) as u32;
    let mut byte = [role as u8];
    let mut data = libc::iovec { iov_base: byte.as_mut_ptr().cast(), iov_len: 1 };
    let mut control = [0u64; 8];
    // SAFETY: `message` points only at the buffers above, and `control` is aligned for a `cmsghdr` and has room
    // for one with two descriptors.
    let sent = unsafe {
        let mut message: libc::msghdr = std::mem::zeroed();
        message.msg_iov = &mut data;
        message.msg_iovlen = 1;
        message.msg_control = control.as_mut_ptr().cast();
        message.msg_controllen = libc::CMSG_SPACE(size) as _;
        let header = libc::CMSG_FIRSTHDR(&message);
        (*header).cmsg_level = libc::SOL_SOCKET;
        (*header).cmsg_type = libc::SCM_RIGHTS;
        (*header).cmsg_len = libc::CMSG_LEN(size) as _;
        libc::CMSG_DATA(header).cast::<[RawFd; 2]>().write_unaligned(descriptors);
        libc::sendmsg(socket.as_raw_fd(), &message, libc::MSG_NOSIGNAL)
    };
    if sent == 1 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
