//! The `ParentNode`, `ChildNode` and related mixins: <https://dom.spec.whatwg.org/#interface-parentnode>

use surefoot_bindings::{Api, Cx, FromJs, Rest, Result, Value};
use surefoot_dom::{Dom, NodeId};

use super::removal::{blur_children, blur_subtree};
use super::{mutate, try_mutate};

enum NodeOrText {
    Node(NodeId),
    Text(String),
}

impl FromJs for NodeOrText {
    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        cx.node(value).map_or_else(|| String::from_js(cx, value).map(Self::Text), |node| Ok(Self::Node(node)))
    }
}

type Items = Rest<NodeOrText>;

pub fn register(api: &mut Api) {
    for interface in ["Document", "DocumentFragment", "Element"] {
        api.interface(interface)
            .getter("firstElementChild", |cx: &Cx, this: NodeId| cx.dom().element_children(this).next())
            .getter("lastElementChild", |cx: &Cx, this: NodeId| last_element_child(&cx.dom(), this))
            .getter("childElementCount", |cx: &Cx, this: NodeId| cx.dom().element_children(this).count())
            .method("append", |cx: &Cx, this: NodeId, items: Items| {
                with_node(cx, this, items, |dom, node| dom.pre_insert(this, node, None))
            })
            .method("prepend", |cx: &Cx, this: NodeId, items: Items| {
                with_node(cx, this, items, |dom, node| dom.pre_insert(this, node, dom.first_child(this)))
            })
            .method("moveBefore", |cx: &Cx, this: NodeId, node: NodeId, child: Option<NodeId>| {
                try_mutate(cx, |dom| dom.move_before(this, node, child))
            })
            .method("replaceChildren", |cx: &Cx, this: NodeId, items: Items| {
                blur_children(cx, this)?;
                with_node(cx, this, items, |dom, node| dom.replace_children(this, node))
            });
    }
    for interface in ["Document", "DocumentFragment"] {
        api.interface(interface)
            .method("getElementById", |cx: &Cx, this: NodeId, id: String| cx.dom().element_by_id(this, &id));
    }
    for interface in ["Element", "CharacterData"] {
        api.interface(interface)
            .getter("previousElementSibling", |cx: &Cx, this: NodeId| cx.dom().previous_element_sibling(this))
            .getter("nextElementSibling", |cx: &Cx, this: NodeId| cx.dom().next_element_sibling(this));
    }
    for interface in ["Element", "CharacterData", "DocumentType"] {
        api.interface(interface)
            .method("before", before)
            .method("after", |cx: &Cx, this: NodeId, items: Items| insert_after(cx, this, items, false))
            .method("replaceWith", |cx: &Cx, this: NodeId, items: Items| insert_after(cx, this, items, true))
            .method("remove", |cx: &Cx, this: NodeId| {
                blur_subtree(cx, this)?;
                mutate(cx, |dom| dom.remove(this))
            });
    }
}

fn last_element_child(dom: &Dom, parent: NodeId) -> Option<NodeId> {
    let last = dom.last_child(parent)?;
    if dom.is_element(last) { Some(last) } else { dom.previous_element_sibling(last) }
}

/// Calls `place` with the items as one node: <https://dom.spec.whatwg.org/#convert-nodes-into-a-node>
fn with_node(
    cx: &Cx,
    this: NodeId,
    Rest(items): Items,
    place: impl FnOnce(&mut Dom, NodeId) -> surefoot_dom::Result<()>,
) -> Result<()> {
    try_mutate(cx, |dom| {
        dom.ensure_room()?;
        let document = dom.owner_document(this);
        let to_node = |item| match item {
            NodeOrText::Node(node) => node,
            NodeOrText::Text(text) => dom.create_text(document, text),
        };
        let nodes: Vec<_> = items.into_iter().map(to_node).collect();
        if let [node] = nodes[..] {
            return place(dom, node);
        }
        let fragment = dom.create_fragment(document);
        nodes.into_iter().try_for_each(|node| dom.pre_insert(fragment, node, None))?;
        place(dom, fragment)
    })
}

fn is_among(items: &Items, node: NodeId) -> bool {
    items.0.iter().any(|item| matches!(item, NodeOrText::Node(other) if *other == node))
}

fn before(cx: &Cx, this: NodeId, items: Items) -> Result<()> {
    let Some(parent) = cx.dom().parent(this) else { return Ok(()) };
    let previous = cx.dom().preceding_siblings(this).find(|&sibling| !is_among(&items, sibling));
    with_node(cx, this, items, |dom, node| {
        dom.pre_insert(parent, node, previous.map_or(dom.first_child(parent), |previous| dom.next_sibling(previous)))
    })
}

fn insert_after(cx: &Cx, this: NodeId, items: Items, replacing: bool) -> Result<()> {
    if replacing {
        blur_subtree(cx, this)?;
    }
    let Some(parent) = cx.dom().parent(this) else { return Ok(()) };
    let next = cx.dom().following_siblings(this).find(|&sibling| !is_among(&items, sibling));
    with_node(cx, this, items, |dom, node| {
        if replacing && dom.parent(this) == Some(parent) {
            return dom.replace_child(parent, node, this);
        }
        dom.pre_insert(parent, node, next)
    })
}
