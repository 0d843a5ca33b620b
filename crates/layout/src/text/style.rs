//! The inherited properties that inline layout reads, in a form that is cheap to compare.

use style::computed_values::direction::T as Direction;
use style::computed_values::text_wrap_mode::T as TextWrapMode;
use style::computed_values::white_space_collapse::T as WhiteSpaceCollapse;
use style::properties::ComputedValues;
use style::values::computed::{Length, LineHeight, OverflowWrap, TextAlign, WordBreak};
use style::values::generics::length::LengthOrNumber;
use style::values::specified::text::TextTransformCase;

use super::{Font, Fonts, floor_to_grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextStyle {
    pub font: Font,
    pub line_height: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// In spaces.
    pub tab_size: f32,
    pub collapse: WhiteSpaceCollapse,
    pub wraps: bool,
    pub word_break: WordBreak,
    pub overflow_wrap: OverflowWrap,
    pub case: TextTransformCase,
    pub align: TextAlign,
    /// The indent's length, and its fraction of the line.
    pub indent: (f32, f32),
    pub rtl: bool,
}

impl TextStyle {
    pub fn new(style: &ComputedValues, fonts: &mut Fonts) -> Self {
        let font = fonts.select(style.get_font());
        let size = style.get_font().font_size.computed_size();
        let text = style.get_inherited_text();
        let indent = |basis| text.text_indent.length.resolve(Length::new(basis)).px();
        Self {
            font,
            line_height: match style.get_font().line_height {
                LineHeight::Normal => font.height() + font.line_gap,
                LineHeight::Number(factor) => floor_to_grid(factor.0 * size.px()),
                LineHeight::Length(length) => (length.0.px() * 64.0).round() / 64.0,
            },
            letter_spacing: text.letter_spacing.0.resolve(size).px(),
            word_spacing: text.word_spacing.resolve(size).px(),
            tab_size: match &text.tab_size {
                LengthOrNumber::Number(spaces) => spaces.0,
                LengthOrNumber::Length(length) => length.0.px() / fonts.space_width(&font).max(1.0),
            },
            collapse: text.white_space_collapse,
            wraps: text.text_wrap_mode == TextWrapMode::Wrap,
            word_break: text.word_break,
            overflow_wrap: text.overflow_wrap,
            case: text.text_transform.case(),
            align: text.text_align,
            indent: (indent(0.0), indent(1.0) - indent(0.0)),
            rtl: style.get_inherited_box().direction == Direction::Rtl,
        }
    }

    pub fn collapses_spaces(&self) -> bool {
        matches!(self.collapse, WhiteSpaceCollapse::Collapse | WhiteSpaceCollapse::PreserveBreaks)
    }

    pub fn keeps_newlines(&self) -> bool {
        self.collapse != WhiteSpaceCollapse::Collapse
    }

    /// The part of the line height that lies above the baseline. <https://drafts.csswg.org/css2/#leading>
    pub fn above_baseline(&self) -> f32 {
        self.font.ascent + ((self.line_height - self.font.height()) / 2.0).floor()
    }
}
