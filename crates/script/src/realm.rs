//! A realm: one global object with its own built-ins, and the operations on values that run in it.

use std::ffi::{CStr, CString, c_int, c_void};
use std::mem::ManuallyDrop;

use rquickjs_sys as qjs;

use crate::{Outcome, Thrown, Value, host, runtime};

/// A counted reference to a realm. Functions made in a realm keep it alive too.
pub struct Realm(*mut qjs::JSContext);

/// Calls into the interpreter with this realm's context first.
macro_rules! ffi {
    ($realm:expr, $function:ident($($argument:expr),*)) => {{
        let context = $realm.context();
        // SAFETY: the realm keeps its context alive, and each value passed is live or handed over as the API asks.
        #[allow(clippy::macro_metavars_in_unsafe)]
        unsafe { rquickjs_sys::$function(context, $($argument),*) }
    }};
}
pub(crate) use ffi;

impl Realm {
    /// A realm with the ECMAScript built-ins and nothing else.
    pub fn new(id: u32) -> Realm {
        let realm = Realm::bare();
        for add in [
            qjs::JS_AddIntrinsicBaseObjects,
            qjs::JS_AddIntrinsicDate,
            qjs::JS_AddIntrinsicRegExp,
            qjs::JS_AddIntrinsicJSON,
            qjs::JS_AddIntrinsicProxy,
            qjs::JS_AddIntrinsicMapSet,
            qjs::JS_AddIntrinsicTypedArrays,
            qjs::JS_AddIntrinsicPromise,
            qjs::JS_AddIntrinsicWeakRef,
        ] {
            // SAFETY: each is added once to a new context, in the order that `JS_NewContext` uses.
            assert_eq!(unsafe { add(realm.0) }, 0, "no memory for a realm");
        }
        ffi!(realm, JS_SetContextOpaque(id as usize as *mut c_void));
        realm
    }

    /// A realm with only what the compiler needs.
    pub(crate) fn bare() -> Realm {
        // SAFETY: the runtime is live, and the context is checked before use.
        let realm = Realm(unsafe { qjs::JS_NewContextRaw(runtime::raw()) });
        assert!(!realm.0.is_null(), "no memory for a realm");
        ffi!(realm, JS_AddIntrinsicEval());
        ffi!(realm, JS_AddIntrinsicRegExpCompiler());
        realm
    }

    /// Views a context that the interpreter keeps alive for the length of a callback.
    pub(crate) fn lent(context: *mut qjs::JSContext) -> ManuallyDrop<Realm> {
        ManuallyDrop::new(Realm(context))
    }

    pub(crate) fn leak(self) -> *mut qjs::JSContext {
        ManuallyDrop::new(self).0
    }

    #[inline]
    pub(crate) fn context(&self) -> *mut qjs::JSContext {
        self.0
    }

    pub fn id(&self) -> u32 {
        ffi!(self, JS_GetContextOpaque()) as usize as u32
    }

    pub fn global(&self) -> Value {
        Value::owned(ffi!(self, JS_GetGlobalObject()))
    }

    /// The embedder's value for this realm. The collector traces it, so it does not keep the realm alive.
    pub fn data(&self) -> Value {
        Value::owned(ffi!(self, JS_GetClassProto(host::realm_data_class())))
    }

    pub fn set_data(&self, data: Value) {
        ffi!(self, JS_SetClassProto(host::realm_data_class(), data.into_raw()));
    }

    #[inline]
    pub(crate) fn checked(&self, raw: qjs::JSValue) -> Outcome {
        // SAFETY: only the tag is read.
        if unsafe { qjs::JS_IsException(raw) } { Err(self.caught()) } else { Ok(Value::owned(raw)) }
    }

    #[inline]
    pub(crate) fn status(&self, status: c_int) -> Outcome<()> {
        if status < 0 { Err(self.caught()) } else { Ok(()) }
    }

    pub(crate) fn caught(&self) -> Thrown {
        Thrown(Value::owned(ffi!(self, JS_GetException())))
    }

    /// Makes the exception pending, and returns the marker that a native function returns then.
    pub(crate) fn throw(&self, thrown: Thrown) -> qjs::JSValue {
        ffi!(self, JS_Throw(thrown.0.into_raw()))
    }

    /// For making values, which fails only when memory has run out and the embedder has been told.
    pub(crate) fn made(&self, raw: qjs::JSValue) -> Value {
        self.checked(raw).unwrap_or_default()
    }

    pub fn string(&self, text: &str) -> Value {
        self.made(ffi!(self, JS_NewStringLen(text.as_ptr().cast(), text.len() as _)))
    }

    pub fn object(&self) -> Value {
        self.made(ffi!(self, JS_NewObject()))
    }

    pub fn array(&self, items: Vec<Value>) -> Value {
        let raws: Vec<_> = items.into_iter().map(Value::into_raw).collect();
        self.made(ffi!(self, JS_NewArrayFrom(raws.len() as c_int, raws.as_ptr())))
    }

