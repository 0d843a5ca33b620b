//! The measurements behind SVG's geometry members. <https://svgwg.org/svg2-draft/types.html>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::NodeId;
use surefoot_layout::{Affine, Geometry, Layouts};
use surefoot_style::Styles;

use super::{ask, numbers, update_layout_around};

pub fn register(api: &mut Api) {
    api.function("svgBoundingBox", |cx: &Cx, element: NodeId| {
        numbers(ask(cx, element, |geometry| geometry.svg_bounding_box(element)))
    });
    api.function("svgScreenMatrix", |cx: &Cx, element: NodeId| {
        coefficients(ask(cx, element, |geometry| geometry.svg_screen_matrix(element)).unwrap_or_default())
    });
    api.function("svgViewportMatrix", |cx: &Cx, element: NodeId| {
        coefficients(ask(cx, element, |geometry| geometry.svg_viewport_matrix(element)))
    });
    api.function("svgTextLength", |cx: &Cx, element: NodeId| {
        ask(cx, element, |geometry| geometry.svg_text_length(element))
    });
    api.function("svgLength", |cx: &Cx, element: NodeId, attribute: String| {
        ask_anywhere(cx, element, |geometry| geometry.svg_length(element, &attribute))
    });
    api.function("svgPathLength", |cx: &Cx, element: NodeId| {
        ask_anywhere(cx, element, |geometry| geometry.svg_path_length(element))
    });
    api.function("svgPointAtLength", |cx: &Cx, element: NodeId, length: f64| {
        ask_anywhere(cx, element, |geometry| geometry.svg_point_at_length(element, length)).map(<(f64, f64)>::from)
    });
    api.function("svgParseTransform", |_: &Cx, text: String| {
        surefoot_layout::parse_transform_list(&text).map(coefficients)
    });
}

/// For what attributes decide even outside a document.
fn ask_anywhere<T>(cx: &Cx, element: NodeId, question: impl FnOnce(Geometry) -> T) -> T {
    update_layout_around(cx, element);
    question(cx.state::<Layouts>().geometry(&cx.dom(), &cx.state::<Styles>()))
}

fn coefficients(matrix: Affine) -> Vec<f64> {
    matrix.as_coeffs().into()
}
