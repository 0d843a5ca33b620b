//! Invalidation for selectors that look at an element's siblings or descendants.
//!
//! Matching leaves flags on the elements that such selectors were tried on, which keeps the restyling local.

use rustc_hash::FxHashSet;
use selectors::Element;
use selectors::matching::ElementSelectorFlags as Flags;
use style::invalidation::element::restyle_hints::RestyleHint;
use surefoot_dom::{Dom, NodeId, local_name};

use crate::tree::{Node, Table, enter};

pub(super) struct Relations<'a> {
    dom: &'a Dom,
    table: &'a Table,
    /// These sets keep a pass linear however many changes share an ancestor.
    searched: FxHashSet<NodeId>,
    recounted: FxHashSet<NodeId>,
    restyled_onward: FxHashSet<NodeId>,
}

impl<'a> Relations<'a> {
    pub fn new(dom: &'a Dom, table: &'a Table) -> Self {
        let empty = FxHashSet::default;
        Self { dom, table, searched: empty(), recounted: empty(), restyled_onward: empty() }
    }

    pub fn uses_has(&self) -> bool {
        self.table.has_anchors.get()
    }

    fn flags(&self, node: NodeId) -> Flags {
        self.table.get(node).map_or(Flags::empty(), |entry| entry.flags())
    }

    pub fn children_changed(&mut self, parent: NodeId) {
        let flags = self.flags(parent);
        if flags.contains(Flags::HAS_EMPTY_SELECTOR) {
            let is_empty = enter(self.dom, None, || Node(parent).is_empty());
            if self.table.get(parent).is_some_and(|entry| entry.was_empty.replace(is_empty) != is_empty) {
                self.restyle_onward(parent);
            }
        }
        if !flags.for_parent().is_empty() {
            self.restyle_displaced_children(parent, flags);
        }
        if self.uses_has() {
            self.search_anchors(parent);
        }
    }

    fn restyle_displaced_children(&mut self, parent: NodeId, flags: Flags) {
        let mut previous = None;
        let mut displaced = Vec::new();
        for child in self.dom.element_children(parent) {
            if let Some(entry) = self.table.get(child) {
                let is_last = self.dom.next_element_sibling(child).is_none();
                let moved = entry.previous_sibling.replace(previous) != previous;
                if (entry.was_last.replace(is_last) != is_last) | moved | !entry.has_data.get() {
                    displaced.push(child);
                }
            }
            previous = Some(child);
        }
        let Some(&first) = displaced.first() else { return };
        if flags.intersects(Flags::HAS_SLOW_SELECTOR | Flags::MAY_HAVE_TREE_COUNTING_FUNCTION) {
            self.restyle_children(parent);
        } else if flags.contains(Flags::HAS_SLOW_SELECTOR_LATER_SIBLINGS) {
            self.restyle_onward(first);
        } else {
            displaced.into_iter().for_each(|child| self.table.restyle_subtree(self.dom, child));
        }
    }

    fn restyle_children(&mut self, parent: NodeId) {
        if self.recounted.insert(parent) {
            self.dom.element_children(parent).for_each(|child| self.table.restyle_subtree(self.dom, child));
        }
    }

    /// Restyles all that a selector can reach from this element: its subtree, and those of its later siblings.
    pub fn restyle_onward(&mut self, element: NodeId) {
        let parent_flags = self.dom.parent(element).map_or(Flags::empty(), |parent| self.flags(parent));
        let reaches_siblings = parent_flags.contains(Flags::HAS_SLOW_SELECTOR_LATER_SIBLINGS);
        let mut next = Some(element);
        while let Some(element) = next.filter(|&element| self.restyled_onward.insert(element)) {
            self.table.restyle_subtree(self.dom, element);
            next = self.dom.next_element_sibling(element).filter(|_| reaches_siblings);
        }
    }

    /// A change to an element may change which of its siblings `:nth-child(of)` counts.
    pub fn counted_element_changed(&mut self, element: NodeId) {
        if let Some(parent) = self.dom.parent(element)
            && self.flags(parent).contains(Flags::HAS_SLOW_SELECTOR_NTH_OF)
        {
            self.restyle_children(parent);
        }
    }

    pub fn restyle_parts(&self, host: NodeId) {
        let Some(root) = self.dom.shadow_root(host) else { return };
        for part in self.dom.shadow_including_descendants(root) {
            if self.dom.has_attribute(part, &local_name!("part")) {
                self.table.hint(self.dom, part, RestyleHint::RESTYLE_SELF);
            }
        }
    }

    /// The element changed in a way that some `:has()` tests.
    pub fn relative_changed(&mut self, element: NodeId) {
        if let Some(parent) = self.dom.parent(element) {
            self.search_anchors(parent);
        }
    }

    /// Restyles the elements whose `:has()` can see the children of `parent`.
    fn search_anchors(&mut self, parent: NodeId) {
        let mut next = Some(parent);
        while let Some(node) = next.filter(|&node| self.searched.insert(node)) {
            self.restyle_anchor(node);
            let dom = self.dom;
            for child in dom.element_children(node) {
                if self.flags(child).contains(Flags::RELATIVE_SELECTOR_SEARCH_DIRECTION_SIBLING) {
                    self.restyle_anchor(child);
                }
            }
            next = dom.parent_or_host(node);
        }
    }

    fn restyle_anchor(&mut self, element: NodeId) {
        let flags = self.flags(element);
        if flags.contains(Flags::ANCHORS_RELATIVE_SELECTOR_NON_SUBJECT) {
            self.restyle_onward(element);
        } else if flags.contains(Flags::ANCHORS_RELATIVE_SELECTOR) {
            self.table.hint(self.dom, element, RestyleHint::RESTYLE_SELF);
        } else {
            return;
        }
        self.counted_element_changed(element);
    }
}
