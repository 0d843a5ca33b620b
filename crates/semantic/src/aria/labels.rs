//! Which elements label which: <https://html.spec.whatwg.org/multipage/forms.html#labeled-control>

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

fn scope_of(dom: &Dom, node: NodeId) -> NodeId {
    dom.containing_shadow_root(node).unwrap_or_else(|| dom.owner_document(node))
}

fn is_labelable(dom: &Dom, node: NodeId) -> bool {
    match dom.html_name(node).map(|tag| &**tag) {
        Some("input") => dom.input_type(node) != Some("hidden"),
        Some("button" | "meter" | "output" | "progress" | "select" | "textarea") => true,
        _ => dom.has_state(node, ElementState::FORM_ASSOCIATED),
    }
}

/// For each tree that has been asked about, its labels with their controls.
#[derive(Default)]
pub(crate) struct Labels(RefCell<FxHashMap<NodeId, FxHashMap<NodeId, Vec<NodeId>>>>);

impl Labels {
    pub fn control_of(dom: &Dom, label: NodeId) -> Option<NodeId> {
        match dom.attr(label, "for") {
            Some(id) => dom.element_by_id(scope_of(dom, label), id).filter(|&node| is_labelable(dom, node)),
            None => dom.descendants(label).find(|&node| is_labelable(dom, node)),
        }
    }

    /// The `<label>`s of an element in tree order, or `None` if it is not one that can have any.
    pub fn of(&self, dom: &Dom, control: NodeId) -> Option<Vec<NodeId>> {
        if !is_labelable(dom, control) {
            return None;
        }
        let scope = scope_of(dom, control);
        let mut trees = self.0.borrow_mut();
        let labels = trees.entry(scope).or_insert_with(|| {
            let mut labels = FxHashMap::<_, Vec<_>>::default();
            for label in dom.descendants(scope).filter(|&node| dom.is_html(node, &local_name!("label"))) {
                if let Some(control) = Self::control_of(dom, label) {
                    labels.entry(control).or_default().push(label);
                }
            }
            labels
        });
        Some(labels.get(&control).cloned().unwrap_or_default())
    }
}