    /// A `Uint8Array` with a copy of the bytes.
    pub fn bytes(&self, bytes: &[u8]) -> Value {
        self.made(ffi!(self, JS_NewUint8ArrayCopy(bytes.as_ptr(), bytes.len() as _)))
    }

    /// A property key that reflection does not list.
    pub fn private_symbol(&self, description: &str) -> Value {
        self.made(ffi!(self, JS_NewPrivateSymbol(c_string(description).as_ptr())))
    }

    pub fn type_error(&self, message: &str) -> Thrown {
        Thrown(self.made(ffi!(self, JS_NewTypeError(c"%s".as_ptr(), c_string(message).as_ptr()))))
    }

    pub fn range_error(&self, message: &str) -> Thrown {
        Thrown(self.made(ffi!(self, JS_NewRangeError(c"%s".as_ptr(), c_string(message).as_ptr()))))
    }

    pub fn is_function(&self, value: &Value) -> bool {
        ffi!(self, JS_IsFunction(value.raw()))
    }

    /// The name of an object's built-in kind, such as `Map` or `Proxy`, which script cannot disguise.
    pub fn class_name(&self, object: &Value) -> Value {
        // SAFETY: these only read a live value.
        let (is_proxy, class) = unsafe { (qjs::JS_IsProxy(object.raw()), qjs::JS_GetClassID(object.raw())) };
        if is_proxy {
            return self.string("Proxy");
        }
        // SAFETY: the runtime is live, and gives the null atom for a class that it does not know.
        let atom = unsafe { qjs::JS_GetClassName(runtime::raw(), class) };
        let name = self.made(ffi!(self, JS_AtomToString(atom)));
        ffi!(self, JS_FreeAtom(atom));
        name
    }

    /// Makes an object falsy and loosely equal to undefined: <https://tc39.es/ecma262/#sec-IsHTMLDDA-internal-slot>
    pub fn make_undetectable(&self, object: &Value) {
        ffi!(self, JS_SetIsHTMLDDA(object.raw()));
    }

    pub fn to_bool(&self, value: &Value) -> bool {
        ffi!(self, JS_ToBool(value.raw())) > 0
    }

    pub fn to_i32(&self, value: &Value) -> Outcome<i32> {
        let mut number = 0;
        self.status(ffi!(self, JS_ToInt32(&mut number, value.raw()))).map(|()| number)
    }

    pub fn to_f64(&self, value: &Value) -> Outcome<f64> {
        let mut number = 0.0;
        self.status(ffi!(self, JS_ToFloat64(&mut number, value.raw()))).map(|()| number)
    }

    /// `String(value)`, with U+FFFD for each lone surrogate.
    pub fn to_string(&self, value: &Value) -> Outcome<String> {
        let mut length = 0;
        let start = ffi!(self, JS_ToCStringLen2(&mut length, value.raw(), false));
        if start.is_null() {
            return Err(self.caught());
        }
        // SAFETY: the interpreter returned that many readable bytes, which stay until they are freed below.
        let text = well_formed(unsafe { std::slice::from_raw_parts(start.cast::<u8>(), length as usize) });
        ffi!(self, JS_FreeCString(start));
        Ok(text)
    }

    /// A copy of the bytes of an `ArrayBuffer`, a typed array or a `DataView`.
    pub fn to_bytes(&self, value: &Value) -> Outcome<Vec<u8>> {
        // SAFETY: these only read the value's class.
        let (whole, view) = unsafe {
            (
                qjs::JS_IsArrayBuffer(value.raw()),
                qjs::JS_GetTypedArrayType(value.raw()) >= 0 || qjs::JS_IsDataView(value.raw()),
            )
        };
        let (buffer, offset, count) = if whole {
            (value.clone(), 0, usize::MAX)
        } else if view {
            let field = |name| self.to_f64(&self.get(value, name)?).map(|number| number as usize);
            (self.get(value, c"buffer")?, field(c"byteOffset")?, field(c"byteLength")?)
        } else {
            return Err(self.type_error("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'."));
        };
        let mut length = 0;
        let start = ffi!(self, JS_GetArrayBuffer(&mut length, buffer.raw()));
        if start.is_null() {
            // A detached buffer reads as empty.
            drop(self.caught());
            return Ok(Vec::new());
        }
        // SAFETY: the buffer has that many bytes, and no script runs before they are copied.
        let bytes = unsafe { std::slice::from_raw_parts(start, length as usize) }.get(offset..).unwrap_or_default();
        Ok(bytes[..count.min(bytes.len())].to_vec())
    }

    pub fn parse_json(&self, json: String) -> Outcome {
        let length = json.len();
        let json = terminated(json);
        self.checked(ffi!(self, JS_ParseJSON(json.as_ptr().cast(), length as _, c"json".as_ptr())))
    }

    /// `JSON.stringify(value)`, or `null` where that has no answer.
    pub fn to_json(&self, value: &Value) -> Outcome<String> {
        let json = self.checked(ffi!(self, JS_JSONStringify(value.raw(), qjs::JS_UNDEFINED, qjs::JS_UNDEFINED)))?;
        if json.is_undefined() { Ok("null".into()) } else { self.to_string(&json) }
    }

