//! Fonts, and the measuring and breaking of text.

mod breaking;
mod face;
mod family;
mod files;
mod fonts;
mod glyphs;
mod line;
mod style;
mod web;

pub(crate) use breaking::may_break_between;
pub use fonts::TextMetrics;
pub(crate) use fonts::{Font, Fonts};
pub use line::{Line, PlacedGlyph};
pub(crate) use style::TextStyle;
pub use web::WebFace;

/// Chromium lays out on a grid of 1/64 px.
const SUBPIXELS: f32 = 64.0;

pub(crate) fn floor_to_grid(length: f32) -> f32 {
    (length * SUBPIXELS + 0.001).floor() / SUBPIXELS
}

pub(crate) fn ceil_to_grid(length: f32) -> f32 {
    (length * SUBPIXELS - 0.01).ceil() / SUBPIXELS
}
