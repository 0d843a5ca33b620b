//! An approximation of subgrids, which Taffy lacks. <https://drafts.csswg.org/css-grid/#subgrids>
//!
//! A subgrid takes a copy of its parent's column definitions. That is exact unless they are sized by their content.

use style::values::computed::GridTemplateComponent as Template;
use style::values::computed::length::NonNegativeLengthPercentageOrNormal;
use surefoot_dom::NodeId;
use surefoot_style::ComputedValues;
use taffy::{GridPlacement, GridTemplateComponent};

use super::{BoxStyle, Builder, Kind};

const MAX_TRACKS: usize = 1000;

pub(super) fn has_subgrid_columns(style: &ComputedValues) -> bool {
    matches!(style.get_position().grid_template_columns, Template::Subgrid(_))
}

impl Builder<'_> {
    pub(super) fn borrow_columns(&self, element: NodeId, style: &mut BoxStyle) {
        let parent = self.dom.flat_ancestors(element).find_map(|ancestor| self.tree.box_of(ancestor));
        let Some(parent) = parent.map(|id| &self.tree[id]).filter(|parent| parent.kind == Kind::Grid) else { return };
        let lender = &parent.style;
        style.lenders.extend(lender.lenders.iter().chain([&lender.computed]).cloned());
        let has_own_gap = style.computed.get_position().column_gap != NonNegativeLengthPercentageOrNormal::Normal;
        let own = style.taffy_mut();
        let mut tracks = Vec::new();
        for component in &lender.taffy.grid_template_columns {
            match component {
                GridTemplateComponent::Repeat(repeat) if let taffy::RepetitionCount::Count(times) = repeat.count => {
                    let repeated =
                        repeat.tracks.iter().cycle().take((usize::from(times) * repeat.tracks.len()).min(MAX_TRACKS));
                    tracks.extend(repeated.map(|&track| GridTemplateComponent::Single(track)));
                }
                other => tracks.push(other.clone()),
            }
        }
        let line = |placement: &GridPlacement<_>| match placement {
            GridPlacement::Line(line) if line.as_i16() > 0 => Some(line.as_i16() as usize - 1),
            GridPlacement::Line(line) => (tracks.len() + 1).checked_add_signed(line.as_i16().into()),
            _ => None,
        };
        let start = line(&own.grid_column.start).unwrap_or(0);
        let end = line(&own.grid_column.end).unwrap_or(match (&own.grid_column.start, &own.grid_column.end) {
            (GridPlacement::Span(span), _) | (_, GridPlacement::Span(span)) => start + usize::from(*span),
            _ => start + 1,
        });
        own.grid_template_columns = tracks.into_iter().take(end).skip(start).collect();
        if !has_own_gap {
            own.gap.width = lender.taffy.gap.width;
        }
    }
}
