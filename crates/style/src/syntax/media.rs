//! Media queries: <https://drafts.csswg.org/mediaqueries/>.
//!
//! Stylo takes a feature it lacks as unknown. Joining it to a condition that is always true, or always false, gives it
//! Chromium's answer and keeps its text.

use cssparser::Parser;
use style::media_queries::MediaList;
use style_traits::{ParsingMode, ToCss};

use super::Source;

const TRUE: &str = "((min-resolution: 0.125dppx) or ";
const FALSE: &str = "((max-resolution: 0.125dppx) and ";

/// Each feature with its value, and whether it is true when named without one.
const FEATURES: [(&str, &str, bool); 16] = [
    ("color", "8", true),
    ("color-gamut", "srgb", true),
    ("color-index", "0", false),
    ("display-mode", "browser", true),
    ("dynamic-range", "standard", true),
    ("forced-colors", "none", false),
    ("grid", "0", false),
    ("monochrome", "0", false),
    ("overflow-block", "scroll", true),
    ("overflow-inline", "scroll", true),
    ("prefers-contrast", "no-preference", false),
    ("prefers-reduced-motion", "no-preference", false),
    ("prefers-reduced-transparency", "no-preference", false),
    ("scripting", "enabled", true),
    ("update", "fast", true),
    ("-webkit-transform-3d", "1", true),
];

pub(crate) fn parse(text: &str) -> MediaList {
    let source = Source::blank();
    MediaList::parse(&mut source.context_for(None, ParsingMode::DEFAULT), &mut Parser::new(&lower(text)))
}

pub(crate) fn serialize(list: &MediaList) -> String {
    raise(list.to_css_string())
}

/// A media query list as the CSSOM writes it.
pub fn normalize_media(text: &str) -> String {
    serialize(&parse(text))
}

fn lower(text: &str) -> String {
    let mut lowered = String::new();
    for piece in text.split_inclusive(')') {
        let feature = piece.strip_suffix(')').and_then(|piece| piece.rsplit_once('('));
        match feature.and_then(|(before, feature)| Some((before, evaluate(feature)?))) {
            Some((before, (holds, feature))) => {
                lowered.extend([before, if holds { TRUE } else { FALSE }, "(", &feature, "))"]);
            }
            None => lowered.push_str(piece),
        }
    }
    lowered
}

/// The truth and the normal form of a feature that Stylo lacks.
fn evaluate(feature: &str) -> Option<(bool, String)> {
    let feature = feature.to_ascii_lowercase();
    let (name, value) = feature.split_once(':').map_or((&*feature, None), |(name, value)| (name, Some(value.trim())));
    let &(name, actual, is_true) = FEATURES.iter().find(|(known, ..)| *known == name.trim())?;
    Some(match value {
        Some(value) => (value == actual, format!("{name}: {value}")),
        None => (is_true, name.to_owned()),
    })
}

pub(super) fn raise(mut text: String) -> String {
    for wrapper in [TRUE, FALSE] {
        while let Some(start) = text.find(wrapper) {
            text.replace_range(start..start + wrapper.len(), "");
            if let Some(close) = text[start..].find("))") {
                text.remove(start + close);
            }
        }
    }
    text
}
