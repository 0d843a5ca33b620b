//! <https://drafts.csswg.org/css-images/#gradients>

use std::f64::consts::{PI, SQRT_2};

use kurbo::{Affine, Point, Size, Vec2};
use resvg::tiny_skia::{
    self, Color, GradientStop, IntSize, LinearGradient, Paint, Pixmap, RadialGradient, Shader, SpreadMode,
    SweepGradient, Transform,
};
use style::values::computed::image::{EndingShape, Gradient, LineDirection};
use style::values::computed::{AngleOrPercentage, Color as Computed, Position};
use style::values::generics::image::{Circle, Ellipse, GradientCompatMode, GradientFlags, GradientItem, ShapeExtent};
use style::values::specified::position::{HorizontalPositionKeyword, VerticalPositionKeyword};
use surefoot_style::ComputedValues;

use crate::color;
use crate::rounded::resolve;
use crate::surface::matrix;

/// Colours from 0 to 1, and the part of the gradient line that they span.
struct Ramp {
    stops: Vec<GradientStop>,
    start: f64,
    end: f64,
    spread: SpreadMode,
}

/// The gradient in a box of `size`, drawn on `pixels`.
pub(crate) fn tile(gradient: &Gradient, style: &ComputedValues, size: Size, pixels: IntSize) -> Option<Pixmap> {
    let mut tile = Pixmap::new(pixels.width(), pixels.height())?;
    let (width, height) = (size.width as f32, size.height as f32);
    let paint = Paint { shader: shader(gradient, style, size)?, anti_alias: false, ..Paint::default() };
    let scale = Transform::from_scale(tile.width() as f32 / width, tile.height() as f32 / height);
    tile.fill_rect(tiny_skia::Rect::from_xywh(-1.0, -1.0, width + 2.0, height + 2.0)?, &paint, scale, None);
    Some(tile)
}

pub(crate) fn first_color(gradient: &Gradient, style: &ComputedValues) -> Option<Color> {
    match gradient {
        Gradient::Linear { items, .. } | Gradient::Radial { items, .. } => stops(items, style, |_| 0.0),
        Gradient::Conic { items, .. } => stops(items, style, |_| 0.0),
    }
    .first()
    .map(|stop| stop.1)
}

fn shader(gradient: &Gradient, style: &ComputedValues, size: Size) -> Option<Shader<'static>> {
    let at = |it: &Position| Vec2::new(resolve(&it.horizontal, size.width), resolve(&it.vertical, size.height));
    let point = |point: Point| tiny_skia::Point::from_xy(point.x as f32, point.y as f32);
    let origin = tiny_skia::Point::zero();
    match gradient {
        Gradient::Linear { direction, items, flags, compat_mode, .. } => {
            let angle = angle(direction, size, *compat_mode != GradientCompatMode::Modern);
            let length = (size.width * angle.sin()).abs() + (size.height * angle.cos()).abs();
            let ramp = Ramp::new(stops(items, style, |at| resolve(at, length) / length), *flags, f64::MIN)?;
            let along = |part| size.to_rect().center() + Vec2::new(angle.sin(), -angle.cos()) * length * (part - 0.5);
            let (start, end) = (point(along(ramp.start)), point(along(ramp.end)));
            LinearGradient::new(start, end, ramp.stops, ramp.spread, Transform::identity())
        }
        Gradient::Radial { shape, position, items, flags, .. } => {
            let radii = radii(shape, at(position), size);
            let ramp = Ramp::new(stops(items, style, |at| resolve(at, radii.x) / radii.x), *flags, 0.0)?;
            let place = matrix(Affine::scale_non_uniform(1.0, radii.y / radii.x).then_translate(at(position)));
            let (start, end) = ((ramp.start * radii.x) as f32, (ramp.end * radii.x) as f32);
            RadialGradient::new(origin, start, origin, end, ramp.stops, ramp.spread, place)
        }
        Gradient::Conic { angle, position, items, flags, .. } => {
            let turns = |at: &AngleOrPercentage| match at {
                AngleOrPercentage::Percentage(part) => part.0.into(),
                AngleOrPercentage::Angle(angle) => angle.radians64() / (2.0 * PI),
            };
            let ramp = Ramp::new(stops(items, style, turns), *flags, 0.0)?;
            let place = matrix(Affine::rotate(angle.radians64() - PI / 2.0).then_translate(at(position)));
            SweepGradient::new(
                origin,
                ramp.start as f32 * 360.0,
                ramp.end as f32 * 360.0,
                ramp.stops,
                ramp.spread,
                place,
            )
        }
    }
}

