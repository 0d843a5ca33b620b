//! One font file: its vertical metrics, and advances in ems.

use harfrust::{
    Direction, FontRef, ShapeOptions, ShapePlan, ShaperData, ShaperInstance, Tag, UnicodeBuffer, Variation, script,
};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};

const MAX_WORDS: usize = 1 << 15;

pub(super) struct Face {
    pub font: FontRef<'static>,
    pub weight: Option<f32>,
    pub shaper: ShaperData,
    pub instance: Option<ShaperInstance>,
    pub plan: ShapePlan,
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    pub x_height: f32,
    advances: FxHashMap<char, Option<f32>>,
    /// Text is measured pair by pair, so that a page needs the shaper only a few hundred times.
    pairs: FxHashMap<(char, char), f32>,
    words: FxHashMap<Box<[char]>, Box<[f32]>>,
}

impl Face {
    /// `weight` picks an instance of a variable font.
    pub fn new(font: FontRef<'static>, weight: Option<f32>) -> Self {
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        let em = f32::from(metrics.units_per_em);
        let shaper = ShaperData::new(&font);
        let instance =
            weight.map(|value| ShaperInstance::from_variations(&font, [Variation { tag: Tag::new(b"wght"), value }]));
        let built = shaper.shaper(&font).instance(instance.as_ref()).build();
        let plan = ShapePlan::new(&built, Direction::LeftToRight, Some(script::LATIN), None, &[]);
        Self {
            ascent: metrics.ascent / em,
            descent: -metrics.descent / em,
            line_gap: metrics.leading / em,
            x_height: metrics.x_height.map_or(0.547, |height| height / em),
            font,
            weight,
            shaper,
            instance,
            plan,
            advances: FxHashMap::default(),
            pairs: FxHashMap::default(),
            words: FxHashMap::default(),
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

    /// The advance of each character of a word that is shaped as a whole, as ligatures of many letters need.
    pub fn word(&mut self, word: &[char]) -> &[f32] {
        if !self.words.contains_key(word) {
            if self.words.len() == MAX_WORDS {
                self.words.clear();
            }
            self.words.insert(word.into(), self.shape(word).into());
        }
        &self.words[word]
    }

    fn shaped_width(&self, text: &[char]) -> f32 {
        self.shape(text).iter().sum()
    }

    /// The first character of a ligature has all of its advance.
    fn shape(&self, text: &[char]) -> Vec<f32> {
        let shaper = self.shaper.shaper(&self.font).instance(self.instance.as_ref()).build();
        let mut buffer = UnicodeBuffer::new();
        for (cluster, &character) in (0..).zip(text) {
            buffer.add(character, cluster);
        }
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script::LATIN);
        let glyphs = shaper.shape(buffer, ShapeOptions::new().plan(Some(&self.plan)));
        let mut advances = vec![0.0; text.len()];
        for (glyph, position) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
            advances[glyph.cluster as usize] += position.x_advance as f32 / shaper.units_per_em() as f32;
        }
        advances
    }
}
