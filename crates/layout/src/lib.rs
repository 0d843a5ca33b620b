//! Boxes and their geometry, for every document of a page process.
//!
//! [`Layouts::update`] brings a document's boxes up to date, redoing only what changed. [`Geometry`] then answers
//! questions about them. Scroll offsets, sticky offsets and transforms are applied when a question is asked, so
//! scrolling never causes layout. Rectangles and points are in the viewport of the node's own document.

mod anchors;
mod boxes;
mod flow;
mod geometry;
mod inline;
mod inner_text;
mod properties;
mod scene;
mod scroll_anchoring;
mod scrolling;
mod svg;
mod table;
mod text;
mod trail;
mod update;

#[cfg(test)]
mod tests;

pub use boxes::MAX_DEPTH;
pub use geometry::{BoxModel, Caret, Geometry, Offsets, ScrollArea};
pub use kurbo::{Affine, Insets, Point, Rect, Size, Vec2};
pub use scene::{Clip, Item, Placed, Run, Scene};
pub use scrolling::ScrollAlignment;
pub use svg::{linked_file, parse_transform_list};
pub use text::{Line, PlacedGlyph, TextMetrics, WebFace};
pub use trail::Trail;

use rustc_hash::FxHashMap;
use surefoot_dom::{Dom, NodeId};
use surefoot_style::Styles;

#[derive(Default)]
pub struct Layouts {
    tree: boxes::BoxTree,
    fonts: std::cell::RefCell<text::Fonts>,
    documents: FxHashMap<NodeId, update::DocumentLayout>,
    scrolling: scrolling::Scrolling,
    implicit_anchors: FxHashMap<NodeId, NodeId>,
    /// Moves whenever a box is laid out or restyled, and whenever something scrolls.
    generation: u64,
    boxes_laid_out: usize,
    restyled: Trail,
    moved: Trail,
}

impl Layouts {
    /// Answers questions about documents as of their last [`Layouts::update`].
    pub fn geometry<'a>(&'a self, dom: &'a Dom, styles: &'a Styles) -> Geometry<'a> {
        Geometry { layouts: self, tree: &self.tree, dom, styles }
    }

    /// The elements whose style changed. Of a newly styled subtree it has only the root.
    pub fn restyled(&self) -> &Trail {
        &self.restyled
    }

    /// The elements within which a box may have another place or size, other than by a change of its own style.
    pub fn moved(&self) -> &Trail {
        &self.moved
    }

    /// How many times a box has been laid out: the measure of incremental layout's work.
    pub fn boxes_laid_out(&self) -> usize {
        self.boxes_laid_out
    }

    /// Measures one line of text. `font` is a value of the shorthand, with its size in pixels.
    pub fn measure_text(&self, document: Option<NodeId>, text: &str, font: &str) -> TextMetrics {
        let mut fonts = self.fonts.borrow_mut();
        fonts.document = document;
        let font = fonts.select_by_shorthand(font);
        fonts.measure(&font, text)
    }

    /// Reads a TrueType, OpenType, WOFF or WOFF2 file, and numbers it. `None` if it is none of these.
    pub fn add_font_file(&mut self, bytes: &[u8]) -> Option<u32> {
        self.fonts.get_mut().web.add_file(bytes)
    }

    /// Replaces the web fonts of a document. If they differ, its next update lays it out anew.
    pub fn set_font_faces(&mut self, document: NodeId, faces: Vec<WebFace>) {
        if self.fonts.get_mut().web.declare(document, faces) {
            self.rebuild(document);
        }
    }

    /// The places, among the document's faces, of those that text has needed since the last call and that have no file.
    pub fn take_wanted_faces(&mut self, document: NodeId) -> Vec<usize> {
        self.fonts.get_mut().web.take_wanted(document)
    }

    /// The addresses of the background and mask images that the document's boxes have gained since the last call.
    pub fn take_wanted_images(&mut self, document: NodeId) -> Vec<String> {
        self.tree.images.take_new(document)
    }

    /// Whether anything has gone without a box since the last call, for being nested deeper than [`MAX_DEPTH`].
    pub fn take_cut_short(&mut self) -> bool {
        std::mem::take(&mut self.tree.is_cut_short)
    }

    /// The places, among the document's faces, of those that a value of the `font` shorthand picks for some text.
    pub fn matching_faces(&self, document: NodeId, font: &str, text: &str) -> Vec<usize> {
        self.fonts.borrow().web_faces_for(document, font, text)
    }
}
