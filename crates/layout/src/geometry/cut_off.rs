//! How much of a node is lost to clips that a person cannot scroll.

use kurbo::{Rect, Size};
use surefoot_dom::NodeId;
use taffy::Overflow;

use super::Geometry;
use crate::boxes::{BoxId, Kind};

impl Geometry<'_> {
    /// The most that is cut from one of the node's rectangles, across and down, in pixels.
    pub fn cut_off(&self, node: NodeId) -> Size {
        let Some((id, rects)) = self.local_rects(node) else { return Size::ZERO };
        rects
            .into_iter()
            .filter(|rect| !rect.is_zero_area())
            .fold(Size::ZERO, |most, rect| most.max(self.loss(id, rect)))
    }

    fn loss(&self, id: BoxId, mut rect: Rect) -> Size {
        let mut lost = Size::ZERO;
        let mut cut = |rect: Rect, clip: Rect| {
            lost += rect.size() - rect.intersect(clip).size();
            rect.intersect(clip)
        };
        for (inner, outer) in self.container_chain(id) {
            // A box that gives itself a shape has not lost anything.
            if inner != id {
                rect = cut(rect, self.own_clip(inner));
            }
            rect = self.to_container(inner, outer).transform_rect_bbox(rect);
            let (port, container) = (self.overflow_clip(outer), &self.tree[outer]);
            let scrolls = container.style.taffy.overflow.map(|overflow| overflow == Overflow::Scroll);
            // Dialogs lock the viewport for a while, and the page behind them is no less whole.
            let (across, down) = (scrolls.x, scrolls.y || container.kind == Kind::Viewport);
            if (across || down) && self.scrolls_with(inner, outer) {
                let range = self.scroll_range(outer) - self.scroll_offset(outer);
                let (x, y) = (if across { range } else { Rect::ZERO }, if down { range } else { Rect::ZERO });
                let whole = cut(rect, Rect::new(port.x0 + x.x0, port.y0 + y.y0, port.x1 + x.x1, port.y1 + y.y1));
                // From here on it is where scrolling would bring it.
                let into = |from: f64, to: f64, start: f64, end: f64| (end - to).min(0.0).max(start - from);
                let by = (into(whole.x0, whole.x1, port.x0, port.x1), into(whole.y0, whole.y1, port.y0, port.y1));
                rect = (whole + kurbo::Vec2::from(by)).intersect(port);
            } else {
                rect = cut(rect, port);
            }
        }
        lost
    }
}
