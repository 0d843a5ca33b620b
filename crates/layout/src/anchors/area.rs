//! <https://drafts.csswg.org/css-anchor-position/#position-area>

use std::ops::Range;

/// The tracks that a value of `position-area` covers, of the three on each axis; horizontal first.
pub(super) fn tracks(value: &str, rtl: bool) -> Option<[Range<usize>; 2]> {
    let mut words = value.split(' ').filter(|&word| word != "none");
    let first = words.next()?;
    let second = words.next().unwrap_or(if is_horizontal(first).is_some() { "span-all" } else { first });
    let is_logical = |word: &str| word.ends_with("start") || word.ends_with("end");
    let swapped = is_horizontal(first) == Some(true) || is_horizontal(second) == Some(false);
    let (x, y) = if swapped { (first, second) } else { (second, first) };
    Some([covered(x, rtl && is_logical(x)), covered(y, false)])
}

/// `None` for keywords that fit either axis.
fn is_horizontal(keyword: &str) -> Option<bool> {
    keyword.split('-').find_map(|part| match part {
        "left" | "right" | "x" | "inline" => Some(true),
        "top" | "bottom" | "y" | "block" => Some(false),
        _ => None,
    })
}

fn covered(keyword: &str, reversed: bool) -> Range<usize> {
    let count = 1 + usize::from(keyword.starts_with("span-"));
    match keyword.rsplit('-').next() {
        Some("center") => 1..2,
        Some("all") => 0..3,
        side if matches!(side, Some("left" | "top" | "start")) != reversed => 0..count,
        _ => 3 - count..3,
    }
}
