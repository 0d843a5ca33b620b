//! Picks the glyphs for text that has been measured, and fits them to its advances.

use harfrust::{Direction, ShapeOptions, UnicodeBuffer};

use super::face::Face;
use super::fonts::is_invisible;
use super::{Font, Fonts, PlacedGlyph};

/// Hebrew, Arabic and their neighbours.
fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !character.is_numeric()
}

fn is_hebrew(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{5ff}' | '\u{fb1d}'..='\u{fb4f}')
}

impl Fonts {
    /// The glyphs for the start of some text, and how many characters they draw.
    pub(super) fn first_glyphs(&mut self, font: &Font, text: &[char], advances: &[f32]) -> (usize, Vec<PlacedGlyph>) {
        let first = text[0];
        if first.is_whitespace() || first.is_control() || is_invisible(first) || font.is_ligature_icons {
            return (1, Vec::new());
        }
        let mut web_face = |character: char| self.web.find(font.stack?, character);
        let index = web_face(first);
        let length = match index {
            _ if is_right_to_left(first) => {
                let phrase = text
                    .iter()
                    .take_while(|&&next| next == ' ' || (is_right_to_left(next) && is_hebrew(next) == is_hebrew(first)))
                    .count();
                text[..phrase].iter().rposition(|&last| last != ' ').map_or(1, |last| last + 1)
            }
            Some(_) => text.iter().take_while(|&&next| !next.is_whitespace() && web_face(next) == index).count(),
            None => 1,
        };
        let face = match index {
            Some(index) => self.web.face(index),
            None => self.bundled_face_with(font, first),
        };
        (length, face.place(&text[..length], &advances[..length], font.size))
    }
}

impl Face {
    fn place(&self, text: &[char], advances: &[f32], size: f32) -> Vec<PlacedGlyph> {
        let glyph = |id: u32, character, x, y| PlacedGlyph {
            font: self.font.clone(),
            weight: self.weight,
            id: (id != 0).then_some(id),
            character,
            x,
            y,
        };
        let shaper = self.shaper.shaper(&self.font).instance(self.instance.as_ref()).build();
        let mut buffer = UnicodeBuffer::new();
        (0..).zip(text).for_each(|(cluster, &character)| buffer.add(character, cluster));
        let is_reversed = is_right_to_left(text[0]);
        let shaped = if is_reversed {
            buffer.guess_segment_properties();
            shaper.shape(buffer, ShapeOptions::new())
        } else {
            buffer.set_direction(Direction::LeftToRight);
            buffer.set_script(harfrust::script::LATIN);
            shaper.shape(buffer, ShapeOptions::new().plan(Some(&self.plan)))
        };
        let scale = size / shaper.units_per_em() as f32;
        let natural: f32 = shaped.glyph_positions().iter().map(|position| position.x_advance as f32 * scale).sum();
        // Joined letters are narrower than they were measured, and keep to the right of their room.
        let mut pen = if is_reversed { (advances.iter().sum::<f32>() - natural).max(0.0) } else { 0.0 };
        let (mut cluster, mut cluster_start) = (0, 0.0);
        let placed = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(info, position)| {
            let character = info.cluster as usize;
            if !is_reversed && character > cluster {
                cluster_start += advances[cluster..character].iter().sum::<f32>();
                (cluster, pen) = (character, cluster_start);
            }
            let x = pen + position.x_offset as f32 * scale;
            pen += position.x_advance as f32 * scale;
            glyph(info.glyph_id, character, x, -position.y_offset as f32 * scale)
        });
        placed.collect()
    }
}
