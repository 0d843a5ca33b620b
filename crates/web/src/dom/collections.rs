//! The searches behind live collections: <https://dom.spec.whatwg.org/#old-style-collections>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::names::is_qualified_name;
use surefoot_dom::{Atom, Dom, Element, NodeId, QuirksMode, local_name};

/// The child that was last asked for by index, so that a loop over the children takes one step for each.
#[derive(Default)]
struct LastChild {
    /// The structure version, the parent, and whether only elements count.
    list: Option<(u64, NodeId, bool)>,
    position: Option<(u32, NodeId)>,
}

pub fn register(api: &mut Api) {
    api.function("structureVersion", |cx: &Cx| cx.dom().structure_version() as f64);
    api.function("treeVersion", |cx: &Cx| cx.dom().tree_version() as f64);
    api.function("childAt", child_at);
    api.function("childCount", |cx: &Cx, parent: NodeId, elements_only: bool| {
        let dom = cx.dom();
        if elements_only { dom.element_children(parent).count() as u32 } else { dom.child_count(parent) }
    });
    api.function("elementsByTagName", |cx: &Cx, root: NodeId, name: String| {
        let dom = cx.dom();
        let html_name = if dom.document(root).is_html() { name.to_ascii_lowercase() } else { name.clone() };
        search(&dom, root, |it| {
            name == "*" || is_qualified_name(it.name(), if it.is_html() { &html_name } else { &name })
        })
    });
    api.function("elementsByTagNameNS", |cx: &Cx, root: NodeId, namespace: String, local: String| {
        let allows = |pattern: &str, name: &str| pattern == "*" || pattern == name;
        search(&cx.dom(), root, |it| allows(&namespace, it.namespace()) && allows(&local, it.local_name()))
    });
    api.function("elementsByClassName", |cx: &Cx, root: NodeId, names: String| {
        let dom = cx.dom();
        let wanted: Vec<_> = names.split_ascii_whitespace().map(Atom::from).collect();
        let ignores_case = dom.document(root).quirks_mode == QuirksMode::Quirks;
        let has = |element: &Element, name: &Atom| {
            element.classes().iter().any(|class| class == name || (ignores_case && class.eq_ignore_ascii_case(name)))
        };
        search(&dom, root, |element| !wanted.is_empty() && wanted.iter().all(|name| has(element, name)))
    });
    api.function("elementsByName", |cx: &Cx, root: NodeId, name: String| {
        search(&cx.dom(), root, |element| element.is_html() && element.attribute(&local_name!("name")) == Some(&name))
    });
}

fn search(dom: &Dom, root: NodeId, matches: impl Fn(&Element) -> bool) -> Vec<NodeId> {
    dom.descendants(root).filter(|&node| dom.element(node).is_some_and(&matches)).collect()
}

fn child_at(cx: &Cx, parent: NodeId, index: u32, elements_only: bool) -> Option<NodeId> {
    let (dom, mut last) = (cx.dom(), cx.state::<LastChild>());
    let list = Some((dom.structure_version(), parent, elements_only));
    let counts = |&node: &NodeId| !elements_only || dom.is_element(node);
    let child = match last.position.filter(|_| last.list == list) {
        _ if index >= dom.child_count(parent) => None,
        _ if !elements_only && index + 1 == dom.child_count(parent) => dom.last_child(parent),
        Some((at, node)) if at == index => Some(node),
        Some((at, node)) if at < index => dom.following_siblings(node).filter(counts).nth((index - at - 1) as usize),
        Some((at, node)) if at - index < index => {
            dom.preceding_siblings(node).filter(counts).nth((at - index - 1) as usize)
        }
        _ => dom.children(parent).filter(counts).nth(index as usize),
    }?;
    *last = LastChild { list, position: Some((index, child)) };
    Some(child)
}
