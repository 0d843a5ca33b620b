//! The outlines of paths, strokes and text.

use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Shape as _, Stroke, StrokeOpts};
use serde::Deserialize;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, MetadataProvider};

/// How far, in pixels, a line may stray from the curve that it stands for.
pub(super) const TOLERANCE: f64 = 0.05;
/// Coordinates are clamped to this, which bounds the work of flattening a curve.
const MAX_COORDINATE: f64 = 1e6;
/// A stroke that would have more dashes than this is drawn solid.
const MAX_DASHES: f64 = 1e5;

// The verbs of a flat path, as in `js/canvas/path-builder.js`.
const MOVE: f64 = 0.0;
const LINE: f64 = 1.0;
const CURVE: f64 = 2.0;
const CLOSE: f64 = 3.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Shape {
    /// In the canvas's pixels. JSON has no infinities, so a number that overflowed arrives as null.
    #[serde(default)]
    path: Vec<Option<f64>>,
    text: Option<Text>,
    #[serde(default)]
    pub even_odd: bool,
    pen: Option<Pen>,
    /// The transform that was current, which applies to the text, the pen and the paint.
    matrix: Option<[f64; 6]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pen {
    width: f64,
    cap: String,
    join: String,
    miter_limit: f64,
    dash: Vec<f64>,
    dash_offset: f64,
}

#[derive(Deserialize)]
struct Text {
    content: String,
    x: f64,
    y: f64,
    width: f64,
    size: f64,
}

impl Shape {
    pub fn transform(&self) -> Affine {
        self.matrix.map_or(Affine::IDENTITY, Affine::new)
    }

    /// The area to fill, in the canvas's pixels.
    pub fn outline(&self) -> BezPath {
        let transform = self.transform();
        let path = self.text.as_ref().map_or_else(|| unflatten(&self.path), |text| transform * text.outline());
        match &self.pen {
            Some(_) if !transform.inverse().is_finite() => BezPath::new(),
            Some(pen) => bounded(transform * pen.trace(&bounded(transform.inverse() * path))),
            None => bounded(path),
        }
    }

    pub fn encloses(&self, winding: i32) -> bool {
        if self.even_odd && self.pen.is_none() { winding % 2 != 0 } else { winding != 0 }
    }

    pub fn contains(&self, point: Point) -> bool {
        let edges = edges(&self.outline());
        let winding = edges.iter().filter_map(|edge| crossing(edge, point.y)).filter(|&(x, _)| x <= point.x);
        self.encloses(winding.map(|(_, direction)| direction).sum())
    }
}

impl Pen {
    fn trace(&self, path: &BezPath) -> BezPath {
        let cap = match self.cap.as_str() {
            "round" => Cap::Round,
            "square" => Cap::Square,
            _ => Cap::Butt,
        };
        let join = match self.join.as_str() {
            "round" => Join::Round,
            "bevel" => Join::Bevel,
            _ => Join::Miter,
        };
        let width = self.width.min(MAX_COORDINATE);
        let mut stroke = Stroke::new(width).with_caps(cap).with_join(join).with_miter_limit(self.miter_limit);
        let period: f64 = self.dash.iter().sum();
        if period > 0.0 && path.perimeter(1.0) / period < MAX_DASHES {
            stroke = stroke.with_dashes(self.dash_offset.rem_euclid(period), self.dash.iter().copied());
        }
        kurbo::stroke(path, &stroke, &StrokeOpts::default(), TOLERANCE)
    }
}

impl Text {
    /// Every font is drawn with one face, stretched to the width that was measured.
    fn outline(&self) -> BezPath {
        let mut path = BezPath::new();
        let Ok(font) = FontRef::new(dejavu::sans::regular()) else { return path };
        let (size, location) = (Size::new(self.size as f32), LocationRef::default());
        let (charmap, outlines, metrics) = (font.charmap(), font.outline_glyphs(), font.glyph_metrics(size, location));
        let mut pen_x = 0.0;
        for glyph in self.content.chars().map(|character| charmap.map(character).unwrap_or_default()) {
            let mut elements: Vec<PathElement> = Vec::new();
            if outlines.get(glyph).is_some_and(|outline| outline.draw((size, location), &mut elements).is_ok()) {
                let at = |x: f32, y: f32| Point::new(f64::from(pen_x + x), f64::from(-y));
                path.extend(elements.into_iter().map(|element| match element {
                    PathElement::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
                    PathElement::LineTo { x, y } => PathEl::LineTo(at(x, y)),
                    PathElement::QuadTo { cx0, cy0, x, y } => PathEl::QuadTo(at(cx0, cy0), at(x, y)),
                    PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                        PathEl::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y))
                    }
                    PathElement::Close => PathEl::ClosePath,
                }));
            }
            pen_x += metrics.advance_width(glyph).unwrap_or_default();
        }
        Affine::new([self.width / f64::from(pen_x), 0.0, 0.0, 1.0, self.x, self.y]) * path
    }
}

