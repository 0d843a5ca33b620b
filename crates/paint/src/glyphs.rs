//! The outlines of glyphs, and of whole lines.

use std::cell::RefCell;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use rustc_hash::FxHashMap;
use skrifa::attribute::Style as Slant;
use skrifa::instance::Size;
use skrifa::outline::pen::PathElement;
use skrifa::{GlyphId, MetadataProvider};
use style::values::computed::font::FontStyle;
use surefoot_layout::{Line, PlacedGlyph};
use surefoot_style::ComputedValues;

use crate::painter::Studio;
use crate::rounded::Rounded;

/// From this weight on, text is bold.
const BOLD: f32 = 600.0;
/// The skew that stands in for a missing italic face.
const SLANT: f64 = -0.25;

/// A font file, the weight of its instance, and a glyph.
type Key = (*const u8, Option<u32>, u32);

/// One em high, with y downward.
#[derive(Default)]
pub(crate) struct Outlines(RefCell<FxHashMap<Key, BezPath>>);

/// What draws a line, from the left end of its baseline.
#[derive(Default)]
pub(crate) struct Ink {
    /// Filled by the non-zero rule.
    pub path: BezPath,
    /// The glyphs whose face is not as bold as their style, to be stroked as well.
    pub thickened: BezPath,
    /// They cover what must not be read.
    pub blots: Vec<Rect>,
}

impl Studio<'_> {
    /// `is_secret` may be shorter than the line.
    pub fn ink(&self, line: &Line, style: &ComputedValues, is_secret: &[bool]) -> Ink {
        let (mut ink, size, font) = (Ink::default(), line.size(), style.get_font());
        let hides = |character: usize| is_secret.get(character) == Some(&true);
        for glyph in self.geometry.glyphs(line).iter().filter(|glyph| !hides(glyph.character)) {
            let place = Affine::scale(size).then_translate((f64::from(glyph.x), f64::from(glyph.y)).into());
            let Some(id) = glyph.id else {
                if line.advances[glyph.character] > 0.0 {
                    let outer = Rounded::from(Rect::new(0.15, -0.72, 0.85, 0.04));
                    ink.path.extend(place * outer.path());
                    ink.path.extend(place * outer.grown(-0.06).path().reverse_subpaths());
                }
                continue;
            };
            let (wants_slant, wants_bold) = (font.font_style != FontStyle::NORMAL, font.font_weight.value() >= BOLD);
            let face = (wants_slant || wants_bold).then(|| glyph.font.attributes());
            let leans = wants_slant && face.is_some_and(|face| face.style == Slant::Normal);
            let path = self.outlines.of(glyph, id, if leans { place * Affine::skew(SLANT, 0.0) } else { place });
            if wants_bold && glyph.weight.is_none() && face.is_some_and(|face| face.weight.value() < BOLD - 100.0) {
                ink.thickened.extend(&path);
            }
            ink.path.extend(path);
        }
        let mut pen = 0.0;
        for (index, &advance) in line.advances.iter().enumerate() {
            let start = pen;
            pen += f64::from(advance);
            match ink.blots.last_mut() {
                _ if !hides(index) => {}
                Some(blot) if blot.x1 == start => blot.x1 = pen,
                _ => ink.blots.push(Rect::new(start, -0.8 * size, pen, 0.2 * size)),
            }
        }
        ink
    }
}

impl Ink {
    /// With the blots.
    pub fn into_path(mut self) -> BezPath {
        self.path.extend(self.blots.iter().flat_map(|blot| blot.path_elements(0.0)));
        self.path
    }
}

impl Outlines {
    fn of(&self, glyph: &PlacedGlyph, id: u32, transform: Affine) -> BezPath {
        let key = (glyph.font.data().as_bytes().as_ptr(), glyph.weight.map(f32::to_bits), id);
        transform * &*self.0.borrow_mut().entry(key).or_insert_with(|| trace(glyph, id).unwrap_or_default())
    }
}

fn trace(glyph: &PlacedGlyph, id: u32) -> Option<BezPath> {
    /// Outlines are scaled in fixed point, which needs a large size to be precise.
    const EM: f32 = 1024.0;
    let location = glyph.font.axes().location(glyph.weight.map(|weight| ("wght", weight)));
    let mut elements: Vec<PathElement> = Vec::new();
    glyph.font.outline_glyphs().get(GlyphId::new(id))?.draw((Size::new(EM), &location), &mut elements).ok()?;
    let at = |x: f32, y: f32| Point::new((x / EM).into(), (-y / EM).into());
    let converted = elements.into_iter().map(|element| match element {
        PathElement::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
        PathElement::LineTo { x, y } => PathEl::LineTo(at(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => PathEl::QuadTo(at(cx0, cy0), at(x, y)),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => PathEl::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y)),
        PathElement::Close => PathEl::ClosePath,
    });
    Some(converted.collect())
}
