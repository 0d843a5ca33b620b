//! The addresses of the background and mask images that boxes have.

use rustc_hash::{FxHashMap, FxHashSet};
use style::values::computed::Image;
use surefoot_dom::NodeId;
use surefoot_style::ComputedValues;

#[derive(Default)]
pub(crate) struct WantedImages(FxHashMap<NodeId, Addresses>);

#[derive(Default)]
struct Addresses {
    known: FxHashSet<String>,
    new: Vec<String>,
}

impl WantedImages {
    pub fn note(&mut self, document: NodeId, style: &ComputedValues) {
        for image in style.get_background().background_image.0.iter().chain(style.get_svg().mask_image.0.iter()) {
            let chosen = match image {
                Image::ImageSet(set) => set.items.get(set.selected_index).map_or(image, |item| &item.image),
                _ => image,
            };
            let Image::Url(url) = chosen else { continue };
            // A `data:` address holds its image.
            let Some(url) = url.url().filter(|url| url.scheme() != "data") else { continue };
            let addresses = self.0.entry(document).or_default();
            if addresses.known.insert(url.to_string()) {
                addresses.new.push(url.to_string());
            }
        }
    }

    pub fn take_new(&mut self, document: NodeId) -> Vec<String> {
        self.0.get_mut(&document).map(|addresses| std::mem::take(&mut addresses.new)).unwrap_or_default()
    }

    pub fn forget_documents(&mut self, is_gone: impl Fn(&NodeId) -> bool) {
        self.0.retain(|document, _| !is_gone(document));
    }
}
