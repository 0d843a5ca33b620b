//! Turns the changes to all documents and their sheets into restyle hints.

use rustc_hash::FxHashSet;
use style::invalidation::element::restyle_hints::RestyleHint;
use surefoot_dom::{Change, Dom, ElementState, NodeId, QualName, local_name, ns};

use super::relations::Relations;
use super::snapshots::Snapshots;
use crate::{Styles, hints};

impl Styles {
    pub(crate) fn invalidate(&mut self, dom: &Dom, changes: &[Change]) {
        self.table.begin_epoch(dom);
        let mut parents = Vec::new();
        for change in changes {
            self.note_tree_change(dom, change, &mut parents);
        }
        let mut snapshots = Snapshots::default();
        for change in changes {
            match change {
                Change::Attribute { node, name, old } if dom.is_in_active_document(*node) => {
                    self.note_attribute(dom, *node, name);
                    snapshots.note_attribute(*node, name, old.as_deref());
                }
                Change::State { node, old } if dom.is_in_active_document(*node) => {
                    // Stylo does not know that these decide `::backdrop` and `:in-range`.
                    if (*old ^ dom.state(*node)).intersects(ElementState::TOP_LAYER | ElementState::IN_RANGE) {
                        self.table.hint(dom, *node, RestyleHint::RESTYLE_SELF);
                    }
                    if (*old ^ dom.state(*node)).contains(ElementState::CUSTOM_STATES) {
                        self.table.hint(dom, *node, RestyleHint::restyle_subtree());
                    }
                    snapshots.note_state(*node, *old);
                }
                _ => {}
            }
        }

        let snapshots = snapshots.build(dom, &self.table);
        self.flush_sheets(dom, &snapshots.map);
        let mut relations = Relations::new(dom, &self.table);
        let mut seen = FxHashSet::default();
        for parent in parents.into_iter().filter(|&parent| dom.is_in_active_document(parent) && seen.insert(parent)) {
            relations.children_changed(parent);
        }
        snapshots.invalidate(dom, self, &mut relations);
    }

    /// Notes in `parents` the nodes whose children changed.
    fn note_tree_change(&mut self, dom: &Dom, change: &Change, parents: &mut Vec<NodeId>) {
        match *change {
            Change::Inserted { node } => {
                self.reset_subtree(dom, node);
                if dom.is_element(node) {
                    self.table.mark_path(dom, node);
                }
                parents.extend(dom.parent(node));
            }
            Change::Removed { node, parent } => {
                if dom.is_alive(node) {
                    self.reset_subtree(dom, node);
                } else {
                    self.animations.forget_freed(dom);
                }
                parents.push(parent);
            }
            Change::Text { node } => parents.extend(dom.parent(node)),
            Change::FlatChildren { node } => self.note_flat_children(dom, node),
            Change::Everything => {
                for &document in dom.active_documents() {
                    self.reset_subtree(dom, document);
                }
            }
            _ => {}
        }
    }

    /// Drops the styles of the children that a slot or a new shadow root took out of the flat tree.
    fn note_flat_children(&mut self, dom: &Dom, node: NodeId) {
        let hosts = [Some(node), dom.containing_shadow_root(node).and_then(|root| dom.host(root))];
        for child in hosts.into_iter().flatten().flat_map(|parent| dom.element_children(parent)) {
            if self.computed(child).is_some() && dom.flat_parent(child).and_then(|slot| self.computed(slot)).is_none() {
                self.reset_subtree(dom, child);
            }
        }
        if let Some(root) = dom.shadow_root(node) {
            self.table.claim(root);
            self.sheets.touch_scope(root);
        }
        self.table.restyle_subtree(dom, node);
    }

    fn note_attribute(&mut self, dom: &Dom, element: NodeId, name: &QualName) {
        let hint = match name.local {
            local_name!("style") if name.ns == ns!() => {
                self.refresh_inline_style(dom, element);
                RestyleHint::RESTYLE_STYLE_ATTRIBUTE
            }
            local_name!("dir")
            | local_name!("lang")
            | local_name!("exportparts")
            | local_name!("cellpadding")
            | local_name!("border") => RestyleHint::restyle_subtree(),
            local_name!("part") | local_name!("placeholder") => RestyleHint::RESTYLE_SELF,
            _ if hints::depends_on(dom, element, &name.local) || self.reads_attributes(element) => {
                RestyleHint::RESTYLE_SELF
            }
            _ => return,
        };
        self.table.hint(dom, element, hint);
    }

    /// Whether the element's style, or that of a pseudo-element, uses `attr()`.
    fn reads_attributes(&self, element: NodeId) -> bool {
        self.table
            .get(element)
            .is_some_and(|entry| entry.published.all().any(|style| style.attribute_references.is_some()))
    }

    /// Makes the nodes of a subtree new to the cascade.
    pub(crate) fn reset_subtree(&mut self, dom: &Dom, root: NodeId) {
        let is_active = dom.is_in_active_document(root);
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if dom.is_text(node) || !self.table.reset(node) {
                continue;
            }
            self.animations.stop_rendering(node);
            pending.extend(dom.element_children(node));
            if is_active {
                self.refresh_inline_style(dom, node);
            }
            if let Some(shadow_root) = dom.shadow_root(node) {
                self.table.shadow_rules.remove(&shadow_root);
                self.sheets.touch_scope(shadow_root);
                pending.push(shadow_root);
            }
        }
    }
}
