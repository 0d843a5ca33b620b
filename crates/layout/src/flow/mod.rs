//! Sizing and placing boxes: picks the algorithm for each box, and caches what it gives.

mod cache;
mod columns;
mod constraints;
mod flex;
mod overrides;
mod ratio;
mod replaced;
mod taffy_tree;

pub(crate) use cache::Cache;
pub(crate) use columns::Columns;
pub(crate) use constraints::{Edges, Sizes, calc, in_width, measuring};
use taffy::{
    AvailableSpace, Baselines, BlockContext, BoxSizing, Layout, LayoutContainingBlock, LayoutInput, LayoutOutput,
    LengthPercentageAuto, MaybeMath, OofCandidates, OofPositioningArea, Point, RequestedAxis, RunMode, Size,
    SizingMode,
};

use crate::boxes::{BoxId, BoxTree, IntrinsicSize, Kind, Level};
use crate::text::Fonts;

/// One pass of layout over a document.
pub(crate) struct Flow<'a> {
    pub tree: &'a mut BoxTree,
    pub fonts: &'a mut Fonts,
    /// How many boxes have been laid out rather than found in a cache.
    pub laid_out: usize,
}

impl<'a> Flow<'a> {
    pub fn new(tree: &'a mut BoxTree, fonts: &'a mut Fonts) -> Self {
        Self { tree, fonts, laid_out: 0 }
    }

    /// Lays out what is invalid under a viewport box. Returns whether anything was.
    pub fn lay_out_viewport(&mut self, viewport: BoxId, size: Size<f32>) -> bool {
        let before = self.laid_out;
        let input = LayoutInput { known_dimensions: size.map(Some), ..in_width(size.width, size.map(Some)) };
        self.compute(viewport, input, None);
        self.place(viewport, Layout { size, ..Layout::new() });
        self.laid_out != before
    }

    pub fn place(&mut self, id: BoxId, layout: Layout) {
        let placed = &mut self.tree[id];
        if placed.layout.size != layout.size {
            placed.extent.set(None);
        }
        placed.layout = layout;
    }

    pub fn compute(&mut self, id: BoxId, input: LayoutInput, mut context: Option<&mut BlockContext>) -> LayoutOutput {
        let mut input = constraints::simplify(&self.tree[id], input);
        if let Some(width) = self.shrink_to_fit(id, &input) {
            if input.run_mode == RunMode::ComputeSize && input.axis == RequestedAxis::Horizontal {
                return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
            }
            input.known_dimensions.width = Some(width);
            input = constraints::simplify(&self.tree[id], input);
        }

        let beside_floats = context.as_ref().is_some_and(|context| context.has_active_floats(0.0));
        if let Some(output) = self.tree[id].cache.get(&input).filter(|_| !beside_floats) {
            return output.clone();
        }

        let laid_out_before = self.laid_out;
        self.resolve_intrinsic_limits_of_children(id);
        let overridden = self.lift_limits(id, &input);
        let mut output = self.run_algorithm(id, input, context.as_deref_mut());
        self.restore_styles(overridden);
        if input.run_mode == RunMode::PerformLayout {
            self.laid_out += 1;
            self.finish(id, &mut output);
        }

        let cache = &mut self.tree[id].cache;
        // Measuring lays out floats and baseline-aligned boxes, which overwrites what the cached layout left in them.
        if self.laid_out != laid_out_before {
            cache.forget_layout();
        }
        // A cached result would not put its floats in the formatting context again.
        let adds_floats = context.is_some_and(|context| context.floated_content_height_contribution().is_finite());
        if !beside_floats && !adds_floats {
            cache.store(input, output.clone());
        }
        output
    }

    fn run_algorithm(&mut self, id: BoxId, mut input: LayoutInput, context: Option<&mut BlockContext>) -> LayoutOutput {
        let style = &self.tree[id].style;
        if style.contains_width && input.known_dimensions.width.is_none() {
            let (sizes, empty) =
                (Sizes::of(&style.taffy, &input), Edges::of(&style.taffy, input.parent_size.width).inset_size());
            input.known_dimensions.width =
                sizes.preferred.width.or(Some(empty.width)).maybe_clamp(sizes.min.width, sizes.max.width);
        }
        if let Some(columns) = style.columns {
            return self.lay_out_columns(id, input, columns);
        }
        match self.tree[id].kind {
            Kind::Block if style.taffy.aspect_ratio.is_some() => self.lay_out_with_ratio(id, input, context),
            Kind::Lines => self.lay_out_lines(id, input, context),
            Kind::Flex => self.lay_out_flex(id, input),
            Kind::Grid => taffy::compute_grid_layout(self, id.into(), input),
            Kind::Table => self.lay_out_table(id, input),
            Kind::Replaced => self.lay_out_replaced(id, input),
            _ => taffy::compute_block_layout(self, id.into(), input, context),
        }
    }

    fn finish(&mut self, id: BoxId, output: &mut LayoutOutput) {
        if let Some(area) = output.oof_positioning_area {
            self.claim_out_of_flow(id, area, &mut output.oof_candidates);
        }
        let last = match self.tree[id].kind {
            Kind::Lines => output.baselines.last,
            Kind::Block | Kind::Cell => self.last_baseline_of_children(id),
            _ => output.baselines.first,
        };
        let finished = &mut self.tree[id];
        finished.baselines = Baselines { first: output.baselines.first, last };
        finished.extent.set(None);
    }

