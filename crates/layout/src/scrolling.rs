//! Scroll offsets. Scrolling is instant, also where smooth scrolling is asked for.
//! <https://drafts.csswg.org/cssom-view/#scrolling>

use kurbo::{Rect, Vec2};
use rustc_hash::FxHashMap;
use surefoot_dom::{Dom, NodeId};
use surefoot_style::Styles;

use crate::Layouts;
use crate::boxes::BoxId;
use crate::geometry::{bounds, deflate};

/// <https://drafts.csswg.org/cssom-view/#enumdef-scrolllogicalposition>
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrollAlignment {
    Start,
    Center,
    End,
    Nearest,
    /// Centres what is not wholly in view, and leaves the rest alone.
    CenterIfNeeded,
}

impl ScrollAlignment {
    /// How far to scroll along one axis. <https://drafts.csswg.org/cssom-view/#determine-the-scroll-into-view-position>
    fn distance(self, target: (f64, f64), port: (f64, f64)) -> f64 {
        let (to_start, to_end) = (target.0 - port.0, target.1 - port.1);
        // The target lies inside the scrollport, or covers it.
        let is_in_view = to_start * to_end <= 0.0;
        match self {
            Self::Nearest | Self::CenterIfNeeded if is_in_view => 0.0,
            Self::Nearest if to_start.abs() < to_end.abs() => to_start,
            Self::Start => to_start,
            Self::End | Self::Nearest => to_end,
            Self::Center | Self::CenterIfNeeded => (to_start + to_end) / 2.0,
        }
    }
}

/// Offsets belong to elements and documents, so they outlive boxes.
#[derive(Default)]
pub(crate) struct Scrolling {
    offsets: FxHashMap<NodeId, Vec2>,
    /// What is owed a `scroll` event, each once.
    scrolled: Vec<NodeId>,
}

impl Scrolling {
    pub fn offset(&self, node: NodeId) -> Vec2 {
        self.offsets.get(&node).copied().unwrap_or_default()
    }

    /// Those of a document that have an offset, in tree order.
    pub fn scrollers(&self, dom: &Dom, document: NodeId) -> Vec<NodeId> {
        let is_in_document =
            |&node: &NodeId| dom.is_alive(node) && dom.is_connected(node) && dom.owner_document(node) == document;
        let mut scrollers: Vec<NodeId> = self.offsets.keys().copied().filter(is_in_document).collect();
        scrollers.sort_by(|&a, &b| dom.tree_order(a, b));
        scrollers
    }

    pub fn forget_within(&mut self, dom: &Dom, root: NodeId) {
        self.offsets.retain(|&node, _| {
            dom.is_alive(node) && !dom.shadow_including_ancestors(node).any(|ancestor| ancestor == root)
        });
    }
}

impl Layouts {
    /// Scrolls an element, or the viewport of a document, as near to `offset` as it goes. Layout must be up to date.
    /// Returns whether it moved.
    pub fn scroll_to(&mut self, dom: &Dom, styles: &Styles, node: NodeId, offset: Vec2) -> bool {
        let Some(id) = self.tree.box_of(node) else { return false };
        let range = self.geometry(dom, styles).scroll_range(id);
        let clamp = |wanted: f64, min: f64, max: f64| {
            if wanted.is_finite() { wanted.round().max(min).min(max) + 0.0 } else { 0.0 }
        };
        let offset = Vec2::new(clamp(offset.x, range.x0, range.x1), clamp(offset.y, range.y0, range.y1));
        if offset == self.scrolling.offset(node) {
            return false;
        }
        self.scrolling.offsets.insert(node, offset);
        if !self.scrolling.scrolled.contains(&node) {
            self.scrolling.scrolled.push(node);
        }
        self.generation += 1;
        self.moved.add_everything();
        true
    }

    /// Scrolls every scroller around an element or text node, through frames. Layout must be up to date.
    /// Returns whether any moved. <https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view>
    pub fn scroll_into_view(
        &mut self,
        dom: &Dom,
        styles: &Styles,
        node: NodeId,
        block: ScrollAlignment,
        inline: ScrollAlignment,
    ) -> bool {
        let Some((mut id, rects)) = self.geometry(dom, styles).local_rects(node) else { return false };
        let margin = styles.computed(node).map(|style| crate::properties::scroll_margin(style)).unwrap_or_default();
        let mut rect = bounds(&rects).unwrap_or_default() + margin;
        let before = self.generation;
        loop {
            let chain: Vec<(BoxId, BoxId)> = self.geometry(dom, styles).container_chain(id).collect();
            for (inner, outer) in chain {
                let geometry = self.geometry(dom, styles);
                rect = geometry.to_container(inner, outer).transform_rect_bbox(rect);
                if geometry.scrolls_with(inner, outer) && self.tree[outer].style.is_scroll_container() {
                    rect = self.reveal(dom, styles, outer, rect, block, inline);
                }
                id = outer;
            }
            let frame = self.tree[id].source.node().and_then(|document| self.tree.box_of(dom.frame_owner(document)?));
            let Some(frame) = frame else { return self.generation != before };
            (id, rect) = (frame, rect + self.tree[frame].content_box().origin().to_vec2());
        }
    }

    /// Scrolls one box, and returns the part of `rect` that it then shows.
    fn reveal(
        &mut self,
        dom: &Dom,
        styles: &Styles,
        id: BoxId,
        rect: Rect,
        block: ScrollAlignment,
        inline: ScrollAlignment,
    ) -> Rect {
        let scroller = &self.tree[id];
        let Some(node) = scroller.source.node() else { return rect };
        let whole = scroller.padding_box();
        let port = deflate(whole, crate::properties::scroll_padding(&scroller.style.computed));
        let distance = Vec2::new(
            inline.distance((rect.x0, rect.x1), (port.x0, port.x1)),
            block.distance((rect.y0, rect.y1), (port.y0, port.y1)),
        );
        let before = self.scrolling.offset(node);
        self.scroll_to(dom, styles, node, before + distance);
        let moved = rect - (self.scrolling.offset(node) - before);
        if moved.overlaps(whole) { moved.intersect(whole) } else { moved }
    }

    /// Whether an element or a viewport is away from its origin. If not, no layout will move it.
    pub fn is_scrolled(&self, node: NodeId) -> bool {
        self.scrolling.offset(node) != Vec2::ZERO
    }

    /// The elements and documents that have scrolled since the last call. Some may have been freed.
    pub fn take_scrolled(&mut self) -> Vec<NodeId> {
        std::mem::take(&mut self.scrolling.scrolled)
    }

    /// Pulls back the offsets that a new layout has put out of range.
    pub(crate) fn clamp_scroll_offsets(&mut self, dom: &Dom, styles: &Styles, document: NodeId) {
        self.scrolling
            .offsets
            .retain(|&node, offset| *offset != Vec2::ZERO && dom.is_alive(node) && dom.is_in_active_document(node));
        for node in self.scrolling.scrollers(dom, document) {
            self.scroll_to(dom, styles, node, self.scrolling.offset(node));
        }
    }
}
