//! The state that the engine's JavaScript keeps in the DOM, so that style, layout and semantics can read it.

use surefoot_bindings::{Api, Cx, Error, Result};
use surefoot_dom::{AriaSource, AriaValue, ElementState, NodeId};

pub fn register(api: &mut Api) {
    api.function("setState", |cx: &Cx, element: NodeId, keyword: String, on: bool| {
        state(&keyword).map(|state| cx.dom_mut().set_state(element, state, on))
    });
    api.function("hasState", |cx: &Cx, element: NodeId, keyword: String| {
        state(&keyword).map(|state| cx.dom().has_state(element, state))
    });
    api.function("controlValue", |cx: &Cx, control: NodeId| cx.string(&cx.dom().value(control)));
    api.function("setControlValue", |cx: &Cx, control: NodeId, value: Option<String>| {
        cx.dom_mut().set_value(control, value);
    });
    api.function("noteListener", |cx: &Cx, node: NodeId, event_type: String| {
        cx.dom_mut().note_listener(node, &event_type);
    });
    api.function("setNaturalSize", |cx: &Cx, element: NodeId, width: Option<f32>, height: Option<f32>| {
        cx.dom_mut().set_natural_size(element, width.zip(height));
    });
    api.function("setDefaultAria", |cx: &Cx, element: NodeId, attribute: String, text: Option<String>| {
        cx.dom_mut().set_aria(element, &attribute, AriaSource::Internals, text.map(AriaValue::Text));
    });
    api.function(
        "setAriaElements",
        |cx: &Cx, element: NodeId, attribute: String, others: Option<Vec<NodeId>>, is_default: bool| {
            let source = if is_default { AriaSource::Internals } else { AriaSource::Element };
            cx.dom_mut().set_aria(element, &attribute, source, others.map(AriaValue::Elements));
        },
    );
    api.function("focused", |cx: &Cx, document: NodeId| cx.dom().focused(document));
    api.function("setFocused", |cx: &Cx, document: NodeId, element: Option<NodeId>| {
        let element = element.filter(|&element| cx.dom().is_connected(element));
        cx.dom_mut().set_focused(document, element);
    });
    api.function("topLayer", |cx: &Cx, document: NodeId| cx.dom().top_layer(document).to_vec());
    api.function("setTopLayer", |cx: &Cx, element: NodeId, member: bool| cx.dom_mut().set_top_layer(element, member));
    api.function("contentDocument", |cx: &Cx, frame: NodeId| cx.dom().content_document(frame));
    api.function("frameOwner", |cx: &Cx, document: NodeId| cx.dom().frame_owner(document));
}

fn state(keyword: &str) -> Result<ElementState> {
    ElementState::from_keyword(keyword)
        .ok_or_else(|| Error::type_error(format!("'{keyword}' is not an element state.")))
}
