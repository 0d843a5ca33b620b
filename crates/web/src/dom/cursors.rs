//! The positions of live ranges and node iterators, which the DOM moves as the tree changes.

use surefoot_bindings::{Api, Cx, Error, Result};
use surefoot_dom::{Boundary, Cursor, NodeId};

pub fn register(api: &mut Api) {
    api.function("addCursor", |cx: &Cx, node: NodeId| {
        let start = Boundary { node, offset: 0 };
        cx.dom_mut().add_cursor(Cursor::Range { start, end: start })
    });
    api.function("removeCursor", |cx: &Cx, id: u32| cx.dom_mut().remove_cursor(id));
    api.function("setRange", |cx: &Cx, id: u32, start: NodeId, start_offset: u32, end: NodeId, end_offset: u32| {
        let (start, end) = (Boundary { node: start, offset: start_offset }, Boundary { node: end, offset: end_offset });
        cx.dom_mut().set_cursor(id, Cursor::Range { start, end });
    });
    api.function("rangeNode", |cx: &Cx, id: u32, at_end: bool| boundary(cx, id, at_end).map(|point| point.node));
    api.function("rangeOffset", |cx: &Cx, id: u32, at_end: bool| boundary(cx, id, at_end).map(|point| point.offset));
    api.function("comparePoints", |cx: &Cx, a: NodeId, a_offset: u32, b: NodeId, b_offset: u32| {
        let (a, b) = (Boundary { node: a, offset: a_offset }, Boundary { node: b, offset: b_offset });
        let dom = cx.dom();
        (dom.root(a.node) == dom.root(b.node)).then(|| dom.compare_boundaries(a, b) as i32)
    });
    api.function("setIterator", |cx: &Cx, id: u32, root: NodeId, reference: NodeId, before: bool| {
        cx.dom_mut().set_cursor(id, Cursor::Iterator { root, reference, before });
    });
    api.function("iteratorPosition", |cx: &Cx, id: u32| match cx.dom().cursor(id) {
        Some(Cursor::Iterator { reference, before, .. }) => Some((reference, before)),
        _ => None,
    });
    api.function("followingShown", |cx: &Cx, node: NodeId, root: NodeId, skip_children: bool, shown: u32| {
        let dom = cx.dom();
        let first = if skip_children { dom.following_skipping_children(node, root) } else { dom.following(node, root) };
        std::iter::successors(first, |&it| dom.following(it, root))
            .find(|&it| shown >> (dom.node_type(it) - 1) & 1 == 1)
    });
}

fn boundary(cx: &Cx, id: u32, at_end: bool) -> Result<Boundary> {
    match cx.dom().cursor(id) {
        Some(Cursor::Range { start, end }) => Ok(if at_end { end } else { start }),
        _ => Err(Error::type_error("Illegal invocation")),
    }
}
