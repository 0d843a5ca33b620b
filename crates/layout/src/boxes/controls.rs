//! The intrinsic sizes of form controls, as Chromium has them.
//! <https://html.spec.whatwg.org/multipage/rendering.html#form-controls>

use surefoot_dom::{NodeId, local_name};
use taffy::Size;

use super::{BoxStyle, Builder, Replaced};
use crate::text::TextStyle;

/// A `<textarea>` leaves this much room for a scrollbar, even when scrollbars are hidden.
const SCROLLBAR: f32 = 15.0;
/// The arrow and the padding inside a drop-down box.
const DROP_DOWN_CHROME: Size<f32> = Size { width: 20.0, height: 2.0 };
const OPTION_PADDING: f32 = 4.0;
const GROUP_INDENT: &str = "    ";

/// A control that is as high as one line of its text and `extra`.
fn one_line(width: f32, text: &TextStyle, extra: f32) -> Replaced {
    let size = Size { width, height: text.line_height + extra };
    Replaced { baseline: Some(text.above_baseline() + extra / 2.0), ..Replaced::sized(size) }
}

/// <https://drafts.csswg.org/css-forms/#field-sizing>
pub(super) fn fits_content(style: &BoxStyle) -> bool {
    surefoot_style::extension_value(&style.computed, "field-sizing").is_some_and(|value| value == "content")
}

impl Builder<'_> {
    pub(super) fn text_width(&mut self, text: &str, style: &TextStyle) -> f32 {
        crate::inline::line_width(text, style, self.fonts)
    }

    pub(super) fn control_dimensions(&mut self, element: NodeId, name: &str, style: &BoxStyle) -> Replaced {
        let text = &style.text;
        let em = text.font.size;
        match name {
            "progress" => Replaced::sized(Size { width: 10.0 * em, height: em }),
            "meter" => Replaced::sized(Size { width: 5.0 * em, height: em }),
            "textarea" if fits_content(style) => Replaced { fits_content: true, ..Replaced::default() },
            "textarea" => Replaced::sized(Size {
                width: (text.font.average_character_width() * self.count(element, "cols", 20)).ceil() + SCROLLBAR,
                height: text.line_height * self.count(element, "rows", 2),
            }),
            "select" => self.select_dimensions(element, style),
            _ => self.input_dimensions(element, style),
        }
    }

    fn count(&self, element: NodeId, attribute: &str, default: u32) -> f32 {
        self.integer_attribute(element, attribute).filter(|&count| count > 0).unwrap_or(default) as f32
    }

    fn input_dimensions(&mut self, input: NodeId, style: &BoxStyle) -> Replaced {
        let text = &style.text;
        let em = text.font.size;
        let label = |default| self.dom.attr(input, "value").unwrap_or(default);
        match self.dom.input_type(input).unwrap_or_default() {
            "checkbox" | "radio" if crate::properties::has_native_appearance(&style.computed) => {
                Replaced::sized(Size { width: 13.0, height: 13.0 })
            }
            "checkbox" | "radio" => Replaced::sized(Size::ZERO),
            "range" if style.computed.writing_mode.is_vertical() => {
                Replaced::sized(Size { width: 16.0, height: 129.0 })
            }
            "range" => Replaced::sized(Size { width: 129.0, height: 16.0 }),
            "color" => Replaced::sized(Size { width: 44.0, height: 23.0 }),
            "submit" => one_line(self.text_width(label("Submit"), text), text, 0.0),
            "reset" => one_line(self.text_width(label("Reset"), text), text, 0.0),
            "button" => one_line(self.text_width(label(""), text), text, 0.0),
            "file" => one_line((19.0 * em).floor(), text, 6.0),
            "date" => one_line(9.028 * em, text, 0.175 * em),
            "time" => one_line(7.428 * em, text, 0.375 * em),
            "datetime-local" => one_line(15.48 * em, text, 0.175 * em),
            "month" => one_line(11.279 * em, text, 0.175 * em),
            "week" => one_line(10.679 * em, text, 0.175 * em),
            _ if fits_content(style) => {
                let value = self.dom.value(input);
                let shown =
                    if value.is_empty() { self.dom.attr(input, "placeholder").unwrap_or_default() } else { &value };
                one_line(self.text_width(&shown.replace(' ', "\u{a0}"), text).max(1.0), text, 0.0)
            }
            kind => {
                let limit = |name| self.dom.attr(input, name).filter(|_| kind == "number").map(str::len);
                let (characters, spinner) = match (limit("min"), limit("max")) {
                    (Some(min), Some(max)) => (min.max(max) as f32, SCROLLBAR),
                    _ => (self.count(input, "size", 20), 0.0),
                };
                let width =
                    text.font.average_character_width() * (characters - 1.0) + text.font.widest_character_width();
                let line_height = text.line_height.max(text.font.height() + text.font.line_gap);
                one_line(width.ceil() + spinner, &TextStyle { line_height, ..*text }, 0.0)
            }
        }
    }

    /// How many options a `<select>` shows at once, unless it is a drop-down box.
    pub(super) fn list_box_rows(&self, select: NodeId) -> Option<f32> {
        let default = if self.dom.has_attribute(select, &local_name!("multiple")) { 4 } else { 1 };
        Some(self.count(select, "size", default)).filter(|&rows| rows > 1.0)
    }

    fn select_dimensions(&mut self, select: NodeId, style: &BoxStyle) -> Replaced {
        let dom = self.dom;
        let mut widest = 0.0_f32;
        for option in dom.descendants(select).filter(|&node| dom.is_html(node, &local_name!("option"))) {
            let label = dom.attr(option, "label").map_or_else(|| dom.text_content(option), str::to_owned);
            let indent = if dom.parent(option) == Some(select) { "" } else { GROUP_INDENT };
            let label = indent.to_owned() + &label.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            if fits_content(style) && !dom.has_state(option, surefoot_dom::ElementState::CHECKED) {
                continue;
            }
            widest = widest.max(self.text_width(&label, &style.text));
        }
        let font = style.text.font;
        if let Some(rows) = self.list_box_rows(select) {
            let row = (1.2 * font.size).round().max(font.height()) + 1.0;
            return Replaced::sized(Size { width: widest + OPTION_PADDING, height: rows * row });
        }
        if !crate::properties::has_native_appearance(&style.computed) {
            return one_line(widest.ceil(), &style.text, 0.0);
        }
        let text = TextStyle { line_height: font.height() + font.line_gap, ..style.text };
        one_line(widest.ceil() + DROP_DOWN_CHROME.width, &text, DROP_DOWN_CHROME.height)
    }
}
