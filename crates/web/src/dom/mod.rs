//! The members of the DOM's interfaces that are hot or need no script: <https://dom.spec.whatwg.org/>

mod attributes;
mod character_data;
mod children;
mod collections;
mod cursors;
mod document;
mod effects;
mod element;
mod markup;
mod node;
mod observers;
mod parser;
mod removal;
mod shadow;
mod state;
mod tokens;

pub use effects::{mutate, run_effects, try_mutate};
use surefoot_bindings::{Api, Cx, FromJs, Result, Value};

pub fn register(api: &mut Api) {
    attributes::register(api);
    character_data::register(api);
    children::register(api);
    collections::register(api);
    cursors::register(api);
    document::register(api);
    effects::register(api);
    element::register(api);
    markup::register(api);
    node::register(api);
    observers::register(api);
    parser::register(api);
    shadow::register(api);
    state::register(api);
    tokens::register(api);
}

/// <https://webidl.spec.whatwg.org/#LegacyNullToEmptyString>
struct NullIsEmpty(String);

impl FromJs for NullIsEmpty {
    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        if value.is_null() { Ok(Self(String::new())) } else { String::from_js(cx, value).map(Self) }
    }
}

/// Makes a script string from text that the DOM owns, without an owned copy between.
fn nullable(cx: &Cx, text: Option<&str>) -> Value {
    text.map_or(Value::NULL, |text| cx.string(text))
}

fn null_if_empty(cx: &Cx, text: &str) -> Value {
    nullable(cx, Some(text).filter(|text| !text.is_empty()))
}
