mod invariants;
mod parsing;

use crate::{Document, Dom, NodeId};

fn new_document(content_type: &str) -> (Dom, NodeId) {
    let mut dom = Dom::new();
    let document = dom.create_document(content_type, Document::blank_url(), 0);
    dom.set_active(document, true);
    (dom, document)
}
