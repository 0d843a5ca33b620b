//! <https://dom.spec.whatwg.org/#interface-shadowroot>

use surefoot_bindings::{Api, Cx, Json};
use surefoot_dom::{Dom, NodeId, ShadowInit};

use super::{mutate, try_mutate};

pub fn register(api: &mut Api) {
    api.interface("ShadowRoot")
        .getter("host", |cx: &Cx, this: NodeId| cx.dom().host(this))
        .getter("mode", mode)
        .getter("delegatesFocus", |cx: &Cx, this: NodeId| init(cx, this).delegates_focus)
        .getter("clonable", |cx: &Cx, this: NodeId| init(cx, this).clonable)
        .getter("serializable", |cx: &Cx, this: NodeId| init(cx, this).serializable)
        .getter("slotAssignment", |cx: &Cx, this: NodeId| if init(cx, this).manual_slots { "manual" } else { "named" });
    api.interface("Element").getter("shadowRoot", |cx: &Cx, this: NodeId| {
        let dom = cx.dom();
        dom.shadow_root(this).filter(|&root| is_open(&dom, root))
    });
    for interface in ["Element", "Text"] {
        api.interface(interface).getter("assignedSlot", |cx: &Cx, this: NodeId| {
            let dom = cx.dom();
            dom.assigned_slot(this).filter(|&slot| is_open(&dom, dom.root(slot)))
        });
    }
    api.function("attachShadow", |cx: &Cx, host: NodeId, Json(init): Json<ShadowInit>| {
        try_mutate(cx, |dom| dom.attach_shadow(host, init))
    });
    api.function("shadowRoot", |cx: &Cx, host: NodeId| cx.dom().shadow_root(host));
    api.function("shadowMode", mode);
    api.function("assignedSlot", |cx: &Cx, node: NodeId| cx.dom().assigned_slot(node));
    api.function("assignedNodes", |cx: &Cx, slot: NodeId| cx.dom().assigned_nodes(slot).to_vec());
    api.function("assignManually", |cx: &Cx, slot: NodeId, nodes: Vec<NodeId>| {
        mutate(cx, |dom| dom.assign_manually(slot, &nodes))
    });
    api.function("flatParent", |cx: &Cx, node: NodeId| cx.dom().flat_parent(node));
}

fn init(cx: &Cx, root: NodeId) -> ShadowInit {
    cx.dom().shadow(root).map(|shadow| shadow.init).unwrap_or_default()
}

/// Nothing for a node that is not a shadow root.
fn mode(cx: &Cx, root: NodeId) -> Option<&'static str> {
    cx.dom().shadow(root).map(|shadow| if shadow.init.closed { "closed" } else { "open" })
}

fn is_open(dom: &Dom, root: NodeId) -> bool {
    dom.shadow(root).is_some_and(|shadow| !shadow.init.closed)
}
