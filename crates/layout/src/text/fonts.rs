//! Font matching and measuring. <https://drafts.csswg.org/css-fonts/#font-matching-algorithm>

use style::properties::style_structs::Font as FontStyles;
use style::values::computed::font::FontStyle;
use surefoot_style::Declarations;
use unicode_linebreak::{BreakClass, break_property};

use super::face::Face;
use super::family::Family;
use super::floor_to_grid;

/// The lightest weight that takes the bold face.
const BOLD_FROM: f32 = 550.0;
const LIGATURES: u32 = u32::from_be_bytes(*b"liga");

#[derive(Clone, Copy, Debug, PartialEq)]
struct FaceKey {
    family: Family,
    bold: bool,
    italic: bool,
}

/// A face at a size. Vertical metrics are whole pixels, as in Chromium.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    key: FaceKey,
    /// Each word is one glyph.
    is_ligature_icons: bool,
    pub size: f32,
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    pub x_height: f32,
}

impl Font {
    pub fn height(&self) -> f32 {
        self.ascent + self.descent
    }

    pub fn average_character_width(&self) -> f32 {
        let width = self.key.family.character_widths().0 * self.size;
        width.max(width.round())
    }

    pub fn widest_character_width(&self) -> f32 {
        (self.key.family.character_widths().1 * self.size).round()
    }
}

/// The size of one line of text, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextMetrics {
    pub width: f32,
    pub ascent: f32,
    pub descent: f32,
}

/// The faces opened so far.
#[derive(Default)]
pub(crate) struct Fonts {
    faces: Vec<(FaceKey, Face)>,
}

impl Fonts {
    pub fn select(&mut self, styles: &FontStyles) -> Font {
        let family = styles.font_family.families.iter().find_map(Family::matching);
        let key = FaceKey {
            family: family.unwrap_or(Family::DEFAULT),
            bold: styles.font_weight.value() >= BOLD_FROM,
            italic: styles.font_style != FontStyle::NORMAL,
        };
        let font = self.at_size(key, styles.font_size.computed_size().px());
        // Web fonts are not read. One that has no fallback and insists on ligatures turns words into icons, and
        // measured as text those would spill over their neighbours.
        let wants_ligatures =
            styles.font_feature_settings.0.iter().any(|feature| feature.tag.0 == LIGATURES && feature.value != 0);
        if family.is_none() && wants_ligatures {
            return Font { is_ligature_icons: true, ascent: font.size.round(), descent: 0.0, line_gap: 0.0, ..font };
        }
        font
    }

    /// The font for a value of the `font` shorthand whose size is in pixels.
    pub fn select_by_shorthand(&mut self, shorthand: &str) -> Font {
        let font = Declarations::parse(&format!("font: {shorthand}"));
        let (families, weight) = (font.value("font-family"), font.value("font-weight"));
        let mut names = families.split(',').map(|name| name.trim_matches([' ', '"']));
        let key = FaceKey {
            family: names.find_map(Family::named).unwrap_or(Family::DEFAULT),
            bold: weight.starts_with("bold") || weight.parse().is_ok_and(|weight: f32| weight >= BOLD_FROM),
            italic: font.value("font-style") != "normal",
        };
        self.at_size(key, font.value("font-size").trim_end_matches("px").parse().unwrap_or(0.0))
    }

    fn at_size(&mut self, key: FaceKey, size: f32) -> Font {
        let size = floor_to_grid(size);
        let face = self.face(key);
        Font {
            key,
            is_ligature_icons: false,
            size,
            ascent: (face.ascent * size).round(),
            descent: (face.descent * size).round(),
            line_gap: (face.line_gap * size).round(),
            x_height: face.x_height * size,
        }
    }

    /// How far `character` moves the pen when `next` follows it.
    pub fn advance(&mut self, font: &Font, character: char, next: Option<char>) -> f32 {
        if !character.is_ascii() && is_invisible(character) {
            return 0.0;
        }
        if font.is_ligature_icons {
            let ends_word = character != ' ' && next.is_none_or(|next| next == ' ');
            return if ends_word { font.size } else { 0.0 };
        }
        let face = self.face(font.key);
        let ems = match face.advance(character) {
            Some(advance) => advance + next.map_or(0.0, |next| face.pair_adjustment(character, next)),
            None if break_property(character as u32) == BreakClass::CombiningMark => 0.0,
            // Ideographs and the glyphs of icon fonts are one em wide.
            None => self.face(FaceKey { family: Family::FALLBACK, ..font.key }).advance(character).unwrap_or(1.0),
        };
        ems * font.size
    }

    pub fn measure(&mut self, font: &Font, text: &str) -> TextMetrics {
        let mut characters = text.chars().peekable();
        let mut width = 0.0;
        while let Some(character) = characters.next() {
            width += self.advance(font, character, characters.peek().copied());
        }
        TextMetrics { width, ascent: font.ascent, descent: font.descent }
    }

    fn face(&mut self, key: FaceKey) -> &mut Face {
        let index = self.faces.iter().position(|face| face.0 == key).unwrap_or_else(|| {
            self.faces.push((key, Face::new(key.family.data(key.bold, key.italic))));
            self.faces.len() - 1
        });
        &mut self.faces[index].1
    }
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
