//! What the cascade remembers about each node.

use std::cell::{Cell, RefCell};

use app_units::Au;
use euclid::default::Size2D;
use rustc_hash::FxHashMap;
use selectors::matching::ElementSelectorFlags;
use style::data::ElementDataWrapper;
use style::invalidation::element::restyle_hints::RestyleHint;
use style::stylist::CascadeData;
use style::values::computed::ContainerType;
use surefoot_dom::{Dom, NodeId};

use crate::declarations::InlineStyle;
use crate::hints::HintCache;
use crate::{Arc, ComputedValues, PseudoElement};

#[derive(Default)]
pub(crate) struct Table {
    entries: Vec<Entry>,
    /// Counts invalidation passes, so that one pass resets no node twice.
    epoch: u32,
    pub shadow_rules: FxHashMap<NodeId, Arc<CascadeData>>,
    pub frame_viewports: FxHashMap<NodeId, (f32, f32)>,
    pub container_sizes: FxHashMap<NodeId, Size2D<Au>>,
    pub hints: RefCell<HintCache>,
    /// Whether any element has been tested against `:has()`.
    pub has_anchors: Cell<bool>,
}

#[derive(Default)]
pub(crate) struct Entry {
    node: Option<NodeId>,
    reset_in: u32,
    /// Stylo's working copy, which the traversal changes through shared references.
    pub data: ElementDataWrapper,
    pub has_data: Cell<bool>,
    pub dirty_descendants: Cell<bool>,
    pub has_snapshot: Cell<bool>,
    pub animated: Cell<bool>,
    selector_flags: Cell<usize>,
    /// The surroundings in which the element was last matched, to tell which siblings a tree change affects.
    pub previous_sibling: Cell<Option<NodeId>>,
    pub was_last: Cell<bool>,
    pub was_empty: Cell<bool>,
    pub inline: Option<Box<InlineStyle>>,
    pub published: Published,
}

/// The styles that other crates read.
#[derive(Default)]
pub(crate) struct Published {
    pub primary: Option<Arc<ComputedValues>>,
    pub pseudos: Box<[(PseudoElement, Arc<ComputedValues>)]>,
}

impl Published {
    pub fn all(&self) -> impl Iterator<Item = &Arc<ComputedValues>> {
        self.primary.iter().chain(self.pseudos.iter().map(|(_, style)| style))
    }

    pub fn is_animated(&self) -> bool {
        self.all().any(|style| style.rules().has_animation_or_transition_rules())
    }

    pub fn pseudo(&self, pseudo: PseudoElement) -> Option<&Arc<ComputedValues>> {
        self.pseudos.iter().find(|(kind, _)| *kind == pseudo).map(|(_, style)| style)
    }
}

impl Entry {
    pub fn flags(&self) -> ElementSelectorFlags {
        ElementSelectorFlags::from_bits_retain(self.selector_flags.get())
    }

    pub fn add_flags(&self, flags: ElementSelectorFlags) {
        self.selector_flags.set(self.selector_flags.get() | flags.bits());
    }

    pub fn clear_data(&self) {
        *self.data.borrow_mut() = Default::default();
        self.has_data.set(false);
        self.dirty_descendants.set(false);
    }
}

impl Table {
    #[inline(always)]
    pub fn get(&self, node: NodeId) -> Option<&Entry> {
        self.entries.get(node.index()).filter(|entry| entry.node == Some(node))
    }

    /// The node's entry, which replaces that of a freed node with the same index.
    pub fn claim(&mut self, node: NodeId) -> &mut Entry {
        if self.entries.len() <= node.index() {
            self.entries.resize_with(node.index() + 1, Entry::default);
        }
        let entry = &mut self.entries[node.index()];
        if entry.node != Some(node) {
            *entry = Entry { node: Some(node), ..Entry::default() };
        }
        entry
    }

    pub fn begin_epoch(&mut self, dom: &Dom) {
        self.epoch += 1;
        self.entries.reserve(dom.capacity().saturating_sub(self.entries.len()));
    }

    /// Forgets all but the node's inline style. Returns false if this epoch did so already.
    pub fn reset(&mut self, node: NodeId) -> bool {
        let epoch = self.epoch;
        let entry = self.claim(node);
        if entry.reset_in == epoch {
            return false;
        }
        *entry = Entry { node: Some(node), reset_in: epoch, inline: entry.inline.take(), ..Entry::default() };
        true
    }

    pub fn forget_inactive(&mut self, dom: &Dom) {
        let is_active = |node: NodeId| dom.is_alive(node) && dom.is_in_active_document(node);
        for entry in self.entries.iter_mut().filter(|entry| entry.node.is_some_and(|node| !is_active(node))) {
            *entry = Entry::default();
        }
        self.shadow_rules.retain(|&root, _| is_active(root));
        self.frame_viewports.retain(|&document, _| is_active(document));
        self.container_sizes.retain(|&container, _| is_active(container));
    }

    /// Asks the next traversal to restyle a rendered element.
    pub fn hint(&self, dom: &Dom, element: NodeId, hint: RestyleHint) {
        let Some(entry) = self.get(element).filter(|entry| entry.has_data.get()) else { return };
        entry.data.borrow_mut().hint.insert(hint);
        self.mark_path(dom, element);
    }

    pub fn restyle_subtree(&self, dom: &Dom, element: NodeId) {
        self.hint(dom, element, RestyleHint::restyle_subtree());
    }

    pub fn recascade(&self, dom: &Dom, element: NodeId) {
        if dom.is_alive(element) {
            self.hint(dom, element, RestyleHint::RECASCADE_SELF);
        }
    }

    /// Leads the next traversal to this node.
    pub fn mark_path(&self, dom: &Dom, node: NodeId) {
        for entry in dom.flat_ancestors(node).filter_map(|ancestor| self.get(ancestor)) {
            entry.dirty_descendants.set(true);
        }
    }

    pub fn resize_container(&mut self, dom: &Dom, container: NodeId, width: f32, height: f32) -> bool {
        let Some(style) = self.get(container).and_then(|entry| entry.published.primary.as_ref()) else { return false };
        // The height of an inline-size container follows its contents, and no query can see it.
        let sees_height =
            style.clone_container_type().intersects(ContainerType::SIZE) || style.writing_mode.is_vertical();
        let size = Size2D::new(Au::from_f32_px(width), Au::from_f32_px(if sees_height { height } else { 0.0 }));
        let changed = self.container_sizes.insert(container, size) != Some(size);
        if changed {
            self.restyle_subtree(dom, container);
        }
        changed
    }
}
