//! Joins a document's `FontFaceSet`, which loads web fonts, to the layout that needs them.

use surefoot_bindings::{Api, Bytes, Cx, Json};
use surefoot_dom::NodeId;
use surefoot_layout::{Layouts, WebFace};
use surefoot_style::Styles;

use crate::cssom::update_style;

pub(super) fn register(api: &mut Api) {
    api.function("fontFaceRules", |cx: &Cx, document: NodeId| Json(cx.state::<Styles>().font_faces(document)));
    api.function("followFontFaceRules", follow_rules);
    api.function("fontAddresses", |cx: &Cx, document: NodeId, src: String| {
        Json(surefoot_style::font_addresses(&cx.dom(), document, &src))
    });
    api.function("addFontFile", |cx: &Cx, bytes: Bytes| cx.state::<Layouts>().add_font_file(&bytes.0));
    api.function("setFontFaces", |cx: &Cx, document: NodeId, faces: Json<Vec<WebFace>>| {
        cx.state::<Layouts>().set_font_faces(document, faces.0)
    });
    api.function("matchingFontFaces", |cx: &Cx, document: NodeId, font: String, text: String| {
        Json(cx.state::<Layouts>().matching_faces(document, &font, &text))
    });
    api.function("useFonts", |cx: &Cx, document: NodeId| {
        super::update_layout_around(cx, document);
    });
    api.function("measureText", |cx: &Cx, text: String, font: String, document: Option<NodeId>| {
        let measure = || cx.state::<Layouts>().measure_text(document, &text, &font);
        document.into_iter().for_each(|document| follow_rules(cx, document));
        let mut metrics = measure();
        if document.is_some_and(|document| load_wanted(cx, document)) {
            metrics = measure();
        }
        Json(serde_json::json!({ "width": metrics.width, "ascent": metrics.ascent, "descent": metrics.descent }))
    });
}

/// Tells the document's `FontFaceSet` when its `@font-face` rules have changed.
pub(super) fn follow_rules(cx: &Cx, document: NodeId) {
    if !cx.dom().document(document).is_active() {
        return;
    }
    update_style(cx, document);
    let has_changed = cx.state::<Styles>().take_font_face_change(document);
    if has_changed {
        tell(cx, document, "followRules", "");
    }
}

/// Starts to load the faces that text has needed. Returns whether there were any.
pub(super) fn load_wanted(cx: &Cx, document: NodeId) -> bool {
    let wanted = cx.state::<Layouts>().take_wanted_faces(document);
    if !wanted.is_empty() {
        tell(cx, document, "loadWanted", &serde_json::json!(wanted).to_string());
    }
    !wanted.is_empty()
}

fn tell(cx: &Cx, document: NodeId, function: &str, detail: &str) {
    let realm = cx.in_realm_of(document);
    if let Err(error) = realm.call_module("cssom/fonts.js", function, &[realm.wrap(document), realm.string(detail)]) {
        realm.report(error);
    }
}
