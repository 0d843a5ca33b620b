//! The background and mask images of style sheets. They are fetched as Chromium would, and kept for pictures.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use surefoot_bindings::{Api, Bytes, Cx};
use surefoot_dom::NodeId;
use surefoot_layout::Layouts;

/// Beyond this many bytes in all, further images are not kept.
const MAX_TOTAL_SIZE: usize = 64 << 20;

#[derive(Default)]
pub struct StyleImages {
    pub files: FxHashMap<String, Rc<[u8]>>,
    total_size: usize,
}

pub(super) fn register(api: &mut Api) {
    api.function("keepStyleImage", |cx: &Cx, address: String, Bytes(file): Bytes| {
        let mut images = cx.state::<StyleImages>();
        if images.total_size + file.len() <= MAX_TOTAL_SIZE {
            images.total_size += file.len();
            images.files.insert(address, file.into());
        }
    });
}

/// Starts to load the images that boxes have come to need.
pub(super) fn load_wanted(cx: &Cx, document: NodeId) {
    let mut wanted = cx.state::<Layouts>().take_wanted_images(document);
    wanted.retain(|address| !cx.state::<StyleImages>().files.contains_key(address));
    for address in wanted {
        let realm = cx.in_realm_of(document);
        if let Err(error) = realm.call_module("view/content.js", "loadStyleImage", &[realm.string(&address)]) {
            realm.report(error);
        }
    }
}
