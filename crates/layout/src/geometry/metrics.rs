//! Sizes and offsets that ignore transforms. <https://drafts.csswg.org/cssom-view/#extensions-to-the-htmlelement-interface>

use kurbo::{Insets, Rect, Size, Vec2};
use surefoot_dom::{NodeId, local_name};
use taffy::{DetailedLayoutInfo, Position};

use super::{Geometry, insets};
use crate::boxes::{BoxId, Kind};

/// The used values of an element's box.
#[derive(Clone, Copy, Debug)]
pub struct BoxModel {
    pub border_box: Size,
    pub content_box: Size,
    pub margin: Insets,
    pub border: Insets,
    pub padding: Insets,
    /// The used `left`, `top`, `right` and `bottom` of a relatively or absolutely positioned box.
    pub inset: Option<Insets>,
    /// `width` and `height` do not apply to the box.
    pub is_inline: bool,
    /// `box-sizing` is `border-box`.
    pub is_sized_by_border: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Offsets {
    pub parent: Option<NodeId>,
    /// The border box, from the padding edge of `parent`.
    pub rect: Rect,
}

impl Geometry<'_> {
    pub fn box_model(&self, element: NodeId) -> Option<BoxModel> {
        let id = self.tree.box_of(element)?;
        let measured = &self.tree[id];
        Some(BoxModel {
            border_box: measured.border_box().size(),
            content_box: measured.content_box().size(),
            margin: insets(measured.layout.margin),
            border: insets(measured.layout.border),
            padding: insets(measured.layout.padding),
            inset: self.used_inset(id),
            is_inline: measured.kind.is_fragmented(),
            is_sized_by_border: measured.style.taffy.box_sizing == taffy::BoxSizing::BorderBox,
        })
    }

    fn used_inset(&self, id: BoxId) -> Option<Insets> {
        let placed = &self.tree[id];
        if let Some(container) = placed.container().filter(|_| placed.style.is_out_of_flow()) {
            let margin_box = placed.border_box() + insets(placed.layout.margin) + self.location(id, container);
            return Some(self.tree[container].padding_box() - margin_box);
        }
        let block =
            self.tree.ancestors(id).skip(1).find(|&id| !matches!(self.tree[id].kind, Kind::Lines | Kind::Inline))?;
        let basis = self.tree[block].content_box();
        let offset = placed
            .style
            .relative_offset(taffy::Size { width: Some(basis.width() as f32), height: Some(basis.height() as f32) });
        let (x, y) = (f64::from(offset.x), f64::from(offset.y));
        (placed.style.taffy.position == Position::Relative).then_some(Insets::new(x, y, -x, -y))
    }

    /// The resolved `grid-template-columns` and `grid-template-rows` of a grid container.
    pub fn grid_tracks(&self, element: NodeId) -> Option<(String, String)> {
        let DetailedLayoutInfo::Grid(grid) = &self.tree[self.tree.box_of(element)?].grid else { return None };
        Some((grid.grid_template_columns(1.0), grid.grid_template_rows(1.0)))
    }

    /// <https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsettop>
    pub fn offsets(&self, element: NodeId) -> Offsets {
        let Some(id) = self.tree.box_of(element) else { return Offsets::default() };
        let body = self.dom.body(self.dom.owner_document(element));
        let area = self.tree[id].border_box();
        if Some(element) == body {
            return Offsets { parent: None, rect: area.with_origin((0.0, 0.0)) };
        }
        let parent = self.offset_parent(element, id, body);
        let origin_of = |id: BoxId| {
            self.untransformed_origin(id) + self.tree[id].rects().next().unwrap_or_default().origin().to_vec2()
        };
        let base = parent
            .and_then(|parent| self.tree.box_of(parent))
            .filter(|&id| parent != body || self.tree[id].style.claims.absolute);
        let base = base.map_or(Vec2::ZERO, |id| {
            let border = insets(self.tree[id].layout.border);
            origin_of(id) + Vec2::new(border.x0, border.y0)
        });
        Offsets { parent, rect: area.with_origin((origin_of(id) - base).to_point()) }
    }

    /// <https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent>
    fn offset_parent(&self, element: NodeId, id: BoxId, body: Option<NodeId>) -> Option<NodeId> {
        let mut position = self.tree[id].style.taffy.position;
        for ancestor in self.dom.flat_ancestors(element) {
            let Some(style) =
                self.tree.box_of(ancestor).filter(|_| self.dom.is_element(ancestor)).map(|id| &self.tree[id].style)
            else {
                continue;
            };
            let root = self.dom.root(ancestor);
            if !self.dom.is_document(root) && !self.dom.shadow_including_ancestors(element).any(|node| node == root) {
                if style.taffy.position == Position::Fixed {
                    position = Position::Fixed;
                }
                continue;
            }
            let is_table_box = matches!(
                self.dom.html_name(ancestor),
                Some(&(local_name!("td") | local_name!("th") | local_name!("table")))
            );
            let found = match position {
                Position::Fixed => style.claims.fixed,
                _ => style.claims.absolute || Some(ancestor) == body || (position == Position::Static && is_table_box),
            };
            if found {
                return Some(ancestor);
            }
        }
        None
    }

    fn untransformed_origin(&self, id: BoxId) -> Vec2 {
        self.container_chain(id)
            .fold(Vec2::ZERO, |origin, (inner, outer)| origin + self.location(inner, outer) + self.sticky_offset(inner))
    }
}
