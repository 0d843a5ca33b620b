//! From the space of a box to that of its container, and on to the viewport.

use kurbo::{Affine, Vec2};
use taffy::Position;

use super::Geometry;
use crate::boxes::{BoxId, Kind};

impl Geometry<'_> {
    pub(crate) fn to_viewport(self, mut id: BoxId) -> Affine {
        let mut matrix = Affine::IDENTITY;
        while let Some(container) = self.tree[id].container() {
            matrix = self.to_container(id, container) * matrix;
            id = container;
        }
        matrix
    }

    /// Into the container's space as it is scrolled now.
    pub(crate) fn to_container(self, id: BoxId, container: BoxId) -> Affine {
        let scrolled = if self.scrolls_with(id, container) { self.scroll_offset(container) } else { Vec2::ZERO };
        self.to_content(id, container).then_translate(self.sticky_offset(id) - scrolled)
    }

    /// Into the container's space, with nothing scrolled.
    pub(crate) fn to_content(self, id: BoxId, container: BoxId) -> Affine {
        let location = self.location(id, container);
        match self.tree[id].source.node() {
            Some(node) if self.tree[container].style.is_svg_root && !self.tree[id].style.is_out_of_flow() => {
                self.foreign_object_to_root(node)
            }
            _ => self.transform(id).map_or(Affine::translate(location), |matrix| matrix.then_translate(location)),
        }
    }

    /// Where layout put the box in its container.
    pub(crate) fn location(&self, id: BoxId, container: BoxId) -> Vec2 {
        let placed = &self.tree[id];
        let shift = if placed.style.is_out_of_flow() { 0.0 } else { self.tree[container].content_shift };
        Vec2::new(placed.layout.location.x.into(), (placed.layout.location.y + shift).into())
    }

    /// False for boxes that are fixed to the viewport.
    pub(crate) fn scrolls_with(&self, id: BoxId, container: BoxId) -> bool {
        self.tree[container].kind != Kind::Viewport || self.tree[id].style.taffy.position != Position::Fixed
    }

    pub(crate) fn scroll_offset(&self, id: BoxId) -> Vec2 {
        let node = self.tree[id].source.node().filter(|_| self.tree[id].style.is_scroll_container());
        node.map_or(Vec2::ZERO, |node| self.layouts.scrolling.offset(node))
    }

    /// Each box on the way to the viewport, with its container.
    pub(crate) fn container_chain(&self, id: BoxId) -> impl Iterator<Item = (BoxId, BoxId)> {
        let link = |id: BoxId| Some((id, self.tree[id].container()?));
        std::iter::successors(link(id), move |&(_, container)| link(container))
    }

    /// The boxes whose container this one is.
    pub(crate) fn contained(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        let in_flow = self.tree[id].children.iter().filter(|&&child| !self.tree[child].style.is_out_of_flow());
        in_flow.chain(&self.tree[id].hoisted).copied()
    }
}
