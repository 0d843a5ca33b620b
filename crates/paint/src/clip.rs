//! The shapes of `overflow`, `clip` and `clip-path`. <https://drafts.csswg.org/css-shapes/#supported-basic-shapes>

use kurbo::{BezPath, Ellipse, Point, Rect, Shape};
use style::values::computed::basic_shape::{BasicShape, ClipPath};
use style::values::computed::{LengthPercentage, Position};
use style::values::generics::basic_shape::GenericShapeRadius;
use style::values::generics::position::GenericPositionOrAuto;
use surefoot_layout::Clip;

use crate::rounded::{Rounded, resolve};
use crate::space::Space;

/// Stands for no limit, which a transform could not carry.
const FAR: Rect = Rect::new(-1e6, -1e6, 1e6, 1e6);

pub(crate) fn apply(clip: &Clip, space: Space) -> Space {
    if space.bounds().area() == 0.0 {
        return space;
    }
    let bounded = space.clipped(&clip.bounds.intersect(FAR).into());
    if clip.is_overflow {
        let edge = Rounded::border_edge(&clip.of, &space).inset(clip.of.border);
        return if clip.bounds.is_finite() && edge.is_round() { space.clipped(&edge) } else { bounded };
    }
    let ClipPath::Shape(shape, _) = &clip.of.style.get_svg().clip_path else { return bounded };
    outline(shape, clip.of.rect, clip.bounds).map_or_else(|| bounded.clone(), |path| bounded.clipped_to_path(&path))
}

fn outline(shape: &BasicShape, area: Rect, bounds: Rect) -> Option<BezPath> {
    let at = |x, y| Point::new(area.x0 + resolve(x, area.width()), area.y0 + resolve(y, area.height()));
    let centre = |position: &GenericPositionOrAuto<Position>| match position {
        GenericPositionOrAuto::Position(position) => Point::new(
            area.x0 + resolve(&position.horizontal, area.width()),
            area.y0 + resolve(&position.vertical, area.height()),
        ),
        GenericPositionOrAuto::Auto => area.center(),
    };
    let radius = |radius: &GenericShapeRadius<LengthPercentage>, basis: f64, sides: &[f64]| match radius {
        GenericShapeRadius::Length(length) => resolve(&length.0, basis),
        GenericShapeRadius::ClosestSide => sides.iter().fold(f64::MAX, |least, side| least.min(side.abs())),
        _ => sides.iter().fold(0.0, |most, side| side.abs().max(most)),
    };
    let sides = |centre: Point| [centre.x - area.x0, area.x1 - centre.x, centre.y - area.y0, area.y1 - centre.y];
    Some(match shape {
        BasicShape::Rect(inset) => {
            let round = &inset.round;
            Rounded::with_corners(bounds, [&round.top_left, &round.top_right, &round.bottom_right, &round.bottom_left])
                .path()
        }
        BasicShape::Circle(circle) => {
            let (centre, diagonal) = (centre(&circle.position), area.size().to_vec2().length());
            let radius = radius(&circle.radius, diagonal / std::f64::consts::SQRT_2, &sides(centre));
            Ellipse::new(centre, (radius, radius), 0.0).to_path(0.1)
        }
        BasicShape::Ellipse(ellipse) => {
            let centre = centre(&ellipse.position);
            let across = radius(&ellipse.semiaxis_x, area.width(), &sides(centre)[..2]);
            Ellipse::new(centre, (across, radius(&ellipse.semiaxis_y, area.height(), &sides(centre)[2..])), 0.0)
                .to_path(0.1)
        }
        BasicShape::Polygon(corners) => polygon(corners.coordinates.iter().map(|corner| at(&corner.0, &corner.1))),
        BasicShape::PathOrShape(_) => return None,
    })
}

pub(crate) fn polyline(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for corner in corners {
        if path.elements().is_empty() { path.move_to(corner) } else { path.line_to(corner) }
    }
    path
}

pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(corners);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}
