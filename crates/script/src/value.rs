//! An owned reference to a script value.

use rquickjs_sys as qjs;

use crate::runtime;

/// Laid out as the interpreter's own value, so that a slice of them is an argument list.
#[repr(transparent)]
pub struct Value(qjs::JSValue);

/// What a script threw.
pub struct Thrown(pub Value);

pub type Outcome<T = Value> = Result<T, Thrown>;

impl Value {
    pub const UNDEFINED: Value = Value(qjs::JS_UNDEFINED);
    pub const NULL: Value = Value(qjs::JS_NULL);

    /// Takes over one reference.
    pub(crate) fn owned(raw: qjs::JSValue) -> Value {
        Value(raw)
    }

    /// Adds a reference to a value that the interpreter lent.
    pub(crate) fn borrowed(raw: qjs::JSValue) -> Value {
        // SAFETY: callers pass a live value of this thread's runtime.
        Value(unsafe { qjs::JS_DupValueRT(runtime::raw(), raw) })
    }

    pub(crate) fn raw(&self) -> qjs::JSValue {
        self.0
    }

    /// Gives up the reference without releasing it.
    pub(crate) fn into_raw(self) -> qjs::JSValue {
        std::mem::ManuallyDrop::new(self).0
    }

    #[inline]
    fn tag(&self) -> i32 {
        // SAFETY: every value has a tag.
        unsafe { qjs::JS_VALUE_GET_NORM_TAG(self.0) }
    }

    #[inline]
    pub fn is_undefined(&self) -> bool {
        self.tag() == qjs::JS_TAG_UNDEFINED
    }

    #[inline]
    pub fn is_null(&self) -> bool {
        self.tag() == qjs::JS_TAG_NULL
    }

    #[inline]
    pub fn is_nullish(&self) -> bool {
        self.is_undefined() || self.is_null()
    }

    #[inline]
    pub fn is_object(&self) -> bool {
        self.tag() == qjs::JS_TAG_OBJECT
    }

    pub fn is_string(&self) -> bool {
        matches!(self.tag(), qjs::JS_TAG_STRING | qjs::JS_TAG_STRING_ROPE)
    }

    #[inline]
    fn counted(&self) -> bool {
        self.tag() < 0
    }
}

impl Clone for Value {
    #[inline]
    fn clone(&self) -> Value {
        if self.counted() { Value::borrowed(self.0) } else { Value(self.0) }
    }
}

impl Drop for Value {
    #[inline]
    fn drop(&mut self) {
        if self.counted() {
            // SAFETY: `self` owns one reference, and the runtime is never freed.
            unsafe { qjs::JS_FreeValueRT(runtime::raw(), self.0) }
        }
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::UNDEFINED
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value(if value { qjs::JS_TRUE } else { qjs::JS_FALSE })
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Value {
        Value(qjs::JS_MKVAL(qjs::JS_TAG_INT, value))
    }
}

impl From<u32> for Value {
    fn from(value: u32) -> Value {
        i32::try_from(value).map_or_else(|_| f64::from(value).into(), Value::from)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Value {
        let whole = value as i32;
        if f64::from(whole).to_bits() == value.to_bits() { whole.into() } else { Value(qjs::JS_NewFloat64(value)) }
    }
}

impl std::fmt::Debug for Thrown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&runtime::scratch().describe(&self.0))
    }
}
