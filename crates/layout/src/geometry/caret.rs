//! Positions within text.

use kurbo::{Point, Rect};
use surefoot_dom::NodeId;

use super::Geometry;
use crate::boxes::{Fragment, Kind, LayoutBox};
use crate::inline::Glyph;

/// A boundary point. In a text node the offset counts UTF-16 code units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caret {
    pub node: NodeId,
    pub offset: u32,
}

/// The offset and the x coordinate before each glyph of a fragment, and after the last.
fn boundaries<'a>(text: &'a LayoutBox, fragment: &Fragment) -> impl Iterator<Item = (u32, f64)> + 'a {
    let glyphs: &[Glyph] = &text.glyphs[fragment.glyphs.clone()];
    let end = glyphs.last().map(|last| (last.offset + last.character.len_utf16() as u32, fragment.rect.x1));
    let before = glyphs
        .iter()
        .scan(fragment.rect.x0, |x, glyph| Some((glyph.offset, std::mem::replace(x, *x + f64::from(glyph.advance)))));
    before.chain(end)
}

impl Geometry<'_> {
    /// The rectangles of part of a text node. <https://drafts.csswg.org/cssom-view/#dom-range-getclientrects>
    pub fn text_rects(&self, node: NodeId, start: u32, end: u32) -> Vec<Rect> {
        let Some(id) = self.tree.box_of(node) else { return Vec::new() };
        let (text, to_viewport) = (&self.tree[id], self.to_viewport(id));
        let rects = text.fragments.iter().filter_map(|fragment| {
            let (first, last) = (boundaries(text, fragment).next()?.0, boundaries(text, fragment).last()?.0);
            let overlaps = if start == end { (first..=last).contains(&start) } else { start < last && end > first };
            let x_at =
                |offset| boundaries(text, fragment).find(|at| at.0 >= offset).map_or(fragment.rect.x1, |at| at.1);
            overlaps.then(|| to_viewport.transform_rect_bbox(Rect { x0: x_at(start), x1: x_at(end), ..fragment.rect }))
        });
        rects.collect()
    }

    /// Where a click would put the caret. <https://drafts.csswg.org/cssom-view/#dom-document-caretpositionfrompoint>
    pub fn caret_at(&self, document: NodeId, x: f64, y: f64) -> Option<Caret> {
        let element = self.hit_test(document, x, y)?;
        let mut nearest = ((f64::INFINITY, f64::INFINITY), Caret { node: element, offset: 0 });
        for node in self.dom.descendants(element) {
            let Some(id) = self.tree.box_of(node).filter(|&id| self.tree[id].kind == Kind::Text) else { continue };
            let point = self.to_viewport(id).inverse() * Point::new(x, y);
            for fragment in &self.tree[id].fragments {
                let across = (fragment.rect.y0 - point.y).max(point.y - fragment.rect.y1).max(0.0);
                for (offset, at) in boundaries(&self.tree[id], fragment) {
                    let distance = (across, (at - point.x).abs());
                    if distance < nearest.0 {
                        nearest = (distance, Caret { node, offset });
                    }
                }
            }
        }
        Some(nearest.1)
    }
}
