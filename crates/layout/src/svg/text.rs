//! SVG text, as horizontal runs. <https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm>

use kurbo::{Point, Rect, Vec2};
use surefoot_dom::NodeId;

use super::{MAX_NESTING, svg_name};
use crate::Geometry;

#[derive(Default)]
struct Typesetter {
    pen: Point,
    /// Each text node, with its rectangle and the text that it shows.
    runs: Vec<(NodeId, Rect, String)>,
    /// Where in `runs` the anchored chunk starts, and how much of its width lies before the anchor.
    chunk: (usize, f64),
    pending_space: bool,
}

impl Typesetter {
    fn end_chunk(&mut self, next_anchor: f64) {
        let chunk = &mut self.runs[self.chunk.0..];
        let width = chunk.first().map_or(0.0, |first| self.pen.x - first.1.x0);
        chunk.iter_mut().for_each(|run| run.1 = run.1 - Vec2::new(width * self.chunk.1, 0.0));
        self.chunk = (self.runs.len(), next_anchor);
    }
}

impl Geometry<'_> {
    pub(super) fn svg_text_bounds(&self, element: NodeId) -> Option<Rect> {
        self.svg_text_runs(element).map(|run| run.1).reduce(|all, run| all.union(run))
    }

    /// <https://svgwg.org/svg2-draft/text.html#__svg__SVGTextContentElement__getComputedTextLength>
    pub fn svg_text_length(&self, element: NodeId) -> f64 {
        self.svg_text_runs(element).map(|run| run.1.width()).sum()
    }

    /// The text nodes in an element, each with its rectangle and the text that it shows.
    pub fn svg_text_runs(&self, element: NodeId) -> impl Iterator<Item = (NodeId, Rect, String)> {
        let mut typesetter = Typesetter::default();
        if let Some(text) = self.dom.inclusive_ancestors(element).find(|&node| svg_name(self.dom, node) == Some("text"))
        {
            self.typeset(text, &mut typesetter, 0);
            typesetter.end_chunk(0.0);
        }
        typesetter.runs.into_iter().filter(move |run| self.dom.contains(element, run.0))
    }

    fn typeset(&self, element: NodeId, typesetter: &mut Typesetter, nesting: usize) {
        let Some(style) = self.styles.computed(element).filter(|_| nesting < MAX_NESTING && self.is_drawn(element))
        else {
            return;
        };
        let (x, y) = (self.svg_length(element, "x"), self.svg_length(element, "y"));
        if nesting == 0 || x.is_some() || y.is_some() {
            typesetter.end_chunk(match self.inherited_keyword(element, "text-anchor").as_deref() {
                Some("middle") => 0.5,
                Some("end") => 1.0,
                _ => 0.0,
            });
        }
        typesetter.pen = Point::new(x.unwrap_or(typesetter.pen.x), y.unwrap_or(typesetter.pen.y))
            + self.svg_position(element, "dx", "dy");

        for child in self.dom.children(element) {
            let Some(data) = self.dom.text(child) else {
                self.typeset(child, typesetter, nesting + 1);
                continue;
            };
            let is_space = |character: char| character.is_ascii_whitespace();
            let mut text = data.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            typesetter.pending_space |= data.starts_with(is_space);
            if text.is_empty() {
                continue;
            }
            if std::mem::replace(&mut typesetter.pending_space, data.ends_with(is_space)) && !typesetter.runs.is_empty()
            {
                text.insert(0, ' ');
            }
            let mut fonts = self.layouts.fonts.borrow_mut();
            fonts.document = Some(self.dom.owner_document(element));
            let font = fonts.select(style.get_font());
            let metrics = fonts.measure(&font, &text);
            let (ascent, height) = (f64::from(metrics.ascent), f64::from(metrics.ascent + metrics.descent));
            let above = match self.inherited_keyword(element, "dominant-baseline").as_deref() {
                Some("central") => height / 2.0,
                Some("middle") => ascent * 0.71,
                Some("hanging") => ascent * 0.2,
                Some("text-before-edge") => 0.0,
                Some("text-after-edge") => height,
                _ => ascent,
            };
            let corner = typesetter.pen - Vec2::new(0.0, above);
            typesetter.runs.push((child, Rect::from_origin_size(corner, (metrics.width.into(), height)), text));
            typesetter.pen.x += f64::from(metrics.width);
        }
    }

    /// From a style sheet, or else from the nearest presentation attribute.
    fn inherited_keyword(&self, element: NodeId, name: &str) -> Option<String> {
        let attribute = || self.dom.inclusive_ancestors(element).find_map(|ancestor| self.dom.attr(ancestor, name));
        surefoot_style::extension_value(self.styles.computed(element)?, name).or_else(|| attribute().map(str::to_owned))
    }
}
