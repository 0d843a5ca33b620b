//! Calls from script into WebAssembly, and back.

use surefoot_bindings::{Api, Cx, Error, Rest, Result, Value};
use wasmi::{Extern, Func, FuncType, StoreContextMut, TrapCode, Val};

use super::world::{Host, World};

/// About how many instructions one call from script may run.
const FUEL: u64 = 10_000_000_000;

pub fn register(api: &mut Api) {
    api.function("wasmCall", call).function("wasmArity", |cx: &Cx, handle: u32| -> Result<usize> {
        let world = World::of(cx)?;
        let function = world.item(handle, Extern::into_func)?;
        Ok(world.with_store(|store| function.ty(store)).params().len())
    });
}

/// <https://webassembly.github.io/spec/js-api/#call-an-exported-function>
fn call(cx: &Cx, handle: u32, Rest(arguments): Rest<Value>) -> Result<Value> {
    let world = World::of(cx)?;
    let function = world.item(handle, Extern::into_func)?;
    let signature = world.with_store(|store| function.ty(store));
    let given = arguments.into_iter().chain(std::iter::repeat(Value::UNDEFINED));
    let inputs: Vec<Val> = signature
        .params()
        .iter()
        .zip(given)
        .map(|(kind, value)| world.to_wasm(&value, *kind))
        .collect::<Result<_>>()?;
    let mut outputs: Vec<Val> = signature.results().iter().copied().map(Val::default_for_ty).collect();
    world.run("RuntimeError", |store| function.call(store, &inputs, &mut outputs))?;
    match &outputs[..] {
        [] => Ok(Value::UNDEFINED),
        [only] => world.to_script(only),
        several => Ok(cx.realm.array(several.iter().map(|value| world.to_script(value)).collect::<Result<_>>()?)),
    }
}

impl World {
    /// Runs WebAssembly code. A failure that is neither a trap nor an import's exception is an error of this `name`.
    pub fn run<T>(
        &self,
        name: &str,
        code: impl FnOnce(&mut StoreContextMut<Host>) -> std::result::Result<T, wasmi::Error>,
    ) -> Result<T> {
        let outermost = !self.is_calling_out();
        let result = self.with_store(|store| {
            if outermost {
                store.set_fuel(FUEL)?;
            }
            code(store)
        });
        result.map_err(|error| match (self.thrown.take(), error.as_trap_code()) {
            (Some(thrown), _) => thrown,
            (_, Some(TrapCode::OutOfFuel)) => {
                self.cx.fatal("a script did not end: one WebAssembly call ran for over ten thousand million steps")
            }
            (_, Some(TrapCode::StackOverflow)) => Error::range_error("Maximum call stack size exceeded"),
            (_, Some(TrapCode::UnreachableCodeReached)) => super::error(&self.cx, "RuntimeError", "unreachable"),
            (_, Some(_)) => super::error(&self.cx, "RuntimeError", error),
            (_, None) => super::error(&self.cx, name, error),
        })
    }

    /// <https://webassembly.github.io/spec/js-api/#create-a-host-function>
    pub fn host_function(&self, callable: &Value, signature: &FuncType) -> Func {
        let number = self.hold(callable);
        self.with_store(|store| {
            Func::new(store, signature.clone(), move |mut caller, inputs, outputs| {
                let world = caller.data().world.upgrade().expect("the world that is running code is held");
                world.while_calling_out(&mut caller, || world.call_import(number, inputs, outputs)).map_err(|error| {
                    world.thrown.set(Some(error));
                    wasmi::Error::new("an import threw")
                })
            })
        })
    }

    /// `outputs` come in with the types that are expected.
    fn call_import(&self, number: usize, inputs: &[Val], outputs: &mut [Val]) -> Result<()> {
        let realm = &self.cx.realm;
        let arguments: Vec<Value> = inputs.iter().map(|value| self.to_script(value)).collect::<Result<_>>()?;
        let result = realm.call(&self.held(number), &Value::UNDEFINED, &arguments)?;
        let several = outputs.len() > 1;
        for (index, output) in (0..).zip(outputs) {
            let value = if several { realm.get_index(&result, index)? } else { result.clone() };
            *output = self.to_wasm(&value, output.ty())?;
        }
        Ok(())
    }
}
