//! Computed values, written as resvg reads them.

use resvg::tiny_skia::Color;
use style::values::computed::SVGPaint;
use style::values::generics::svg::SVGPaintKind;
use surefoot_style::{ComputedValues, computed_value};

use crate::color;

/// The id in `url(#id)`.
pub(super) fn fragment(value: &str) -> Option<&str> {
    value.strip_prefix("url(")?.rsplit_once('#')?.1.split([')', '"', '\'']).next()
}

pub(super) fn value(style: &ComputedValues, name: &str) -> String {
    let computed = || computed_value(style, name, &mut |_| None);
    let paint = |paint: &SVGPaint| match &paint.kind {
        SVGPaintKind::Color(own) if own.is_currentcolor() => "currentColor".into(),
        SVGPaintKind::Color(own) => written(color::used(own, style)),
        _ => fragment(&computed()).map_or_else(computed, |id| format!("url(#{id})")),
    };
    match name {
        "color" => written(color::of_text(style)),
        "fill" => paint(&style.get_inherited_svg().fill),
        "stroke" => paint(&style.get_inherited_svg().stroke),
        _ => computed(),
    }
}

fn written(color: Color) -> String {
    let color = color.to_color_u8();
    format!("#{:02x}{:02x}{:02x}{:02x}", color.red(), color.green(), color.blue(), color.alpha())
}
