//! The names of elements and attribute nodes, and adjacent insertion: <https://dom.spec.whatwg.org/#interface-element>

use surefoot_bindings::{Api, Cx, Value};
use surefoot_dom::{Dom, DomError, NodeId, QualName, local_name};

use super::node::node_name;
use super::{mutate, null_if_empty, try_mutate};

pub fn register(api: &mut Api) {
    for interface in ["Element", "Attr"] {
        api.interface(interface)
            .getter("namespaceURI", |cx: &Cx, this: NodeId| name_part(cx, this, |name| &name.ns))
            .getter("prefix", |cx: &Cx, this: NodeId| name_part(cx, this, |name| name.prefix.as_deref().unwrap_or("")))
            .getter("localName", |cx: &Cx, this: NodeId| name_part(cx, this, |name| &name.local));
    }
    for (property, attribute) in
        [("id", local_name!("id")), ("className", local_name!("class")), ("slot", local_name!("slot"))]
    {
        let name = attribute.clone();
        api.interface("Element")
            .getter(property, move |cx: &Cx, this: NodeId| cx.string(cx.dom().attribute(this, &name).unwrap_or("")))
            .setter(property, move |cx: &Cx, this: NodeId, value: String| {
                mutate(cx, |dom| dom.set_attribute(this, attribute.clone(), value))
            });
    }
    api.interface("Element")
        .getter("tagName", node_name)
        .method("insertAdjacentElement", |cx: &Cx, this: NodeId, position: String, element: NodeId| {
            try_mutate(cx, |dom| insert_adjacent(dom, this, &position, element))
        })
        .method("insertAdjacentText", |cx: &Cx, this: NodeId, position: String, text: String| {
            try_mutate(cx, |dom| {
                let node = dom.create_text(dom.owner_document(this), text);
                insert_adjacent(dom, this, &position, node).map(drop)
            })
        });
    api.interface("HTMLTemplateElement").getter("content", |cx: &Cx, this: NodeId| cx.dom().template_contents(this));
}

fn name_part(cx: &Cx, node: NodeId, part: fn(&QualName) -> &str) -> Value {
    let dom = cx.dom();
    let name = dom.element(node).map(|element| element.name()).or_else(|| Some(&dom.attr_data(node)?.name));
    null_if_empty(cx, name.map_or("", part))
}

/// A parent, and the child of it to insert before.
type Place = (NodeId, Option<NodeId>);

/// Nothing for a place beside an element that has no parent.
pub(super) fn adjacent_place(dom: &Dom, element: NodeId, position: &str) -> surefoot_dom::Result<Option<Place>> {
    Ok(match position.to_ascii_lowercase().as_str() {
        "beforebegin" => dom.parent(element).map(|parent| (parent, Some(element))),
        "afterbegin" => Some((element, dom.first_child(element))),
        "beforeend" => Some((element, None)),
        "afterend" => dom.parent(element).map(|parent| (parent, dom.next_sibling(element))),
        _ => {
            let choices = "'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'";
            return Err(DomError::new(
                "SyntaxError",
                format!("The value provided ('{position}') is not one of {choices}."),
            ));
        }
    })
}

fn insert_adjacent(
    dom: &mut Dom,
    element: NodeId,
    position: &str,
    node: NodeId,
) -> surefoot_dom::Result<Option<NodeId>> {
    let place = adjacent_place(dom, element, position)?;
    place.map(|(parent, before)| dom.pre_insert(parent, node, before).map(|()| node)).transpose()
}
