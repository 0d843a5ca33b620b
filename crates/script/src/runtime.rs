//! The thread's runtime, and what it asks of the program around it.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use rquickjs_sys as qjs;

use crate::{ModuleSource, Outcome, Realm, Value, heap, host, module};

pub trait Embedder {
    fn unix_micros(&self) -> i64;
    fn utc_offset_seconds(&self, unix_seconds: i64) -> i32;
    /// Called once in about ten thousand branches and calls. True stops the script with an uncatchable error.
    fn interrupt(&self) -> bool;
    /// The heap reached its limit. If this returns, the allocation fails. It must not touch script values.
    fn out_of_memory(&self);
    fn promise_rejected(&self, realm: &Realm, promise: Value, reason: Value, handled: bool);
    /// The value of a name on an object made with [`Realm::new_host`] or [`Realm::new_lookup`], or undefined.
    fn look_up(&self, realm: &Realm, object: &Value, name: Value) -> Outcome;
    /// Offers a value for a name that such an object lacks. If it is not taken, it becomes an ordinary property.
    fn assign(&self, _realm: &Realm, _object: &Value, _name: Value, _value: Value) -> Outcome<bool> {
        Ok(false)
    }
    fn resolve_module(&self, realm: &Realm, referrer: &str, specifier: &str) -> Outcome<String>;
    fn load_module(&self, realm: &Realm, name: &str) -> Outcome<ModuleSource>;
    /// Script called `import()`. `token` has the `resolve` and `reject` functions of its promise.
    fn import(&self, realm: &Realm, referrer: &str, specifier: &str, token: Value);
}

pub struct Limits {
    pub heap_bytes: usize,
    /// Must leave room on the thread's stack for native code below the deepest script frame.
    pub stack_bytes: usize,
}

thread_local! {
    static RUNTIME: Cell<*mut qjs::JSRuntime> = const { Cell::new(null_mut()) };
    static SCRATCH: Cell<*mut qjs::JSContext> = const { Cell::new(null_mut()) };
    static EMBEDDER: Cell<Option<&'static dyn Embedder>> = const { Cell::new(None) };
}

/// Makes this thread's runtime.
pub fn start(embedder: &'static dyn Embedder, limits: &Limits) {
    assert!(raw().is_null(), "a thread has one runtime");
    EMBEDDER.set(Some(embedder));
    heap::set_limit(limits.heap_bytes);
    let options = qjs::JSRuntimeOptions {
        version: qjs::JS_RUNTIME_OPTIONS_VERSION as c_int,
        malloc_functions: &heap::FUNCTIONS,
        malloc_opaque: null_mut(),
        random_bytes: Some(fixed_seed),
        random_opaque: null_mut(),
    };
    // SAFETY: the options and callbacks are valid for ever, and the runtime is checked before use.
    unsafe {
        let runtime = qjs::JS_NewRuntime3(&options);
        assert!(!runtime.is_null(), "no memory for the script runtime");
        RUNTIME.set(runtime);
        qjs::JS_SetMaxStackSize(runtime, limits.stack_bytes as _);
        // The embedder collects between tasks. This catches only a single task that makes a great deal of garbage.
        qjs::JS_SetGCThreshold(runtime, (limits.heap_bytes / 4) as _);
        qjs::JS_SetInterruptHandler(runtime, Some(interrupt), null_mut());
        qjs::JS_SetHostPromiseRejectionTracker(runtime, Some(promise_rejected), null_mut());
    }
    host::register_classes();
    module::install_hooks();
    SCRATCH.set(Realm::new(0).leak());
}

/// Runs the next microtask, if there is one, after telling `before` the realm that it belongs to.
pub fn run_job(before: impl FnOnce(&Realm)) -> Option<(Realm, Outcome<()>)> {
    // SAFETY: the runtime is live, and a pending job keeps its context alive until we hold our own reference.
    unsafe {
        let context = qjs::JS_GetPendingJobContext(raw());
        if context.is_null() {
            return None;
        }
        let realm = (*Realm::lent(context)).clone();
        before(&realm);
        let status = qjs::JS_ExecutePendingJob(raw(), &mut null_mut());
        let outcome = realm.status(status);
        Some((realm, outcome))
    }
}

#[inline]
pub(crate) fn raw() -> *mut qjs::JSRuntime {
    RUNTIME.get()
}

/// A realm in which no page code runs.
pub(crate) fn scratch() -> std::mem::ManuallyDrop<Realm> {
    Realm::lent(SCRATCH.get())
}

pub(crate) fn try_embedder() -> Option<&'static dyn Embedder> {
    EMBEDDER.get()
}

pub(crate) fn embedder() -> &'static dyn Embedder {
    try_embedder().expect("the runtime has started")
}

/// Hash seeds must not differ between a run and its replay.
unsafe extern "C" fn fixed_seed(_: *mut c_void, buffer: *mut u8, length: qjs::size_t) -> c_int {
    // SAFETY: the interpreter passes a writable buffer of that length.
    let bytes = unsafe { std::slice::from_raw_parts_mut(buffer, length as usize) };
    for (index, byte) in bytes.iter_mut().enumerate() {
        *byte = (index as u8).wrapping_mul(151).wrapping_add(67);
    }
    0
}

unsafe extern "C" fn interrupt(_: *mut qjs::JSContext, _: *mut c_void) -> c_int {
    embedder().interrupt().into()
}

unsafe extern "C" fn promise_rejected(
    context: *mut qjs::JSContext,
    promise: qjs::JSValue,
    reason: qjs::JSValue,
    handled: bool,
    _: *mut c_void,
) {
    embedder().promise_rejected(&Realm::lent(context), Value::borrowed(promise), Value::borrowed(reason), handled);
}
