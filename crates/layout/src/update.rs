//! Brings a document's layout up to date with the journals of the DOM and of style.

use kurbo::Size;
use surefoot_dom::{Change, Dom, ElementState, NodeId, Reader, local_name};
use surefoot_style::{Damage, Styles};

use crate::Layouts;
use crate::boxes::Builder;
use crate::flow::Flow;

/// A document with more changes waiting than this is built anew.
const MAX_CHANGED: usize = 1 << 17;

/// Each level of nested query containers may take a round of style and layout.
const MAX_CONTAINER_ROUNDS: usize = 8;

pub(crate) struct DocumentLayout {
    pub viewport: Size,
    /// Nodes whose boxes may be out of date.
    changed: Vec<NodeId>,
    /// The generation at which anchored boxes were last placed.
    anchored_in: u64,
}

impl Layouts {
    /// Updates the styles and the layout of a document, and first those of the frames around it.
    /// Costs next to nothing when nothing has changed.
    pub fn update(&mut self, dom: &mut Dom, styles: &mut Styles, document: NodeId) {
        if !dom.document(document).is_active() {
            return self.discard(document);
        }
        let viewport = self.update_viewport(dom, styles, document);
        for _ in 0..MAX_CONTAINER_ROUNDS {
            styles.update(dom, document);
            if !self.lay_out(dom, styles, document, viewport) || !self.report_containers(dom, styles, document) {
                break;
            }
        }
        // Scrolling moves anchors too.
        if self.documents.get(&document).is_some_and(|layout| layout.anchored_in != self.generation) {
            self.place_anchored(dom, styles, document);
            self.documents.entry(document).and_modify(|layout| layout.anchored_in = self.generation);
        }
    }

    /// Returns whether a container query may now have another answer.
    fn report_containers(&self, dom: &Dom, styles: &mut Styles, document: NodeId) -> bool {
        let mut resized = false;
        for container in styles.containers(document) {
            let Some(size) = self.tree.box_of(container).map(|id| self.tree[id].content_box().size()) else { continue };
            resized |= styles.set_container_size(dom, container, size.width as f32, size.height as f32);
        }
        resized
    }

    /// Returns false if there was nothing to do.
    fn lay_out(&mut self, dom: &mut Dom, styles: &mut Styles, document: NodeId, viewport: Size) -> bool {
        self.read_journals(dom, styles, document);

        let layout = self.documents.entry(document).or_insert_with(|| DocumentLayout {
            viewport,
            changed: vec![document],
            anchored_in: 0,
        });
        let mut changed = std::mem::take(&mut layout.changed);
        if std::mem::replace(&mut layout.viewport, viewport) != viewport {
            // In quirks mode its style depends on the viewport.
            changed.push(dom.body(document).unwrap_or(document));
        } else if changed.is_empty() {
            return false;
        }
        self.generation += 1;
        let geometry = self.geometry(dom, styles);
        let scroll_anchors: Vec<_> = self
            .scrolling
            .scrollers(dom, document)
            .into_iter()
            .filter_map(|node| geometry.scroll_anchor(node))
            .collect();
        Builder::run(&mut self.tree, self.fonts.get_mut(), dom, styles, document, viewport, &changed);
        self.flow(dom, styles, document);
        scroll_anchors.iter().for_each(|anchor| self.follow_scroll_anchor(dom, styles, anchor));
        self.clamp_scroll_offsets(dom, styles, document);
        true
    }

    /// Lays out the boxes of a document that are invalid.
    pub(crate) fn flow(&mut self, dom: &Dom, styles: &Styles, document: NodeId) {
        let (Some(id), Some(layout)) = (self.tree.box_of(document), self.documents.get(&document)) else {
            return self.moved.add_everything();
        };
        let size = taffy::Size { width: layout.viewport.width as f32, height: layout.viewport.height as f32 };
        let mut flow = Flow::new(&mut self.tree, self.fonts.get_mut());
        let cells = flow.lay_out_changed_cells();
        let is_general = flow.lay_out_viewport(id, size);
        self.boxes_laid_out += flow.laid_out;
        for (cell, before) in cells {
            let now = self.geometry(dom, styles).extent(cell);
            if before.is_none_or(|before| (before.outer, before.is_loose) != (now.outer, now.is_loose)) {
                self.tree.forget_extents(cell);
            }
            self.moved.add(self.tree.ancestors(cell).find_map(|id| self.tree[id].source.node()).unwrap_or(document));
        }
        if std::mem::take(&mut self.tree.has_shifted) || is_general {
            self.moved.add_everything();
        }
    }

