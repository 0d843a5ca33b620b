//! <https://dom.spec.whatwg.org/#interface-node>

use std::borrow::Cow;

use surefoot_bindings::{Api, Cx, Error, Result, Value};
use surefoot_dom::names::qualified_name;
use surefoot_dom::{Dom, NodeData, NodeId};

use super::removal::{blur_children, blur_subtree};
use super::{mutate, null_if_empty, nullable, try_mutate};

const DISCONNECTED: u32 = 1;
const PRECEDING: u32 = 2;
const FOLLOWING: u32 = 4;
const CONTAINS: u32 = 8;
const CONTAINED_BY: u32 = 16;
const IMPLEMENTATION_SPECIFIC: u32 = 32;

pub fn register(api: &mut Api) {
    api.interface("Node")
        .getter("nodeType", |cx: &Cx, this: NodeId| cx.dom().node_type(this))
        .getter("nodeName", node_name)
        .getter("baseURI", |cx: &Cx, this: NodeId| cx.string(cx.dom().base_url(this).as_str()))
        .getter("isConnected", |cx: &Cx, this: NodeId| cx.dom().is_connected(this))
        .getter("ownerDocument", |cx: &Cx, this: NodeId| Some(cx.dom().owner_document(this)).filter(|&it| it != this))
        .getter("parentNode", |cx: &Cx, this: NodeId| cx.dom().parent(this))
        .getter("parentElement", |cx: &Cx, this: NodeId| cx.dom().parent_element(this))
        .getter("firstChild", |cx: &Cx, this: NodeId| cx.dom().first_child(this))
        .getter("lastChild", |cx: &Cx, this: NodeId| cx.dom().last_child(this))
        .getter("previousSibling", |cx: &Cx, this: NodeId| cx.dom().previous_sibling(this))
        .getter("nextSibling", |cx: &Cx, this: NodeId| cx.dom().next_sibling(this))
        .getter("nodeValue", node_value)
        .setter("nodeValue", set_node_value)
        .getter("textContent", text_content)
        .setter("textContent", set_text_content)
        .method("hasChildNodes", |cx: &Cx, this: NodeId| cx.dom().first_child(this).is_some())
        .method("getRootNode", root_node)
        .method("normalize", |cx: &Cx, this: NodeId| mutate(cx, |dom| dom.normalize(this)))
        .method("cloneNode", |cx: &Cx, this: NodeId, deep: bool| clone_into(cx, this, this, deep))
        .method("isSameNode", |_: &Cx, this: NodeId, other: Option<NodeId>| other == Some(this))
        .method("isEqualNode", |cx: &Cx, this: NodeId, other: Option<NodeId>| {
            other.is_some_and(|other| cx.dom().is_equal_node(this, other))
        })
        .method("contains", |cx: &Cx, this: NodeId, other: Option<NodeId>| {
            other.is_some_and(|other| cx.dom().contains(this, other))
        })
        .method("compareDocumentPosition", |cx: &Cx, this: NodeId, other: NodeId| position(&cx.dom(), this, other))
        .method("appendChild", |cx: &Cx, this: NodeId, node: NodeId| {
            blur_subtree(cx, node)?;
            try_mutate(cx, |dom| dom.pre_insert(this, node, None).map(|()| node))
        })
        .method("insertBefore", |cx: &Cx, this: NodeId, node: NodeId, child: Option<NodeId>| {
            blur_subtree(cx, node)?;
            try_mutate(cx, |dom| dom.pre_insert(this, node, child).map(|()| node))
        })
        .method("replaceChild", |cx: &Cx, this: NodeId, node: NodeId, child: NodeId| {
            blur_subtree(cx, child)?;
            try_mutate(cx, |dom| dom.replace_child(this, node, child).map(|()| child))
        })
        .method("removeChild", |cx: &Cx, this: NodeId, child: NodeId| {
            blur_subtree(cx, child)?;
            try_mutate(cx, |dom| dom.remove_child(this, child).map(|()| child))
        })
        .method("lookupNamespaceURI", |cx: &Cx, this: NodeId, prefix: Option<String>| {
            null_if_empty(cx, &locate_namespace(&cx.dom(), this, &prefix.unwrap_or_default()))
        })
        .method("isDefaultNamespace", |cx: &Cx, this: NodeId, namespace: Option<String>| {
            locate_namespace(&cx.dom(), this, "") == namespace.unwrap_or_default()
        })
        .method("lookupPrefix", |cx: &Cx, this: NodeId, namespace: Option<String>| {
            let mut bindings = namespaces_at(&cx.dom(), this).into_iter();
            bindings.rfind(|(prefix, it)| !prefix.is_empty() && Some(&**it) == namespace.as_deref()).map(|it| it.0)
        });
    api.function("nodeLength", |cx: &Cx, node: NodeId| cx.dom().length(node));
    api.function("nodeIndex", |cx: &Cx, node: NodeId| cx.dom().sibling_index(node));
}

