//! Bytecode and ES modules.
//!
//! The interpreter wants a module's imports while it compiles it, but a browser learns them only from the compiled
//! module. So a module is compiled in a realm of its own, where each import is noted and answered with an empty
//! module. Once the embedder has fetched the whole graph, the bytecode is read into the real realm and linked.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use rquickjs_sys as qjs;

use crate::realm::{c_string, ffi};
use crate::{Outcome, Realm, Value, excerpts, runtime};

/// Made only by this build's compiler: the interpreter trusts bytecode blindly.
pub struct Bytecode(Vec<u8>);

/// What the interpreter's `toString` gives for a script's functions.
#[derive(Clone, Copy)]
pub enum Texts {
    Copied,
    /// They print as native code.
    Hidden,
    /// A long one gives the note of an [`Excerpt`](crate::Excerpt) of this script.
    Noted {
        script: u64,
    },
}

pub struct ModuleSource {
    pub bytecode: Bytecode,
    /// The properties of `import.meta`.
    pub meta: Vec<(&'static str, Value)>,
}

thread_local! {
    /// The specifiers asked for by the module being compiled.
    static IMPORTS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

const PLACEHOLDER: &str = "placeholder";
/// Where bytecode has its checksum. One that is all ones is not checked, so the code can be edited.
const CHECKSUM: std::ops::Range<usize> = 1..5;

pub(crate) fn install_hooks() {
    // SAFETY: the runtime is live and the hooks are plain functions.
    unsafe {
        qjs::JS_SetModuleLoaderFunc(runtime::raw(), Some(resolve), Some(load), null_mut());
        qjs::JS_SetDynamicImportFunc(runtime::raw(), Some(import), null_mut());
    }
}

impl Bytecode {
    /// # Safety
    /// The bytes are those of [`Bytecode::into_bytes`], in this build.
    pub unsafe fn from_bytes(bytes: Vec<u8>) -> Bytecode {
        Bytecode(bytes)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    /// Compiles a classic script.
    pub fn of_script(source: &str, name: &str, texts: Texts) -> Outcome<Bytecode> {
        let (scratch, flags) = (runtime::scratch(), qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY);
        Bytecode::written(&scratch, &scratch.evaluate_as(source, name, flags)?, source, texts)
    }

    /// Compiles a module, and lists the specifiers that it imports.
    pub fn of_module(source: &str, name: &str, texts: Texts) -> Outcome<(Bytecode, Vec<String>)> {
        // A realm keeps every module that was compiled in it, so each gets one of its own.
        let scratch = Realm::bare();
        IMPORTS.set(Some(Vec::new()));
        let compiled = scratch.evaluate_as(source, name, qjs::JS_EVAL_TYPE_MODULE | qjs::JS_EVAL_FLAG_COMPILE_ONLY);
        let imports = IMPORTS.take().unwrap_or_default();
        Ok((Bytecode::written(&scratch, &compiled?, source, texts)?, imports))
    }

    fn written(realm: &Realm, compiled: &Value, source: &str, texts: Texts) -> Outcome<Bytecode> {
        let (whole, bare) = (|| write(realm, compiled, 0), || write(realm, compiled, qjs::JS_WRITE_OBJ_STRIP_SOURCE));
        Ok(Bytecode(match texts {
            Texts::Copied => whole()?,
            Texts::Hidden => bare()?,
            Texts::Noted { script } => {
                let whole = whole()?;
                excerpts::with_notes(&whole, &bare()?, source.as_bytes(), script).unwrap_or(whole)
            }
        }))
    }

    fn read(&self, realm: &Realm) -> Outcome {
        realm
            .checked(ffi!(realm, JS_ReadObject(self.0.as_ptr(), self.0.len() as _, qjs::JS_READ_OBJ_BYTECODE as c_int)))
    }
}

fn write(realm: &Realm, compiled: &Value, flags: u32) -> Outcome<Vec<u8>> {
    let (mut length, flags) = (0, qjs::JS_WRITE_OBJ_BYTECODE | flags);
    let start = ffi!(realm, JS_WriteObject(&mut length, compiled.raw(), flags as c_int));
    if start.is_null() {
        return Err(realm.caught());
    }
    // SAFETY: the interpreter returned that many bytes, which stay until they are freed below.
    let mut bytes = unsafe { std::slice::from_raw_parts(start, length as usize) }.to_vec();
    ffi!(realm, js_free(start.cast()));
    bytes[CHECKSUM].fill(0xff);
    Ok(bytes)
}

impl Realm {
    /// Runs a classic script.
    pub fn run(&self, bytecode: &Bytecode) -> Outcome {
        let function = bytecode.read(self)?;
        self.checked(ffi!(self, JS_EvalFunction(function.into_raw())))
    }

    /// Links and evaluates a module whose graph the embedder can supply. Returns a promise for its namespace.
    pub fn import(&self, referrer: &str, specifier: &str) -> Outcome {
        self.checked(ffi!(
            self,
            JS_LoadModule(c_string(referrer).as_ptr(), c_string(specifier).as_ptr(), qjs::JS_UNDEFINED)
        ))
    }
}

/// # Safety
/// `text` is a C string that outlives the result.
unsafe fn lent_text<'a>(text: *const c_char) -> std::borrow::Cow<'a, str> {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_string_lossy()
}

unsafe extern "C" fn resolve(
    context: *mut qjs::JSContext,
    referrer: *const c_char,
    specifier: *const c_char,
    _: *mut c_void,
) -> *mut c_char {
    let realm = Realm::lent(context);
    // SAFETY: the interpreter lends both strings for the call.
    let (referrer, specifier) = unsafe { (lent_text(referrer), lent_text(specifier)) };
    let noted = IMPORTS.with_borrow_mut(|imports| imports.as_mut().map(|imports| imports.push(specifier.to_string())));
    let name = match noted {
        Some(()) => Ok(PLACEHOLDER.to_owned()),
        None => runtime::embedder().resolve_module(&realm, &referrer, &specifier),
    };
    match name {
        Ok(name) => ffi!(realm, js_strdup(c_string(&name).as_ptr())),
        Err(thrown) => {
            realm.throw(thrown);
            null_mut()
        }
    }
}

unsafe extern "C" fn load(context: *mut qjs::JSContext, name: *const c_char, _: *mut c_void) -> *mut qjs::JSModuleDef {
    let realm = Realm::lent(context);
    if IMPORTS.with_borrow(Option::is_some) {
        return ffi!(realm, JS_NewCModule(name, None));
    }
    // SAFETY: the interpreter lends the string for the call.
    instantiate(&realm, &unsafe { lent_text(name) }).unwrap_or_else(|thrown| {
        realm.throw(thrown);
        null_mut()
    })
}

fn instantiate(realm: &Realm, name: &str) -> Outcome<*mut qjs::JSModuleDef> {
    let source = runtime::embedder().load_module(realm, name)?;
    let value = source.bytecode.read(realm)?;
    // SAFETY: module bytecode reads as a module, which its realm keeps after `value` lets go.
    let module = unsafe { qjs::JS_VALUE_GET_PTR(value.raw()) }.cast();
    let meta = realm.checked(ffi!(realm, JS_GetImportMeta(module)))?;
    for (key, value) in source.meta {
        realm.define(&meta, &realm.string(key), value)?;
    }
    Ok(module)
}

unsafe extern "C" fn import(
    context: *mut qjs::JSContext,
    referrer: *const c_char,
    specifier: *const c_char,
    token: qjs::JSValue,
    _attributes: qjs::JSValue,
    _: *mut c_void,
) {
    // SAFETY: the interpreter lends both strings for the call.
    let (referrer, specifier) = unsafe { (lent_text(referrer), lent_text(specifier)) };
    runtime::embedder().import(&Realm::lent(context), &referrer, &specifier, Value::owned(token));
}
