//! Rust functions that script can call. Each is registered once and instantiated in any number of realms.

use std::cell::RefCell;
use std::ffi::c_int;

use rquickjs_sys as qjs;

use crate::realm::{c_string, ffi};
use crate::{Outcome, Realm, Value};

/// One call from script. `realm` is the one in which the function was instantiated.
pub struct Invocation<'a> {
    pub realm: &'a Realm,
    pub this: &'a Value,
    pub arguments: &'a [Value],
}

type Body = &'static dyn Fn(&Invocation) -> Outcome;

#[derive(Clone, Copy)]
pub struct FunctionId(i16);

thread_local! {
    static BODIES: RefCell<Vec<Body>> = const { RefCell::new(Vec::new()) };
}

pub fn register_function(body: impl Fn(&Invocation) -> Outcome + 'static) -> FunctionId {
    BODIES.with_borrow_mut(|bodies| {
        bodies.push(Box::leak(Box::new(body)));
        FunctionId(i16::try_from(bodies.len() - 1).expect("the interpreter keeps 16 bits for a function's number"))
    })
}

impl Realm {
    pub fn function(&self, id: FunctionId, name: &str, length: usize) -> Value {
        type WithMagic =
            unsafe extern "C" fn(*mut qjs::JSContext, qjs::JSValue, c_int, *mut qjs::JSValue, c_int) -> qjs::JSValue;
        // SAFETY: the interpreter casts the pointer back to this signature, as `kind` tells it to.
        let entry = unsafe { std::mem::transmute::<WithMagic, qjs::JSCFunction>(dispatch) };
        let kind = qjs::JSCFunctionEnum_JS_CFUNC_generic_magic;
        self.made(ffi!(self, JS_NewCFunction2(entry, c_string(name).as_ptr(), length as c_int, kind, id.0.into())))
    }
}

unsafe extern "C" fn dispatch(
    context: *mut qjs::JSContext,
    this: qjs::JSValue,
    count: c_int,
    list: *mut qjs::JSValue,
    id: c_int,
) -> qjs::JSValue {
    let realm = Realm::lent(context);
    let this = std::mem::ManuallyDrop::new(Value::owned(this));
    // SAFETY: `Value` is transparent, and the interpreter lends `count` arguments for the length of the call.
    let arguments = if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(list.cast(), count as usize) } };
    let body = BODIES.with_borrow(|bodies| bodies[id as usize]);
    match body(&Invocation { realm: &realm, this: &this, arguments }) {
        Ok(value) => value.into_raw(),
        Err(thrown) => realm.throw(thrown),
    }
}
