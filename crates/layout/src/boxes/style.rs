//! A box's computed values, with what layout derives from them.

use std::rc::Rc;

use style::computed_values::border_collapse::T as BorderCollapse;
use style::computed_values::isolation::T as Isolation;
use style::computed_values::mix_blend_mode::T as MixBlendMode;
use style::computed_values::table_layout::T as TableLayout;
use style::properties::ComputedValues;
use style::servo_arc::Arc;
use style::values::computed::basic_shape::ClipPath;
use style::values::computed::table::CaptionSide;
use style::values::computed::{AlignmentBaseline, BaselineShift, Length, MaxSize, Size as StyleSize, ZIndex};
use style::values::generics::box_::BaselineShiftKeyword;
use style::values::specified::box_::{Contain, WillChangeBits};
use stylo_taffy::{Atom, convert};
use taffy::{
    AlignContent, CompactLength, ContainingBlockClaims, Dimension, Display, MaybeResolve, Overflow, Point, Position,
    Rect, ResolveOrZero, Size,
};

use super::{Kind, Level, Role};
use crate::anchors::{aligns_to_anchor, without_anchor_functions};
use crate::flow::{Columns, calc};
use crate::geometry::has_transform;
use crate::text::{Fonts, TextStyle};

pub(crate) type Style = taffy::Style<Atom>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum VerticalAlign {
    Raised(f32),
    Sub,
    Super,
    Middle,
    TextTop,
    TextBottom,
    Top,
    Bottom,
}

impl VerticalAlign {
    pub const BASELINE: Self = Self::Raised(0.0);

    fn of(style: &ComputedValues, line_height: f32) -> Self {
        match (style.get_box().alignment_baseline, &style.get_box().baseline_shift) {
            (AlignmentBaseline::Middle, _) | (_, BaselineShift::Keyword(BaselineShiftKeyword::Center)) => Self::Middle,
            (AlignmentBaseline::TextTop, _) => Self::TextTop,
            (AlignmentBaseline::TextBottom, _) => Self::TextBottom,
            (_, BaselineShift::Keyword(BaselineShiftKeyword::Sub)) => Self::Sub,
            (_, BaselineShift::Keyword(BaselineShiftKeyword::Super)) => Self::Super,
            (_, BaselineShift::Keyword(BaselineShiftKeyword::Top)) => Self::Top,
            (_, BaselineShift::Keyword(BaselineShiftKeyword::Bottom)) => Self::Bottom,
            (_, BaselineShift::Length(length)) => Self::Raised(length.resolve(Length::new(line_height)).px()),
        }
    }

