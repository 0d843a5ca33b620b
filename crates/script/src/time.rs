//! Gives `Date` the page's clock and zone.
//!
//! QuickJS has no hook for either: it calls `gettimeofday` and `localtime_r`. The linker binds those calls to the
//! definitions here, ahead of the C library's. A thread without a runtime gets the host's time, in UTC.

use std::ffi::{c_int, c_void};

use crate::runtime;

#[unsafe(no_mangle)]
unsafe extern "C" fn gettimeofday(out: *mut libc::timeval, _zone: *mut c_void) -> c_int {
    let micros = runtime::try_embedder().map_or_else(host_micros, |embedder| embedder.unix_micros());
    // SAFETY: by the C contract, `out` is null or writable.
    if let Some(out) = unsafe { out.as_mut() } {
        out.tv_sec = micros.div_euclid(1_000_000) as _;
        out.tv_usec = micros.rem_euclid(1_000_000) as _;
    }
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn localtime_r(time: *const libc::time_t, out: *mut libc::tm) -> *mut libc::tm {
    // SAFETY: by the C contract, `time` is readable and `out` is writable.
    unsafe {
        let offset = runtime::try_embedder().map_or(0, |embedder| embedder.utc_offset_seconds(*time));
        let local = (*time).saturating_add(offset.into());
        let result = libc::gmtime_r(&local, out);
        (*out).tm_gmtoff = offset.into();
        result
    }
}

#[expect(clippy::disallowed_methods, reason = "only threads that run no page come here")]
fn host_micros() -> i64 {
    std::time::SystemTime::now().duration_since(std::time::UNIX_EPOCH).map_or(0, |since| since.as_micros() as i64)
}
