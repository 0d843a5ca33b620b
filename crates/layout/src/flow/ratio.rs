//! A block with an `aspect-ratio` grows to hold its content. <https://drafts.csswg.org/css-sizing-4/#aspect-ratio-minimum>

use taffy::{BlockContext, LayoutInput, LayoutOutput, MaybeMath, RequestedAxis, RunMode, SizingMode};

use super::{Edges, Flow, Sizes};
use crate::boxes::BoxId;

impl Flow<'_> {
    pub(super) fn lay_out_with_ratio(
        &mut self,
        id: BoxId,
        input: LayoutInput,
        context: Option<&mut BlockContext>,
    ) -> LayoutOutput {
        let style = self.tree[id].style.taffy.clone();
        let sizes = Sizes::of(&style, &LayoutInput { sizing_mode: SizingMode::InherentSize, ..input });
        let may_grow = sizes.preferred.height.is_none()
            && style.min_size.height.is_auto()
            && !self.tree[id].style.is_scroll_container();
        if !may_grow || input.axis == RequestedAxis::Horizontal {
            return taffy::compute_block_layout(self, id.into(), input, context);
        }
        // Percentages inside refer to the height that the ratio gives, so only a layout at that height tells.
        let input = LayoutInput { run_mode: RunMode::PerformLayout, ..input };
        let mut output = taffy::compute_block_layout(self, id.into(), input, context);
        self.laid_out += 1;
        let children = self.tree[id].children.iter().map(|&child| &self.tree[child]);
        let bottoms = children.filter(|child| !child.style.is_out_of_flow()).map(|child| {
            child.layout.location.y - child.style.relative_offset(output.size.map(Some)).y + child.layout.size.height
        });
        let edges = Edges::of(&style, input.parent_size.width);
        let needed = (bottoms.fold(0.0, f32::max) + edges.inset().bottom).maybe_min(sizes.max.height);
        if needed > output.size.height {
            output.size.height = needed;
            output.oof_positioning_area = Some(edges.padding_area(output.size));
        }
        output
    }
}
