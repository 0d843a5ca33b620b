//! The allocator, and the size of the pages that it gets.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Huge pages speed up a script's heap, but only add to the runner's memory. Programs that it starts inherit the choice.
pub fn use_huge_pages(wanted: bool) {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes only numbers.
    unsafe {
        let unused: libc::c_ulong = 0;
        libc::prctl(libc::PR_SET_THP_DISABLE, libc::c_ulong::from(!wanted), unused, unused, unused);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = wanted;
}
