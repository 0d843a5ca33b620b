//! Multi-column layout. <https://drafts.csswg.org/css-multicol/>
//!
//! The content is laid out as one column, which is then cut between blocks or lines. A block that is cut covers
//! all the columns that it reaches into.

use kurbo::Vec2;
use style::values::computed::ColumnCount;
use style::values::computed::length::{NonNegativeLengthOrAuto, NonNegativeLengthPercentageOrNormal};
use surefoot_style::{ComputedValues, extension_value};
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, MaybeMath, Point, RequestedAxis, RunMode, Size, SizingMode};

use super::{Edges, Flow, Sizes};
use crate::boxes::{BoxId, Kind, Level};

const MAX_COLUMNS: f32 = 1000.0;
const TOLERANCE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Columns {
    count: Option<f32>,
    width: Option<f32>,
    /// A length, and a fraction of the container's width.
    gap: (f32, f32),
}

impl Columns {
    pub fn of(style: &ComputedValues) -> Option<Self> {
        let count = match style.get_column().column_count {
            ColumnCount::Integer(count) => Some((count.0 as f32).min(MAX_COLUMNS)),
            ColumnCount::Auto => None,
        };
        let width = match style.get_column().column_width {
            NonNegativeLengthOrAuto::LengthPercentage(width) => Some(width.0.px().max(1.0)),
            NonNegativeLengthOrAuto::Auto => None,
        };
        count.or(width)?;
        let gap = |basis| match &style.get_position().column_gap {
            NonNegativeLengthPercentageOrNormal::LengthPercentage(gap) => {
                crate::geometry::resolve(&gap.0, basis) as f32
            }
            NonNegativeLengthPercentageOrNormal::Normal => style.get_font().font_size.computed_size().px(),
        };
        Some(Self { count, width, gap: (gap(0.0), gap(1.0) - gap(0.0)) })
    }
}

/// Where the single column is cut.
struct Cuts {
    /// The top of each piece.
    tops: Vec<f32>,
    height: f32,
    /// From one column to the next.
    step: f32,
    /// How far the first column is from the content's left edge.
    first: f32,
}

impl Cuts {
    fn column_at(&self, y: f32) -> usize {
        self.tops.partition_point(|&top| top <= y + TOLERANCE).saturating_sub(1)
    }

    fn shift(&self, column: usize) -> Point<f32> {
        Point { x: self.first + column as f32 * self.step, y: self.tops[0] - self.tops[column] }
    }
}

/// The tops of the columns that units fill, and the height of the tallest.
fn fill(units: &[(f32, f32)], top: f32, limit: f32) -> (Vec<f32>, f32) {
    let (mut tops, mut tallest) = (vec![top], 0.0_f32);
    for (index, &(start, end)) in units.iter().enumerate() {
        if index > 0 && start > tops[tops.len() - 1] && end - tops[tops.len() - 1] > limit {
            tops.push(start);
        }
        tallest = tallest.max(end - tops[tops.len() - 1]);
    }
    (tops, tallest)
}

/// The least height at which units take no more than `count` columns.
fn balanced_height(units: &[(f32, f32)], top: f32, count: usize) -> f32 {
    let (mut low, mut high) = (0.0, fill(units, top, f32::INFINITY).1);
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if fill(units, top, middle).0.len() <= count { high = middle } else { low = middle }
    }
    fill(units, top, high).1
}

