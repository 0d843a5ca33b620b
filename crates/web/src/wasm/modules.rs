//! Compiling and instantiating.

use serde_json::{Value as Data, json};
use surefoot_bindings::{Api, Bytes, Cx, Error, FromJs, Json, Result, Value};
use wasmi::{Extern, ExternType, Instance, Module};

use super::values::name_of;
use super::world::World;

pub fn register(api: &mut Api) {
    api.function("wasmValidate", |cx: &Cx, Bytes(bytes): Bytes| -> Result<bool> {
        Ok(Module::validate(&World::of(cx)?.engine, &bytes).is_ok())
    })
    .function("wasmCompile", compile)
    .function("wasmCustomSections", |cx: &Cx, handle: u32, name: String| -> Result<Vec<Bytes>> {
        let module = module(&*World::of(cx)?, handle)?;
        Ok(module
            .custom_sections()
            .filter(|section| section.name() == name)
            .map(|section| Bytes(section.data().into()))
            .collect())
    })
    .function("wasmInstantiate", instantiate);
}

/// The module's number, imports and exports.
fn compile(cx: &Cx, Bytes(bytes): Bytes) -> Result<Json<Data>> {
    let world = World::of(cx)?;
    let module = Module::new(&world.engine, bytes).map_err(|error| super::error(cx, "CompileError", error))?;
    let imports = module.imports().map(|import| {
        let content = import.ty().global().and_then(|global| name_of(global.content()));
        json!({ "module": import.module(), "name": import.name(), "kind": kind_of(import.ty()), "content": content })
    });
    let exports = module.exports().map(|export| json!({ "name": export.name(), "kind": kind_of(export.ty()) }));
    let mut modules = world.modules.borrow_mut();
    let description =
        json!({ "handle": modules.len(), "imports": Data::from_iter(imports), "exports": Data::from_iter(exports) });
    modules.push(module);
    Ok(Json(description))
}

fn kind_of(item: &ExternType) -> &'static str {
    match item {
        ExternType::Func(_) => "function",
        ExternType::Global(_) => "global",
        ExternType::Memory(_) => "memory",
        ExternType::Table(_) => "table",
    }
}

fn module(world: &World, handle: u32) -> Result<Module> {
    world.modules.borrow().get(handle as usize).cloned().ok_or_else(|| Error::type_error("Illegal invocation"))
}

/// Each import is a script function or the number of something in the store. Gives the number of each export.
fn instantiate(cx: &Cx, handle: u32, given: Vec<Value>) -> Result<Vec<Option<u32>>> {
    let world = World::of(cx)?;
    let module = module(&world, handle)?;
    let imports = module.imports().zip(&given).map(|(import, value)| match import.ty() {
        ExternType::Func(signature) if cx.realm.is_function(value) => Ok(world.host_function(value, signature).into()),
        _ => world.item(u32::from_js(cx, value)?, Some),
    });
    let imports: Vec<Extern> = imports.collect::<Result<_>>()?;
    let instance = world.run("LinkError", |store| Instance::new(store, &module, &imports))?;
    let export = |name: &str| world.with_store(|store| instance.get_export(store, name));
    Ok(module.exports().map(|item| export(item.name()).map(|item| world.handle_of(item))).collect())
}
