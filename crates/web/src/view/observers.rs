//! The measurements behind `ResizeObserver` and `IntersectionObserver`.

use surefoot_bindings::{Api, Cx};
use surefoot_dom::NodeId;
use surefoot_layout::{Insets, Rect};

use super::{ask, numbers};

pub fn register(api: &mut Api) {
    // https://drafts.csswg.org/resize-observer/#calculate-box-size
    api.function("observedBoxes", |cx: &Cx, element: NodeId| {
        let (content, border) = ask(cx, element, |geometry| match geometry.box_model(element) {
            Some(model) if model.is_inline => Default::default(),
            Some(model) => {
                (Rect::from_origin_size((model.padding.x0, model.padding.y0), model.content_box), model.border_box)
            }
            None if geometry.has_box(element) => {
                let size = geometry.svg_bounding_box(element).size();
                (size.to_rect(), size)
            }
            None => Default::default(),
        });
        [numbers(content), vec![border.width, border.height]].concat()
    });

    // `margin` has a length and a fraction for each side, from the top clockwise.
    api.function("intersect", |cx: &Cx, target: NodeId, root: NodeId, margin: Vec<f64>| {
        let area = ask(cx, root, |geometry| geometry.intersection_root(root)).map(|area| {
            let side = |index: usize, basis: f64| {
                margin.chunks_exact(2).nth(index).map_or(0.0, |side| side[0] + side[1] * basis)
            };
            area + Insets::new(
                side(3, area.width()),
                side(0, area.height()),
                side(1, area.width()),
                side(2, area.height()),
            )
        });
        let (bounds, visible) = ask(cx, target, |geometry| {
            (geometry.bounding_rect(target), area.and_then(|area| geometry.intersection(target, root, area)))
        });
        let area = area.filter(|_| bounds.is_some());
        vec![Some(numbers(bounds.unwrap_or_default())), Some(numbers(area.unwrap_or_default())), visible.map(numbers)]
    });
}