    /// <https://drafts.csswg.org/css-align/#baseline-export>
    fn last_baseline_of_children(&self, id: BoxId) -> Option<f32> {
        let children = self.tree[id].children.iter().rev().map(|&child| &self.tree[child]);
        children.filter(|child| child.style.level == Level::Block && child.kind != Kind::Table).find_map(|child| {
            let baseline = match child.kind {
                Kind::Block if child.style.is_scroll_container() => {
                    child.layout.size.height + child.layout.margin.bottom
                }
                _ => child.baselines.last?,
            };
            Some(child.layout.location.y + baseline)
        })
    }

    /// Lays out the candidates whose containing block is `id`, and leaves the others for its ancestors.
    pub fn claim_out_of_flow(&mut self, id: BoxId, area: OofPositioningArea, candidates: &mut OofCandidates) {
        self.clear_hoisted_children(id.into());
        let style = &self.tree[id].style;
        let (claims, direction) = (style.claims, style.taffy.direction);
        if claims.absolute && !candidates.is_empty() {
            let result =
                taffy::compute_oof_layout_for_area(self, id.into(), candidates.as_slice(), area, direction, claims);
            self.add_hoisted_children(id.into(), &result.hoisted);
            *candidates = result.unclaimed;
        }
    }

    /// The border-box width of the content, whatever the box's own `width` says.
    pub fn content_width(&mut self, id: BoxId, space: AvailableSpace, parent: Size<Option<f32>>) -> f32 {
        let input = LayoutInput { sizing_mode: SizingMode::ContentSize, parent_size: parent, ..measuring(space) };
        self.compute(id, input, None).size.width
    }

    /// Settles an automatic width from the two intrinsic ones, which stay cached when the space changes.
    /// <https://drafts.csswg.org/css-sizing/#fit-content-size>
    fn shrink_to_fit(&mut self, id: BoxId, input: &LayoutInput) -> Option<f32> {
        let AvailableSpace::Definite(available) = input.available_space.width else { return None };
        let sized = &self.tree[id];
        if input.known_dimensions.width.is_some() || matches!(sized.kind, Kind::Replaced | Kind::Table) {
            return None;
        }
        let sizes = Sizes::of(&sized.style.taffy, input);
        if sizes.preferred.width.is_some() || sized.style.taffy.aspect_ratio.is_some() {
            return None;
        }
        let keyword = sized.style.taffy.size.width;
        let inherent = input.sizing_mode == SizingMode::InherentSize;
        let mut width = self.content_width(id, AvailableSpace::MaxContent, input.parent_size);
        if inherent && keyword == taffy::Dimension::min_content() {
            width = self.content_width(id, AvailableSpace::MinContent, input.parent_size);
        } else if inherent && keyword.is_stretch() {
            width = available;
        } else if width > available && !(inherent && keyword == taffy::Dimension::max_content()) {
            width = available.max(self.content_width(id, AvailableSpace::MinContent, input.parent_size));
        }
        Some(width.maybe_clamp(sizes.min.width, sizes.max.width))
    }

    /// Taffy knows no keywords in `min-width` and `max-width`, so they are turned into lengths before it looks.
    fn resolve_intrinsic_limits_of_children(&mut self, id: BoxId) {
        for index in 0..self.tree[id].children.len() {
            self.resolve_intrinsic_limits(self.tree[id].children[index]);
        }
    }

    pub fn resolve_intrinsic_limits(&mut self, id: BoxId) {
        if self.tree[id].kind == Kind::Table {
            // Collapsing borders likewise change the style that the parent reads.
            self.table_grid(id);
        }
        let limited = &mut self.tree[id];
        let limits = limited.style.intrinsic_limits;
        if limits == [None, None] || std::mem::replace(&mut limited.limits_resolved, true) {
            return;
        }
        self.set_intrinsic_limits(id, [LengthPercentageAuto::auto(); 2]);
        let style = &self.tree[id].style.taffy;
        let inset =
            if style.box_sizing == BoxSizing::ContentBox { Edges::of(style, None).inset_size().width } else { 0.0 };
        let lengths = limits.map(|limit| {
            let space = match limit {
                Some(IntrinsicSize::MinContent) => AvailableSpace::MinContent,
                Some(IntrinsicSize::MaxContent) => AvailableSpace::MaxContent,
                None => return LengthPercentageAuto::auto(),
            };
            LengthPercentageAuto::length(self.content_width(id, space, Size::NONE) - inset)
        });
        self.set_intrinsic_limits(id, lengths);
    }

    fn set_intrinsic_limits(&mut self, id: BoxId, [min, max]: [LengthPercentageAuto; 2]) {
        let limited = &mut self.tree[id];
        let limits = limited.style.intrinsic_limits;
        let style = limited.style.taffy_mut();
        if limits[0].is_some() {
            style.min_size.width = min;
        }
        if limits[1].is_some() {
            style.max_size.width = max;
        }
        limited.cache.clear();
    }

    /// Places a box that this crate's own algorithms laid out, and passes on the out-of-flow boxes inside it.
    pub fn place_child(
        &mut self,
        id: BoxId,
        at: Point<f32>,
        parent: Size<Option<f32>>,
        output: &mut LayoutOutput,
        candidates: &mut OofCandidates,
    ) {
        let style = &self.tree[id].style;
        let Edges { margin, border, padding } = Edges::of(&style.taffy, parent.width);
        let location = at + style.relative_offset(parent);
        self.place(id, Layout { location, size: output.size, margin, border, padding, ..Layout::new() });
        output.oof_candidates.translate(location);
        candidates.append(&mut output.oof_candidates);
    }
}
