//! What structured cloning needs from the interpreter.

use surefoot_bindings::{Api, Cx};
use surefoot_script::Value;

pub fn register(api: &mut Api) {
    api.function("className", |cx: &Cx, object: Value| cx.realm.class_name(&object));
}
