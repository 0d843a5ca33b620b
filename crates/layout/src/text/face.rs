//! One font file: its vertical metrics, and advances in ems.

use harfrust::{Direction, FontRef, ShapeOptions, ShapePlan, ShaperData, UnicodeBuffer, script};
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};

pub(super) struct Face {
    font: FontRef<'static>,
    shaper: ShaperData,
    plan: ShapePlan,
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    pub x_height: f32,
    advances: HashMap<char, Option<f32>, FxBuildHasher>,
    /// Text is measured pair by pair, so that a page needs the shaper only a few hundred times.
    pairs: HashMap<(char, char), f32, FxBuildHasher>,
}

impl Face {
    pub fn new(data: &'static [u8]) -> Self {
        let font = FontRef::new(data).expect("bundled fonts are valid");
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        let em = f32::from(metrics.units_per_em);
        let shaper = ShaperData::new(&font);
        let plan =
            ShapePlan::new(&shaper.shaper(&font).build(), Direction::LeftToRight, Some(script::LATIN), None, &[]);
        Self {
            ascent: metrics.ascent / em,
            descent: -metrics.descent / em,
            line_gap: metrics.leading / em,
            x_height: metrics.x_height.map_or(0.547, |height| height / em),
            font,
            shaper,
            plan,
            advances: HashMap::default(),
            pairs: HashMap::default(),
        }
    }

    /// `None` if the face has no glyph for the character.
    pub fn advance(&mut self, character: char) -> Option<f32> {
        if let Some(&advance) = self.advances.get(&character) {
            return advance;
        }
        let advance = self.font.charmap().map(character).map(|_| self.shaped_width(&[character]));
        self.advances.insert(character, advance);
        advance
    }

    /// What kerning or a ligature adds to the width of two adjacent characters.
    pub fn pair_adjustment(&mut self, first: char, second: char) -> f32 {
        if let Some(&adjustment) = self.pairs.get(&(first, second)) {
            return adjustment;
        }
        let adjustment = match (self.advance(first), self.advance(second)) {
            (Some(a), Some(b)) => self.shaped_width(&[first, second]) - a - b,
            _ => 0.0,
        };
        self.pairs.insert((first, second), adjustment);
        adjustment
    }

    fn shaped_width(&self, text: &[char]) -> f32 {
        let shaper = self.shaper.shaper(&self.font).build();
        let mut buffer = UnicodeBuffer::new();
        for (cluster, &character) in (0..).zip(text) {
            buffer.add(character, cluster);
        }
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script::LATIN);
        let glyphs = shaper.shape(buffer, ShapeOptions::new().plan(Some(&self.plan)));
        let units: i32 = glyphs.glyph_positions().iter().map(|glyph| glyph.x_advance).sum();
        units as f32 / shaper.units_per_em() as f32
    }
}
