//! `anchor()` and `anchor-size()`. <https://drafts.csswg.org/css-anchor-position/#anchor-pos>

use kurbo::{Axis, Rect};
use style::Zero;
use style::values::computed::length::{Margin, MaxSize, Size};
use style::values::computed::position::Inset;
use surefoot_style::{Arc, ComputedValues, Declarations};

/// The style with its initial value in each property that has such a function; `None` if none has.
pub(crate) fn without_anchor_functions(style: &Arc<ComputedValues>) -> Option<Arc<ComputedValues>> {
    let mut plain: Option<Arc<ComputedValues>> = None;
    macro_rules! reset {
        ($get:ident, $mutate:ident, [$($property:ident),+], $functions:pat, $initial:expr) => {$(
            if matches!(style.$get().$property, $functions) {
                Arc::make_mut(plain.get_or_insert_with(|| style.clone())).$mutate().$property = $initial;
            }
        )+};
    }
    reset!(
        get_position,
        mutate_position,
        [top, right, bottom, left],
        Inset::AnchorFunction(_) | Inset::AnchorSizeFunction(_) | Inset::AnchorContainingCalcFunction(_),
        Inset::Auto
    );
    reset!(
        get_position,
        mutate_position,
        [width, height, min_width, min_height],
        Size::AnchorSizeFunction(_) | Size::AnchorContainingCalcFunction(_),
        Size::Auto
    );
    reset!(
        get_position,
        mutate_position,
        [max_width, max_height],
        MaxSize::AnchorSizeFunction(_) | MaxSize::AnchorContainingCalcFunction(_),
        MaxSize::None
    );
    reset!(
        get_margin,
        mutate_margin,
        [margin_top, margin_right, margin_bottom, margin_left],
        Margin::AnchorSizeFunction(_) | Margin::AnchorContainingCalcFunction(_),
        Margin::zero()
    );
    plain
}

/// Where the functions of one property find their numbers.
pub(super) struct Context<'a> {
    /// The anchor of a name, or the default one.
    pub find: &'a dyn Fn(Option<&str>) -> Option<Rect>,
    pub containing_block: Rect,
    pub axis: Axis,
    /// The property is `right` or `bottom`.
    pub is_end: bool,
    pub rtl: bool,
}

pub(super) fn span(rect: Rect, axis: Axis) -> (f64, f64) {
    match axis {
        Axis::Horizontal => (rect.x0, rect.x1),
        Axis::Vertical => (rect.y0, rect.y1),
    }
}

impl Context<'_> {
    /// The length of a serialized computed value; `None` for a keyword, or if an anchor is missing.
    pub fn length(&self, value: &str) -> Option<f32> {
        let mut text = value.to_owned();
        // From the right, so that a function in a fallback goes before the one around it.
        while let Some(start) = text.rfind("anchor(").max(text.rfind("anchor-size(")) {
            let (name, rest) = text[start..].split_once('(')?;
            let mut depth = 1;
            let end = rest.find(|character| {
                depth += i32::from(character == '(') - i32::from(character == ')');
                depth == 0
            })?;
            let (words, fallback) = rest[..end].split_once(',').unwrap_or((&rest[..end], "invalid"));
            let replacement = self.function(name, words).map_or(fallback.to_owned(), |length| format!("{length}px"));
            text = [&text[..start], &replacement, &rest[end + 1..]].concat();
        }
        let (from, to) = span(self.containing_block, self.axis);
        let pieces = text.split_inclusive([' ', '(', ')', ',']).map(|piece| {
            let resolved = piece.split_once('%').and_then(|(number, after)| {
                Some(format!("{}px{after}", number.parse::<f64>().ok()? / 100.0 * (to - from)))
            });
            resolved.unwrap_or_else(|| piece.to_owned())
        });
        let simplified = Declarations::parse(&format!("top: calc({})", pieces.collect::<String>())).value("top");
        simplified.trim_start_matches("calc(").trim_end_matches(')').strip_suffix("px")?.parse().ok()
    }

    fn function(&self, function: &str, arguments: &str) -> Option<f64> {
        let (names, keywords): (Vec<&str>, Vec<&str>) =
            arguments.split_whitespace().partition(|word| word.starts_with("--"));
        let anchor = (self.find)(names.first().copied())?;
        let (start, end) = span(anchor, self.axis);
        let is_horizontal = self.axis == Axis::Horizontal;
        let logical = |fraction: f64| if self.rtl && is_horizontal { 1.0 - fraction } else { fraction };
        let fraction = match (function, keywords.first().copied().unwrap_or_default()) {
            ("anchor-size", "width" | "inline" | "self-inline") => return Some(anchor.width()),
            ("anchor-size", "height" | "block" | "self-block") => return Some(anchor.height()),
            ("anchor-size", _) => return Some(end - start),
            (_, side @ ("left" | "right")) if is_horizontal => f64::from(side == "right"),
            (_, side @ ("top" | "bottom")) if !is_horizontal => f64::from(side == "bottom"),
            (_, side @ ("inside" | "outside")) => f64::from((side == "inside") == self.is_end),
            (_, "start" | "self-start") => logical(0.0),
            (_, "end" | "self-end") => logical(1.0),
            (_, "center") => 0.5,
            (_, other) => logical(other.strip_suffix('%')?.parse::<f64>().ok()? / 100.0),
        };
        let (edge, (from, to)) = (start + fraction * (end - start), span(self.containing_block, self.axis));
        Some(if self.is_end { to - edge } else { edge - from })
    }
}
