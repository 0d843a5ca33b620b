use surefoot_bindings::{Api, Bytecode, Cx, Result, Value};

pub fn register(api: &mut Api) {
    api.function("compileModule", |cx: &Cx, source: String, name: String| -> Result<(usize, Vec<String>)> {
        let (bytecode, imports) = Bytecode::of_module(source, &name)?;
        Ok((cx.keep_module(bytecode), imports))
    })
    .function("importModule", |cx: &Cx, name: String| -> Result<Value> { Ok(cx.realm.import("", &name)?) });
}
