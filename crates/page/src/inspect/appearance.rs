//! How an element looks, with the texts on its canvases.

use surefoot_bindings::{Cx, FromJs, Json};
use surefoot_dom::NodeId;
use surefoot_protocol::{Reply, SemanticId};

use super::read;

pub(super) fn appearance(cx: &Cx, document: NodeId, id: SemanticId) -> Result<Reply, String> {
    let (mut appearance, canvases) = read(cx, document, |page| page.appearance(id))?;
    let lettering = |canvas| {
        let realm = cx.in_realm_of(canvas);
        let found = realm.call_module("canvas/lettering.js", "letteringOf", &[realm.existing_wrapper(canvas)?]).ok()?;
        Json::<(Vec<String>, bool)>::from_js(&realm, &found).ok()
    };
    for Json((texts, has_pictures)) in canvases.into_iter().filter_map(lettering) {
        appearance.drawn.extend(texts);
        appearance.has_pixels |= has_pictures;
    }
    Ok(Reply::Appearance(appearance))
}
