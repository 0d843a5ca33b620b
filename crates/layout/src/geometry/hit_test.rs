//! Finds what is under a point. <https://drafts.csswg.org/cssom-view/#dom-document-elementsfrompoint>
//!
//! Boxes are visited by containing block, which applies exactly the clips and transforms that concern them. The few
//! that hold the point are then sorted by paint order.

use kurbo::{Point, Rect};
use style::computed_values::pointer_events::T as PointerEvents;
use style::computed_values::visibility::T as Visibility;
use surefoot_dom::{ElementState, NodeId, local_name};

use super::Geometry;
use crate::boxes::{BoxId, Kind, Source};

/// Chromium tests the pixel whose corner is the point.
fn touches(rect: Rect, point: Point) -> bool {
    !rect.is_zero_area() && rect.x0 < point.x + 1.0 && point.x < rect.x1 && rect.y0 < point.y + 1.0 && point.y < rect.y1
}

impl Geometry<'_> {
    /// The topmost element that would take a click at a point of the viewport, not retargeted out of shadow trees.
    /// For a point in a frame, that is the frame element.
    pub fn hit_test(&self, document: NodeId, x: f64, y: f64) -> Option<NodeId> {
        self.hit_test_all(document, x, y).into_iter().next()
    }

    /// Every such element, topmost first.
    pub fn hit_test_all(&self, document: NodeId, x: f64, y: f64) -> Vec<NodeId> {
        let point = Point::new(x, y);
        let Some(viewport) = self.tree.box_of(document).filter(|&id| self.tree[id].border_box().contains(point)) else {
            return Vec::new();
        };
        let mut hits = Vec::new();
        self.collect_hits(viewport, point, &mut hits);
        hits.sort_by_cached_key(|&(id, _)| self.paint_order(id));

        let modal = self
            .dom
            .top_layer(document)
            .iter()
            .copied()
            .rfind(|&element| self.dom.has_state(element, ElementState::MODAL));
        let mut elements = Vec::new();
        let reachable = hits.into_iter().rev().map(|hit| hit.1).filter(|&element| !self.is_inert(element, modal));
        for element in reachable.chain(self.dom.document_element(document)) {
            if !elements.contains(&element) {
                elements.push(element);
            }
        }
        elements
    }

    /// `point` is in the space of the box.
    fn collect_hits(&self, id: BoxId, point: Point, hits: &mut Vec<(BoxId, NodeId)>) {
        let extent = self.extent(id);
        let may_hold_point = extent.is_loose || extent.outer.is_some_and(|outer| touches(outer, point));
        if !may_hold_point || !touches(self.own_clip(id), point) || !self.is_inside_polygon(id, point) {
            return;
        }
        let tested = &self.tree[id];
        let is_hit = match tested.kind.is_fragmented() {
            true => tested.fragments.iter().any(|fragment| !fragment.is_block && touches(fragment.rect, point)),
            false => touches(tested.border_box(), point),
        };
        if is_hit {
            hits.extend(
                self.hit_element(id).filter(|_| self.is_inside_corners(id, point)).map(|element| (id, element)),
            );
        }
        if !touches(self.overflow_clip(id), point) {
            return;
        }
        if self.tree[id].style.is_svg_root {
            hits.extend(self.svg_hits(id, point).into_iter().map(|element| (id, element)));
        }
        for child in self.contained(id) {
            let matrix = self.to_container(child, id);
            if matrix.determinant() != 0.0 {
                self.collect_hits(child, matrix.inverse() * point, hits);
            }
        }
    }

    /// The element that a hit on this box counts for, if the box takes hits.
    fn hit_element(&self, id: BoxId) -> Option<NodeId> {
        let hit = &self.tree[id];
        let style = &hit.style.computed;
        if style.clone_visibility() != Visibility::Visible || style.clone_pointer_events() == PointerEvents::None {
            return None;
        }
        match (hit.source, hit.kind) {
            (_, Kind::Viewport | Kind::Section | Kind::Row | Kind::Column | Kind::ColumnGroup) => None,
            (Source::Node(text), Kind::Text) => self.dom.flat_parent(text),
            (Source::Node(element) | Source::Generated(element, _), _) => Some(element),
            // The anonymous block in an inline box stands for that box, but lies beneath the blocks it holds.
            (Source::Anonymous, Kind::Block) => hit.owner.and_then(|owner| self.hit_element(owner)),
            (Source::Anonymous, _) => None,
        }
    }

    /// <https://html.spec.whatwg.org/multipage/interaction.html#inert-subtrees>
    fn is_inert(&self, element: NodeId, modal: Option<NodeId>) -> bool {
        for ancestor in std::iter::once(element).chain(self.dom.flat_ancestors(element)) {
            if self.dom.has_attribute(ancestor, &local_name!("inert")) {
                return true;
            }
            if Some(ancestor) == modal {
                return false;
            }
        }
        modal.is_some()
    }
}
