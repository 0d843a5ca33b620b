//! Which elements label which: <https://html.spec.whatwg.org/multipage/forms.html#labeled-control>

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use surefoot_dom::{Change, Dom, ElementState, NodeId, local_name};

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

type ByControl = FxHashMap<NodeId, Vec<NodeId>>;

fn labels_in(dom: &Dom, scope: NodeId) -> ByControl {
    let mut labels = ByControl::default();
    for label in dom.descendants(scope).filter(|&node| dom.is_html(node, &local_name!("label"))) {
        if let Some(control) = Labels::control_of(dom, label) {
            labels.entry(control).or_default().push(label);
        }
    }
    labels
}

fn is_shown(dom: &Dom, node: NodeId) -> bool {
    dom.is_alive(node) && dom.is_in_active_document(node)
}

/// For each tree that has been asked about, its labels with their controls.
#[derive(Default)]
pub(crate) struct Labels(RefCell<FxHashMap<NodeId, ByControl>>);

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
        Some(trees.entry(scope).or_insert_with(|| labels_in(dom, scope)).get(&control).cloned().unwrap_or_default())
    }

    /// Follows the journal. Returns whether some control now has other labels.
    pub fn update(&mut self, dom: &Dom, changes: &[Change]) -> bool {
        let trees = self.0.get_mut();
        let takes_part = |node| {
            dom.is_html(node, &local_name!("label")) || is_labelable(dom, node) || dom.attr(node, "id").is_some()
        };
        let may_rewire = |change: &Change| match *change {
            Change::Inserted { node } => dom.shadow_including_descendants(node).chain([node]).any(takes_part),
            // An id that it held may now be another element's.
            Change::Removed { node, .. } => !dom.is_alive(node) || dom.inclusive_descendants(node).any(takes_part),
            Change::Attribute { ref name, .. } => matches!(&*name.local, "id" | "for" | "type"),
            Change::State { node, old } => (old ^ dom.state(node)).contains(ElementState::FORM_ASSOCIATED),
            _ => *change == Change::Everything,
        };
        let has_lost_one = || {
            let mut known = trees.values().flatten().flat_map(|(control, labels)| labels.iter().chain([control]));
            changes.iter().any(|change| matches!(change, Change::Removed { .. }))
                && known.any(|&node| !is_shown(dom, node))
        };
        if trees.is_empty() || !(changes.iter().any(may_rewire) || has_lost_one()) {
            return false;
        }
        trees.retain(|&scope, _| is_shown(dom, scope));
        let mut has_changed = false;
        for (&scope, labels) in trees {
            let before = std::mem::replace(labels, labels_in(dom, scope));
            has_changed |= before != *labels;
        }
        has_changed
    }
}
