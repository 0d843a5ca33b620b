//! <https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo>

use kurbo::{Affine, Rect};
use surefoot_dom::NodeId;

use super::Geometry;

impl Geometry<'_> {
    /// The area of an element or a document's viewport that others are tested against.
    /// <https://w3c.github.io/IntersectionObserver/#intersectionobserver-root-intersection-rectangle>
    pub fn intersection_root(&self, root: NodeId) -> Option<Rect> {
        let id = self.tree.box_of(root)?;
        let area =
            if self.overflow_clip(id).is_finite() { self.tree[id].padding_box() } else { self.tree[id].border_box() };
        Some(self.to_viewport(id).transform_rect_bbox(area))
    }

    /// What the clips below `root` and then `area` leave of the target, in the target's viewport. Touching counts.
    /// `area` is in the root's viewport; `root` may be a document around the target's frame.
    pub fn intersection(&self, target: NodeId, root: NodeId, area: Rect) -> Option<Rect> {
        let root = self.tree.box_of(root)?;
        let (mut id, _) = self.local_rects(target)?;
        let mut visible = self.bounding_rect(target)?;
        // From the viewport of the document being walked to the target's.
        let mut to_target = Affine::IDENTITY;
        let clip = |visible: Rect, clip: Rect| visible.overlaps(clip).then(|| visible.intersect(clip));
        loop {
            for (_, outer) in self.container_chain(id) {
                if outer == root {
                    return clip(visible, to_target.transform_rect_bbox(area));
                }
                let port = self.overflow_clip(outer).intersect(self.own_clip(outer));
                if port.is_finite() {
                    visible = clip(visible, (to_target * self.to_viewport(outer)).transform_rect_bbox(port))?;
                }
                id = outer;
            }
            let frame =
                self.dom.frame_owner(self.tree[id].source.node().filter(|&node| self.dom.is_document(node))?)?;
            to_target = to_target.then_translate(-self.frame_origin(frame)?.to_vec2());
            id = self.tree.box_of(frame)?;
        }
    }
}
