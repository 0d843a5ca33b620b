//! Scrollable overflow. <https://drafts.csswg.org/css-overflow/#scrollable>

use kurbo::{Rect, Size, Vec2};
use surefoot_dom::NodeId;
use taffy::{FlexDirection, Position};

use super::{Geometry, insets};
use crate::boxes::{BoxId, Kind};

/// What a box and its contents cover, in its own space. Computed when first asked for after a layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The contents alone, before any clip.
    contents: Option<Rect>,
    /// The box with what it does not clip of its contents.
    pub outer: Option<Rect>,
    /// Something inside moves without layout, or is drawn without a box, and may lie outside `outer`.
    pub is_loose: bool,
}

/// The scrolling state of an element or a viewport.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScrollArea {
    pub offset: Vec2,
    /// The offsets that can be reached. They are negative where content overflows to the left or upward.
    pub range: Rect,
    /// The size of the padding box.
    pub client: Size,
    /// The size of all that can be scrolled to.
    pub content: Size,
}

fn include(all: &mut Option<Rect>, rect: Rect) {
    *all = Some(all.map_or(rect, |all| all.union(rect)));
}

impl Geometry<'_> {
    /// `node` is an element or a document. Boxes that cannot scroll have an empty range; inline boxes have no area.
    pub fn scroll_area(&self, node: NodeId) -> Option<ScrollArea> {
        let id = self.tree.box_of(node).filter(|&id| !self.tree[id].kind.is_fragmented())?;
        Some(ScrollArea {
            offset: self.scroll_offset(id),
            range: self.scroll_range(id),
            client: self.tree[id].padding_box().size(),
            content: self.scrollable_overflow(id).size(),
        })
    }

    pub(crate) fn scroll_range(&self, id: BoxId) -> Rect {
        if !self.tree[id].style.is_scroll_container() {
            return Rect::ZERO;
        }
        let (port, all) = (self.tree[id].padding_box(), self.scrollable_overflow(id));
        // Chromium scrolls by whole pixels.
        Rect::new(all.x0 - port.x0, all.y0 - port.y0, all.x1 - port.x1, all.y1 - port.y1).round()
    }

    /// The padding box with the overflow on the sides that scrolling can reach.
    pub(crate) fn scrollable_overflow(&self, id: BoxId) -> Rect {
        let scroller = &self.tree[id];
        let port = scroller.padding_box();
        let all = self.extent(id).contents.map_or(port, |contents| contents.union(port));
        let reversed = |direction| scroller.kind == Kind::Flex && scroller.style.taffy.flex_direction == direction;
        let leftward = scroller.style.text.rtl != reversed(FlexDirection::RowReverse);
        let (x0, x1) = if leftward { (all.x0, port.x1) } else { (port.x0, all.x1) };
        let (y0, y1) = if reversed(FlexDirection::ColumnReverse) { (all.y0, port.y1) } else { (port.y0, all.y1) };
        Rect::new(x0, y0, x1, y1)
    }

    pub(crate) fn extent(&self, id: BoxId) -> Extent {
        let measured = &self.tree[id];
        if let Some(extent) = measured.extent.get() {
            return extent;
        }
        let mut contents = None;
        let mut is_loose = measured.style.is_svg_root;
        for child in self.contained(id).filter(|_| !measured.style.is_svg_root) {
            let (inner, placed) = (self.extent(child), &self.tree[child]);
            is_loose |= inner.is_loose || placed.style.taffy.position == Position::Sticky;
            if !self.scrolls_with(child, id) {
                continue;
            }
            if let Some(outer) = inner.outer {
                include(&mut contents, self.to_content(child, id).transform_rect_bbox(outer));
            }
            if measured.style.is_scroll_container() && !placed.style.is_out_of_flow() {
                include(&mut contents, self.padded_margin_box(child, id));
            }
        }

        let mut outer = None;
        measured.rects().filter(|rect| !rect.is_zero_area()).for_each(|rect| include(&mut outer, rect));
        let clip = self.overflow_clip(id);
        if let Some(visible) = contents.map(|contents| contents.intersect(clip)).filter(|rect| !rect.is_zero_area()) {
            include(&mut outer, visible);
        }
        let extent = Extent { contents, outer, is_loose: is_loose && !clip.is_finite() };
        measured.extent.set(Some(extent));
        extent
    }

    /// An in-flow child with its margins and the scroller's padding, which all stay reachable.
    fn padded_margin_box(&self, child: BoxId, scroller: BoxId) -> Rect {
        let placed = &self.tree[child];
        let mut rect = placed.border_box();
        if placed.kind == Kind::Lines {
            rect = self.extent(child).outer.map_or(rect, |outer| Rect { x0: outer.x0, x1: outer.x1, ..rect });
        }
        let mut margin = insets(placed.layout.margin);
        if self.tree[scroller].kind == Kind::Viewport {
            (margin.x0, margin.x1) = (0.0, 0.0);
        }
        let parent = self.tree[scroller].content_box().size();
        let relative = placed
            .style
            .relative_offset(taffy::Size { width: Some(parent.width as f32), height: Some(parent.height as f32) });
        let in_flow = self.location(child, scroller) - Vec2::new(relative.x.into(), relative.y.into());
        rect + margin + insets(self.tree[scroller].layout.padding) + in_flow
    }
}
