//! The resource limits of a page.

use std::io;

use surefoot_protocol::process::MEMORY_BYTES;

/// A backstop: the engine's own count of interrupts and the runner's watchdog both act sooner.
const CPU_SECONDS: u64 = 3600;

pub fn apply() -> io::Result<()> {
    let limits = [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_NPROC, 0), (libc::RLIMIT_CPU, CPU_SECONDS)];
    // macOS counts its large reservations against this limit, and so refuses it.
    let memory = cfg!(target_os = "linux").then_some((libc::RLIMIT_DATA, MEMORY_BYTES));
    for (resource, most) in limits.into_iter().chain(memory) {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` is a valid `rlimit` for both calls.
        let failed = unsafe {
            libc::getrlimit(resource, &mut limit) != 0 || {
                let most = limit.rlim_max.min(most);
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) != 0
            }
        };
        if failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}
