//! Properties that the cascade hands over only as text, or that need some reading.

use kurbo::Insets;
use style::values::specified::box_::Appearance;
use surefoot_style::{ComputedValues, extension_value};

use crate::svg::absolute_length;

pub(crate) fn has_native_appearance(style: &ComputedValues) -> bool {
    style.clone_appearance() != Appearance::None
}

/// <https://drafts.csswg.org/css-scroll-snap/#scroll-margin>
pub(crate) fn scroll_margin(style: &ComputedValues) -> Insets {
    sides(style, "scroll-margin")
}

/// <https://drafts.csswg.org/css-scroll-snap/#scroll-padding>
pub(crate) fn scroll_padding(style: &ComputedValues) -> Insets {
    sides(style, "scroll-padding")
}

/// Anything but a plain length counts as zero.
fn sides(style: &ComputedValues, shorthand: &str) -> Insets {
    let [left, top, right, bottom] = ["left", "top", "right", "bottom"]
        .map(|side| {
            let value = extension_value(style, &format!("{shorthand}-{side}"))?;
            match value.strip_suffix("rem") {
                Some(rems) => Some(rems.parse::<f64>().ok()? * 16.0),
                None => absolute_length(value.parse().ok()?, style.get_font().font_size.computed_size().px().into()),
            }
        })
        .map(Option::unwrap_or_default);
    Insets::new(left, top, right, bottom)
}