/// Clockwise from up. The prefixed syntax names where a gradient starts, and counts its angles from the right.
fn angle(direction: &LineDirection, size: Size, is_prefixed: bool) -> f64 {
    let across = |side| if side == HorizontalPositionKeyword::Right { 1.0 } else { -1.0 };
    let up = |side| if side == VerticalPositionKeyword::Top { 1.0 } else { -1.0 };
    let (x, y): (f64, f64) = match *direction {
        LineDirection::Angle(angle) if is_prefixed => return PI / 2.0 - angle.radians64(),
        LineDirection::Angle(angle) => return angle.radians64(),
        LineDirection::Horizontal(side) => (across(side), 0.0),
        LineDirection::Vertical(side) => (0.0, up(side)),
        LineDirection::Corner(x, y) => (across(x) * size.height, up(y) * size.width),
    };
    x.atan2(y) + if is_prefixed { PI } else { 0.0 }
}

fn radii(shape: &EndingShape, centre: Vec2, size: Size) -> Vec2 {
    let sides = |extent: &ShapeExtent| {
        let is_near = matches!(extent, ShapeExtent::ClosestSide | ShapeExtent::ClosestCorner | ShapeExtent::Contain);
        let pick = if is_near { f64::min } else { f64::max };
        let x = pick(centre.x.abs(), (size.width - centre.x).abs());
        let is_corner = matches!(extent, ShapeExtent::ClosestCorner | ShapeExtent::FarthestCorner | ShapeExtent::Cover);
        (Vec2::new(x, pick(centre.y.abs(), (size.height - centre.y).abs())), pick, is_corner)
    };
    let radii = match shape {
        EndingShape::Circle(Circle::Radius(radius)) => Vec2::splat(radius.0.px().into()),
        EndingShape::Circle(Circle::Extent(extent)) => {
            let (sides, pick, is_corner) = sides(extent);
            Vec2::splat(if is_corner { sides.length() } else { pick(sides.x, sides.y) })
        }
        EndingShape::Ellipse(Ellipse::Radii(x, y)) => Vec2::new(resolve(&x.0, size.width), resolve(&y.0, size.height)),
        EndingShape::Ellipse(Ellipse::Extent(extent)) => {
            let (sides, _, is_corner) = sides(extent);
            sides * if is_corner { SQRT_2 } else { 1.0 }
        }
    };
    Vec2::new(radii.x.max(0.01), radii.y.max(0.01))
}

/// <https://drafts.csswg.org/css-images/#color-stop-fixup>
fn stops<T>(
    items: &[GradientItem<Computed, T>],
    style: &ComputedValues,
    place: impl Fn(&T) -> f64,
) -> Vec<(f64, Color)> {
    let given = items.iter().filter_map(|item| match item {
        GradientItem::SimpleColorStop(color) => Some((None, color::used(color, style))),
        GradientItem::ComplexColorStop { color, position } => Some((Some(place(position)), color::used(color, style))),
        GradientItem::InterpolationHint(_) => None,
    });
    let given: Vec<_> = given.collect();
    let mut stops: Vec<(f64, Color)> = Vec::new();
    for (index, &(position, color)) in given.iter().enumerate() {
        let Some(&(previous, _)) = stops.last() else {
            stops.push((position.unwrap_or(0.0), color));
            continue;
        };
        let next = given[index..].iter().enumerate().find_map(|(steps, stop)| Some((steps, stop.0?)));
        let (steps, goal) = next.unwrap_or((given.len() - 1 - index, 1.0));
        stops.push((previous + (goal - previous).max(0.0) / (steps + 1) as f64, color));
    }
    stops
}

impl Ramp {
    fn new(stops: Vec<(f64, Color)>, flags: GradientFlags, least: f64) -> Option<Self> {
        let start = stops.first()?.0.max(least);
        let end = stops.last()?.0.max(start + 0.001);
        let mut placed = Vec::new();
        for (index, &(position, color)) in stops.iter().enumerate() {
            let at = ((position - start) / (end - start)) as f32;
            if color.alpha() > 0.0 {
                placed.push(GradientStop::new(at, color));
                continue;
            }
            // CSS mixes premultiplied colours, so a clear stop has the hue of each neighbour.
            for neighbour in [index.saturating_sub(1), (index + 1).min(stops.len() - 1)] {
                placed.push(GradientStop::new(at, color::with_alpha(stops[neighbour].1, 0.0)));
            }
        }
        let spread = if flags.contains(GradientFlags::REPEATING) { SpreadMode::Repeat } else { SpreadMode::Pad };
        Some(Self { stops: placed, start, end, spread })
    }
}
