//! From a text node's data to glyphs. <https://drafts.csswg.org/css-text/#white-space-phase-1>

use style::values::specified::text::TextTransformCase;

use super::Glyph;
use crate::text::{Fonts, TextStyle, ceil_to_grid};

/// What came before on the line, in any box.
#[derive(Clone, Copy)]
pub(super) struct Preceding {
    pub swallows_space: bool,
    pub ends_word: bool,
}

impl Preceding {
    pub const LINE_START: Self = Self { swallows_space: true, ends_word: true };
    pub const OBJECT: Self = Self { swallows_space: false, ends_word: true };
}

/// The width of a control's label.
pub(crate) fn line_width(text: &str, style: &TextStyle, fonts: &mut Fonts) -> f32 {
    let mut preceding = Preceding::LINE_START;
    ceil_to_grid(glyphs_of(text, style, fonts, &mut preceding).iter().map(|glyph| glyph.advance).sum())
}

pub(super) fn glyphs_of(text: &str, style: &TextStyle, fonts: &mut Fonts, preceding: &mut Preceding) -> Vec<Glyph> {
    let mut glyphs = Vec::with_capacity(text.len());
    let mut next_offset = 0;
    for character in text.chars() {
        let offset = next_offset;
        next_offset += character.len_utf16() as u32;
        let mut push = |character| glyphs.push(Glyph { character, offset, advance: 0.0 });
        match character {
            '\n' if style.keeps_newlines() => {
                push('\n');
                *preceding = Preceding::LINE_START;
            }
            ' ' | '\t' | '\n' | '\r' if style.collapses_spaces() => {
                if !preceding.swallows_space {
                    push(' ');
                }
                *preceding = Preceding::LINE_START;
            }
            _ => {
                // https://drafts.csswg.org/css-text/#text-transform-property
                match style.case {
                    TextTransformCase::Uppercase => character.to_uppercase().for_each(push),
                    TextTransformCase::Lowercase => character.to_lowercase().for_each(push),
                    TextTransformCase::Capitalize if preceding.ends_word => character.to_uppercase().for_each(push),
                    _ => push(character),
                }
                let in_word = character.is_alphanumeric() || matches!(character, '\'' | '’' | '_');
                *preceding = Preceding { swallows_space: false, ends_word: !in_word };
            }
        }
    }
    measure(&mut glyphs, style, fonts);
    glyphs
}

fn measure(glyphs: &mut [Glyph], style: &TextStyle, fonts: &mut Fonts) {
    let text: Vec<char> =
        glyphs.iter().map(|glyph| if glyph.character == '\u{a0}' { ' ' } else { glyph.character }).collect();
    for (glyph, advance) in glyphs.iter_mut().zip(fonts.advances(&style.font, &text)) {
        glyph.advance = match glyph.character {
            '\t' => fonts.space_width(&style.font) * style.tab_size,
            '\0'..' ' => 0.0,
            ' ' | '\u{a0}' => advance + style.word_spacing + style.letter_spacing,
            _ if advance == 0.0 => 0.0,
            _ => advance + style.letter_spacing,
        };
    }
}
