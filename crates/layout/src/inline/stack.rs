//! Stacks the lines of a paragraph, and the blocks between them.

use kurbo::Rect;
use rustc_hash::FxHashMap;
use taffy::{
    Baselines, BlockContext, CollapsibleMarginSet, Layout, LayoutInput, LayoutOutput, Line, OofCandidates,
    OofPositioningArea, Point, RunMode, Size,
};

use super::{Item, ItemKind, Paragraph};
use crate::boxes::{BoxId, Fragment, Kind, is_percentage};
use crate::flow::{Flow, in_width};

/// An atomic inline or a float, laid out but not yet placed.
pub(super) struct Object {
    pub output: LayoutOutput,
    pub margin: taffy::Rect<f32>,
}

pub(super) struct LineStack<'a, 'tree, 'context> {
    pub flow: &'a mut Flow<'tree>,
    pub context: &'a mut BlockContext<'context>,
    pub lines: BoxId,
    pub width: f32,
    pub parent_size: Size<Option<f32>>,
    pub wraps: bool,
    /// False when only the height is wanted.
    pub places: bool,
    pub items: Vec<Item>,
    pub objects: FxHashMap<BoxId, Object>,
    /// Floats before this item have been dealt with.
    pub next_float: usize,
    /// Floats that did not fit beside the current line.
    pub deferred_floats: Vec<usize>,
    /// The inline boxes that continue on the next line, outermost first.
    pub open: Vec<BoxId>,
    /// Out-of-flow boxes found so far, by the box in whose space their static position is.
    pub candidates: FxHashMap<BoxId, OofCandidates>,
    bottom: f32,
    /// The margins below `bottom` that may yet collapse with what follows.
    margins: CollapsibleMarginSet,
    /// The margins above the first content; `None` until there is some.
    top_margins: Option<CollapsibleMarginSet>,
    baselines: Baselines,
}

impl<'a, 'tree, 'context> LineStack<'a, 'tree, 'context> {
    pub fn lay_out(
        flow: &'a mut Flow<'tree>,
        lines: BoxId,
        paragraph: &Paragraph,
        width: f32,
        input: LayoutInput,
        context: &'a mut BlockContext<'context>,
    ) -> LayoutOutput {
        let mut stack = Self {
            wraps: flow.tree[lines].style.text.wraps,
            flow,
            context,
            lines,
            width,
            parent_size: Size { width: Some(width), height: input.parent_size.height },
            places: input.run_mode == RunMode::PerformLayout,
            items: paragraph.items.clone(),
            objects: FxHashMap::default(),
            next_float: 0,
            deferred_floats: Vec::new(),
            open: Vec::new(),
            candidates: FxHashMap::default(),
            bottom: 0.0,
            margins: CollapsibleMarginSet::ZERO,
            top_margins: None,
            baselines: Baselines::NONE,
        };
        if stack.places {
            stack.reset_fragments();
        }
        stack.size_items();
        stack.stack_lines(input.run_mode);
        stack.into_output(input)
    }

    fn reset_fragments(&mut self) {
        self.flow.tree[self.lines].line_bottoms.clear();
        for item in &self.items {
            let fragmented = &mut self.flow.tree[item.id];
            if fragmented.kind.is_fragmented() {
                fragmented.fragments.clear();
                fragmented.extent.set(None);
            }
        }
    }

    fn stack_lines(&mut self, run_mode: RunMode) {
        let style = &self.flow.tree[self.lines].style;
        let mut indent = style.text.indent.0 + style.text.indent.1 * self.width;
        let mut lines_left = style.line_clamp;
        let mut clamped_bottom = None;
        let mut start = 0;
        while let Some(item) = self.items.get(start) {
            if item.kind == ItemKind::Block {
                self.add_block(item.id, run_mode);
                start += 1;
                continue;
            }
            let line = self.break_line(start, self.next_top(), std::mem::take(&mut indent));
            start = line.items.end;
            if let Some((baseline, bottom)) = self.build_line(&line) {
                self.add_content(bottom, Some(baseline), Some(baseline));
                lines_left = lines_left.map(|count| count.saturating_sub(1));
                if lines_left == Some(0) {
                    clamped_bottom.get_or_insert(bottom);
                }
            }
            self.clear_after_break(&line.items);
            for float in std::mem::take(&mut self.deferred_floats) {
                self.place_float(float, self.bottom);
            }
        }
        self.bottom = clamped_bottom.unwrap_or(self.bottom);
    }

    fn clear_after_break(&mut self, line: &std::ops::Range<usize>) {
        let forced = self.items[line.clone()].iter().rfind(|item| item.kind == ItemKind::ForcedBreak);
        let floor = forced.and_then(|item| self.context.cleared_threshold(self.flow.tree[item.id].style.taffy.clear));
        self.bottom = self.bottom.max(floor.unwrap_or(f32::MIN));
    }

    /// Margins above the first content are the parent's to apply.
    fn next_top(&self) -> f32 {
        self.bottom + self.top_margins.map_or(0.0, |_| self.margins.resolve())
    }

