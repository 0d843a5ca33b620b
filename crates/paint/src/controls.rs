//! Form controls, in the look that Chromium gives them. <https://drafts.csswg.org/css-ui/#appearance-switching>

use kurbo::{Insets, Point, Rect, Vec2};
use resvg::tiny_skia::{Color, Stroke};
use style::values::computed::BorderStyle;
use style::values::specified::box_::Appearance;
use surefoot_dom::{Dom, ElementState, NodeId};
use surefoot_layout::Placed;
use surefoot_style::ComputedValues;

use crate::clip::polyline;
use crate::color::{self, rgb};
use crate::fields::chosen_label;
use crate::painter::Painter;
use crate::rounded::Rounded;
use crate::space::Space;
use crate::surface::Surface;

const EDGE: u32 = 0x767676;
const FACE: u32 = 0xefefef;
const ACCENT: u32 = 0x0075ff;
const DISABLED: u32 = 0xcbcbcb;

fn is_native(style: &ComputedValues) -> bool {
    style.clone_appearance() != Appearance::None
}

/// Such a control has no background.
pub(crate) fn draws_itself(dom: &Dom, node: NodeId, style: &ComputedValues) -> bool {
    is_native(style) && matches!(dom.input_type(node), Some("checkbox" | "radio" | "range"))
}

/// A field or a button whose border no author has touched.
pub(crate) fn has_native_border(placed: &Placed) -> bool {
    is_native(&placed.style)
        && placed.border == Insets::uniform(2.0)
        && matches!(placed.style.get_border().border_top_style, BorderStyle::Inset | BorderStyle::Outset)
}

pub(crate) fn paint_native_border(placed: &Placed, space: &Space, surface: &mut Surface) {
    let alpha = color::used(&placed.style.get_border().border_top_color, &placed.style).alpha();
    frame(&Rounded::even(space.snap(placed.rect), 2.0), color::with_alpha(rgb(EDGE), alpha), space, surface);
}

fn frame(edge: &Rounded, color: Color, space: &Space, surface: &mut Surface) {
    surface.fill(space, &edge.ring(&edge.grown(-1.0)), color);
}

fn plate(edge: &Rounded, face: Color, border: Color, space: &Space, surface: &mut Surface) {
    surface.fill(space, &edge.path(), face);
    frame(edge, border, space, surface);
}

impl Painter<'_> {
    pub fn paint_control(&self, control: NodeId, name: &str, placed: &Placed, space: &Space, surface: &mut Surface) {
        let (dom, style, room) = (self.studio.dom, &placed.style, placed.content_box());
        let accent = match dom.has_state(control, ElementState::DISABLED) {
            true => rgb(DISABLED),
            false => color::of_extension(style, "accent-color").unwrap_or(rgb(ACCENT)),
        };
        let number =
            |name, default: f64| dom.attr(control, name).and_then(|it| it.trim().parse().ok()).unwrap_or(default);
        let share = |value: f64, most| {
            ((value - number("min", 0.0)) / (number("max", most) - number("min", 0.0))).clamp(0.0, 1.0)
        };
        let label = |default| dom.attr(control, "value").unwrap_or(default);
        match dom.input_type(control).unwrap_or(name) {
            "checkbox" | "radio" if !is_native(style) => {}
            "checkbox" | "radio" => paint_toggle(dom, control, space.snap(placed.rect), accent, space, surface),
            "range" => {
                let share = dom.value(control).parse().map_or(0.5, |value| share(value, 100.0));
                let centre = Point::new(room.x0 + 8.0 + (room.width() - 16.0) * share, room.center().y);
                if is_native(style) {
                    paint_bar(room, share, accent, space, surface);
                }
                surface.fill(space, &Rounded::even(Rect::from_center_size(centre, (16.0, 16.0)), 8.0).path(), accent);
            }
            "progress" => paint_bar(room, share(number("value", 0.0), 1.0), accent, space, surface),
            "meter" => paint_bar(room, share(number("value", 0.0), 1.0), rgb(0x107c10), space, surface),
            "color" => {
                let chosen = u32::from_str_radix(dom.value(control).trim_start_matches('#'), 16).unwrap_or(0);
                plate(
                    &Rounded::from(space.snap(room)).inset((2.0, 4.0).into()),
                    rgb(chosen),
                    rgb(EDGE),
                    space,
                    surface,
                );
            }
            "submit" | "image" => self.write_in(label("Submit"), style, room, space, surface),
            "reset" => self.write_in(label("Reset"), style, room, space, surface),
            "button" => self.write_in(label(""), style, room, space, surface),
            kind @ ("date" | "time" | "datetime-local" | "month" | "week") => {
                self.write_value(control, style, room, space, surface);
                paint_picker_icon(kind, placed, space, surface);
            }
            "file" => self.paint_file_input(placed, space, surface),
            "select" => self.paint_select(control, placed, space, surface),
            "textarea" if dom.value(control).is_empty() => {
                let line = self.studio.geometry.line(self.document, style, "");
                let first = Rect { y1: room.y0 + line.ascent() + line.descent() + 2.0, ..room };
                self.write_placeholder(control, first, space, surface);
            }
            // Its text has boxes.
            "textarea" => {}
            _ => self.write_value(control, style, room, space, surface),
        }
    }

    fn paint_file_input(&self, placed: &Placed, space: &Space, surface: &mut Surface) {
        let room = space.snap(placed.content_box());
        let width = self.studio.geometry.line(self.document, &placed.style, "Choose File").width() + 16.0;
        let button = Rect { x1: (room.x0 + width).round().min(room.x1), ..room };
        plate(&Rounded::even(button, 2.0), rgb(FACE), rgb(EDGE), space, surface);
        self.write_in("Choose File", &placed.style, Rect { x0: button.x0 + 8.0, ..button }, space, surface);
    }

    fn paint_select(&self, select: NodeId, placed: &Placed, space: &Space, surface: &mut Surface) {
        let (dom, geometry, mut room) = (self.studio.dom, self.studio.geometry, placed.content_box());
        // The options of a list box have boxes, and their text is painted over this.
        if dom.element_children(select).any(|option| geometry.has_box(option)) {
            let viewport = self.space_of(&Placed { transform: Default::default(), ..placed.clone() });
            let within = space.clipped(&placed.padding_box().into()).with_transform(viewport.transform);
            let chosen = dom.descendants(select).filter(|&option| dom.has_state(option, ElementState::CHECKED));
            for rect in chosen.filter_map(|option| geometry.bounding_rect(option)) {
                surface.fill_rect(&within, rect, rgb(0xcecece));
            }
            return;
        }
        if is_native(&placed.style) {
            let tip = Point::new(placed.padding_box().x1 - 8.0, room.center().y + 2.0);
            let arrow = polyline([tip + Vec2::new(-4.0, -4.0), tip, tip + Vec2::new(4.0, -4.0)]);
            surface.stroke(space, &arrow, &Stroke { width: 1.8, ..Stroke::default() }, color::of_text(&placed.style));
            room = Rounded::from(room).inset(Insets::new(4.0, 0.0, 15.0, 0.0)).rect;
        }
        self.write_in(&chosen_label(dom, select).unwrap_or_default(), &placed.style, room, space, surface);
    }
}

