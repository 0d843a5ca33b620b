//! The min-content and max-content widths of inline content. <https://drafts.csswg.org/css-sizing/#intrinsic-sizes>

use style::values::computed::OverflowWrap;
use taffy::{AvailableSpace, Clear, Dimension, LayoutInput, Size};

use super::breaking::{edge_width, tab_width};
use super::{ItemKind, Paragraph};
use crate::boxes::BoxId;
use crate::flow::{Edges, Flow, measuring};

#[derive(Default)]
struct Widest {
    widest: f32,
    line: f32,
    trailing_space: f32,
    floats: f32,
}

impl Widest {
    fn add(&mut self, width: f32) {
        self.line += width;
        self.trailing_space = 0.0;
    }

    fn end_line(&mut self) {
        self.widest = self.widest.max(self.line - self.trailing_space + self.floats);
        *self = Self { widest: self.widest, ..Self::default() };
    }
}

impl Flow<'_> {
    pub(super) fn intrinsic_width_of_lines(
        &mut self,
        lines: BoxId,
        paragraph: &Paragraph,
        narrowest: bool,
        parent_height: Option<f32>,
    ) -> f32 {
        let mut width = Widest { line: self.tree[lines].style.text.indent.0, ..Widest::default() };
        for item in &paragraph.items {
            if narrowest && item.may_break_before {
                width.end_line();
            }
            let style = &self.tree[item.id].style;
            match item.kind {
                ItemKind::Open | ItemKind::Close => width.line += edge_width(style, item.kind, None),
                ItemKind::Word
                    if narrowest && style.text.wraps && style.text.overflow_wrap == OverflowWrap::Anywhere =>
                {
                    for glyph in &self.tree[item.id].glyphs[item.glyphs.clone()] {
                        width.add(glyph.advance);
                        width.end_line();
                    }
                }
                ItemKind::Word => width.add(item.width),
                ItemKind::Tab => width.add(tab_width(item.width, width.line)),
                ItemKind::PreservedSpace if !narrowest || !style.text.wraps => width.add(item.width),
                ItemKind::CollapsibleSpace | ItemKind::PreservedSpace => {
                    width.line += item.width;
                    width.trailing_space += item.width;
                }
                ItemKind::ForcedBreak => width.end_line(),
                ItemKind::Atomic => width.add(self.contribution(item.id, narrowest, parent_height)),
                ItemKind::Float if !narrowest => {
                    if style.taffy.clear != Clear::None && width.floats > 0.0 {
                        width.end_line();
                    }
                    width.floats += self.contribution(item.id, narrowest, parent_height).max(0.0);
                }
                ItemKind::Float => {
                    width.widest = width.widest.max(self.contribution(item.id, narrowest, parent_height))
                }
                ItemKind::Block => {
                    width.end_line();
                    width.add(self.contribution(item.id, narrowest, parent_height));
                    width.end_line();
                }
                ItemKind::OutOfFlow => {}
            }
        }
        width.end_line();
        width.widest
    }

    /// The width of a child's margin box.
    pub(crate) fn contribution(&mut self, id: BoxId, narrowest: bool, parent_height: Option<f32>) -> f32 {
        let style = &self.tree[id].style.taffy;
        let margins = Edges::of(style, None).margin.horizontal_axis_sum();
        let keyword = style.size.width;
        let narrowest = keyword == Dimension::min_content() || (narrowest && keyword != Dimension::max_content());
        let space = if narrowest { AvailableSpace::MinContent } else { AvailableSpace::MaxContent };
        let input = LayoutInput { parent_size: Size { width: None, height: parent_height }, ..measuring(space) };
        self.compute(id, input, None).size.width + margins
    }
}
