//! The values that WebAssembly exchanges with script: 64-bit integers, and buffers over memory that Rust owns.

use std::ptr::null_mut;

use crate::realm::ffi;
use crate::{Outcome, Realm, Value};

impl Realm {
    pub fn big_int(&self, number: i64) -> Value {
        self.made(ffi!(self, JS_NewBigInt64(number)))
    }

    /// <https://tc39.es/ecma262/#sec-tobigint64>
    pub fn to_big_int(&self, value: &Value) -> Outcome<i64> {
        let mut number = 0;
        self.status(ffi!(self, JS_ToBigInt64(&mut number, value.raw()))).map(|()| number)
    }

    /// An `ArrayBuffer` over bytes that it does not own.
    ///
    /// # Safety
    /// The bytes must stay valid, and Rust must not refer to them while script runs, until [`Realm::detach`] is
    /// called on the result. Script must be kept from transferring it.
    pub unsafe fn borrowed_buffer(&self, start: *mut u8, length: usize) -> Outcome {
        self.checked(ffi!(self, JS_NewArrayBuffer(start, length as _, 0, None, null_mut(), false)))
    }

    /// Empties an `ArrayBuffer` and all its views. Runs no script.
    pub fn detach(&self, buffer: &Value) {
        ffi!(self, JS_DetachArrayBuffer(buffer.raw()));
    }
}