impl Flow<'_> {
    pub(super) fn lay_out_columns(&mut self, id: BoxId, input: LayoutInput, columns: Columns) -> LayoutOutput {
        let style = &self.tree[id].style.taffy;
        let (sizes, edges) = (Sizes::of(style, &input), Edges::of(style, input.parent_size.width));
        let inset = edges.inset_size();
        let single = LayoutInput { sizing_mode: SizingMode::ContentSize, known_dimensions: Size::NONE, ..input };
        let width = input.known_dimensions.width.unwrap_or_else(|| {
            let width = sizes.preferred.width.unwrap_or_else(|| {
                let measuring =
                    LayoutInput { run_mode: RunMode::ComputeSize, axis: RequestedAxis::Horizontal, ..single };
                let content = taffy::compute_block_layout(self, id.into(), measuring, None).size.width - inset.width;
                (content.maybe_max(columns.width) + columns.gap.0) * columns.count.unwrap_or(1.0) - columns.gap.0
                    + inset.width
            });
            width.maybe_clamp(sizes.min.width, sizes.max.width)
        });
        if input.run_mode == RunMode::ComputeSize && input.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }

        // https://drafts.csswg.org/css-multicol/#pseudo-algorithm
        let room = (width - inset.width).max(0.0);
        let gap = columns.gap.0 + columns.gap.1 * room;
        let fitting = columns.width.map_or(MAX_COLUMNS, |width| ((room + gap) / (width + gap)).floor());
        let count = fitting.min(columns.count.unwrap_or(MAX_COLUMNS)).max(1.0);
        let column = ((room + gap) / count - gap).max(0.0);
        let single = LayoutInput {
            run_mode: RunMode::PerformLayout,
            known_dimensions: Size { width: Some(column + inset.width), height: None },
            available_space: Size { width: AvailableSpace::Definite(column + inset.width), ..input.available_space },
            ..single
        };
        let mut output = taffy::compute_block_layout(self, id.into(), single, None);
        self.laid_out += 1;

        let mut units = Vec::new();
        self.collect_units(id, 0.0, &mut units);
        let top = edges.inset().top;
        let given = input.known_dimensions.height.or(sizes.preferred.height);
        let limit = given.or(sizes.max.height).maybe_sub(inset.height);
        let is_sequential =
            extension_value(&self.tree[id].style.computed, "column-fill").is_some_and(|fill| fill == "auto");
        let wanted = if is_sequential { f32::INFINITY } else { balanced_height(&units, top, count as usize) };
        let (tops, height) = fill(&units, top, wanted.maybe_min(limit) + TOLERANCE);
        let (first, step) =
            if self.tree[id].style.text.rtl { (room - column, -column - gap) } else { (0.0, column + gap) };
        self.distribute(id, &Cuts { tops, height, step, first }, 0.0, Point::ZERO);

        let height = given.unwrap_or(height + inset.height).maybe_clamp(sizes.min.height, sizes.max.height);
        output.size = Size { width, height };
        output.oof_positioning_area = Some(edges.padding_area(output.size));
        output
    }

    fn may_cut(&self, id: BoxId) -> bool {
        let (block, style) = (&self.tree[id], &self.tree[id].style);
        let avoids = |name| extension_value(&style.computed, name).is_some_and(|value| value.starts_with("avoid"));
        match block.kind {
            Kind::Lines => true,
            Kind::Block => {
                let is_whole =
                    style.is_scroll_container() || style.is_button || style.has_transform || style.columns.is_some();
                !is_whole
                    && style.level == Level::Block
                    && style.taffy.size.height.is_auto()
                    && block.hoisted.is_empty()
                    && !block.children.is_empty()
                    && !avoids("break-inside")
                    && !avoids("page-break-inside")
            }
            _ => false,
        }
    }

    /// Lists the top and the bottom of each thing that cannot be cut. `origin` is the top of the box.
    fn collect_units(&self, id: BoxId, origin: f32, units: &mut Vec<(f32, f32)>) {
        let parent = &self.tree[id];
        if parent.kind == Kind::Lines {
            // Two lines stay together at each end, as the initial `orphans` and `widows` ask.
            let count = parent.line_bottoms.len();
            let mut top = origin;
            for (index, bottom) in parent.line_bottoms.iter().enumerate() {
                if index + 1 == count || (index > 0 && index + 2 < count) {
                    units.push((std::mem::replace(&mut top, origin + bottom), origin + bottom));
                }
            }
            return;
        }
        for &child in parent.children.iter().filter(|&&child| !self.tree[child].style.is_out_of_flow()) {
            let layout = &self.tree[child].layout;
            let (top, first) = (origin + layout.location.y, units.len());
            let bottom = top + layout.size.height;
            if self.may_cut(child) {
                self.collect_units(child, top, units);
            }
            if units.len() == first {
                units.push((top, bottom));
            }
            units[first].0 = top;
            units.last_mut().into_iter().for_each(|last| last.1 = last.1.max(bottom));
        }
    }

    /// Moves what is in a box to its columns. The box had its top at `origin`, and has itself been moved by `moved`.
    fn distribute(&mut self, id: BoxId, cuts: &Cuts, origin: f32, moved: Point<f32>) {
        for child in self.tree[id].children.clone() {
            let may_cut = self.may_cut(child);
            let placed = &mut self.tree[child];
            if placed.style.is_out_of_flow() {
                continue;
            }
            placed.extent.set(None);
            if placed.kind.is_fragmented() {
                for fragment in &mut placed.fragments {
                    let shift = cuts.shift(cuts.column_at(origin + fragment.rect.center().y as f32));
                    fragment.rect = fragment.rect + Vec2::new((shift.x - moved.x).into(), (shift.y - moved.y).into());
                }
                self.distribute(child, cuts, origin, moved);
                continue;
            }
            let top = origin + placed.layout.location.y;
            let (first, last) =
                (cuts.column_at(top), cuts.column_at(top + placed.layout.size.height - 2.0 * TOLERANCE));
            let is_cut = may_cut && last > first;
            let mut shift = cuts.shift(first);
            if is_cut {
                shift = Point { x: shift.x.min(cuts.shift(last).x), y: cuts.tops[0] - top };
                placed.layout.size.width += (last - first) as f32 * cuts.step.abs();
                placed.layout.size.height = cuts.height;
                placed.cache.forget_layout();
            }
            placed.layout.location = placed.layout.location + Point { x: shift.x - moved.x, y: shift.y - moved.y };
            if is_cut {
                self.distribute(child, cuts, top, shift);
            }
        }
    }
}