    /// For table cells, every other value means `baseline`.
    pub fn is_by_baseline(self) -> bool {
        !matches!(self, Self::Top | Self::Middle | Self::Bottom)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntrinsicSize {
    MinContent,
    MaxContent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stacking {
    None,
    /// Painted with the positioned boxes, but its positioned descendants are not bound by it.
    Positioned,
    Context(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TableStyle {
    pub spacing: Size<f32>,
    pub collapses_borders: bool,
    pub is_fixed: bool,
    pub caption_side: CaptionSide,
    /// As specified, before any collapsing.
    pub border: Rect<f32>,
}

#[derive(Clone)]
pub(crate) struct BoxStyle {
    /// For anonymous boxes and text, the parent's: only inherited properties may be read from it.
    pub computed: Arc<ComputedValues>,
    /// Its `calc()` values point into `computed` or `lenders`.
    pub taffy: Rc<Style>,
    pub lenders: Vec<Arc<ComputedValues>>,
    /// For a box that anchors place, what `taffy` was before they did.
    pub unanchored: Option<Rc<Style>>,
    pub columns: Option<Columns>,
    pub text: TextStyle,
    pub table: TableStyle,
    pub level: Level,
    pub vertical_align: VerticalAlign,
    pub claims: ContainingBlockClaims,
    /// The keywords in `min-width` and `max-width`.
    pub intrinsic_limits: [Option<IntrinsicSize>; 2],
    /// Whether the box's own layout reads the size of its containing block.
    pub depends_on_parent: Size<bool>,
    /// The box is as wide as if it were empty. <https://drafts.csswg.org/css-contain/#containment-inline-size>
    pub contains_width: bool,
    pub line_clamp: Option<u32>,
    pub order: i32,
    pub is_anonymous: bool,
    /// The box was inline-level before it was taken out of flow.
    pub was_inline: bool,
    pub is_button: bool,
    pub is_svg_root: bool,
    pub is_in_top_layer: bool,
    /// The baseline is the bottom of the border box, not of the margin box.
    pub sits_on_border_edge: bool,
    pub has_transform: bool,
    pub has_clip: bool,
}

pub(crate) fn is_percentage(length: CompactLength) -> bool {
    length.is_plain_calc() || length.tag() == CompactLength::PERCENT_TAG
}

thread_local! {
    static PLAIN_BLOCK: Rc<Style> = Rc::new(Style { display: Display::Block, ..Style::default() });
}

/// Chromium rounds widths down to 1/64 px, so six of 16.66667% fit on a line. Dropping the last digits does the same.
fn rounded_down(width: Dimension) -> Dimension {
    const STEPS: f32 = 100_000.0;
    if width.tag() != CompactLength::PERCENT_TAG {
        return width;
    }
    let steps = width.value() * STEPS;
    let is_whole = (steps - steps.round()).abs() < 0.02;
    if is_whole { width } else { Dimension::percent(steps.floor() / STEPS) }
}

impl BoxStyle {
    pub fn new(computed: &Arc<ComputedValues>, Role { kind, level }: Role, fonts: &mut Fonts) -> Self {
        let text = TextStyle::new(computed, fonts);
        let vertical_align = VerticalAlign::of(computed, text.line_height);
        let plain = without_anchor_functions(computed);
        let mut taffy = convert::to_taffy_style(plain.as_ref().unwrap_or(computed));
        (taffy.size.width, taffy.flex_basis) = (rounded_down(taffy.size.width), rounded_down(taffy.flex_basis));
        let is_anchored = level == Level::OutOfFlow && (plain.is_some() || aligns_to_anchor(computed));
        let columns = Columns::of(computed).filter(|_| kind == Kind::Block);
        if kind == Kind::Block && (columns.is_some() || computed.writing_mode.is_vertical()) {
            taffy.display = Display::FlowRoot;
            // Which makes Taffy leave an automatic width to the box itself.
            taffy.item_is_compressible_replaced |= computed.writing_mode.is_vertical();
        }
        let table = TableStyle::of(computed, taffy.border.resolve_or_zero(None::<f32>, calc));
        adapt_to_kind(&mut taffy, kind, vertical_align, &table);
        let taffy = Rc::new(taffy);
        let position = computed.get_position();
        let any_side = |sides: Rect<CompactLength>| {
            [sides.left, sides.right, sides.top, sides.bottom].into_iter().any(is_percentage)
        };
        let any_size = |axis| {
            let sizes = [
                taffy.size.get_abs(axis).into_raw(),
                taffy.min_size.get_abs(axis).into_raw(),
                taffy.max_size.get_abs(axis).into_raw(),
            ];
            sizes.into_iter().any(is_percentage)
        };
        Self {
            text,
            table,
            level,
            vertical_align,
            claims: match kind {
                Kind::Inline => convert::inline_containing_block_claims(computed),
                _ => convert::containing_block_claims(computed),
            },
            intrinsic_limits: [
                match position.min_width {
                    StyleSize::MinContent | StyleSize::FitContent => Some(IntrinsicSize::MinContent),
                    StyleSize::MaxContent => Some(IntrinsicSize::MaxContent),
                    _ => None,
                },
                match position.max_width {
                    MaxSize::MinContent => Some(IntrinsicSize::MinContent),
                    MaxSize::MaxContent | MaxSize::FitContent => Some(IntrinsicSize::MaxContent),
                    _ => None,
                },
            ]
            .map(|limit| limit.filter(|_| !kind.is_fragmented() && (kind == Kind::Cell || !kind.is_table_part()))),
            depends_on_parent: Size {
                width: any_size(taffy::AbsoluteAxis::Horizontal)
                    || any_side(taffy.padding.map(|side| side.into_raw()))
                    || any_side(taffy.margin.map(|side| side.into_raw())),
                height: any_size(taffy::AbsoluteAxis::Vertical),
            },
            contains_width: computed.get_box().container_type.is_size_container_type()
                || computed.get_box().contain.intersects(Contain::INLINE_SIZE),
            line_clamp: None,
            order: position.order,
            is_anonymous: false,
            was_inline: Role { kind, level }.was_inline(computed),
            is_button: false,
            is_svg_root: false,
            is_in_top_layer: false,
            sits_on_border_edge: false,
            has_transform: !kind.is_fragmented() && has_transform(computed),
            has_clip: !computed.get_effects().clip.is_auto() || !matches!(computed.get_svg().clip_path, ClipPath::None),
            computed: computed.clone(),
            lenders: plain.into_iter().collect(),
            unanchored: is_anchored.then(|| taffy.clone()),
            columns,
            taffy,
        }
    }

    /// The style of an anonymous box, or of text, inside a box with this style.
    pub fn inherit(&self, Role { kind, level }: Role) -> Self {
        let mut taffy = PLAIN_BLOCK.with(Rc::clone);
        let table = TableStyle { is_fixed: false, border: Rect::ZERO, ..self.table };
        if !matches!(kind, Kind::Text | Kind::Lines) {
            let own = Rc::make_mut(&mut taffy);
            (own.direction, own.text_align) = (self.taffy.direction, self.taffy.text_align);
            adapt_to_kind(own, kind, VerticalAlign::BASELINE, &table);
        }
        Self {
            computed: self.computed.clone(),
            taffy,
            lenders: Vec::new(),
            unanchored: None,
            columns: None,
            text: self.text,
            table,
            level,
            vertical_align: VerticalAlign::BASELINE,
            claims: ContainingBlockClaims { absolute: false, fixed: false },
            intrinsic_limits: [None; 2],
            depends_on_parent: Size { width: false, height: kind == Kind::Lines },
            contains_width: false,
            line_clamp: self.line_clamp,
            order: 0,
            is_anonymous: true,
            was_inline: false,
            is_button: false,
            is_svg_root: false,
            is_in_top_layer: false,
            sits_on_border_edge: false,
            has_transform: false,
            has_clip: false,
        }
    }

    pub fn taffy_mut(&mut self) -> &mut Style {
        Rc::make_mut(&mut self.taffy)
    }

    /// Whether a layout made with `other` holds for this style too.
    pub fn lays_out_like(&self, other: &Self) -> bool {
        let facts = |style: &Self| {
            let flags = (
                style.sits_on_border_edge,
                style.contains_width,
                style.computed.clone_display(),
                style.computed.writing_mode,
                style.columns,
            );
            (
                style.text,
                style.table,
                style.vertical_align,
                style.claims,
                style.intrinsic_limits,
                style.line_clamp,
                flags,
            )
        };
        (Rc::ptr_eq(&self.taffy, &other.taffy) || self.taffy == other.taffy) && facts(self) == facts(other)
    }

    pub fn is_out_of_flow(&self) -> bool {
        self.level == Level::OutOfFlow
    }

    pub fn is_scroll_container(&self) -> bool {
        self.taffy.overflow.y.is_scroll_container()
    }

    /// <https://drafts.csswg.org/css-position/#relpos-insets>
    pub fn relative_offset(&self, parent: Size<Option<f32>>) -> Point<f32> {
        if self.taffy.position != Position::Relative {
            return Point::ZERO;
        }
        let inset = self.taffy.inset;
        let offset = |start: taffy::LengthPercentageAuto, end: taffy::LengthPercentageAuto, basis: Option<f32>| {
            start.maybe_resolve(basis, calc).or(end.maybe_resolve(basis, calc).map(|end| -end)).unwrap_or(0.0)
        };
        Point { x: offset(inset.left, inset.right, parent.width), y: offset(inset.top, inset.bottom, parent.height) }
    }

    /// `is_item` says that the parent is a flex or grid container. <https://drafts.csswg.org/css2/#z-index>
    pub fn stacking(&self, is_item: bool) -> Stacking {
        if self.is_anonymous {
            return Stacking::None;
        }
        let (style, position) = (&self.computed, self.taffy.position);
        let is_positioned = position != Position::Static;
        if let (ZIndex::Integer(z), true) = (style.clone_z_index(), is_positioned || is_item) {
            return Stacking::Context(z);
        }
        let will_isolate = WillChangeBits::STACKING_CONTEXT_UNCONDITIONAL | WillChangeBits::OPACITY;
        let is_isolated = matches!(position, Position::Fixed | Position::Sticky)
            || self.claims.fixed
            || style.get_effects().opacity < 1.0
            || style.get_effects().mix_blend_mode != MixBlendMode::Normal
            || style.get_box().isolation == Isolation::Isolate
            || style.get_box().will_change.bits.intersects(will_isolate)
            || !matches!(style.get_svg().clip_path, ClipPath::None);
        match (is_isolated, is_positioned) {
            (true, _) => Stacking::Context(0),
            (false, true) => Stacking::Positioned,
            (false, false) => Stacking::None,
        }
    }
}

impl TableStyle {
    fn of(style: &ComputedValues, border: Rect<f32>) -> Self {
        let table = style.get_inherited_table();
        let collapses_borders = table.border_collapse == BorderCollapse::Collapse;
        let spacing = Size { width: table.border_spacing.horizontal(), height: table.border_spacing.vertical() };
        Self {
            spacing: if collapses_borders { Size::ZERO } else { spacing.map(|length| length.to_f32_px().floor()) },
            collapses_borders,
            is_fixed: style.get_table().table_layout == TableLayout::Fixed,
            caption_side: table.caption_side,
            border,
        }
    }
}

/// Drops the properties that do not apply to a kind of box, and tells Taffy which boxes hold their own floats.
fn adapt_to_kind(style: &mut Style, kind: Kind, align: VerticalAlign, table: &TableStyle) {
    let visible = Point { x: Overflow::Visible, y: Overflow::Visible };
    match kind {
        Kind::Inline | Kind::Break | Kind::Section | Kind::Row | Kind::Column | Kind::ColumnGroup => {
            style.overflow = visible
        }
        Kind::Table => {
            style.display = Display::FlowRoot;
            style.item_is_table = true;
            style.overflow = style.overflow.map(|overflow| match overflow {
                Overflow::Hidden | Overflow::Clip => Overflow::Clip,
                _ => Overflow::Visible,
            });
            if table.collapses_borders {
                style.padding = Rect::zero();
            }
        }
        Kind::Cell => {
            style.display = Display::FlowRoot;
            style.margin = Rect::zero();
            style.min_size.height = taffy::LengthPercentageAuto::auto();
            style.max_size.height = taffy::LengthPercentageAuto::auto();
            style.align_content = match align {
                VerticalAlign::Middle => AlignContent::CENTER,
                VerticalAlign::Bottom => AlignContent::END,
                _ => style.align_content,
            };
        }
        Kind::Replaced => {
            style.display = Display::FlowRoot;
            style.item_is_replaced = true;
            style.item_is_compressible_replaced = true;
            style.aspect_ratio = None;
        }
        Kind::Viewport | Kind::Caption => style.display = Display::FlowRoot,
        Kind::Block if style.display != Display::Block => style.display = Display::FlowRoot,
        _ => {}
    }
}