    fn add_content(&mut self, bottom: f32, first_baseline: Option<f32>, last_baseline: Option<f32>) {
        self.top_margins.get_or_insert(self.margins);
        self.margins = CollapsibleMarginSet::ZERO;
        self.bottom = bottom;
        if self.places {
            self.flow.tree[self.lines].line_bottoms.push(bottom);
        }
        self.baselines =
            Baselines { first: self.baselines.first.or(first_baseline), last: last_baseline.or(self.baselines.last) };
    }

    /// <https://drafts.csswg.org/css2/#anonymous-block-level>
    fn add_block(&mut self, id: BoxId, run_mode: RunMode) {
        // Percentages skip the anonymous block. Taffy can only be told so by giving it the height they refer to.
        let tree = &self.flow.tree;
        let has_percentage =
            tree[id].children.iter().any(|&child| is_percentage(tree[child].style.taffy.size.height.into_raw()));
        let input = LayoutInput {
            run_mode,
            known_dimensions: Size {
                width: Some(self.width),
                height: self.parent_size.height.filter(|_| has_percentage),
            },
            vertical_margins_are_collapsible: Line::TRUE,
            ..in_width(self.width, self.parent_size)
        };
        let mut inner = self.context.sub_context(self.next_top(), [0.0; 2]);
        let mut output = self.flow.compute(id, input, Some(&mut inner));
        let floats = inner.floated_content_height_contribution();

        self.margins = self.margins.collapse_with_set(output.top_margin);
        let top = self.next_top();
        self.context.add_child_floated_content_height_contribution(top + floats);
        if !output.margins_can_collapse_through {
            let below = |baseline: Option<f32>| baseline.map(|baseline| top + baseline);
            let last = if self.places { self.flow.tree[id].baselines.last } else { None };
            self.add_content(top + output.size.height, below(output.baselines.first), below(last));
        }
        self.margins = self.margins.collapse_with_set(output.bottom_margin);

        if self.places {
            let rect = Rect::new(0.0, top.into(), self.width.into(), (top + output.size.height).into());
            for &inline in &self.open {
                self.flow.tree[inline].fragments.push(Fragment { rect, glyphs: 0..0, is_block: true });
            }
            self.place_output(id, Point { x: 0.0, y: top }, &mut output);
        }
    }

    pub fn place_object(&mut self, id: BoxId, at: Point<f32>) {
        if let Some(mut object) = self.objects.remove(&id).filter(|_| self.places) {
            self.place_output(id, at, &mut object.output);
        }
    }

    fn place_output(&mut self, id: BoxId, at: Point<f32>, output: &mut LayoutOutput) {
        let mut found = OofCandidates::new();
        self.flow.place_child(id, at, self.parent_size, output, &mut found);
        if !found.is_empty() {
            self.candidates_beside(id).append(&mut found);
        }
    }

    pub fn candidates_beside(&mut self, id: BoxId) -> &mut OofCandidates {
        self.candidates.entry(self.flow.tree[id].parent.unwrap_or(self.lines)).or_default()
    }

    /// Applies relative positioning to inline boxes, innermost first, and lets them claim out-of-flow boxes.
    /// <https://drafts.csswg.org/css-position/#def-cb>
    fn finish_inline_boxes(&mut self) {
        for index in 0..self.items.len() {
            let Item { kind: ItemKind::Close, id, .. } = self.items[index] else { continue };
            let inline = &mut self.flow.tree[id];
            debug_assert_eq!(inline.kind, Kind::Inline);
            // Beside a block, the empty lines before and after it leave no trace.
            if inline.fragments.iter().any(|fragment| fragment.rect.height() > 0.0) {
                inline.fragments.retain(|fragment| fragment.rect.size() != kurbo::Size::ZERO);
            }
            let edges = crate::flow::Edges::of(&inline.style.taffy, Some(self.width));
            let location = inline.style.relative_offset(self.parent_size);
            inline.layout = Layout {
                location,
                margin: edges.margin,
                border: edges.border,
                padding: edges.padding,
                ..Layout::new()
            };

            let mut found = self.candidates.remove(&id).unwrap_or_default();
            let rect = |fragment: Option<&Fragment>| fragment.map_or(Rect::ZERO, |fragment| fragment.rect);
            let (first, last) = (rect(inline.fragments.first()), rect(inline.fragments.last()));
            let size = Size { width: (last.x1 - first.x0).max(0.0) as f32, height: (last.y1 - first.y0) as f32 };
            let area = edges.padding_area(size);
            let offset = area.offset + Point { x: first.x0 as f32, y: first.y0 as f32 };
            self.flow.claim_out_of_flow(id, OofPositioningArea { offset, ..area }, &mut found);
            if !found.is_empty() {
                found.translate(location);
                self.candidates_beside(id).append(&mut found);
            }
        }
    }

    fn into_output(mut self, input: LayoutInput) -> LayoutOutput {
        if self.places {
            self.finish_inline_boxes();
        }
        let size = Size { width: self.width, height: input.known_dimensions.height.unwrap_or(self.bottom) };
        LayoutOutput {
            baselines: self.baselines,
            top_margin: self.top_margins.unwrap_or(self.margins),
            bottom_margin: self.margins,
            margins_can_collapse_through: self.top_margins.is_none(),
            oof_candidates: self.candidates.remove(&self.lines).unwrap_or_default(),
            ..LayoutOutput::from_outer_size(size)
        }
    }
}
