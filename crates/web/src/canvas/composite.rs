//! <https://drafts.fxtf.org/compositing/#advancedcompositing>

use super::paint::Color;

/// Whether an operator changes the backdrop where the source is transparent.
pub(super) fn reaches_outside_shape(operator: &str) -> bool {
    matches!(operator, "copy" | "source-in" | "source-out" | "destination-in" | "destination-atop")
}

/// The blend modes that are not listed here draw as `source-over`.
pub(super) fn apply(operator: &str, source: Color, backdrop: Color) -> Color {
    let (source_alpha, backdrop_alpha) = (source[3], backdrop[3]);
    std::array::from_fn(|channel| {
        let (s, b) = (source[channel], backdrop[channel]);
        let (source_only, backdrop_only) = (s * (1.0 - backdrop_alpha), b * (1.0 - source_alpha));
        let (source_inside, backdrop_inside) = (s * backdrop_alpha, b * source_alpha);
        match operator {
            "copy" => s,
            "source-in" => source_inside,
            "source-out" => source_only,
            "source-atop" => source_inside + backdrop_only,
            "destination-over" => source_only + b,
            "destination-in" => backdrop_inside,
            "destination-out" => backdrop_only,
            "destination-atop" => source_only + backdrop_inside,
            "xor" => source_only + backdrop_only,
            "lighter" => (s + b).min(1.0),
            "multiply" => source_only + backdrop_only + s * b,
            "screen" => s + b - s * b,
            "darken" => source_only + backdrop_only + source_inside.min(backdrop_inside),
            "lighten" => source_only + backdrop_only + source_inside.max(backdrop_inside),
            _ => s + backdrop_only,
        }
    })
}
