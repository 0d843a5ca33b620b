//! Turns a laid-out document into pixels. It reads the DOM, styles and layout, and changes none of them.

mod background;
mod border;
mod clip;
mod color;
mod controls;
mod effects;
mod fields;
mod glyphs;
mod gradient;
mod images;
mod painter;
mod replaced;
mod rounded;
mod secrets;
mod shadow;
mod space;
mod surface;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use std::rc::Rc;

use kurbo::{Affine, Rect};
use resvg::tiny_skia::Color;
use rustc_hash::FxHashMap;
use surefoot_dom::{Dom, NodeId};
use surefoot_layout::Layouts;
use surefoot_style::Styles;

use painter::{Painter, Studio};
use space::Space;
use surface::Surface;

/// What an image or a canvas element shows.
pub enum Content {
    File(Rc<[u8]>),
    /// Straight RGBA, with the texts that were drawn into it.
    Canvas {
        pixels: Vec<u8>,
        width: u32,
        texts: Vec<String>,
    },
}

/// A tab whose layout is up to date, with what the tree does not hold.
pub struct Subject<'a> {
    pub dom: &'a Dom,
    pub styles: &'a Styles,
    pub layouts: &'a Layouts,
    pub document: NodeId,
    pub contents: &'a FxHashMap<NodeId, Content>,
    /// The files that style sheets refer to, by address.
    pub files: &'a FxHashMap<String, Rc<[u8]>>,
    /// Texts that must not be shown.
    pub secrets: &'a [String],
    /// Fields whose values are hidden as those of passwords are.
    pub sensitive: &'a [NodeId],
}

/// Opaque RGBA.
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub data: Vec<u8>,
}

/// Paints a rectangle of the viewport's plane. `None` if it has no pixels at this scale.
pub fn paint(subject: &Subject, area: Rect, scale: f64) -> Option<Pixels> {
    let bounds = (area.size() * scale).round().to_rect();
    let mut surface = Surface::new(bounds)?;
    surface.pixmap.fill(Color::WHITE);
    let space = Space::new(Affine::translate(-area.origin().to_vec2()).then_scale(scale), bounds);
    let studio = Studio::new(subject);
    subject.layouts.without_loading_fonts(|| Painter::paint_document(&studio, subject.document, &space, &mut surface));
    Some(Pixels { width: surface.pixmap.width(), height: surface.pixmap.height(), data: surface.pixmap.take() })
}

impl Pixels {
    pub fn into_png(self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.data)?;
        writer.finish()?;
        Ok(file)
    }
}
