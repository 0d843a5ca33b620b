//! The outlines of paths and basic shapes. <https://svgwg.org/svg2-draft/shapes.html>

use kurbo::{BezPath, Ellipse, Line, Rect, Shape};
use surefoot_dom::NodeId;
use svgtypes::{PointsParser, SimplePathSegment, SimplifyingPathParser};

use super::{ACCURACY, svg_name};
use crate::Geometry;

impl Geometry<'_> {
    /// In the element's user space.
    pub(super) fn outline(&self, element: NodeId) -> Option<BezPath> {
        let pair = |x, y| self.svg_position(element, x, y);
        let outline = match svg_name(self.dom, element)? {
            "path" => path(self.dom.attr(element, "d")?),
            "rect" | "image" | "foreignObject" => {
                Rect::from_origin_size(pair("x", "y").to_point(), pair("width", "height").to_size()).to_path(ACCURACY)
            }
            "circle" => Ellipse::new(pair("cx", "cy").to_point(), pair("r", "r"), 0.0).to_path(ACCURACY),
            "ellipse" => Ellipse::new(pair("cx", "cy").to_point(), pair("rx", "ry"), 0.0).to_path(ACCURACY),
            "line" => Line::new(pair("x1", "y1").to_point(), pair("x2", "y2").to_point()).to_path(ACCURACY),
            name @ ("polyline" | "polygon") => {
                let mut points = PointsParser::from(self.dom.attr(element, "points")?);
                let mut outline = BezPath::new();
                outline.move_to(points.next()?);
                points.for_each(|point| outline.line_to(point));
                if name == "polygon" {
                    outline.close_path();
                }
                outline
            }
            _ => return None,
        };
        (!outline.elements().is_empty()).then_some(outline)
    }
}

/// Path data is drawn up to its first error.
fn path(data: &str) -> BezPath {
    let mut path = BezPath::new();
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to((x, y)),
            SimplePathSegment::LineTo { x, y } => path.line_to((x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => path.curve_to((x1, y1), (x2, y2), (x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            SimplePathSegment::ClosePath => path.close_path(),
        }
    }
    path
}
