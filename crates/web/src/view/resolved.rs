//! The resolved values that are used values. <https://drafts.csswg.org/cssom/#resolved-values>

use surefoot_bindings::Cx;
use surefoot_dom::NodeId;
use surefoot_layout::{BoxModel, Insets};
use surefoot_style::Styles;

use super::{ask, zoom};

/// The value of a physical longhand if layout decides it; otherwise the computed value stands.
pub fn resolved_value(cx: &Cx, element: NodeId, property: &str) -> Option<String> {
    let model = || ask(cx, element, |geometry| geometry.box_model(element));
    let pixels = |length: f64| number(length / zoom(cx, element)) + "px";
    match property.split_once('-').unwrap_or((property, "")) {
        ("width" | "height", "") => {
            let model = model().filter(|model| !model.is_inline)?;
            let size = if model.is_sized_by_border { model.border_box } else { model.content_box };
            Some(pixels(if property == "width" { size.width } else { size.height }))
        }
        ("top" | "right" | "bottom" | "left", "") if !is_length(cx, element, property) => {
            side(model()?.inset?, property).map(pixels)
        }
        ("margin" | "padding", name @ ("top" | "right" | "bottom" | "left")) if !is_length(cx, element, property) => {
            let BoxModel { margin, padding, .. } = model()?;
            side(if property.starts_with("margin") { margin } else { padding }, name).map(pixels)
        }
        ("transform", "") if computed(cx, element, property) != "none" => {
            let matrix = ask(cx, element, |geometry| geometry.resolved_transform(element))?;
            let name = if matrix.len() == 6 { "matrix" } else { "matrix3d" };
            Some(format!("{name}({})", matrix.into_iter().map(number).collect::<Vec<_>>().join(", ")))
        }
        ("transform", "origin") => {
            let origin = ask(cx, element, |geometry| geometry.transform_origin(element))?;
            Some(format!("{} {}", pixels(origin.x), pixels(origin.y)))
        }
        ("grid", "template-columns") => Some(ask(cx, element, |geometry| geometry.grid_tracks(element))?.0),
        ("grid", "template-rows") => Some(ask(cx, element, |geometry| geometry.grid_tracks(element))?.1),
        _ => None,
    }
}

fn computed(cx: &Cx, element: NodeId, property: &str) -> String {
    let styles = cx.state::<Styles>();
    styles
        .computed(element)
        .map(|style| surefoot_style::computed_value(style, property, &mut |_| None))
        .unwrap_or_default()
}

/// A plain length is its own used value, which spares a layout.
fn is_length(cx: &Cx, element: NodeId, property: &str) -> bool {
    computed(cx, element, property).ends_with("px")
}

fn side(sides: Insets, name: &str) -> Option<f64> {
    Some(match name {
        "top" => sides.y0,
        "right" => sides.x1,
        "bottom" => sides.y1,
        "left" => sides.x0,
        _ => return None,
    })
}

/// Six significant digits, as Chromium writes numbers.
fn number(value: f64) -> String {
    let rounded: f64 = if value.abs() < 1e-7 { 0.0 } else { format!("{value:.5e}").parse().unwrap_or(value) };
    rounded.to_string()
}
