//! <https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, NodeId, QuirksMode, local_name};
use surefoot_layout::{Layouts, Rect, Size};
use surefoot_style::{Styles, skips_contents};

use super::{ask, numbers, zoom};

pub fn register(api: &mut Api) {
    api.interface("Element")
        .getter("currentCSSZoom", |cx: &Cx, this: NodeId| if is_rendered(cx, this) { zoom(cx, this) } else { 1.0 })
        .getter("clientTop", |cx: &Cx, this: NodeId| border(cx, this).1.round())
        .getter("clientLeft", |cx: &Cx, this: NodeId| border(cx, this).0.round())
        .getter("clientWidth", |cx: &Cx, this: NodeId| client_size(cx, this).width.round())
        .getter("clientHeight", |cx: &Cx, this: NodeId| client_size(cx, this).height.round());
    api.interface("HTMLElement")
        .getter("offsetParent", |cx: &Cx, this: NodeId| ask(cx, this, |geometry| geometry.offsets(this).parent))
        .getter("offsetTop", |cx: &Cx, this: NodeId| whole(offset_rect(cx, this).y0))
        .getter("offsetLeft", |cx: &Cx, this: NodeId| whole(offset_rect(cx, this).x0))
        .getter("offsetWidth", |cx: &Cx, this: NodeId| whole(border_box(cx, this).width))
        .getter("offsetHeight", |cx: &Cx, this: NodeId| whole(border_box(cx, this).height));

    api.function("boundingRect", |cx: &Cx, node: NodeId| {
        numbers(ask(cx, node, |geometry| geometry.bounding_rect(node)).unwrap_or_default())
    });
    api.function("clientRects", |cx: &Cx, node: NodeId| {
        all_numbers(ask(cx, node, |geometry| geometry.client_rects(node)))
    });
    api.function("textRects", |cx: &Cx, text: NodeId, start: u32, end: u32| {
        all_numbers(ask(cx, text, |geometry| geometry.text_rects(text, start, end)))
    });
    api.function("innerText", |cx: &Cx, element: NodeId| {
        ask(cx, element, |geometry| Some(geometry.inner_text(element)))
            .unwrap_or_else(|| cx.dom().text_content(element))
    });
    api.function("isRendered", is_rendered);
    api.function("checkVisibility", |cx: &Cx, element: NodeId, opacity: bool, visibility: bool| {
        ask(cx, element, |geometry| geometry.check_visibility(element, opacity, visibility))
    });
}

/// The element whose client and scroll members stand for the viewport.
pub(super) fn viewport_element(dom: &Dom, document: NodeId) -> Option<NodeId> {
    match dom.document(document).quirks_mode {
        QuirksMode::Quirks => dom.body(document),
        _ => dom.document_element(document),
    }
}

fn all_numbers(rects: Vec<Rect>) -> Vec<Vec<f64>> {
    rects.into_iter().map(numbers).collect()
}

fn whole(length: f64) -> i32 {
    (length + 0.5).floor() as i32
}

fn offset_rect(cx: &Cx, element: NodeId) -> Rect {
    ask(cx, element, |geometry| geometry.offsets(element).rect).scale_from_origin(1.0 / zoom(cx, element))
}

fn border_box(cx: &Cx, element: NodeId) -> Size {
    ask(cx, element, |geometry| geometry.box_model(element))
        .map_or(Size::ZERO, |model| model.border_box / zoom(cx, element))
}

fn border(cx: &Cx, element: NodeId) -> (f64, f64) {
    let model = ask(cx, element, |geometry| geometry.box_model(element)).filter(|model| !model.is_inline);
    model.map_or((0.0, 0.0), |model| (model.border.x0 / zoom(cx, element), model.border.y0 / zoom(cx, element)))
}

fn client_size(cx: &Cx, element: NodeId) -> Size {
    let document = cx.dom().owner_document(element);
    if viewport_element(&cx.dom(), document) == Some(element) {
        return cx.state::<Layouts>().update_viewport(&mut cx.dom_mut(), &mut cx.state::<Styles>(), document);
    }
    let model = ask(cx, element, |geometry| geometry.box_model(element)).filter(|model| !model.is_inline);
    model.map_or(Size::ZERO, |model| (model.border_box - model.border.size()) / zoom(cx, element))
}

/// Whether an element is being rendered, judged without layout.
/// <https://html.spec.whatwg.org/multipage/rendering.html#being-rendered>
fn is_rendered(cx: &Cx, element: NodeId) -> bool {
    if !cx.dom().is_in_active_document(element) {
        return false;
    }
    let document = cx.dom().owner_document(element);
    crate::cssom::update_style(cx, document);
    let (dom, styles) = (cx.dom(), cx.state::<Styles>());

    let is_folded_away = |child: NodeId, parent: NodeId| {
        dom.is_html(parent, &local_name!("details"))
            && !dom.has_attribute(parent, &local_name!("open"))
            && dom.element_children(parent).find(|&summary| dom.is_html(summary, &local_name!("summary")))
                != Some(child)
    };
    let mut links = std::iter::once(element).chain(dom.flat_ancestors(element)).zip(dom.flat_ancestors(element));
    styles.computed(element).is_some_and(|style| !style.clone_display().is_none())
        && !links.any(|(child, parent)| {
            is_folded_away(child, parent) || styles.computed(parent).is_some_and(|style| skips_contents(style))
        })
}
