//! Colours, gradients and pictures: <https://html.spec.whatwg.org/#fill-and-stroke-styles>

use std::f64::consts::TAU;

use kurbo::{Affine, Point};
use serde::Deserialize;

/// Red, green, blue and alpha from 0 to 1, premultiplied.
pub(super) type Color = [f32; 4];
const TRANSPARENT: Color = [0.0; 4];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Paint {
    Color([u8; 4]),
    Gradient { shape: Gradient, stops: Vec<(f64, [u8; 4])> },
    Picture { matrix: [f64; 6], repeat: [bool; 2] },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Gradient {
    Linear([f64; 4]),
    Radial([f64; 6]),
    Conic([f64; 3]),
}

/// Pixels as straight RGBA bytes.
pub(super) struct Picture {
    pub pixels: Vec<u8>,
    pub width: usize,
    pub height: usize,
}

impl Picture {
    pub fn new(pixels: Vec<u8>, width: u32) -> Self {
        let width = width as usize;
        Self { height: pixels.len().checked_div(width * 4).unwrap_or(0), pixels, width }
    }

    pub fn get(&self, x: usize, y: usize) -> Color {
        premultiply(self.pixels.as_chunks().0[y * self.width + x].map(f32::from))
    }

    pub fn set(&mut self, x: usize, y: usize, [red, green, blue, alpha]: Color) {
        let straight = if alpha > 0.0 { [red / alpha, green / alpha, blue / alpha, alpha] } else { TRANSPARENT };
        self.pixels.as_chunks_mut().0[y * self.width + x] = straight.map(|channel| (channel * 255.0).round() as u8);
    }

    fn nearest(&self, point: Point, repeat: [bool; 2]) -> Option<Color> {
        let index = |position: f64, size: usize, repeats: bool| {
            let position = if repeats { position.rem_euclid(size as f64) } else { position };
            (0.0..size as f64).contains(&position).then_some(position as usize)
        };
        Some(self.get(index(point.x, self.width, repeat[0])?, index(point.y, self.height, repeat[1])?))
    }
}

impl Paint {
    pub fn at(&self, point: Point, picture: Option<&Picture>) -> Color {
        match self {
            Self::Color(color) => Some(premultiply(color.map(f32::from))),
            Self::Gradient { shape, stops } => shape.offset_at(point).and_then(|offset| color_along(stops, offset)),
            Self::Picture { matrix, repeat } => {
                picture.and_then(|it| it.nearest(Affine::new(*matrix).inverse() * point, *repeat))
            }
        }
        .unwrap_or(TRANSPARENT)
    }
}

impl Gradient {
    fn offset_at(&self, point: Point) -> Option<f64> {
        match *self {
            Self::Linear([x0, y0, x1, y1]) => {
                let (start, end) = (Point::new(x0, y0), Point::new(x1, y1));
                Some((point - start).dot(end - start) / (end - start).hypot2())
            }
            Self::Conic([angle, x, y]) => Some(((point - Point::new(x, y)).angle() - angle).rem_euclid(TAU) / TAU),
            // The last of the circles between the two given ones that passes through the point.
            Self::Radial([x0, y0, r0, x1, y1, r1]) => {
                let (from_start, travel) = (point - Point::new(x0, y0), Point::new(x1, y1) - Point::new(x0, y0));
                let growth = r1 - r0;
                let roots = kurbo::common::solve_quadratic(
                    from_start.hypot2() - r0 * r0,
                    -2.0 * (from_start.dot(travel) + r0 * growth),
                    travel.hypot2() - growth * growth,
                );
                roots.into_iter().rfind(|offset| r0 + offset * growth >= 0.0)
            }
        }
        .filter(|offset| offset.is_finite())
    }
}

fn color_along(stops: &[(f64, [u8; 4])], offset: f64) -> Option<Color> {
    let next = stops.partition_point(|stop| stop.0 <= offset);
    let (before, after) = (stops.get(next.saturating_sub(1))?, stops.get(next).or(stops.last())?);
    let share = if after.0 > before.0 { (offset - before.0) / (after.0 - before.0) } else { 0.0 };
    Some(premultiply(mix(before.1.map(f32::from), after.1.map(f32::from), share as f32)))
}

fn premultiply(bytes: [f32; 4]) -> Color {
    let [red, green, blue, alpha] = bytes.map(|channel| channel / 255.0);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

pub(super) fn mix(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}
