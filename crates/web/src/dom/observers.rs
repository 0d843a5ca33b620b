//! The natives behind `MutationObserver`.

use surefoot_bindings::{Api, Cx, IntoJs, Json, Result, Value};
use surefoot_dom::{Mutation, MutationRecord, NodeId, ObserverOptions};

use super::null_if_empty;

pub fn register(api: &mut Api) {
    api.function("observeMutations", |cx: &Cx, id: u32, node: NodeId, Json(options): Json<ObserverOptions>| {
        cx.dom_mut().observe(id, node, options);
    });
    api.function("disconnectObserver", |cx: &Cx, id: u32| cx.dom_mut().disconnect_observer(id));
    api.function("takeMutations", |cx: &Cx, id: u32, delivering: bool| -> Result<Vec<Value>> {
        let records = cx.dom_mut().take_records(id, delivering);
        records.into_iter().map(|record| describe(cx, record)).collect()
    });
}

/// The fields of a record as an array, in the order that `js/dom/mutation-observer.js` reads them.
fn describe(cx: &Cx, MutationRecord { target, mutation }: MutationRecord) -> Result<Value> {
    let target = target.into_js(cx)?;
    Ok(cx.realm.array(match mutation {
        Mutation::CharacterData { old } => vec![cx.string("characterData"), target, old.into_js(cx)?],
        Mutation::Attribute { name, old } => {
            vec![cx.string("attributes"), target, old.into_js(cx)?, cx.string(&name.local), null_if_empty(cx, &name.ns)]
        }
        Mutation::ChildList { added, removed, previous, next } => {
            let nodes = [added.into_js(cx)?, removed.into_js(cx)?, previous.into_js(cx)?, next.into_js(cx)?];
            [cx.string("childList"), target, Value::NULL, Value::NULL, Value::NULL].into_iter().chain(nodes).collect()
        }
    }))
}
