//! CSSOM View: what script can learn of layout, and scrolling. <https://drafts.csswg.org/cssom-view/>

mod element;
mod fonts;
mod images;
mod observers;
mod resolved;
mod scrolling;
mod svg;

pub use images::StyleImages;
pub use resolved::resolved_value;
pub use scrolling::announce_scrolls;
use surefoot_bindings::{Api, Cx};
use surefoot_dom::NodeId;
use surefoot_layout::{Geometry, Layouts, MAX_DEPTH, Rect, Size};
use surefoot_protocol::PageEvent;
use surefoot_style::Styles;

pub fn register(api: &mut Api) {
    element::register(api);
    fonts::register(api);
    images::register(api);
    observers::register(api);
    scrolling::register(api);
    svg::register(api);

    api.function("viewportSize", |cx: &Cx, document: NodeId| {
        let size = cx.state::<Layouts>().update_viewport(&mut cx.dom_mut(), &mut cx.state::<Styles>(), document);
        (size.width, size.height)
    });
    api.function("screenSize", |cx: &Cx| cx.setup().viewport);
    api.function("setViewportSize", |cx: &Cx, document: NodeId, width: f64, height: f64| {
        let mut dom = cx.dom_mut();
        dom.document_mut(document).viewport = Some((width as f32, height as f32));
        dom.touch();
    });
    api.function("hitTest", |cx: &Cx, document: NodeId, x: f64, y: f64| {
        ask(cx, document, |geometry| geometry.hit_test(document, x, y))
    });
    api.function("hitTestAll", |cx: &Cx, document: NodeId, x: f64, y: f64| {
        ask(cx, document, |geometry| geometry.hit_test_all(document, x, y))
    });
    api.function("caretAt", |cx: &Cx, document: NodeId, x: f64, y: f64| {
        ask(cx, document, |geometry| geometry.caret_at(document, x, y)).map(|caret| (caret.node, caret.offset))
    });
    api.function("setImplicitAnchor", |cx: &Cx, element: NodeId, anchor: Option<NodeId>| {
        cx.state::<Layouts>().set_implicit_anchor(&cx.dom(), element, anchor)
    });
    api.function("frameOrigin", |cx: &Cx, frame: NodeId| {
        let origin = ask(cx, frame, |geometry| geometry.frame_origin(frame)).unwrap_or_default();
        (origin.x, origin.y)
    });
}

/// Brings a document's styles and layout up to date, and queues the `resize` and `scroll` events that this causes.
pub fn update_layout(cx: &Cx, document: NodeId) {
    fonts::follow_rules(cx, document);
    lay_out(cx, document);
    // A font in a `data:` address is there at once.
    if fonts::load_wanted(cx, document) {
        lay_out(cx, document);
        fonts::load_wanted(cx, document);
    }
    images::load_wanted(cx, document);
    if cx.state::<Layouts>().take_cut_short() {
        let feature = format!("layout of elements nested more than {MAX_DEPTH} deep");
        cx.emit(PageEvent::Unsupported { feature, stack: String::new() });
    }
}

fn lay_out(cx: &Cx, document: NodeId) {
    let resized = {
        let (mut dom, mut styles, mut layouts) = (cx.dom_mut(), cx.state::<Styles>(), cx.state::<Layouts>());
        styles.set_time(cx.now() as f64 / 1e6);
        let before = layouts.geometry(&dom, &styles).viewport_size(document);
        layouts.update(&mut dom, &mut styles, document);
        if styles.animations.take_needs_frame() {
            cx.schedule().request_frame();
        }
        let after = layouts.geometry(&dom, &styles).viewport_size(document);
        before != after && before != Size::ZERO && dom.document(document).is_active()
    };
    if resized {
        notify(cx, document, "noteResize");
    }
    announce_scrolls(cx);
}

/// Tells the node's realm of an event to fire at the next frame.
fn notify(cx: &Cx, node: NodeId, function: &str) {
    let realm = cx.in_realm_of(node);
    if let Err(error) = realm.call_module("view/frame-events.js", function, &[realm.wrap(node)]) {
        realm.report(error);
    }
}

/// Puts a question about a node to today's layout. Nodes outside active documents get the default answer.
fn ask<T: Default>(cx: &Cx, node: NodeId, question: impl FnOnce(Geometry) -> T) -> T {
    if !update_layout_around(cx, node) {
        return T::default();
    }
    question(cx.state::<Layouts>().geometry(&cx.dom(), &cx.state::<Styles>()))
}

/// Returns false, and does nothing, if the node is not in an active document.
fn update_layout_around(cx: &Cx, node: NodeId) -> bool {
    let document = cx.dom().owner_document(node);
    let is_shown = cx.dom().is_in_active_document(node);
    if is_shown {
        update_layout(cx, document);
    }
    is_shown
}

/// An element's members give lengths in its own pixels: <https://drafts.csswg.org/css-viewport/#zoom-om>
fn zoom(cx: &Cx, element: NodeId) -> f64 {
    cx.state::<Styles>().computed(element).map_or(1.0, |style| style.effective_zoom.value().into())
}

/// As `[x, y, width, height]`, without the noise that matrix arithmetic leaves.
fn numbers(rect: Rect) -> Vec<f64> {
    [rect.x0, rect.y0, rect.width(), rect.height()].map(|number| f64::from(number as f32) + 0.0).into()
}