    pub fn get(&self, object: &Value, name: &CStr) -> Outcome {
        self.checked(ffi!(self, JS_GetPropertyStr(object.raw(), name.as_ptr())))
    }

    pub fn get_keyed(&self, object: &Value, key: Value) -> Outcome {
        self.checked(ffi!(self, JS_GetPropertyValue(object.raw(), key.into_raw())))
    }

    pub fn get_index(&self, object: &Value, index: u32) -> Outcome {
        self.checked(ffi!(self, JS_GetPropertyUint32(object.raw(), index)))
    }

    /// Defines an ordinary data property, without running a setter.
    pub fn define(&self, object: &Value, key: &Value, value: Value) -> Outcome<()> {
        self.with_atom(key, |atom| {
            ffi!(self, JS_DefinePropertyValue(object.raw(), atom, value.into_raw(), qjs::JS_PROP_C_W_E as c_int))
        })
    }

    /// Defines an enumerable, configurable accessor. Either function may be undefined.
    pub fn define_accessor(&self, object: &Value, key: &Value, getter: Value, setter: Value) -> Outcome<()> {
        let flags = (qjs::JS_PROP_CONFIGURABLE | qjs::JS_PROP_ENUMERABLE) as c_int;
        self.with_atom(key, |atom| {
            ffi!(self, JS_DefinePropertyGetSet(object.raw(), atom, getter.into_raw(), setter.into_raw(), flags))
        })
    }

    /// The getter and the setter of an own property, unless it is absent or holds data.
    pub fn own_accessors(&self, object: &Value, key: &Value) -> Outcome<Option<[Value; 2]>> {
        if !object.is_object() {
            return Ok(None);
        }
        let none = qjs::JS_UNDEFINED;
        let mut found = qjs::JSPropertyDescriptor { flags: 0, value: none, getter: none, setter: none };
        self.with_atom(key, |atom| ffi!(self, JS_GetOwnProperty(&mut found, object.raw(), atom)))?;
        let [_value, getter, setter] = [found.value, found.getter, found.setter].map(Value::owned);
        // What a proxy's trap returns is marked by the last two flags only.
        let accessor = qjs::JS_PROP_GETSET | qjs::JS_PROP_HAS_GET | qjs::JS_PROP_HAS_SET;
        Ok((found.flags as u32 & accessor != 0).then_some([getter, setter]))
    }

    fn with_atom(&self, key: &Value, operation: impl FnOnce(qjs::JSAtom) -> c_int) -> Outcome<()> {
        let atom = ffi!(self, JS_ValueToAtom(key.raw()));
        if atom == qjs::JS_ATOM_NULL {
            return Err(self.caught());
        }
        let status = operation(atom);
        ffi!(self, JS_FreeAtom(atom));
        self.status(status)
    }

    pub fn call(&self, function: &Value, this: &Value, arguments: &[Value]) -> Outcome {
        // `JS_Call` copies the arguments before a callee may write to them.
        let list = arguments.as_ptr().cast_mut().cast();
        self.checked(ffi!(self, JS_Call(function.raw(), this.raw(), arguments.len() as c_int, list)))
    }

    /// Runs a classic script.
    pub fn evaluate(&self, source: &str, name: &str) -> Outcome {
        self.evaluate_as(source, name, qjs::JS_EVAL_TYPE_GLOBAL)
    }

    pub(crate) fn evaluate_as(&self, source: &str, name: &str, flags: u32) -> Outcome {
        let length = source.len();
        let source = [source.as_bytes(), &[0]].concat();
        self.checked(ffi!(self, JS_Eval(source.as_ptr().cast(), length as _, c_string(name).as_ptr(), flags as c_int)))
    }

    /// A thrown value's text and stack, for a message.
    pub fn describe(&self, thrown: &Value) -> String {
        let text = self.to_string(thrown).unwrap_or_else(|_| "an exception that cannot be printed".into());
        match self.get(thrown, c"stack").ok().filter(Value::is_string).and_then(|stack| self.to_string(&stack).ok()) {
            Some(stack) => format!("{text}\n{stack}"),
            None => text,
        }
    }
}

impl Clone for Realm {
    fn clone(&self) -> Realm {
        Realm(ffi!(self, JS_DupContext()))
    }
}

impl Drop for Realm {
    fn drop(&mut self) {
        ffi!(self, JS_FreeContext());
    }
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("no NUL is left")
}

/// The parsers read up to a NUL past the stated length.
fn terminated(text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    bytes.push(0);
    bytes
}

/// The interpreter writes a lone surrogate as three bytes that UTF-8 forbids; each becomes one U+FFFD.
fn well_formed(mut bytes: &[u8]) -> String {
    let mut text = String::new();
    loop {
        match std::str::from_utf8(bytes) {
            Ok(rest) => return text + rest,
            Err(error) => {
                let (valid, rest) = bytes.split_at(error.valid_up_to());
                text.push_str(&String::from_utf8_lossy(valid));
                text.push('\u{fffd}');
                bytes = rest.get(3..).unwrap_or_default();
            }
        }
    }
}
