//! The interpreter's allocator, which counts bytes so that a runaway page ends its run rather than catch an error.

use std::cell::Cell;
use std::ffi::c_void;

use libmimalloc_sys as mi;
use rquickjs_sys as qjs;

use crate::runtime;

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    static LIMIT: Cell<usize> = const { Cell::new(usize::MAX) };
}

pub(crate) static FUNCTIONS: qjs::JSMallocFunctions = qjs::JSMallocFunctions {
    js_calloc: Some(calloc),
    js_malloc: Some(malloc),
    js_free: Some(free),
    js_realloc: Some(realloc),
    js_malloc_usable_size: Some(usable_size),
};

/// The size of the script heap.
pub fn allocated_bytes() -> usize {
    USED.get()
}

pub(crate) fn set_limit(bytes: usize) {
    LIMIT.set(bytes);
}

/// Allocates within the limit. A block that alone is over it is refused, which script sees as an error.
fn counted(size: usize, allocate: impl FnOnce() -> *mut c_void) -> *mut c_void {
    if size > LIMIT.get() {
        return std::ptr::null_mut();
    }
    if USED.get() + size > LIMIT.get() {
        runtime::embedder().out_of_memory();
        return std::ptr::null_mut();
    }
    let block = allocate();
    // SAFETY: the block is null or has just come from mimalloc.
    USED.set(USED.get() + unsafe { mi::mi_usable_size(block) });
    block
}

unsafe extern "C" fn calloc(_: *mut c_void, count: qjs::size_t, size: qjs::size_t) -> *mut c_void {
    let size = (count as usize).saturating_mul(size as usize);
    // SAFETY: any size may be asked for.
    counted(size, || unsafe { mi::mi_zalloc(size) })
}

unsafe extern "C" fn malloc(_: *mut c_void, size: qjs::size_t) -> *mut c_void {
    // SAFETY: any size may be asked for.
    counted(size as usize, || unsafe { mi::mi_malloc(size as usize) })
}

unsafe extern "C" fn free(_: *mut c_void, block: *mut c_void) {
    // SAFETY: the interpreter frees only null or what these functions gave it.
    unsafe {
        USED.set(USED.get() - mi::mi_usable_size(block));
        mi::mi_free(block);
    }
}

unsafe extern "C" fn realloc(_: *mut c_void, block: *mut c_void, size: qjs::size_t) -> *mut c_void {
    // SAFETY: the interpreter resizes only null or what these functions gave it.
    let (before, moved) =
        unsafe { (mi::mi_usable_size(block), counted(size as usize, || mi::mi_realloc(block, size as usize))) };
    if !moved.is_null() {
        USED.set(USED.get() - before);
    }
    moved
}

unsafe extern "C" fn usable_size(block: *const c_void) -> qjs::size_t {
    // SAFETY: as for `free`.
    unsafe { mi::mi_usable_size(block) as qjs::size_t }
}
