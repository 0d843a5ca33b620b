//! What a box cuts away from itself and from its contents, in its own space.

use kurbo::{BezPath, Insets, Point, Rect, RoundedRect, RoundedRectRadii, Shape};
use style::values::computed::basic_shape::{BasicShape, ClipPath};
use style::values::computed::{BorderCornerRadius, ClipRectOrAuto, LengthOrAuto};
use style::values::generics::basic_shape::ShapeRadius;
use taffy::Overflow;

use super::{Geometry, deflate, resolve};
use crate::boxes::BoxId;

pub(super) const EVERYWHERE: Rect = Rect::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::INFINITY, f64::INFINITY);

impl Geometry<'_> {
    /// The clip on the box's contents; unbounded along an axis with visible overflow.
    pub(crate) fn overflow_clip(&self, id: BoxId) -> Rect {
        let style = &self.tree[id].style.taffy;
        let clips = style
            .overflow
            .map(|overflow| overflow != Overflow::Visible || style.contain.contains(taffy::Contain::PAINT));
        if !clips.x && !clips.y {
            return EVERYWHERE;
        }
        let port = self.tree[id].padding_box();
        let (x, y) = (if clips.x { port } else { EVERYWHERE }, if clips.y { port } else { EVERYWHERE });
        Rect::new(x.x0, y.y0, x.x1, y.y1)
    }

    /// The bounds of `clip` and `clip-path`, which cut the box itself too.
    pub(crate) fn own_clip(&self, id: BoxId) -> Rect {
        let clipped = &self.tree[id];
        if self.shows_hidden_back(id) {
            return Rect::ZERO;
        }
        if !clipped.style.has_clip {
            return EVERYWHERE;
        }
        let (style, area) = (&clipped.style.computed, clipped.border_box());
        let mut clip = match &style.get_svg().clip_path {
            ClipPath::Shape(shape, _) => shape_bounds(shape, area),
            _ => EVERYWHERE,
        };
        // https://drafts.fxtf.org/css-masking/#clip-property
        if let (ClipRectOrAuto::Rect(rect), true) = (&style.get_effects().clip, clipped.style.is_out_of_flow()) {
            let edge = |edge: &LengthOrAuto, auto: f64| edge.non_auto().map_or(auto, |length| length.px().into());
            clip = clip.intersect(Rect::new(
                edge(&rect.left, 0.0),
                edge(&rect.top, 0.0),
                edge(&rect.right, area.x1),
                edge(&rect.bottom, area.y1),
            ));
        }
        clip
    }

    /// `own_clip` gives only the bounds of a polygon.
    pub(super) fn is_inside_polygon(&self, id: BoxId, point: Point) -> bool {
        let clipped = &self.tree[id];
        let ClipPath::Shape(shape, _) = &clipped.style.computed.get_svg().clip_path else { return true };
        let BasicShape::Polygon(polygon) = &**shape else { return true };
        let area = clipped.border_box();
        let mut outline = BezPath::new();
        for at in polygon.coordinates.iter() {
            let corner = Point::new(area.x0 + resolve(&at.0, area.width()), area.y0 + resolve(&at.1, area.height()));
            if outline.elements().is_empty() { outline.move_to(corner) } else { outline.line_to(corner) }
        }
        outline.close_path();
        outline.contains(point)
    }

    /// Whether a pixel that touches the border box also lies within its rounded corners.
    pub(super) fn is_inside_corners(&self, id: BoxId, point: Point) -> bool {
        let rounded = &self.tree[id];
        if rounded.kind.is_fragmented() {
            return true;
        }
        let (border, area) = (rounded.style.computed.get_border(), rounded.border_box());
        let radius = |corner: &BorderCornerRadius| {
            resolve(&corner.0.width.0, area.width()).min(resolve(&corner.0.height.0, area.height()))
        };
        let radii = RoundedRectRadii::new(
            radius(&border.border_top_left_radius),
            radius(&border.border_top_right_radius),
            radius(&border.border_bottom_right_radius),
            radius(&border.border_bottom_left_radius),
        );
        radii.as_single_radius() == Some(0.0)
            || RoundedRect::from_rect(area + Insets::new(1.0, 1.0, 0.0, 0.0), radii).contains(point)
    }
}

/// <https://drafts.csswg.org/css-shapes/#supported-basic-shapes>
fn shape_bounds(shape: &BasicShape, area: Rect) -> Rect {
    let (width, height) = (area.width(), area.height());
    match shape {
        BasicShape::Rect(inset) => {
            let edges = &inset.rect;
            deflate(
                area,
                Insets::new(
                    resolve(&edges.3, width),
                    resolve(&edges.0, height),
                    resolve(&edges.1, width),
                    resolve(&edges.2, height),
                ),
            )
        }
        BasicShape::Polygon(polygon) => {
            let corners = polygon
                .coordinates
                .iter()
                .map(|at| Point::new(area.x0 + resolve(&at.0, width), area.y0 + resolve(&at.1, height)));
            corners.map(|at| Rect::from_points(at, at)).reduce(|all, at| all.union(at)).unwrap_or_default()
        }
        BasicShape::Circle(circle) if matches!(&circle.radius, ShapeRadius::Length(radius) if resolve(&radius.0, width) == 0.0) => {
            Rect::ZERO
        }
        _ => EVERYWHERE,
    }
}
