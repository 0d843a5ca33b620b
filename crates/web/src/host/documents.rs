//! The parts of the tree that windows and events need.

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, NodeId};
use url::Url;

pub fn register(api: &mut Api) {
    api.function("activateDocument", activate)
        .function("deactivateDocument", |cx: &Cx, document: NodeId| {
            let mut dom = cx.dom_mut();
            if let Some(frame) = dom.frame_owner(document) {
                dom.set_content_document(frame, None);
            }
            dom.set_active(document, false);
        })
        .function("eventPath", |cx: &Cx, origin: NodeId, composed: bool| event_path(&cx.dom(), origin, composed))
        .function("namedElement", |cx: &Cx, document: NodeId, name: String| {
            let dom = cx.dom();
            let has_name = |node: &NodeId| dom.attr(*node, "name") == Some(&name);
            dom.element_by_id(document, &name)
                .or_else(|| named_candidates(cx, &dom, document).into_iter().find(has_name))
        });
}

fn activate(cx: &Cx, document: NodeId, frame: Option<NodeId>, base_url: Option<String>) {
    let (width, height) = cx.setup().viewport;
    let mut dom = cx.dom_mut();
    let data = dom.document_mut(document);
    data.realm = cx.realm.id();
    data.inherited_base_url = base_url.and_then(|url| Url::parse(&url).ok());
    data.viewport = frame.is_none().then_some((width as f32, height as f32));
    dom.set_active(document, true);
    if let Some(frame) = frame {
        dom.set_content_document(frame, Some(document));
    }
}

/// <https://dom.spec.whatwg.org/#get-the-parent>
fn event_path(dom: &Dom, origin: NodeId, composed: bool) -> Vec<NodeId> {
    let boundary = (!composed).then(|| dom.root(origin));
    let parent = |&node: &NodeId| {
        if Some(node) == boundary { None } else { dom.assigned_slot(node).or_else(|| dom.parent_or_host(node)) }
    };
    std::iter::successors(Some(origin), parent).collect()
}

/// Scripts test for missing globals in hot code, so the tree is walked only after it has changed.
#[derive(Default)]
struct Named {
    of: Option<(NodeId, u64)>,
    elements: Vec<NodeId>,
}

fn named_candidates(cx: &Cx, dom: &Dom, document: NodeId) -> Vec<NodeId> {
    let mut named = cx.state::<Named>();
    if named.of != Some((document, dom.tree_version())) {
        let can_be_named = |node: &NodeId| {
            dom.html_name(*node).is_some_and(|tag| matches!(&**tag, "embed" | "form" | "img" | "object"))
        };
        *named = Named {
            of: Some((document, dom.tree_version())),
            elements: dom.descendants(document).filter(can_be_named).collect(),
        };
    }
    named.elements.clone()
}