fn bounded(path: BezPath) -> BezPath {
    let world = Rect::new(-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE);
    let at = |point: Point| Point::new(point.x.clamp(world.x0, world.x1), point.y.clamp(world.y0, world.y1));
    let clamp = |element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathEl::LineTo(to) => PathEl::LineTo(at(to)),
        PathEl::QuadTo(control, to) => PathEl::QuadTo(at(control), at(to)),
        PathEl::CurveTo(first, second, to) => PathEl::CurveTo(at(first), at(second), at(to)),
        PathEl::ClosePath => PathEl::ClosePath,
    };
    if path.is_finite() { path.into_iter().map(clamp).collect() } else { BezPath::new() }
}

fn unflatten(data: &[Option<f64>]) -> BezPath {
    let mut numbers = data.iter().map(|number| number.unwrap_or(MAX_COORDINATE));
    let next_element = || {
        let verb = numbers.next()?;
        let mut point = || Some(Point::new(numbers.next()?, numbers.next()?));
        Some(match verb {
            MOVE => PathEl::MoveTo(point()?),
            LINE => PathEl::LineTo(point()?),
            CURVE => PathEl::CurveTo(point()?, point()?, point()?),
            _ => PathEl::ClosePath,
        })
    };
    std::iter::from_fn(next_element).collect()
}

pub(super) fn parse_svg_path(text: &str) -> Vec<f64> {
    let mut data = Vec::new();
    let (mut start, mut last) = (Point::ZERO, Point::ZERO);
    for element in BezPath::from_svg(text).unwrap_or_default() {
        let (verb, points) = match element {
            PathEl::MoveTo(to) => {
                start = to;
                (MOVE, vec![to])
            }
            PathEl::LineTo(to) => (LINE, vec![to]),
            PathEl::QuadTo(control, to) => {
                (CURVE, vec![last.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to])
            }
            PathEl::CurveTo(first, second, to) => (CURVE, vec![first, second, to]),
            PathEl::ClosePath => {
                data.push(CLOSE);
                (MOVE, vec![start])
            }
        };
        last = points[points.len() - 1];
        data.push(verb);
        data.extend(points.iter().flat_map(|point| [point.x, point.y]));
    }
    data
}

/// The straight edges of an outline, with every subpath closed.
pub(super) fn edges(outline: &BezPath) -> Vec<[Point; 2]> {
    let mut edges = Vec::new();
    let (mut start, mut last) = (Point::ZERO, Point::ZERO);
    kurbo::flatten(outline, TOLERANCE, |element| match element {
        PathEl::LineTo(to) => edges.push([std::mem::replace(&mut last, to), to]),
        other => {
            edges.push([last, start]);
            start = other.end_point().unwrap_or(start);
            last = start;
        }
    });
    edges.push([last, start]);
    edges.retain(|[from, to]| from.y != to.y);
    edges
}

/// Where an edge crosses the horizontal line at `y`, and in which direction.
pub(super) fn crossing(&[from, to]: &[Point; 2], y: f64) -> Option<(f64, i32)> {
    let x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
    ((from.y <= y) != (to.y <= y)).then_some((x, if to.y > from.y { 1 } else { -1 }))
}
