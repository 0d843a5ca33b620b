//! WebAssembly, on the wasmi interpreter: <https://webassembly.github.io/spec/js-api/>
//!
//! Each realm has a store of its own, and script refers to what is in it by number.

mod calls;
mod modules;
mod objects;
mod values;
mod world;

use surefoot_bindings::{Api, Cx, Error};

pub fn register(api: &mut Api) {
    calls::register(api);
    modules::register(api);
    objects::register(api);
    api.function("wasmRelease", world::release);
}

/// A `CompileError`, `LinkError` or `RuntimeError`.
fn error(cx: &Cx, name: &str, message: impl ToString) -> Error {
    match cx.call_module("wasm/errors.js", "createError", &[cx.string(name), cx.string(&message.to_string())]) {
        Ok(value) => surefoot_bindings::Thrown(value).into(),
        Err(error) => error,
    }
}