fn paint_toggle(dom: &Dom, input: NodeId, room: Rect, accent: Color, space: &Space, surface: &mut Surface) {
    let side = room.size().min_side();
    let square = Rect::from_center_size(room.center(), (side, side));
    let has = |state| dom.has_state(input, state);
    let edge = rgb(if has(ElementState::DISABLED) { DISABLED } else { EDGE });
    if dom.input_type(input) == Some("radio") {
        let circle = Rounded::even(square, side);
        plate(&circle, Color::WHITE, if has(ElementState::CHECKED) { accent } else { edge }, space, surface);
        if has(ElementState::CHECKED) {
            surface.fill(space, &circle.grown(-0.2 * side).path(), accent);
        }
        return;
    }
    let mark: &[(f64, f64)] = match () {
        _ if has(ElementState::INDETERMINATE) => &[(0.2, 0.5), (0.8, 0.5)],
        _ if has(ElementState::CHECKED) => &[(0.2, 0.5), (0.4, 0.7), (0.8, 0.2)],
        _ => return plate(&Rounded::even(square, 2.0), Color::WHITE, edge, space, surface),
    };
    surface.fill(space, &Rounded::even(square, 2.0).path(), accent);
    let mark = polyline(mark.iter().map(|&at| square.origin() + Vec2::from(at) * side));
    surface.stroke(space, &mark, &Stroke { width: 0.16 * side as f32, ..Stroke::default() }, Color::WHITE);
}

/// A clock or a calendar.
fn paint_picker_icon(kind: &str, placed: &Placed, space: &Space, surface: &mut Surface) {
    let (room, side) = (placed.content_box(), 0.85 * f64::from(placed.style.get_font().font_size.computed_size().px()));
    let square = space.snap(Rect::from_center_size((room.x1 - 0.8 * side, room.center().y), (side, side)));
    let (radius, top) = if kind == "time" { (side, 1.3) } else { (1.5, side / 3.0) };
    let edge = Rounded::even(square, radius);
    surface.fill(space, &edge.ring(&edge.inset(Insets::new(1.3, top, 1.3, 1.3))), color::of_text(&placed.style));
}

fn paint_bar(room: Rect, share: f64, accent: Color, space: &Space, surface: &mut Surface) {
    let track =
        Rounded::even(space.snap(Rect::from_center_size(room.center(), (room.width(), room.height().min(8.0)))), 4.0);
    plate(&track, rgb(FACE), rgb(0xb2b2b2), space, surface);
    surface.fill_rect(&space.clipped(&track), Rect { x1: room.x0 + room.width() * share, ..track.rect }, accent);
}
