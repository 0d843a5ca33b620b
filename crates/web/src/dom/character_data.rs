//! <https://dom.spec.whatwg.org/#interface-characterdata>

use surefoot_bindings::{Api, Cx, Result};
use surefoot_dom::{Doctype, Dom, NodeData, NodeId};

use super::node::{node_name, node_value};
use super::{NullIsEmpty, mutate, try_mutate};

pub fn register(api: &mut Api) {
    api.interface("CharacterData")
        .getter("data", node_value)
        .setter("data", |cx: &Cx, this: NodeId, data: NullIsEmpty| mutate(cx, |dom| dom.set_data(this, data.0)))
        .getter("length", |cx: &Cx, this: NodeId| cx.dom().length(this))
        .method("substringData", |cx: &Cx, this: NodeId, offset: u32, count: u32| -> Result<String> {
            Ok(cx.dom().substring_data(this, offset, count)?)
        })
        .method("appendData", |cx: &Cx, this: NodeId, data: String| mutate(cx, |dom| dom.append_data(this, &data)))
        .method("insertData", |cx: &Cx, this: NodeId, offset: u32, data: String| replace(cx, this, offset, 0, data))
        .method("deleteData", |cx: &Cx, this: NodeId, offset: u32, count: u32| {
            replace(cx, this, offset, count, "".into())
        })
        .method("replaceData", replace);
    api.interface("Text")
        .getter("wholeText", |cx: &Cx, this: NodeId| whole_text(&cx.dom(), this))
        .method("splitText", |cx: &Cx, this: NodeId, offset: u32| try_mutate(cx, |dom| dom.split_text(this, offset)));
    api.interface("ProcessingInstruction").getter("target", node_name);
    api.interface("DocumentType")
        .getter("name", node_name)
        .getter("publicId", |cx: &Cx, this: NodeId| doctype(&cx.dom(), this).map(|it| it.public_id.clone()))
        .getter("systemId", |cx: &Cx, this: NodeId| doctype(&cx.dom(), this).map(|it| it.system_id.clone()));
}

fn replace(cx: &Cx, this: NodeId, offset: u32, count: u32, data: String) -> Result<()> {
    try_mutate(cx, |dom| dom.replace_data(this, offset, count, &data))
}

fn whole_text(dom: &Dom, node: NodeId) -> String {
    let first = dom.preceding_siblings(node).take_while(|&sibling| dom.is_text(sibling)).last().unwrap_or(node);
    std::iter::once(first).chain(dom.following_siblings(first)).map_while(|sibling| dom.text(sibling)).collect()
}

fn doctype(dom: &Dom, node: NodeId) -> Option<&Doctype> {
    match dom.data(node) {
        NodeData::Doctype(doctype) => Some(doctype),
        _ => None,
    }
}
