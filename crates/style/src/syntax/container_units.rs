//! Container query units: <https://drafts.csswg.org/css-conditional-5/#container-lengths>.
//!
//! Each container passes its size down in custom properties, and a length in these units becomes a `calc()` of them.

use app_units::Au;
use euclid::default::Size2D;

const WIDTH: &str = "var(--surefoot-cqw, 1vw)";
const HEIGHT: &str = "var(--surefoot-cqh, 1vh)";

/// The declarations that a container of this size adds to its own style. Its height is zero if queries cannot see it.
pub(crate) fn declarations(size: Size2D<Au>) -> impl Iterator<Item = (&'static str, String)> {
    let axes = [("--surefoot-cqw", size.width), ("--surefoot-cqh", size.height)];
    let known = axes.into_iter().take(if size.height > Au(0) { 2 } else { 1 });
    known.map(|(name, length)| (name, format!("{}px", length.to_f32_px() / 100.0)))
}

/// A value with a string or an address is taken to have none, since those may hold any text.
pub(super) fn are_in(value: &str) -> bool {
    value.contains("cq") && !value.contains(['"', '\'']) && !value.contains("url(") && lower(value).is_some()
}

/// The value without container units, if it has any.
pub(super) fn lower(value: &str) -> Option<String> {
    let is_separator = |character: char| !character.is_ascii_alphanumeric() && !".-+_".contains(character);
    let mut lowered = String::new();
    for piece in value.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        lowered.extend([lower_length(word).as_deref().unwrap_or(word), &piece[word.len()..]]);
    }
    (lowered != value).then_some(lowered)
}

fn lower_length(word: &str) -> Option<String> {
    let (number, axis) = word.split_once("cq").filter(|(number, _)| number.parse::<f32>().is_ok())?;
    Some(match axis {
        "w" | "i" => format!("calc({number} * {WIDTH})"),
        "h" | "b" => format!("calc({number} * {HEIGHT})"),
        "min" | "max" => format!("calc({number} * {axis}({WIDTH}, {HEIGHT}))"),
        _ => return None,
    })
}