    /// Finds the size of a document's viewport, which for a frame takes the layout around it, and tells `styles`.
    pub fn update_viewport(&mut self, dom: &mut Dom, styles: &mut Styles, document: NodeId) -> Size {
        let Some(frame) = dom.frame_owner(document) else {
            let (width, height) = dom.document(document).viewport.unwrap_or_default();
            return Size::new(width.into(), height.into());
        };
        self.update(dom, styles, dom.owner_document(frame));
        let size = self.tree.box_of(frame).map_or(Size::ZERO, |id| self.tree[id].content_box().size().round());
        styles.set_viewport(document, size.width as f32, size.height as f32);
        size
    }

    fn read_journals(&mut self, dom: &mut Dom, styles: &mut Styles, document: NodeId) {
        let is_gone = |document: &NodeId| !dom.is_alive(*document) || !dom.document(*document).is_active();
        while let Some(document) = self.documents.keys().copied().find(is_gone) {
            self.discard(document);
        }
        self.fonts.get_mut().web.forget_documents(is_gone);
        self.tree.images.forget_documents(is_gone);
        for change in dom.take_changes(Reader::Layout) {
            self.note_change(dom, &change);
        }
        for (element, damage) in styles.take_damage(document) {
            if !dom.is_alive(element) {
                continue;
            }
            self.restyled.add(element);
            self.note(dom, element);
            // This is also how style says that too much changed to list.
            if damage == Damage::Boxes && dom.parent(element) == Some(document) {
                dom.shadow_including_descendants(element).for_each(|node| self.note(dom, node));
            }
        }
    }

    fn note_change(&mut self, dom: &Dom, change: &Change) {
        match *change {
            Change::Everything => {
                while let Some(&document) = self.documents.keys().next() {
                    self.discard(document);
                }
            }
            Change::Inserted { node } => {
                // What happened to the subtree while it was away is in no journal.
                self.tree.forget(node);
                dom.shadow_including_descendants(node).for_each(|inner| self.tree.forget(inner));
                self.scrolling.forget_within(dom, node);
                self.note(dom, node);
            }
            Change::Removed { node, parent } => {
                self.tree.forget(node);
                self.note(dom, dom.host(parent).unwrap_or(parent));
            }
            Change::State { node, old } if (old ^ dom.state(node)).contains(ElementState::TOP_LAYER) => {
                self.tree.forget(node);
                self.note(dom, node);
            }
            // These reach layout through style.
            Change::State { .. } | Change::ContentDocument { .. } | Change::Listeners { .. } => {}
            Change::Attribute { ref name, .. } if matches!(name.local, local_name!("class") | local_name!("style")) => {
            }
            Change::Attribute { node, .. }
            | Change::Text { node }
            | Change::Value { node }
            | Change::FlatChildren { node }
            | Change::NaturalSize { node } => self.note(dom, node),
        }
    }

    fn note(&mut self, dom: &Dom, node: NodeId) {
        let document = dom.owner_document(node);
        match self.documents.get_mut(&document) {
            Some(layout) if layout.changed.len() < MAX_CHANGED => layout.changed.push(node),
            Some(_) => self.discard(document),
            None => {}
        }
    }

    /// Has all boxes of a document made again.
    pub(crate) fn rebuild(&mut self, document: NodeId) {
        if let Some(layout) = self.documents.remove(&document) {
            self.discard(document);
            self.documents.insert(document, DocumentLayout { changed: vec![document], ..layout });
        }
    }

    fn discard(&mut self, document: NodeId) {
        self.documents.remove(&document);
        if let Some(viewport) = self.tree.box_of(document) {
            self.tree.destroy(viewport);
            self.moved.add_everything();
            self.generation += 1;
        }
    }
}
