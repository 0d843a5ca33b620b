//! <https://drafts.csswg.org/cssom-view/#scrolling>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::NodeId;
use surefoot_layout::{Layouts, ScrollAlignment, ScrollArea, Size, Vec2};
use surefoot_style::Styles;

use super::element::viewport_element;
use super::{ask, notify, update_layout_around, zoom};

pub fn register(api: &mut Api) {
    api.interface("Element")
        .getter("scrollLeft", |cx: &Cx, this: NodeId| offset(cx, this).x)
        .getter("scrollTop", |cx: &Cx, this: NodeId| offset(cx, this).y)
        .setter("scrollLeft", |cx: &Cx, this: NodeId, x: f64| scroll_to(cx, this, Some(x), None))
        .setter("scrollTop", |cx: &Cx, this: NodeId, y: f64| scroll_to(cx, this, None, Some(y)))
        .getter("scrollWidth", |cx: &Cx, this: NodeId| content_size(cx, this).width.round())
        .getter("scrollHeight", |cx: &Cx, this: NodeId| content_size(cx, this).height.round());
    api.interface("Document").getter("scrollingElement", |cx: &Cx, this: NodeId| viewport_element(&cx.dom(), this));

    api.function("scrollOffset", |cx: &Cx, node: NodeId| <(f64, f64)>::from(offset(cx, node)));
    api.function("scrollTo", scroll_to);
    api.function("scrollIntoView", |cx: &Cx, node: NodeId, block: String, inline: String| {
        if update_layout_around(cx, node) {
            cx.state::<Layouts>().scroll_into_view(
                &cx.dom(),
                &cx.state::<Styles>(),
                node,
                alignment(&block),
                alignment(&inline),
            );
            announce_scrolls(cx);
        }
    });
}

/// Queues `scroll` events for all that has scrolled. Call it after scrolling through [`Layouts`].
pub fn announce_scrolls(cx: &Cx) {
    let scrolled = cx.state::<Layouts>().take_scrolled();
    for node in scrolled {
        if cx.dom().is_alive(node) && cx.dom().is_in_active_document(node) {
            notify(cx, node, "noteScroll");
        }
    }
}

fn alignment(keyword: &str) -> ScrollAlignment {
    match keyword {
        "start" => ScrollAlignment::Start,
        "center" => ScrollAlignment::Center,
        "end" => ScrollAlignment::End,
        "center-if-needed" => ScrollAlignment::CenterIfNeeded,
        _ => ScrollAlignment::Nearest,
    }
}

/// The document, for the element that stands for its viewport.
fn scroller(cx: &Cx, node: NodeId) -> NodeId {
    let document = cx.dom().owner_document(node);
    if viewport_element(&cx.dom(), document) == Some(node) { document } else { node }
}

fn area(cx: &Cx, node: NodeId) -> ScrollArea {
    let scroller = scroller(cx, node);
    ask(cx, node, |geometry| geometry.scroll_area(scroller)).unwrap_or_default()
}

fn content_size(cx: &Cx, node: NodeId) -> Size {
    area(cx, node).content / zoom(cx, scroller(cx, node))
}

fn offset(cx: &Cx, node: NodeId) -> Vec2 {
    // Layout only ever pulls an offset towards zero, so most reads need none.
    let is_scrolled = cx.state::<Layouts>().is_scrolled(scroller(cx, node));
    if is_scrolled { area(cx, node).offset / zoom(cx, scroller(cx, node)) } else { Vec2::ZERO }
}

/// An axis that is not given stays where it is.
fn scroll_to(cx: &Cx, node: NodeId, x: Option<f64>, y: Option<f64>) {
    let current = offset(cx, node);
    let wanted = Vec2::new(x.unwrap_or(current.x), y.unwrap_or(current.y));
    if wanted != current && update_layout_around(cx, node) {
        let scroller = scroller(cx, node);
        let wanted = wanted * zoom(cx, scroller);
        cx.state::<Layouts>().scroll_to(&cx.dom(), &cx.state::<Styles>(), scroller, wanted);
        announce_scrolls(cx);
    }
}
