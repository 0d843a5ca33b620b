//! The text that controls show.

use kurbo::{Point, Rect};
use style::computed_values::_webkit_text_security::T as TextSecurity;
use style::computed_values::direction::T as Direction;
use style::values::computed::TextAlign;
use style::values::specified::text::TextTransformCase;
use surefoot_dom::{Dom, ElementState, NodeId, local_name};
use surefoot_layout::Line;
use surefoot_style::{ComputedValues, PseudoElement};

use crate::painter::Painter;
use crate::space::Space;
use crate::surface::Surface;
use crate::text::{fill_color, on_baseline};

/// Stands for any hidden value, so that a picture does not tell its length.
const HIDDEN: &str = "••••••••";
/// More than this cannot fit in a field.
const MAX_SHOWN: usize = 2000;

impl Painter<'_> {
    /// Draws text that has no box of its own. `start` is on its baseline.
    pub fn write_line(&self, line: &Line, style: &ComputedValues, start: Point, space: &Space, surface: &mut Surface) {
        let ink = self.studio.ink(line, style, &self.studio.secrets.find_in_value(&line.characters));
        surface.write(&on_baseline(space, start), &ink, line, fill_color(style));
    }

    /// Centres a line in the height of `room`, and cuts it off at its sides.
    pub fn write_in(&self, text: &str, style: &ComputedValues, room: Rect, space: &Space, surface: &mut Surface) {
        let text: String = text.chars().take(MAX_SHOWN).collect();
        let text = match style.get_inherited_text().text_transform.case() {
            TextTransformCase::Uppercase => text.to_uppercase(),
            TextTransformCase::Lowercase => text.to_lowercase(),
            _ => text,
        };
        let line = self.studio.geometry.line(self.document, style, &text);
        let is_rtl = style.get_inherited_box().direction == Direction::Rtl;
        let share = match (style.get_inherited_text().text_align, is_rtl) {
            (TextAlign::Center | TextAlign::MozCenter, _) => 0.5,
            (TextAlign::Right | TextAlign::MozRight, _) | (TextAlign::End, false) | (TextAlign::Start, true) => 1.0,
            _ => 0.0,
        };
        let x = room.x0 + (room.width() - line.width()).max(0.0) * share;
        let y = room.center().y + (line.ascent() - line.descent()) / 2.0;
        let within = space.clipped(&room.inflate(0.0, line.size()).into());
        self.write_line(&line, style, Point::new(x, y - 0.01), &within, surface);
    }

    pub fn write_value(&self, field: NodeId, style: &ComputedValues, room: Rect, space: &Space, surface: &mut Surface) {
        let (dom, value) = (self.studio.dom, self.studio.dom.value(field));
        let is_hidden = dom.input_type(field) == Some("password")
            || self.studio.subject.sensitive.contains(&field)
            || style.get_inherited_text()._webkit_text_security != TextSecurity::None;
        match dom.input_type(field).and_then(|kind| date_text(kind, &value)) {
            Some(date) if !is_hidden => self.write_in(&date, style, room, space, surface),
            _ if value.is_empty() => self.write_placeholder(field, room, space, surface),
            _ => self.write_in(if is_hidden { HIDDEN } else { &value }, style, room, space, surface),
        }
    }

    pub fn write_placeholder(&self, field: NodeId, room: Rect, space: &Space, surface: &mut Surface) {
        let style = self.studio.subject.styles.pseudo(field, PseudoElement::Placeholder);
        let (Some(text), Some(style)) = (self.studio.dom.attr(field, "placeholder"), style) else { return };
        let Some(mut layer) = surface.layer(space, space.to_pixels(room.inflate(0.0, 8.0)), 0.0) else { return };
        self.write_in(&text.replace('\n', " "), style, room, &layer.unclipped(space), &mut layer);
        surface.merge(space, &layer, style.get_effects().opacity, Default::default());
    }
}

pub(crate) fn chosen_label(dom: &Dom, select: NodeId) -> Option<String> {
    let is_chosen =
        |&node: &NodeId| dom.is_html(node, &local_name!("option")) && dom.has_state(node, ElementState::CHECKED);
    let option = dom.descendants(select).find(is_chosen)?;
    let label = dom.attr(option, "label").map_or_else(|| dom.text_content(option), str::to_owned);
    Some(label.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
}

/// As Chromium shows it in American English. `None` for other kinds of field.
fn date_text(kind: &str, value: &str) -> Option<String> {
    let date = |date: &str| match date.split('-').collect::<Vec<_>>()[..] {
        [year, month, day] => format!("{month}/{day}/{year}"),
        _ => "mm/dd/yyyy".into(),
    };
    let time = |time: &str| match time.split_once(':').and_then(|(hour, rest)| Some((hour.parse::<u8>().ok()?, rest))) {
        Some((hour @ 0..24, rest)) => {
            format!("{:02}:{rest} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" })
        }
        _ => "--:-- --".into(),
    };
    let (day, moment) = value.split_once('T').unwrap_or_default();
    match kind {
        "date" => Some(date(value)),
        "time" => Some(time(value)),
        "datetime-local" => Some(format!("{}, {}", date(day), time(moment))),
        _ => None,
    }
}
