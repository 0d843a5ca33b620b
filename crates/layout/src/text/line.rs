//! A line of measured text, and the glyphs that draw it.

use skrifa::FontRef;
use surefoot_dom::NodeId;
use surefoot_style::ComputedValues;

use super::{Font, Fonts};
use crate::Geometry;

#[derive(Clone)]
pub struct Line {
    font: Font,
    pub characters: Vec<char>,
    /// How far each character moves the pen.
    pub advances: Vec<f32>,
}

pub struct PlacedGlyph {
    pub font: FontRef<'static>,
    /// The instance, if the font is variable.
    pub weight: Option<f32>,
    /// None for a character that no font has.
    pub id: Option<u32>,
    /// The index of the character that it draws, or of the first of them.
    pub character: usize,
    /// From the left end of the baseline, downward.
    pub x: f32,
    pub y: f32,
}

impl Line {
    pub(crate) fn new(font: Font, measured: impl Iterator<Item = (char, f32)>) -> Self {
        let (characters, advances) = measured.unzip();
        Self { font, characters, advances }
    }

    pub fn width(&self) -> f64 {
        self.advances.iter().sum::<f32>().into()
    }

    pub fn size(&self) -> f64 {
        self.font.size.into()
    }

    pub fn ascent(&self) -> f64 {
        self.font.ascent.into()
    }

    pub fn descent(&self) -> f64 {
        self.font.descent.into()
    }

    /// Justification and tab stops change the width of a line, but not the advances that were measured.
    pub(crate) fn stretch_spaces_to(&mut self, width: f32) {
        let gap = if self.characters.contains(&'\t') { '\t' } else { ' ' };
        let count = self.characters.iter().filter(|&&character| character == gap).count();
        let extra = (width - self.width() as f32) / count as f32;
        let gaps = self.advances.iter_mut().zip(&self.characters).filter(|pair| *pair.1 == gap);
        gaps.for_each(|(advance, _)| *advance += extra);
    }

    /// Returns how many characters are left, or `None` if there is no room for the ellipsis itself.
    pub(crate) fn end_in_ellipsis(&mut self, room: f32, fonts: &mut Fonts) -> Option<usize> {
        let ellipsis = fonts.advances(&self.font, &['…'])[0];
        let mut left = Some(room - ellipsis).filter(|_| room > 0.0)?;
        let fitting = self.advances.iter().take_while(|&&advance| {
            left -= advance;
            left >= 0.0
        });
        let kept = fitting.count();
        self.characters.splice(kept.., ['…']);
        self.advances.splice(kept.., [ellipsis]);
        Some(kept)
    }
}

impl Geometry<'_> {
    /// Measures text that has no box of its own, such as the value of a field.
    pub fn line(&self, document: NodeId, style: &ComputedValues, text: &str) -> Line {
        let mut fonts = self.layouts.fonts.borrow_mut();
        let before = fonts.document.replace(document);
        let font = fonts.select(style.get_font());
        fonts.document = before;
        let spacing = style.get_inherited_text().letter_spacing.0.resolve(style.get_font().font_size.computed_size());
        let characters: Vec<char> = text.chars().collect();
        let advances = fonts.advances(&font, &characters).into_iter().map(|advance| advance + spacing.px()).collect();
        Line { font, characters, advances }
    }

    pub fn glyphs(&self, line: &Line) -> Vec<PlacedGlyph> {
        let mut fonts = self.layouts.fonts.borrow_mut();
        let (mut glyphs, mut start, mut pen) = (Vec::new(), 0, 0.0);
        while start < line.characters.len() {
            let rest = &line.characters[start..];
            let (length, mut piece) = fonts.first_glyphs(&line.font, rest, &line.advances[start..]);
            for glyph in &mut piece {
                (glyph.character, glyph.x) = (glyph.character + start, glyph.x + pen);
            }
            glyphs.append(&mut piece);
            pen += line.advances[start..start + length].iter().sum::<f32>();
            start += length;
        }
        glyphs
    }
}
