//! Keeps what is in view from moving when what is above it changes size. <https://drafts.csswg.org/css-scroll-anchoring/>

use kurbo::{Rect, Vec2};
use surefoot_dom::{Dom, NodeId};
use surefoot_style::{Arc, ComputedValues, Styles, extension_value};
use taffy::Position;

use crate::Layouts;
use crate::boxes::{BoxId, Kind};
use crate::geometry::Geometry;

/// What a scroller showed first before a layout.
pub(crate) struct ScrollAnchor {
    scroller: NodeId,
    node: NodeId,
    /// In the scroller's content.
    top: f64,
    /// The styles from the node up to the scroller.
    styles: Vec<Arc<ComputedValues>>,
}

fn is_excluded(style: &ComputedValues) -> bool {
    extension_value(style, "overflow-anchor").is_some_and(|value| value == "none")
}

/// <https://drafts.csswg.org/css-scroll-anchoring/#suppression-triggers>
fn suppresses(old: &ComputedValues, new: &ComputedValues) -> bool {
    macro_rules! differ {
        ($get:ident: $($property:ident),+) => { $(old.$get().$property != new.$get().$property)||+ };
    }
    differ!(get_position: top, right, bottom, left, width, height, min_width, min_height, max_width, max_height)
        || differ!(get_box: position, transform)
        || old.get_margin() != new.get_margin()
        || old.get_padding() != new.get_padding()
}

impl Geometry<'_> {
    pub(crate) fn scroll_anchor(&self, scroller: NodeId) -> Option<ScrollAnchor> {
        let id = self.tree.box_of(scroller).filter(|&id| self.scroll_offset(id).y != 0.0)?;
        let body = self.dom.is_document(scroller).then(|| self.styles.computed(self.dom.body(scroller)?)).flatten();
        if is_excluded(&self.tree[id].style.computed) || body.is_some_and(|body| is_excluded(body)) {
            return None;
        }
        self.describe_anchor(scroller, self.select_anchor(id, self.tree[id].padding_box() + self.scroll_offset(id))?)
    }

    /// `view` is in the space of the box. <https://drafts.csswg.org/css-scroll-anchoring/#anchor-node-selection>
    fn select_anchor(&self, id: BoxId, view: Rect) -> Option<NodeId> {
        self.contained(id).find_map(|child| {
            let candidate = &self.tree[child];
            let view = view - self.location(child, id);
            let rect = self.extent(child).outer.filter(|rect| !rect.intersect(view).is_zero_area())?;
            let is_pinned = matches!(candidate.style.taffy.position, Position::Fixed | Position::Sticky);
            if is_pinned || is_excluded(&candidate.style.computed) {
                return None;
            }
            let node = candidate.source.node().filter(|_| candidate.kind != Kind::Inline);
            if node.is_some_and(|node| self.tree.box_of(node) != Some(child)) {
                return None;
            }
            let is_leaf = candidate.kind == Kind::Replaced || candidate.style.is_scroll_container();
            if is_leaf || (node.is_some() && view.contains_rect(rect)) {
                node
            } else {
                self.select_anchor(child, view).or(node)
            }
        })
    }

    fn describe_anchor(&self, scroller: NodeId, node: NodeId) -> Option<ScrollAnchor> {
        let (id, last) = (self.tree.box_of(node)?, self.tree.box_of(scroller)?);
        let mut anchor = ScrollAnchor { scroller, node, top: self.tree[id].border_box().y0, styles: Vec::new() };
        for (inner, outer) in self.container_chain(id) {
            anchor.top += self.location(inner, outer).y;
            anchor.styles.push(self.tree[inner].style.computed.clone());
            if outer == last {
                anchor.styles.push(self.tree[outer].style.computed.clone());
                return Some(anchor);
            }
        }
        None
    }
}

impl Layouts {
    /// <https://drafts.csswg.org/css-scroll-anchoring/#scroll-adjustment>
    pub(crate) fn follow_scroll_anchor(&mut self, dom: &Dom, styles: &Styles, old: &ScrollAnchor) {
        let Some(new) = self.geometry(dom, styles).describe_anchor(old.scroller, old.node) else { return };
        if new.top != old.top && !old.styles.iter().zip(&new.styles).any(|(old, new)| suppresses(old, new)) {
            let offset = self.scrolling.offset(old.scroller) + Vec2::new(0.0, new.top - old.top);
            self.scroll_to(dom, styles, old.scroller, offset);
        }
    }
}
