//! From computed colours to sRGB.

use resvg::tiny_skia::Color;
use style::color::AbsoluteColor;
use style::values::computed::Color as Computed;
use surefoot_style::ComputedValues;

pub(crate) fn absolute(color: AbsoluteColor) -> Color {
    let [red, green, blue, alpha] = color.into_srgb_legacy().raw_components().map(|channel| channel.clamp(0.0, 1.0));
    Color::from_rgba(red, green, blue, alpha).unwrap_or(Color::TRANSPARENT)
}

pub(crate) fn used(color: &Computed, style: &ComputedValues) -> Color {
    absolute(color.resolve_to_absolute(&style.get_inherited_text().color))
}

pub(crate) fn of_text(style: &ComputedValues) -> Color {
    absolute(style.get_inherited_text().color)
}

/// From `0xRRGGBB`.
pub(crate) fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

pub(crate) fn darkened(color: Color) -> Color {
    Color::from_rgba(color.red() * 0.6, color.green() * 0.6, color.blue() * 0.6, color.alpha()).unwrap_or(color)
}

pub(crate) fn with_alpha(mut color: Color, alpha: f32) -> Color {
    color.set_alpha(alpha);
    color
}

/// The colour in a property that the cascade keeps as text.
pub(crate) fn of_extension(style: &ComputedValues, name: &str) -> Option<Color> {
    let value = surefoot_style::extension_value(style, name)?;
    let color: svgtypes::Color = value.trim().parse().ok()?;
    Some(Color::from_rgba8(color.red, color.green, color.blue, color.alpha))
}
