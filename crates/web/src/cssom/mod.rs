//! Selector queries, the CSS object model and animations: <https://drafts.csswg.org/cssom/>

mod animations;
mod computed;
mod declarations;
mod selectors;
mod sheets;

use surefoot_bindings::{Api, Cx, Result};
use surefoot_dom::NodeId;
use surefoot_protocol::PageEvent;
use surefoot_style::{Dropped, PseudoElement, Styles};

pub fn register(api: &mut Api) {
    animations::register(api);
    computed::register(api);
    declarations::register(api);
    selectors::register(api);
    sheets::register(api);

    api.function("supportsDeclaration", |_: &Cx, name: String, value: String| {
        surefoot_style::supports_declaration(&name, &value)
    });
    api.function("supportsCondition", |_: &Cx, condition: String| surefoot_style::supports_condition(&condition));
    api.function("normalizeMedia", |_: &Cx, queries: String| surefoot_style::normalize_media(&queries));
    api.function("matchesMedia", |cx: &Cx, document: NodeId, queries: String| {
        size_frame(cx, document);
        cx.state::<Styles>().matches_media(&cx.dom(), document, &queries)
    });
    api.function("updateStyle", update_style);
    api.function("registerProperty", register_property);
}

/// Brings a document's styles up to date, with its animations at the present time.
pub fn update_style(cx: &Cx, document: NodeId) {
    size_frame(cx, document);
    let mut styles = cx.state::<Styles>();
    styles.set_time(cx.now() as f64 / 1e6);
    styles.update(&mut cx.dom_mut(), document);
    if styles.animations.take_needs_frame() {
        cx.schedule().request_frame();
    }
    if cx.setup().diagnose {
        for Dropped { text, position } in styles.sheets.take_dropped() {
            cx.emit(PageEvent::DroppedCss { text, position });
        }
    }
}

/// The viewport of a frame is the size of its element, which only the layout of its parent knows.
fn size_frame(cx: &Cx, document: NodeId) {
    let parent = cx.dom().frame_owner(document).map(|frame| cx.dom().owner_document(frame));
    if let Some(parent) = parent {
        crate::view::update_layout(cx, parent);
    }
}

fn register_property(
    cx: &Cx,
    document: NodeId,
    name: String,
    syntax: String,
    inherits: bool,
    initial: Option<String>,
) -> Result<()> {
    let definition = (&*name, &*syntax, inherits, initial.as_deref());
    Ok(cx.state::<Styles>().register_property(&cx.dom(), document, definition)?)
}

/// Takes the name with one colon or two.
fn pseudo_element(selector: &str) -> Option<PseudoElement> {
    Some(match &*selector.trim_start_matches(':').to_ascii_lowercase() {
        "before" => PseudoElement::Before,
        "after" => PseudoElement::After,
        "marker" => PseudoElement::Marker,
        "placeholder" => PseudoElement::Placeholder,
        "backdrop" => PseudoElement::Backdrop,
        "selection" => PseudoElement::Selection,
        "first-letter" => PseudoElement::FirstLetter,
        _ => return None,
    })
}
