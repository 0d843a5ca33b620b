//! Sizing of replaced elements and form controls. <https://drafts.csswg.org/css2/#inline-replaced-width>

use taffy::{AvailableSpace, Baselines, LayoutInput, LayoutOutput, MaybeMath, OofCandidates, Point, RunMode, Size};

use super::{Edges, Flow, Sizes, in_width};
use crate::boxes::{BoxId, Content, Kind, Replaced, is_percentage};

/// <https://drafts.csswg.org/css-images/#default-object-size>
const DEFAULT_SIZE: Size<f32> = Size { width: 300.0, height: 150.0 };

impl Flow<'_> {
    pub(super) fn lay_out_replaced(&mut self, id: BoxId, input: LayoutInput) -> LayoutOutput {
        let replaced = &self.tree[id];
        let Content::Replaced(natural) = replaced.content else { return LayoutOutput::HIDDEN };
        let style = &replaced.style.taffy;
        let edges = Edges::of(style, input.parent_size.width);
        let inset = edges.inset_size();
        let inner = |size: Size<Option<f32>>| size.maybe_sub(inset).maybe_max(Size::ZERO);
        let sizes = Sizes::of(style, &input);
        let (min, mut max) = (inner(sizes.min), inner(sizes.max));

        // https://drafts.csswg.org/css-sizing/#compressible
        let scales = is_percentage(style.size.width.into_raw())
            || (is_percentage(style.max_size.width.into_raw()) && natural.baseline.is_none());
        if scales && input.available_space.width == AvailableSpace::MinContent {
            max.width = Some(0.0);
        }
        let given = inner(input.known_dimensions).or(inner(sizes.preferred).maybe_clamp(min, max));
        let room = match input.available_space.width {
            AvailableSpace::Definite(width) => (width - inset.width).max(0.0),
            _ if scales => DEFAULT_SIZE.width,
            _ => 0.0,
        };
        let content = match replaced.children.first().filter(|_| natural.fits_content) {
            Some(&text) => {
                let widest = self.contribution(text, false, None);
                let fitting =
                    if input.available_space.width == AvailableSpace::MaxContent { widest } else { widest.min(room) };
                let width = given.width.unwrap_or(fitting.maybe_clamp(min.width, max.width));
                let known_dimensions = Size { width: Some(width), height: None };
                let measuring = LayoutInput {
                    run_mode: RunMode::ComputeSize,
                    known_dimensions,
                    ..in_width(width, known_dimensions)
                };
                let height = self.compute(text, measuring, None).size.height;
                Size { width, height: given.height.unwrap_or(height.maybe_clamp(min.height, max.height)) }
            }
            None => used_size(&natural, given, min, max, room),
        };

        let mut output = LayoutOutput::from_outer_size(content + inset);
        let baseline = natural.baseline.zip(natural.size.height);
        output.baselines = Baselines::from_first(
            baseline.map(|(baseline, height)| edges.inset().top + baseline + (content.height - height) / 2.0),
        );
        if input.run_mode == RunMode::PerformLayout {
            output.oof_candidates = self.lay_out_inside_replaced(id, &edges, content);
            output.oof_positioning_area = Some(edges.padding_area(output.size));
        }
        output
    }

    /// Lays out the text of a `<textarea>`, the options of a list box, or the `<foreignObject>`s of an SVG root.
    fn lay_out_inside_replaced(&mut self, id: BoxId, edges: &Edges, content: Size<f32>) -> OofCandidates {
        let mut candidates = OofCandidates::new();
        let parent = content.map(Some);
        for child in self.tree[id].children.clone() {
            let mut input = in_width(content.width, parent);
            let mut at = Point::ZERO;
            if self.tree[child].kind == Kind::Lines || self.tree[child].source.node().is_none() {
                input.known_dimensions.width = parent.width;
                at = Point { x: edges.inset().left, y: edges.inset().top };
            }
            let mut output = self.compute(child, input, None);
            self.place_child(child, at, parent, &mut output, &mut candidates);
        }
        candidates
    }
}

/// The content size. `room` is the width taken by an image that has a ratio and no size.
fn used_size(
    natural: &Replaced,
    given: Size<Option<f32>>,
    min: Size<Option<f32>>,
    max: Size<Option<f32>>,
    room: f32,
) -> Size<f32> {
    let Some(ratio) = natural.ratio else {
        return given.unwrap_or(natural.size.unwrap_or(DEFAULT_SIZE).maybe_clamp(min, max));
    };
    let width_for = |height: f32| (height * ratio).maybe_clamp(min.width, max.width);
    let height_for = |width: f32| (width / ratio).maybe_clamp(min.height, max.height);
    match (given.width, given.height) {
        (Some(width), Some(height)) => Size { width, height },
        (Some(width), None) => Size { width, height: height_for(width) },
        (None, Some(height)) => Size { width: width_for(height), height },
        (None, None) => {
            let width = natural.size.width.or(natural.size.height.map(|height| height * ratio)).unwrap_or(room);
            let width = width_for(height_for(width));
            Size { width, height: height_for(width) }
        }
    }
}
