//! The automatic sizes of flex containers, where Chromium's differ from Taffy's.
//! <https://drafts.csswg.org/css-flexbox/#intrinsic-sizes>

use taffy::{
    AlignItemsKeyword, AvailableSpace, BoxSizing, FlexDirection, FlexWrap, LayoutInput, LayoutOutput, MaybeMath,
    MaybeResolve, RequestedAxis, ResolveOrZero, RunMode, Size, SizingMode,
};

use super::{Edges, Flow, Sizes, calc, in_width, measuring};
use crate::boxes::{BoxId, Style};

fn is_row(style: &Style) -> bool {
    matches!(style.flex_direction, FlexDirection::Row | FlexDirection::RowReverse)
}

/// A `flex-basis` that is a plain length, for the border box.
fn definite_basis(style: &Style, inset: f32) -> Option<f32> {
    let basis = style.flex_basis.maybe_resolve(None::<f32>, calc)?;
    Some(if style.box_sizing == BoxSizing::ContentBox { basis + inset } else { basis.max(inset) })
}

impl Flow<'_> {
    pub(super) fn lay_out_flex(&mut self, id: BoxId, input: LayoutInput) -> LayoutOutput {
        let style = &self.tree[id].style.taffy;
        let has_definite_height = match input.known_dimensions.height {
            Some(_) => input.known_dimensions_are_definite.height,
            None => style.size.height.maybe_resolve(input.parent_size.height, calc).is_some(),
        };
        if has_definite_height || style.aspect_ratio.is_some() {
            return self.size_and_flex(id, input);
        }
        let row = is_row(style).then_some(style.align_items);
        let overridden = self.drop_percentage_heights(&self.flex_items(id), row);
        let output = self.size_and_flex(id, input);
        self.restore_styles(overridden);
        output
    }

    fn size_and_flex(&mut self, id: BoxId, mut input: LayoutInput) -> LayoutOutput {
        let style = self.tree[id].style.taffy.clone();
        if style.aspect_ratio.is_some() || (!is_row(&style) && style.flex_wrap != FlexWrap::NoWrap) {
            return taffy::compute_flexbox_layout(self, id.into(), input);
        }
        let sizes = Sizes::of(&style, &input);
        let inset = Edges::of(&style, input.parent_size.width).inset_size();
        let width = input.known_dimensions.width.unwrap_or_else(|| {
            let narrowest = input.available_space.width == AvailableSpace::MinContent;
            let height = input.known_dimensions.height.or(sizes.preferred.height).maybe_sub(inset.height);
            let width =
                sizes.preferred.width.unwrap_or_else(|| self.flex_content_width(id, narrowest, height) + inset.width);
            width.maybe_clamp(sizes.min.width, sizes.max.width).max(inset.width)
        });
        if input.run_mode == RunMode::ComputeSize && input.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }
        input.known_dimensions.width = Some(width);

        if !is_row(&style)
            && input.known_dimensions.height.or(sizes.preferred.height).is_none()
            && let Some(height) = self.column_height(id, width - inset.width)
        {
            input.known_dimensions.height =
                Some((height + inset.height).maybe_clamp(sizes.min.height, sizes.max.height));
            input.known_dimensions_are_definite.height = false;
        }
        taffy::compute_flexbox_layout(self, id.into(), input)
    }

    fn flex_items(&self, id: BoxId) -> Vec<BoxId> {
        self.tree[id].children.iter().copied().filter(|&child| !self.tree[child].style.is_out_of_flow()).collect()
    }

    fn flex_content_width(&mut self, id: BoxId, narrowest: bool, height: Option<f32>) -> f32 {
        let style = self.tree[id].style.taffy.clone();
        let items = self.flex_items(id);
        if !is_row(&style) || (narrowest && style.flex_wrap != FlexWrap::NoWrap) {
            return items.into_iter().map(|item| self.contribution(item, narrowest, height)).fold(0.0, f32::max);
        }
        let gaps = style.gap.width.resolve_or_zero(None::<f32>, calc) * items.len().saturating_sub(1) as f32;
        items.into_iter().map(|item| self.row_contribution(item, narrowest, height)).sum::<f32>().max(0.0) + gaps
    }

    /// An item that cannot flex towards its content counts with its basis.
    fn row_contribution(&mut self, item: BoxId, narrowest: bool, height: Option<f32>) -> f32 {
        let outer = self.contribution(item, narrowest, height);
        let style = self.tree[item].style.taffy.clone();
        let edges = Edges::of(&style, None);
        let margins = edges.margin.horizontal_axis_sum();
        let Some(basis) = definite_basis(&style, edges.inset_size().width) else { return outer };
        let flexibility = if basis + margins < outer { style.flex_grow } else { style.flex_shrink };
        if flexibility > 0.0 {
            return outer;
        }
        let sizes = Sizes::of(&style, &measuring(AvailableSpace::MinContent));
        let min = sizes.min.width.or_else(|| {
            let scrolls = self.tree[item].style.is_scroll_container();
            (!scrolls).then(|| {
                self.content_width(item, AvailableSpace::MinContent, Size::NONE).maybe_min(sizes.preferred.width)
            })
        });
        basis.maybe_clamp(min, sizes.max.width) + margins
    }

    /// The sum of the items' hypothetical heights; `None` where Taffy finds the same by itself.
    fn column_height(&mut self, id: BoxId, width: f32) -> Option<f32> {
        let items = self.flex_items(id);
        let is_limited = |style: &Style| {
            !style.max_size.height.is_auto()
                || !(style.flex_basis.is_auto() || style.size.height.is_auto())
                || (style.flex_grow > 0.0 && (!style.min_size.height.is_auto() || definite_basis(style, 0.0).is_some()))
        };
        if !items.iter().any(|&item| is_limited(&self.tree[item].style.taffy)) {
            return None;
        }
        let style = self.tree[id].style.taffy.clone();
        let gaps = style.gap.height.resolve_or_zero(None::<f32>, calc) * (items.len() - 1) as f32;
        Some(items.into_iter().map(|item| self.hypothetical_height(item, &style, width)).sum::<f32>().max(0.0) + gaps)
    }

    /// With margins. <https://drafts.csswg.org/css-flexbox/#algo-main-item>
    fn hypothetical_height(&mut self, item: BoxId, container: &Style, width: f32) -> f32 {
        let style = self.tree[item].style.taffy.clone();
        let edges = Edges::of(&style, Some(width));
        let room = (width - edges.margin.horizontal_axis_sum()).max(0.0);
        let mut input =
            LayoutInput { run_mode: RunMode::ComputeSize, ..in_width(room, Size { width: Some(width), height: None }) };
        let sizes = Sizes::of(&style, &input);
        let alignment = style.align_self.unwrap_or(container.align_items).keyword;
        let stretches = matches!(alignment, AlignItemsKeyword::Normal | AlignItemsKeyword::Stretch)
            && style.size.width.is_auto()
            && !style.margin.left.is_auto()
            && !style.margin.right.is_auto();
        input.known_dimensions.width =
            sizes.preferred.width.or(stretches.then_some(room)).maybe_clamp(sizes.min.width, sizes.max.width);
        input.sizing_mode = SizingMode::ContentSize;

        let content = self.compute(item, input, None).size.height;
        let basis = definite_basis(&style, edges.inset_size().height);
        let base = basis.or(sizes.preferred.height.filter(|_| style.flex_basis.is_auto())).unwrap_or(content);
        let automatic_min = content.maybe_min(sizes.preferred.height).maybe_min(sizes.max.height);
        let min = sizes.min.height.or((!self.tree[item].style.is_scroll_container()).then_some(automatic_min));
        base.maybe_clamp(min, sizes.max.height).max(edges.inset_size().height) + edges.margin.vertical_axis_sum()
    }
}
