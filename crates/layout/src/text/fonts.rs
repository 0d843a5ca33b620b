//! Font matching and measuring. <https://drafts.csswg.org/css-fonts/#font-matching-algorithm>

use style::properties::style_structs::Font as FontStyles;
use style::values::computed::font::{FontStyle, SingleFontFamily};
use surefoot_dom::NodeId;
use surefoot_style::Declarations;
use unicode_linebreak::{BreakClass, break_property};

use super::face::Face;
use super::family::Family;
use super::floor_to_grid;
use super::web::{Stack, WebFonts};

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
    pub(super) stack: Option<Stack>,
    /// Each word is one glyph.
    pub(super) is_ligature_icons: bool,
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

/// A value of the `font` shorthand whose size is in pixels.
struct Shorthand {
    families: Vec<String>,
    weight: f32,
    italic: bool,
    size: f32,
}

impl Shorthand {
    fn parse(text: &str) -> Self {
        let font = Declarations::parse(&format!("font: {text}"));
        let weight = font.value("font-weight");
        Self {
            families: font.value("font-family").split(',').map(|name| name.trim_matches([' ', '"']).into()).collect(),
            weight: weight.parse().unwrap_or(if weight.starts_with("bold") { 700.0 } else { 400.0 }),
            italic: font.value("font-style") != "normal",
            size: font.value("font-size").trim_end_matches("px").parse().unwrap_or(0.0),
        }
    }
}

/// The faces opened so far.
#[derive(Default)]
pub(crate) struct Fonts {
    faces: Vec<(FaceKey, Face)>,
    pub web: WebFonts,
    /// Whose web fonts are selected from.
    pub document: Option<NodeId>,
}

impl Fonts {
    pub fn select(&mut self, styles: &FontStyles) -> Font {
        let families = styles.font_family.families.iter().map(|family| match family {
            SingleFontFamily::FamilyName(named) => (Some(&*named.name), Family::matching(family)),
            SingleFontFamily::Generic(_) => (None, Family::matching(family)),
        });
        let (weight, italic) = (styles.font_weight.value(), styles.font_style != FontStyle::NORMAL);
        let font = self.select_among(families, weight, italic, styles.font_size.computed_size().px());
        // A font without a fallback that insists on ligatures turns words into icons. Until it arrives, those
        // would spill over their neighbours if they were measured as text.
        let awaits_icons = font.stack.is_some_and(|stack| self.web.first_available(stack).is_none())
            && styles.font_family.families.iter().count() == 1
            && styles.font_feature_settings.0.iter().any(|feature| feature.tag.0 == LIGATURES && feature.value != 0);
        if awaits_icons {
            return Font { is_ligature_icons: true, ascent: font.size.round(), descent: 0.0, line_gap: 0.0, ..font };
        }
        font
    }

    /// The font for a value of the `font` shorthand whose size is in pixels.
    pub fn select_by_shorthand(&mut self, shorthand: &str) -> Font {
        let Shorthand { families, weight, italic, size } = Shorthand::parse(shorthand);
        self.select_among(families.iter().map(|name| (Some(&**name), Family::named(name))), weight, italic, size)
    }

    /// The places, in a document's list, of the faces that a value of the shorthand picks for some text.
    pub fn web_faces_for(&self, document: NodeId, shorthand: &str, text: &str) -> Vec<usize> {
        let Shorthand { families, weight, italic, .. } = Shorthand::parse(shorthand);
        families.iter().flat_map(|family| self.web.faces_for(document, family, weight, italic, text)).collect()
    }

    /// Each of `families` has a name unless it is generic, and may stand for a bundled family.
    fn select_among<'a>(
        &mut self,
        mut families: impl Iterator<Item = (Option<&'a str>, Option<Family>)>,
        weight: f32,
        italic: bool,
        size: f32,
    ) -> Font {
        let mut declared = Vec::new();
        let family = families.find_map(|(name, bundled)| {
            let name = name.filter(|name| self.document.is_some_and(|document| self.web.declares(document, name)));
            declared.extend(name);
            bundled.filter(|_| name.is_none())
        });
        let key = FaceKey { family: family.unwrap_or(Family::DEFAULT), bold: weight >= BOLD_FROM, italic };
        let stack = self.document.and_then(|document| self.web.stack(document, &declared, weight, italic));
        let size = floor_to_grid(size);
        let at_size = |face: &Face| Font {
            key,
            stack,
            is_ligature_icons: false,
            size,
            ascent: (face.ascent * size).round(),
            descent: (face.descent * size).round(),
            line_gap: (face.line_gap * size).round(),
            x_height: face.x_height * size,
        };
        stack.and_then(|stack| self.web.first_available(stack)).map(at_size).unwrap_or_else(|| at_size(self.face(key)))
    }

    /// How far each character of a run of text moves the pen.
    pub fn advances(&mut self, font: &Font, text: &[char]) -> Vec<f32> {
        let mut advances = Vec::with_capacity(text.len());
        if let Some(stack) = font.stack.filter(|_| !text.is_empty()) {
            // Lines take their height from the face of the space, so that one is needed too.
            self.web.find(stack, ' ');
        }
        while let Some(rest @ &[first, ..]) = text.get(advances.len()..) {
            let mut face_of =
                |character: char| self.web.find(font.stack.filter(|_| !character.is_control())?, character);
            let Some(index) = face_of(first) else {
                advances.push(self.bundled_advance(font, first, rest.get(1).copied()));
                continue;
            };
            let joined =
                rest[1..].iter().take_while(|&&next| first != ' ' && next != ' ' && face_of(next) == Some(index));
            let (word, after) = rest.split_at(1 + joined.count());
            let next = after.first().filter(|&&next| face_of(next) == Some(index));
            let face = self.web.face(index);
            let kerning = next.map_or(0.0, |&next| face.pair_adjustment(word[word.len() - 1], next));
            advances.extend(face.word(word).iter().map(|ems| ems * font.size));
            advances.last_mut().into_iter().for_each(|last| *last += kerning * font.size);
        }
        advances
    }

    pub fn space_width(&mut self, font: &Font) -> f32 {
        self.advances(font, &[' '])[0]
    }

    /// How far `character` moves the pen when `next` follows it.
    fn bundled_advance(&mut self, font: &Font, character: char, next: Option<char>) -> f32 {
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
        let width =
            self.advances(font, &text.chars().collect::<Vec<_>>()).iter().fold(0.0, |sum, advance| sum + advance);
        TextMetrics { width, ascent: font.ascent, descent: font.descent }
    }

    pub(super) fn bundled_face_with(&mut self, font: &Font, character: char) -> &mut Face {
        let has_it = self.face(font.key).advance(character).is_some();
        self.face(if has_it { font.key } else { FaceKey { family: Family::FALLBACK, ..font.key } })
    }

    fn face(&mut self, key: FaceKey) -> &mut Face {
        let index = self.faces.iter().position(|face| face.0 == key).unwrap_or_else(|| {
            let font = skrifa::FontRef::new(key.family.data(key.bold, key.italic)).expect("bundled fonts are valid");
            self.faces.push((key, Face::new(font, None)));
            self.faces.len() - 1
        });
        &mut self.faces[index].1
    }
}

pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
