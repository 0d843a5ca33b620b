//! Text in a vertical writing mode: laid out as horizontal lines, which are then turned.
//! <https://drafts.csswg.org/css-writing-modes/#vertical-layout>

use kurbo::Rect;
use style::logical_geometry::WritingMode;
use taffy::{AvailableSpace, BlockFormattingContext, LayoutInput, LayoutOutput, RunMode, Size};

use super::stack::LineStack;
use super::{ItemKind, Paragraph};
use crate::boxes::BoxId;
use crate::flow::{Edges, Flow, Sizes, measuring};

impl Flow<'_> {
    /// `None` unless the paragraph is vertical, and holds nothing but text and inline boxes.
    pub(super) fn lay_out_vertical_lines(
        &mut self,
        id: BoxId,
        paragraph: &Paragraph,
        input: LayoutInput,
    ) -> Option<LayoutOutput> {
        let mode: WritingMode = self.tree[id].style.computed.writing_mode;
        if !mode.is_vertical() || !paragraph.items.iter().all(|item| self.tree[item.id].kind.is_fragmented()) {
            return None;
        }
        // Taffy tells no height when it asks for a width.
        let length = input.parent_size.height.or_else(|| self.declared_content_height(self.tree[id].parent?));
        let length = length.unwrap_or_else(|| self.intrinsic_width_of_lines(id, paragraph, false, None));
        let mut own = BlockFormattingContext::new();
        let mut context = own.root_block_context();
        context.set_width(length);
        let horizontal = LayoutInput { known_dimensions: Size::NONE, ..input };
        let thickness = LineStack::lay_out(self, id, paragraph, length, horizontal, &mut context).size.height;
        let size = Size { width: input.known_dimensions.width.unwrap_or(thickness), height: length };

        let items = paragraph
            .items
            .iter()
            .filter(|item| input.run_mode == RunMode::PerformLayout && item.kind != ItemKind::Close);
        let mut boxes: Vec<BoxId> = items.map(|item| item.id).collect();
        boxes.dedup();
        let bottoms = self.tree[id].line_bottoms.clone();
        for turned in boxes {
            for fragment in &mut self.tree[turned].fragments {
                let Rect { x0, y0, x1, y1 } = fragment.rect;
                // The top of a line is on its right, whichever way the lines follow each other.
                let line = bottoms.partition_point(|&bottom| bottom <= fragment.rect.center().y as f32);
                let edges: f32 = bottoms.iter().skip(line.saturating_sub(1)).take(1 + line.min(1)).sum();
                let mirror = f64::from(if mode.is_vertical_lr() { edges } else { size.width });
                fragment.rect = Rect::new(mirror - y1, x0, mirror - y0, x1);
            }
        }
        Some(LayoutOutput::from_outer_size(size))
    }

    fn declared_content_height(&self, id: BoxId) -> Option<f32> {
        let style = &self.tree[id].style.taffy;
        let height = Sizes::of(style, &measuring(AvailableSpace::MaxContent)).preferred.height?;
        Some((height - Edges::of(style, None).inset_size().height).max(0.0))
    }
}
