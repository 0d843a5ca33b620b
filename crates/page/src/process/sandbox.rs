//! Confinement on Linux. Seccomp is required; namespaces and Landlock are added where the host has them.

use std::collections::BTreeMap;
use std::io;

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetError, RulesetStatus};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use surefoot_protocol::process::Sandbox;

/// With these a page can use its channel and its memory, and exit.
const ALLOWED: [libc::c_long; 23] = [
    libc::SYS_read,
    libc::SYS_readv,
    libc::SYS_recvfrom,
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_sendto,
    libc::SYS_close,
    libc::SYS_brk,
    libc::SYS_munmap,
    libc::SYS_mremap,
    libc::SYS_madvise,
    libc::SYS_futex,
    libc::SYS_sched_yield,
    libc::SYS_restart_syscall,
    libc::SYS_rt_sigaction,
    libc::SYS_rt_sigprocmask,
    libc::SYS_rt_sigreturn,
    libc::SYS_sigaltstack,
    libc::SYS_getpid,
    libc::SYS_gettid,
    // Allocators read the clock, and on most hosts that needs no system call anyway.
    libc::SYS_clock_gettime,
    libc::SYS_exit,
    libc::SYS_exit_group,
];

/// The costly layers are entered once, and every page inherits them.
pub fn confine_zygote() -> Sandbox {
    // The standard library draws its hash keys once a thread. A page could not, so it inherits these.
    #[allow(clippy::disallowed_types, reason = "only libraries use these keys, for maps whose order does not show")]
    let _ = std::hash::RandomState::new();
    // A file or socket that the runner's own parent left open would otherwise be a page's to use.
    // SAFETY: the call takes only numbers, and the zygote has opened nothing that it still holds.
    unsafe { libc::syscall(libc::SYS_close_range, libc::STDERR_FILENO + 1, libc::c_uint::MAX, 0) };
    // SAFETY: `unshare` takes only flags.
    let namespaces = unsafe { libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNET | libc::CLONE_NEWIPC) } == 0;
    let landlock = deny_files_and_ports().is_ok_and(|status| status != RulesetStatus::NotEnforced);
    Sandbox { seccomp: false, landlock, namespaces }
}

pub fn confine_page(inherited: Sandbox) -> io::Result<Sandbox> {
    let filter = filter().map_err(io::Error::other)?;
    seccompiler::apply_filter(&filter).map_err(io::Error::other)?;
    Ok(Sandbox { seccomp: true, ..inherited })
}

fn deny_files_and_ports() -> Result<RulesetStatus, RulesetError> {
    let rules =
        Ruleset::default().handle_access(AccessFs::from_all(ABI::V5))?.handle_access(AccessNet::from_all(ABI::V5))?;
    Ok(rules.create()?.restrict_self()?.ruleset)
}

/// Any other call fails with `EPERM`, so that a library which only probes the host carries on.
fn filter() -> Result<BpfProgram, BackendError> {
    let when = |argument, comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])
    };
    let not_executable = || when(2, SeccompCmpOp::MaskedEq(libc::PROT_EXEC as u64), 0);
    let command = |command: libc::c_int| when(1, SeccompCmpOp::Eq, command as u64);
    let mut rules: BTreeMap<_, _> = ALLOWED.into_iter().map(|call| (call, Vec::new())).collect();
    rules.extend([
        (libc::SYS_mmap, vec![not_executable()?]),
        (libc::SYS_mprotect, vec![not_executable()?]),
        (libc::SYS_fcntl, vec![command(libc::F_GETFD)?, command(libc::F_DUPFD_CLOEXEC)?]),
        // `abort` signals its own process.
        (libc::SYS_tgkill, vec![when(0, SeccompCmpOp::Eq, std::process::id().into())?]),
    ]);
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?.try_into()
}