pub(super) fn node_name(cx: &Cx, this: NodeId) -> Value {
    let dom = cx.dom();
    cx.string(&match dom.data(this) {
        NodeData::Element(element) if dom.is_html_in_html_document(this) => {
            qualified_name(element.name()).to_ascii_uppercase().into()
        }
        NodeData::Element(element) => qualified_name(element.name()),
        NodeData::Attr(attr) => qualified_name(&attr.name),
        NodeData::Doctype(doctype) => Cow::from(&doctype.name),
        NodeData::ProcessingInstruction { target, .. } => target.into(),
        NodeData::Text(_) => "#text".into(),
        NodeData::CData(_) => "#cdata-section".into(),
        NodeData::Comment(_) => "#comment".into(),
        NodeData::Document(_) => "#document".into(),
        NodeData::Fragment { .. } | NodeData::ShadowRoot(_) => "#document-fragment".into(),
    })
}

pub(super) fn node_value(cx: &Cx, this: NodeId) -> Value {
    let dom = cx.dom();
    nullable(cx, dom.character_data(this).or_else(|| dom.attr_value(this)))
}

fn set_node_value(cx: &Cx, this: NodeId, value: Option<String>) -> Result<()> {
    mutate(cx, |dom| match dom.data(this) {
        NodeData::Attr(_) => dom.set_attr_value(this, value.unwrap_or_default()),
        _ if dom.character_data(this).is_some() => dom.set_data(this, value.unwrap_or_default()),
        _ => {}
    })
}

fn has_descendant_text(cx: &Cx, node: NodeId) -> bool {
    matches!(cx.dom().node_type(node), 1 | 11)
}

fn text_content(cx: &Cx, this: NodeId) -> Value {
    if has_descendant_text(cx, this) { cx.string(&cx.dom().text_content(this)) } else { node_value(cx, this) }
}

fn set_text_content(cx: &Cx, this: NodeId, value: Option<String>) -> Result<()> {
    if !has_descendant_text(cx, this) {
        return set_node_value(cx, this, value);
    }
    blur_children(cx, this)?;
    try_mutate(cx, |dom| dom.ensure_room().map(|()| dom.set_text_content(this, value.unwrap_or_default())))
}

fn root_node(cx: &Cx, this: NodeId, options: Option<Value>) -> Result<NodeId> {
    let composed = options.map(|options| cx.realm.get(&options, c"composed")).transpose()?;
    let dom = cx.dom();
    if composed.is_some_and(|composed| cx.realm.to_bool(&composed)) {
        return Ok(dom.shadow_including_ancestors(this).last().unwrap_or(this));
    }
    Ok(dom.root(this))
}

/// Copies `node` into the node document of `destination`.
pub(super) fn clone_into(cx: &Cx, node: NodeId, destination: NodeId, deep: bool) -> Result<NodeId> {
    if cx.dom().host(node).is_some() {
        return Err(Error::dom("NotSupportedError", "ShadowRoot nodes are not clonable."));
    }
    try_mutate(cx, |dom| dom.ensure_room().map(|()| dom.clone_node(node, dom.owner_document(destination), deep)))
}

/// Where `other` is, seen from `this`: <https://dom.spec.whatwg.org/#dom-node-comparedocumentposition>
fn position(dom: &Dom, this: NodeId, other: NodeId) -> u32 {
    if this == other {
        return 0;
    }
    let in_tree = |node| dom.attr_data(node).and_then(|attr| attr.owner).unwrap_or(node);
    let (reference, target) = (in_tree(this), in_tree(other));
    let direction = |precedes| if precedes { PRECEDING } else { FOLLOWING };
    if dom.root(reference) != dom.root(target) {
        return DISCONNECTED | IMPLEMENTATION_SPECIFIC | direction(dom.tree_order(target, reference).is_lt());
    }
    if target == other && dom.contains(target, reference) {
        return CONTAINS | PRECEDING;
    }
    if reference == this && dom.contains(reference, target) {
        return CONTAINED_BY | FOLLOWING;
    }
    if reference == target {
        let name_of = |attr| dom.attr_data(attr).map(|attr| &attr.name);
        let index = |attr| dom.attributes(target).iter().position(|it| Some(&it.name) == name_of(attr));
        return IMPLEMENTATION_SPECIFIC | direction(index(other) < index(this));
    }
    direction(dom.tree_order(target, reference).is_lt())
}

fn namespaces_at(dom: &Dom, node: NodeId) -> Vec<(String, surefoot_dom::Namespace)> {
    let element = match dom.data(node) {
        NodeData::Document(_) => dom.document_element(node),
        NodeData::Attr(attr) => attr.owner,
        _ => Some(node),
    };
    element.map(|element| dom.namespaces_in_scope(element)).unwrap_or_default()
}

/// Empty when the prefix is not bound: <https://dom.spec.whatwg.org/#locate-a-namespace>
fn locate_namespace(dom: &Dom, node: NodeId, prefix: &str) -> String {
    let namespace = match prefix {
        "xml" => Some(surefoot_dom::ns!(xml)),
        "xmlns" => Some(surefoot_dom::ns!(xmlns)),
        _ => namespaces_at(dom, node).into_iter().rfind(|(other, _)| other == prefix).map(|(_, namespace)| namespace),
    };
    namespace.as_deref().unwrap_or_default().to_owned()
}
