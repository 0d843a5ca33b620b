//! The constraints that a box is laid out under, and its style resolved against them.

use taffy::{
    AvailableSpace, BoxSizing, LayoutInput, Line, MaybeMath, MaybeResolve, OofPositioningArea, Point, Rect,
    RequestedAxis, ResolveOrZero, RunMode, Size, SizingMode,
};

use crate::boxes::{Kind, LayoutBox, Style};

/// Evaluates a `calc()`. The pointer is into the computed values that the box's style keeps alive.
pub(crate) fn calc(value: *const (), basis: f32) -> f32 {
    stylo_taffy::convert::resolve_calc_value(value, basis)
}

/// Lays a box out at its own size, with `width` available to its border box.
pub(crate) fn in_width(width: f32, parent_size: Size<Option<f32>>) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::PerformLayout,
        axis: RequestedAxis::Both,
        parent_size,
        ..measuring(AvailableSpace::Definite(width.max(0.0)))
    }
}

/// Asks for a box's contribution to the width of its parent.
pub(crate) fn measuring(width: AvailableSpace) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::ComputeSize,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Horizontal,
        known_dimensions: Size::NONE,
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size: Size::NONE,
        available_space: Size { width, height: AvailableSpace::MaxContent },
        vertical_margins_are_collapsible: Line::FALSE,
    }
}

/// Erases what cannot affect this box, so that more requests find the same cache entry.
pub(super) fn simplify(target: &LayoutBox, mut input: LayoutInput) -> LayoutInput {
    let depends_on = target.style.depends_on_parent;
    input.parent_size.width = input.parent_size.width.filter(|_| depends_on.width);
    input.parent_size.height = input.parent_size.height.filter(|_| depends_on.height);
    if let Some(width) = input.known_dimensions.width {
        input.available_space.width = AvailableSpace::Definite(width);
    }
    // An automatic height is the content's, whatever the room.
    input.available_space.height = input.known_dimensions.height.map_or(AvailableSpace::MaxContent, Into::into);
    input.known_dimensions_are_definite.width = true;
    input.known_dimensions_are_definite.height |= input.known_dimensions.height.is_none();
    if input.axis == RequestedAxis::Vertical || input.run_mode == RunMode::PerformLayout {
        input.axis = RequestedAxis::Both;
    }
    if input.axis == RequestedAxis::Horizontal {
        input.vertical_margins_are_collapsible = Line::FALSE;
    }
    if target.kind == Kind::Lines {
        input.sizing_mode = SizingMode::ContentSize;
    }
    input
}

/// Used margins, borders and padding. Automatic margins are zero.
#[derive(Clone, Copy)]
pub(crate) struct Edges {
    pub margin: Rect<f32>,
    pub border: Rect<f32>,
    pub padding: Rect<f32>,
}

impl Edges {
    pub fn of(style: &Style, parent_width: Option<f32>) -> Self {
        Self {
            margin: style.margin.resolve_or_zero(parent_width, calc),
            border: style.border.resolve_or_zero(parent_width, calc),
            padding: style.padding.resolve_or_zero(parent_width, calc),
        }
    }

    /// From the border edge to the content edge.
    pub fn inset(&self) -> Rect<f32> {
        self.border + self.padding
    }

    pub fn inset_size(&self) -> Size<f32> {
        self.inset().sum_axes()
    }

    pub fn padding_area(&self, size: Size<f32>) -> OofPositioningArea {
        OofPositioningArea {
            size: size - self.border.sum_axes(),
            offset: Point { x: self.border.left, y: self.border.top },
        }
    }
}

/// The sizes that style asks for, as border-box lengths.
pub(crate) struct Sizes {
    pub preferred: Size<Option<f32>>,
    pub min: Size<Option<f32>>,
    pub max: Size<Option<f32>>,
}

impl Sizes {
    pub fn of(style: &Style, input: &LayoutInput) -> Self {
        let parent = input.parent_size;
        let inset = match style.box_sizing {
            BoxSizing::ContentBox => Edges::of(style, parent.width).inset_size(),
            BoxSizing::BorderBox => Size::ZERO,
        };
        Self {
            preferred: match input.sizing_mode {
                SizingMode::InherentSize => style.size.maybe_resolve(parent, calc).maybe_add(inset),
                SizingMode::ContentSize => Size::NONE,
            },
            min: style.min_size.maybe_resolve(parent, calc).maybe_add(inset),
            max: style.max_size.maybe_resolve(parent, calc).maybe_add(inset),
        }
    }
}
