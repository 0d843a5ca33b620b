//! Finds where one line ends. <https://drafts.csswg.org/css-text/#line-breaking>

use std::ops::Range;

use style::values::computed::OverflowWrap;
use taffy::{Clear, ContentSlot, Point};

use super::ItemKind;
use super::stack::LineStack;
use crate::boxes::BoxStyle;
use crate::flow::{Edges, in_width};

/// Absorbs the rounding of sums, so that a line fits in its own max-content width.
const TOLERANCE: f32 = 0.02;

pub(super) struct Line {
    pub items: Range<usize>,
    /// The room between floats.
    pub slot: ContentSlot,
    pub indent: f32,
}

/// The margin, border and padding at one end of an inline box.
pub(super) fn edge_width(style: &BoxStyle, edge: ItemKind, parent_width: Option<f32>) -> f32 {
    let edges = Edges::of(&style.taffy, parent_width);
    let all = edges.inset() + edges.margin;
    if (edge == ItemKind::Open) != style.text.rtl { all.left } else { all.right }
}

/// The distance from `x` to the next tab stop.
pub(super) fn tab_width(interval: f32, x: f32) -> f32 {
    if interval > 0.0 { interval - x.rem_euclid(interval) } else { 0.0 }
}

impl LineStack<'_, '_, '_> {
    pub(super) fn break_line(&mut self, start: usize, top: f32, indent: f32) -> Line {
        let mut slot = self.slot_at(top, None);
        let (mut index, mut x) = (start, indent);
        let mut has_content = false;
        let mut opportunity = None;
        let end = loop {
            let Some(item) = self.items.get_mut(index) else { break index };
            if item.may_break_before && has_content {
                opportunity = Some(index);
            }
            let room = slot.width + TOLERANCE - x;
            match item.kind {
                ItemKind::Block => break index,
                ItemKind::ForcedBreak => {
                    let closing = self.items[index + 1..].iter().take_while(|item| item.kind == ItemKind::Close);
                    break index + 1 + closing.count();
                }
                ItemKind::Tab => item.width = tab_width(self.flow.tree[item.id].glyphs[item.glyphs.start].advance, x),
                ItemKind::Float if index >= self.next_float => {
                    if self.deferred_floats.is_empty() && (!has_content || self.float_width(index) <= room) {
                        self.place_float(index, slot.y);
                        slot = self.slot_at(slot.y, None);
                    } else {
                        self.deferred_floats.push(index);
                    }
                    self.next_float = index + 1;
                }
                ItemKind::Word | ItemKind::Atomic if item.width > room => {
                    if let Some(end) = opportunity {
                        break end;
                    }
                    if slot.segment_id.is_some() && slot.width < self.width && self.wraps {
                        slot = self.slot_at(slot.y, slot.segment_id);
                        continue;
                    }
                    if let Some(end) = self.break_inside_word(index, room, has_content) {
                        break end;
                    }
                }
                _ => {}
            }
            let item = &self.items[index];
            has_content |=
                !matches!(item.kind, ItemKind::Open | ItemKind::Close | ItemKind::Float | ItemKind::OutOfFlow);
            x += item.width;
            index += 1;
        };
        Line { items: start..end, slot, indent }
    }

    fn slot_at(&self, top: f32, after: Option<usize>) -> ContentSlot {
        if self.context.has_active_floats(top) {
            self.context.find_content_slot(top, Clear::None, after)
        } else {
            ContentSlot { segment_id: None, x: 0.0, y: top, width: self.width, height: f32::INFINITY }
        }
    }

    /// <https://drafts.csswg.org/css-text/#overflow-wrap-property>
    fn break_inside_word(&mut self, index: usize, room: f32, has_content: bool) -> Option<usize> {
        let word = self.items[index].clone();
        let text = &self.flow.tree[word.id];
        let style = &text.style.text;
        if word.kind != ItemKind::Word || !style.wraps || style.overflow_wrap == OverflowWrap::Normal {
            return None;
        }
        let (mut cut, mut width) = (word.glyphs.start, 0.0);
        for glyph in &text.glyphs[word.glyphs.clone()] {
            if width + glyph.advance > room && (has_content || cut > word.glyphs.start) {
                break;
            }
            width += glyph.advance;
            cut += 1;
        }
        if cut == word.glyphs.start {
            return Some(index);
        }
        if cut == word.glyphs.end {
            return None;
        }
        let rest =
            super::Item { glyphs: cut..word.glyphs.end, width: word.width - width, may_break_before: false, ..word };
        self.items[index].glyphs.end = cut;
        self.items[index].width = width;
        self.items.insert(index + 1, rest);
        if self.next_float > index {
            self.next_float += 1;
        }
        self.deferred_floats.iter_mut().filter(|float| **float > index).for_each(|float| *float += 1);
        Some(index + 1)
    }

    fn float_width(&self, index: usize) -> f32 {
        let float = &self.objects[&self.items[index].id];
        float.output.size.width + float.margin.horizontal_axis_sum()
    }

    /// <https://drafts.csswg.org/css2/#float-position>
    pub(super) fn place_float(&mut self, index: usize, top: f32) {
        let id = self.items[index].id;
        let style = &self.flow.tree[id].style.taffy;
        let (Some(side), Some(float)) = (style.float.float_direction(), self.objects.get(&id)) else { return };
        let margin = float.margin;
        let at = self.context.place_floated_box(float.output.size + margin.sum_axes(), top, side, style.clear, false);
        self.place_object(id, Point { x: at.x + margin.left, y: at.y + margin.top });
    }

    /// Lays out atomic inlines and floats, and gives every item its width.
    pub(super) fn size_items(&mut self) {
        for item in &mut self.items {
            let style = &self.flow.tree[item.id].style;
            match item.kind {
                ItemKind::Open | ItemKind::Close => item.width = edge_width(style, item.kind, Some(self.width)),
                ItemKind::Atomic | ItemKind::Float => {
                    let margin = Edges::of(&style.taffy, Some(self.width)).margin;
                    let input = in_width(self.width - margin.horizontal_axis_sum(), self.parent_size);
                    let output = self.flow.compute(item.id, input, None);
                    if item.kind == ItemKind::Atomic {
                        item.width = output.size.width + margin.horizontal_axis_sum();
                    }
                    self.objects.insert(item.id, super::stack::Object { output, margin });
                }
                _ => {}
            }
        }
    }
}
