//! What the engine's scripts need to mend the interpreter's built-ins.

use surefoot_bindings::{Api, Cx, Result};
use surefoot_script::Value;

pub fn register(api: &mut Api) {
    api.function("ownAccessors", |cx: &Cx, object: Value, key: Value| -> Result<Value> {
        Ok(cx.realm.own_accessors(&object, &key)?.map_or(Value::NULL, |pair| cx.realm.array(pair.into())))
    });
}
