//! Questions about laid-out boxes. <https://drafts.csswg.org/cssom-view/>

mod caret;
mod clip;
mod cut_off;
mod hit_test;
mod intersection;
mod metrics;
mod overflow;
mod paint_order;
mod perceivable;
mod space;
mod sticky;
mod transform;

pub use caret::Caret;
use kurbo::{Insets, Point, Rect, Size};
pub use metrics::{BoxModel, Offsets};
pub(crate) use overflow::Extent;
pub use overflow::ScrollArea;
use style::computed_values::visibility::T as Visibility;
use surefoot_dom::{Dom, NodeId};
use surefoot_style::Styles;
pub(crate) use transform::{css_transform, has_transform, resolve};

use crate::Layouts;
use crate::boxes::{BoxId, BoxTree, Kind, LayoutBox};

/// A read-only view of layout. Results are in the viewport of the node's own document, through transforms and scrolling.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub(crate) layouts: &'a Layouts,
    pub(crate) tree: &'a BoxTree,
    pub(crate) dom: &'a Dom,
    pub(crate) styles: &'a Styles,
}

impl Geometry<'_> {
    /// Whether an element or text node is rendered. Elements with `display: contents` are not.
    pub fn has_box(&self, node: NodeId) -> bool {
        match self.tree.box_of(node) {
            Some(id) => self.tree[id].kind != Kind::Text || !self.tree[id].fragments.is_empty(),
            None => self.svg_root_of(node).is_some(),
        }
    }

    /// <https://drafts.csswg.org/cssom-view/#dom-element-checkvisibility>
    pub fn check_visibility(&self, element: NodeId, by_opacity: bool, by_visibility: bool) -> bool {
        let Some(style) = self.styles.computed(element).filter(|_| self.has_box(element)) else { return false };
        let mut around = std::iter::once(style)
            .chain(self.dom.flat_ancestors(element).filter_map(|node| self.styles.computed(node)));
        !(by_visibility && style.clone_visibility() != Visibility::Visible
            || by_opacity && around.any(|style| style.clone_opacity() == 0.0))
    }

    /// One rectangle for an element's border box, or one for each line of an inline element or text node.
    /// <https://drafts.csswg.org/cssom-view/#dom-element-getclientrects>
    pub fn client_rects(&self, node: NodeId) -> Vec<Rect> {
        let Some((id, mut rects)) = self.local_rects(node) else { return Vec::new() };
        let to_viewport = self.to_viewport(id);
        rects.iter_mut().for_each(|rect| *rect = to_viewport.transform_rect_bbox(*rect));
        rects
    }

    /// <https://drafts.csswg.org/cssom-view/#dom-element-getboundingclientrect>
    pub fn bounding_rect(&self, node: NodeId) -> Option<Rect> {
        bounds(&self.client_rects(node))
    }

    pub fn viewport_size(&self, document: NodeId) -> Size {
        self.layouts.documents.get(&document).map_or(Size::ZERO, |layout| layout.viewport)
    }

    /// Where the viewport of a frame's document starts, in the viewport that holds the frame element.
    pub fn frame_origin(&self, frame: NodeId) -> Option<Point> {
        let id = self.tree.box_of(frame)?;
        Some(self.to_viewport(id) * self.tree[id].content_box().origin())
    }

    /// The node's rectangles, and the box in whose space they are.
    pub(crate) fn local_rects(&self, node: NodeId) -> Option<(BoxId, Vec<Rect>)> {
        match self.tree.box_of(node) {
            Some(id) => Some((id, self.tree[id].rects().collect())),
            None => self.svg_rect(node).map(|(root, rect)| (root, vec![rect])),
        }
    }
}

/// The union of the rectangles that have a size, or else the first.
pub(crate) fn bounds(rects: &[Rect]) -> Option<Rect> {
    let sized = rects.iter().copied().filter(|rect| rect.width() != 0.0 && rect.height() != 0.0);
    sized.reduce(|all, rect| all.union(rect)).or(rects.first().copied())
}

pub(crate) fn insets(edges: taffy::Rect<f32>) -> Insets {
    Insets::new(edges.left.into(), edges.top.into(), edges.right.into(), edges.bottom.into())
}

/// Shrinks a rectangle, to nothing at the most.
pub(crate) fn deflate(rect: Rect, by: Insets) -> Rect {
    let (x, y) = (rect.x0 + by.x0, rect.y0 + by.y0);
    Rect::new(x, y, x.max(rect.x1 - by.x1), y.max(rect.y1 - by.y1))
}

/// A box's rectangles in its own space.
impl LayoutBox {
    pub fn rects(&self) -> impl Iterator<Item = Rect> {
        let whole = (!self.kind.is_fragmented()).then(|| self.border_box());
        self.fragments.iter().map(|fragment| fragment.rect).chain(whole)
    }

    pub fn border_box(&self) -> Rect {
        if self.kind.is_fragmented() {
            let rects: Vec<Rect> = self.fragments.iter().map(|fragment| fragment.rect).collect();
            return bounds(&rects).unwrap_or_default();
        }
        Rect::new(0.0, 0.0, self.layout.size.width.into(), self.layout.size.height.into())
    }

    pub fn padding_box(&self) -> Rect {
        deflate(self.border_box(), insets(self.layout.border))
    }

    pub fn content_box(&self) -> Rect {
        deflate(self.padding_box(), insets(self.layout.padding))
    }
}
