//! The addresses of the background and mask images that boxes have, and of the files that drawings show.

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
            if let Image::Url(url) = chosen {
                url.url().into_iter().for_each(|url| self.add(document, url.as_str()));
            }
        }
    }

    pub fn add(&mut self, document: NodeId, address: &str) {
        // A `data:` address holds its image.
        if address.starts_with("data:") {
            return;
        }
        let addresses = self.0.entry(document).or_default();
        if addresses.known.insert(address.into()) {
            addresses.new.push(address.into());
        }
    }

    pub fn take_new(&mut self, document: NodeId) -> Vec<String> {
        self.0.get_mut(&document).map(|addresses| std::mem::take(&mut addresses.new)).unwrap_or_default()
    }

    pub fn forget_documents(&mut self, is_gone: impl Fn(&NodeId) -> bool) {
        self.0.retain(|document, _| !is_gone(document));
    }
}
