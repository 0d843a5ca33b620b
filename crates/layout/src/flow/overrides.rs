//! Styles that stand in for a box's own while Taffy looks at it, where Taffy would apply a size that does not count.

use std::rc::Rc;

use taffy::{
    AlignItems, AlignItemsKeyword, Dimension, LayoutInput, LengthPercentageAuto, RequestedAxis, RunMode, SizingMode,
};

use super::Flow;
use crate::boxes::{BoxId, Kind, Style};

/// A box with its own style, to be given back.
pub(super) type Overridden = (BoxId, Rc<Style>);

fn is_limit(min: LengthPercentageAuto, max: LengthPercentageAuto) -> bool {
    !max.is_auto() || !(min.is_auto() || min == LengthPercentageAuto::length(0.0))
}

impl Flow<'_> {
    fn override_style(&mut self, id: BoxId, change: impl FnOnce(&mut Style)) -> Overridden {
        let own = self.tree[id].style.taffy.clone();
        change(self.tree[id].style.taffy_mut());
        (id, own)
    }

    pub(super) fn restore_styles(&mut self, overridden: impl IntoIterator<Item = Overridden>) {
        for (id, own) in overridden {
            self.tree[id].style.taffy = own;
        }
    }

    /// The size of the content knows no minimum or maximum: <https://drafts.csswg.org/css-flexbox/#flex-base-size>
    pub(super) fn lift_limits(&mut self, id: BoxId, input: &LayoutInput) -> Option<Overridden> {
        let (kind, style) = (self.tree[id].kind, &self.tree[id].style.taffy);
        let measures_content = input.run_mode == RunMode::ComputeSize && input.sizing_mode == SizingMode::ContentSize;
        if !measures_content || !matches!(kind, Kind::Block | Kind::Flex | Kind::Grid) || style.aspect_ratio.is_some() {
            return None;
        }
        let auto = LengthPercentageAuto::auto();
        if input.axis == RequestedAxis::Horizontal {
            (input.known_dimensions.width.is_none() && is_limit(style.min_size.width, style.max_size.width))
                .then(|| self.override_style(id, |style| (style.min_size.width, style.max_size.width) = (auto, auto)))
        } else {
            (input.known_dimensions.height.is_none() && is_limit(style.min_size.height, style.max_size.height))
                .then(|| self.override_style(id, |style| (style.min_size.height, style.max_size.height) = (auto, auto)))
        }
    }

    /// For the items of a flex container whose height depends on them. An item of a row that has such a height is
    /// not stretched either: <https://drafts.csswg.org/css-flexbox/#algo-stretch>
    pub(super) fn drop_percentage_heights(&mut self, items: &[BoxId], row: Option<AlignItems>) -> Vec<Overridden> {
        let mut overridden = Vec::new();
        for &item in items {
            let style = &self.tree[item].style.taffy;
            let heights =
                [style.size.height.into_raw(), style.min_size.height.into_raw(), style.max_size.height.into_raw()];
            let [size, min, max] = heights.map(|height| height.uses_percentage());
            if !(size || min || max) {
                continue;
            }
            overridden.push(self.override_style(item, |style| {
                let alignment = row.map(|items| style.align_self.unwrap_or(items).keyword);
                if size && matches!(alignment, Some(AlignItemsKeyword::Normal | AlignItemsKeyword::Stretch)) {
                    style.align_self = Some(AlignItems::FLEX_START);
                }
                if size {
                    style.size.height = Dimension::auto();
                }
                if min {
                    style.min_size.height = LengthPercentageAuto::length(0.0);
                }
                if max {
                    style.max_size.height = LengthPercentageAuto::auto();
                }
            }));
        }
        overridden
    }
}
