//! <https://drafts.csswg.org/css-position/#stickypos-insets>

use kurbo::{Rect, Vec2};
use taffy::{LengthPercentageAuto, MaybeResolve, Position};

use super::{Geometry, deflate, insets};
use crate::boxes::{BoxId, Kind};
use crate::flow::{Edges, calc};

impl Geometry<'_> {
    pub(crate) fn sticky_offset(&self, id: BoxId) -> Vec2 {
        if self.tree[id].style.taffy.position != Position::Sticky {
            return Vec2::ZERO;
        }
        let Some((port, limit)) = self.sticky_bounds(id) else { return Vec2::ZERO };
        let sticky = &self.tree[id];
        let own = sticky.border_box();
        let limit = limit - insets(Edges::of(&sticky.style.taffy, Some(limit.width() as f32)).margin);
        let resolve = |inset: LengthPercentageAuto, basis: f64| inset.maybe_resolve(basis as f32, calc).map(f64::from);
        let inset = sticky.style.taffy.inset;

        // Both in the direction that the inset pushes.
        let push = |wanted: Option<f64>, allowed: f64| wanted.map_or(0.0, |wanted| wanted.min(allowed).max(0.0));
        let right = push(resolve(inset.left, port.width()).map(|left| port.x0 + left - own.x0), limit.x1 - own.x1);
        let left = push(resolve(inset.right, port.width()).map(|right| own.x1 - port.x1 + right), own.x0 - limit.x0);
        let down = push(resolve(inset.top, port.height()).map(|top| port.y0 + top - own.y0), limit.y1 - own.y1);
        let up = push(resolve(inset.bottom, port.height()).map(|bottom| own.y1 - port.y1 + bottom), own.y0 - limit.y0);
        Vec2::new(right - left, down - up)
    }

    /// The nearest scrollport and the containing block, in the space that the box has before it sticks.
    fn sticky_bounds(&self, id: BoxId) -> Option<(Rect, Rect)> {
        let mut origin = Vec2::ZERO;
        let mut limit = None;
        for (inner, outer) in self.container_chain(id) {
            origin -= self.location(inner, outer) + if inner == id { Vec2::ZERO } else { self.sticky_offset(inner) };
            let container = &self.tree[outer];
            let scrolls = container.style.is_scroll_container();
            if limit.is_none() && !matches!(container.kind, Kind::Lines | Kind::Inline | Kind::Row | Kind::Section) {
                let area = match scrolls {
                    true => deflate(self.scrollable_overflow(outer), insets(container.layout.padding)),
                    false => self.grid_area(inner, outer).unwrap_or_else(|| container.content_box()),
                };
                limit = Some(area + origin);
            }
            if scrolls {
                let scrolled = if self.scrolls_with(inner, outer) { self.scroll_offset(outer) } else { Vec2::ZERO };
                return Some((container.content_box() + origin + scrolled, limit?));
            }
        }
        None
    }

    fn grid_area(&self, item: BoxId, container: BoxId) -> Option<Rect> {
        let taffy::DetailedLayoutInfo::Grid(grid) = &self.tree[container].grid else { return None };
        let (at, size) = grid.item_grid_area(self.tree[item].index_in_flow as usize)?;
        Some(Rect::from_origin_size(
            (f64::from(at.x), f64::from(at.y)),
            (f64::from(size.width), f64::from(size.height)),
        ))
    }
}
