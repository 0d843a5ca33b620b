//! Whether a person could bring some part of a node into view.

use kurbo::Rect;
use surefoot_dom::{Listeners, NodeId};
use taffy::Overflow;

use super::Geometry;
use crate::boxes::{BoxId, Kind};

/// A clip this small is the usual way to hide text from all but screen readers.
const HIDING_CLIP: f64 = 1.0;

impl Geometry<'_> {
    /// Whether any of the node's own area survives the clips that a person cannot scroll, and lies within scrolling's
    /// reach, in its document and in the frames around that. Opacity and `visibility` are not considered.
    pub fn is_perceivable(&self, node: NodeId) -> bool {
        let Some((id, rects)) = self.local_rects(node) else { return false };
        let own = self.overflow_clip(id);
        let in_frame =
            || self.dom.frame_owner(self.dom.owner_document(node)).is_none_or(|frame| self.is_perceivable(frame));
        own.width().min(own.height()) > HIDING_CLIP
            && rects.into_iter().any(|rect| self.can_reach(id, rect))
            && in_frame()
    }

    fn can_reach(&self, id: BoxId, mut rect: Rect) -> bool {
        for (inner, outer) in self.container_chain(id) {
            let (own, port) = (self.own_clip(inner), self.overflow_clip(outer));
            rect = rect.intersect(own);
            if rect.is_zero_area() || own.size().min_side().min(port.size().min_side()) <= HIDING_CLIP {
                return false;
            }
            rect = self.to_container(inner, outer).transform_rect_bbox(rect);
            if self.scrolls_with(inner, outer) {
                rect = self.sweep(rect, outer);
            }
            rect = rect.intersect(port);
        }
        // Less than this is rounding, as where a drawer is moved by its own width.
        rect.size().min_side() > 0.05
    }

    /// All the places that a person's scrolling can move a rectangle to.
    fn sweep(&self, mut rect: Rect, scroller: BoxId) -> Rect {
        let scrolled = &self.tree[scroller];
        // A box that listens to the wheel draws scroll bars of its own.
        let by_script = scrolled.source.node().is_some_and(|node| self.dom.listeners(node).contains(Listeners::SCROLL));
        // Dialogs lock the viewport for a while, and the page behind them still counts.
        let moves = |overflow| overflow == Overflow::Scroll || (overflow == Overflow::Hidden && by_script);
        let by_hand = scrolled.style.taffy.overflow.map(moves);
        let by_hand = taffy::Point { x: by_hand.x, y: by_hand.y || scrolled.kind == Kind::Viewport };
        if !by_hand.x && !by_hand.y {
            return rect;
        }
        let range = self.scroll_range(scroller) - self.scroll_offset(scroller);
        if by_hand.x {
            (rect.x0, rect.x1) = (rect.x0 - range.x1, rect.x1 - range.x0);
        }
        if by_hand.y {
            (rect.y0, rect.y1) = (rect.y0 - range.y1, rect.y1 - range.y0);
        }
        rect
    }
}
