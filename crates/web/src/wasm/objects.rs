//! Memories, tables and globals.

use surefoot_bindings::{Api, Cx, Error, Result, Value};
use wasmi::{Extern, Global, Memory, MemoryType, Mutability, Ref, RefType, Table, TableType, Val, ValType};

use super::values::type_named;
use super::world::World;

const OUT_OF_BOUNDS: &str = "The index is outside the table.";

pub fn register(api: &mut Api) {
    api.function("wasmMemory", new_memory)
        .function("wasmBuffer", |cx: &Cx, handle: u32| World::of(cx)?.buffer(handle))
        .function("wasmGrowMemory", grow_memory)
        .function("wasmTable", new_table)
        .function("wasmTableLength", table_length)
        .function("wasmGrowTable", grow_table)
        .function("wasmTableGet", table_get)
        .function("wasmTableSet", table_set)
        .function("wasmGlobal", new_global)
        .function("wasmGlobalGet", global_get)
        .function("wasmGlobalSet", global_set);
}

fn out_of_range(error: impl ToString) -> Error {
    Error::range_error(error.to_string())
}

fn new_memory(cx: &Cx, initial: u32, maximum: Option<u32>) -> Result<u32> {
    let world = World::of(cx)?;
    let mut builder = MemoryType::builder();
    builder.min(initial.into()).max(maximum.map(u64::from));
    let kind = builder.build().map_err(out_of_range)?;
    Ok(world.handle_of(world.with_store(|store| Memory::new(store, kind)).map_err(out_of_range)?.into()))
}

fn grow_memory(cx: &Cx, handle: u32, pages: u32) -> Result<u32> {
    let world = World::of(cx)?;
    let memory = world.item(handle, Extern::into_memory)?;
    let before = world.with_store(|store| memory.grow(store, pages.into())).map_err(out_of_range)?;
    // Even growth by nothing gives a new buffer.
    world.detach_view(handle);
    Ok(before as u32)
}

/// A table's element, by a conversion such as [`World::to_wasm`].
fn element(kind: RefType, convert: impl FnOnce(ValType) -> Result<Val>) -> Result<Ref> {
    match convert(if kind == RefType::Func { ValType::FuncRef } else { ValType::ExternRef })? {
        Val::FuncRef(function) => Ok(function.into()),
        Val::ExternRef(reference) => Ok(reference.into()),
        _ => Ok(Ref::null(kind)),
    }
}

fn new_table(cx: &Cx, of_functions: bool, initial: u32, maximum: Option<u32>, value: Value) -> Result<u32> {
    let world = World::of(cx)?;
    if maximum.is_some_and(|maximum| maximum < initial) {
        return Err(out_of_range("The maximum is below the initial length."));
    }
    let kind = if of_functions { RefType::Func } else { RefType::Extern };
    let fill = element(kind, |kind| world.initial(&value, kind))?;
    let table = world.with_store(|store| Table::new(store, TableType::new(kind, initial, maximum), fill));
    Ok(world.handle_of(table.map_err(out_of_range)?.into()))
}

fn table_length(cx: &Cx, handle: u32) -> Result<u32> {
    let world = World::of(cx)?;
    let table = world.item(handle, Extern::into_table)?;
    Ok(world.with_store(|store| table.size(store)) as u32)
}

fn table_and_element(world: &World, handle: u32, value: &Value) -> Result<(Table, Ref)> {
    let table = world.item(handle, Extern::into_table)?;
    let kind = world.with_store(|store| table.ty(store)).element();
    Ok((table, element(kind, |kind| world.initial(value, kind))?))
}

fn grow_table(cx: &Cx, handle: u32, count: u32, value: Value) -> Result<u32> {
    let world = World::of(cx)?;
    let (table, fill) = table_and_element(&world, handle, &value)?;
    Ok(world.with_store(|store| table.grow(store, count.into(), fill)).map_err(out_of_range)? as u32)
}

fn table_get(cx: &Cx, handle: u32, index: u32) -> Result<Value> {
    let world = World::of(cx)?;
    let table = world.item(handle, Extern::into_table)?;
    let found = world.with_store(|store| table.get(store, index.into()));
    world.to_script(&found.ok_or_else(|| out_of_range(OUT_OF_BOUNDS))?.into())
}

fn table_set(cx: &Cx, handle: u32, index: u32, value: Value) -> Result<()> {
    let world = World::of(cx)?;
    let (table, value) = table_and_element(&world, handle, &value)?;
    world.with_store(|store| table.set(store, index.into(), value)).map_err(|_| out_of_range(OUT_OF_BOUNDS))
}

fn new_global(cx: &Cx, kind: String, mutable: bool, value: Value) -> Result<u32> {
    let world = World::of(cx)?;
    let value = world.initial(&value, type_named(&kind)?)?;
    let mutability = if mutable { Mutability::Var } else { Mutability::Const };
    Ok(world.handle_of(world.with_store(|store| Global::new(store, value, mutability)).into()))
}

fn global_get(cx: &Cx, handle: u32) -> Result<Value> {
    let world = World::of(cx)?;
    let global = world.item(handle, Extern::into_global)?;
    world.to_script(&world.with_store(|store| global.get(store)))
}

fn global_set(cx: &Cx, handle: u32, value: Value) -> Result<()> {
    let world = World::of(cx)?;
    let global = world.item(handle, Extern::into_global)?;
    let value = world.to_wasm(&value, world.with_store(|store| global.ty(store)).content())?;
    world.with_store(|store| global.set(store, value)).map_err(|_| Error::type_error("The global is immutable."))
}
