//! Conversions between script's values and WebAssembly's. They may run script, so the store must not be lent.

use surefoot_bindings::{Error, FromJs, Result, Value};
use wasmi::{Extern, ExternRef, Nullable, Val, ValType};

use super::world::World;

const HANDLES: &str = "wasm/handles.js";
const NO_VECTORS: &str = "type incompatibility when transforming from/to JS";

const TYPES: [(&str, ValType); 7] = [
    ("i32", ValType::I32),
    ("i64", ValType::I64),
    ("f32", ValType::F32),
    ("f64", ValType::F64),
    ("v128", ValType::V128),
    ("anyfunc", ValType::FuncRef),
    ("externref", ValType::ExternRef),
];

pub fn type_named(name: &str) -> Result<ValType> {
    let found = TYPES.iter().find(|(other, _)| *other == name);
    found.map(|(_, kind)| *kind).ok_or_else(|| Error::type_error(format!("'{name}' is not a WebAssembly type")))
}

pub fn name_of(kind: ValType) -> Option<&'static str> {
    TYPES.iter().find(|(_, other)| *other == kind).map(|(name, _)| *name)
}

impl World {
    /// <https://webassembly.github.io/spec/js-api/#towebassemblyvalue>
    pub fn to_wasm(&self, value: &Value, kind: ValType) -> Result<Val> {
        let realm = &self.cx.realm;
        Ok(match kind {
            ValType::I32 => realm.to_i32(value)?.into(),
            ValType::I64 => realm.to_big_int(value)?.into(),
            ValType::F32 => (realm.to_f64(value)? as f32).into(),
            ValType::F64 => realm.to_f64(value)?.into(),
            ValType::V128 => return Err(Error::type_error(NO_VECTORS)),
            ValType::FuncRef | ValType::ExternRef if value.is_null() => Val::default_for_ty(kind),
            ValType::FuncRef => {
                let handle =
                    self.cx.call_module(HANDLES, "requiredHandle", &[value.clone(), self.cx.string("function")])?;
                self.item(u32::from_js(&self.cx, &handle)?, Extern::into_func)?.into()
            }
            ValType::ExternRef => self.with_store(|store| ExternRef::new(store, self.hold(value))).into(),
        })
    }

    /// The value that fills a table or a global when script gives none.
    pub fn initial(&self, value: &Value, kind: ValType) -> Result<Val> {
        if value.is_undefined() && kind != ValType::ExternRef {
            Ok(Val::default_for_ty(kind))
        } else {
            self.to_wasm(value, kind)
        }
    }

    /// <https://webassembly.github.io/spec/js-api/#tojsvalue>
    pub fn to_script(&self, value: &Val) -> Result<Value> {
        Ok(match value {
            Val::I32(number) => (*number).into(),
            Val::I64(number) => self.cx.realm.big_int(*number),
            Val::F32(number) => f64::from(number.to_float()).into(),
            Val::F64(number) => number.to_float().into(),
            Val::V128(_) => return Err(Error::type_error(NO_VECTORS)),
            Val::FuncRef(Nullable::Null) | Val::ExternRef(Nullable::Null) => Value::NULL,
            Val::FuncRef(Nullable::Val(function)) => {
                self.cx.call_module(HANDLES, "exportedFunction", &[self.handle_of((*function).into()).into()])?
            }
            Val::ExternRef(Nullable::Val(reference)) => {
                let number = self.with_store(|store| reference.data(&*store).downcast_ref().copied());
                number.map(|number| self.held(number)).unwrap_or_default()
            }
        })
    }
}
