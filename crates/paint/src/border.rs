//! Borders and outlines. <https://drafts.csswg.org/css-backgrounds/#borders>

use kurbo::{Insets, Point, Rect};
use resvg::tiny_skia::{Color, LineCap, Stroke, StrokeDash};
use style::values::computed::{BorderStyle, OutlineStyle};
use surefoot_layout::Placed;
use surefoot_style::ComputedValues;

use crate::clip::{polygon, polyline};
use crate::color;
use crate::rounded::Rounded;
use crate::space::Space;
use crate::surface::Surface;

/// The width of the ring that `outline-style: auto` draws.
const FOCUS_RING: f64 = 2.0;

/// Clockwise from the top.
type Sides = [(BorderStyle, Color); 4];

pub(crate) fn paint_border(placed: &Placed, gap: Option<Rect>, space: &Space, surface: &mut Surface) {
    let (style, border) = (&placed.style, placed.style.get_border());
    let sides = [
        (border.border_top_style, &border.border_top_color),
        (border.border_right_style, &border.border_right_color),
        (border.border_bottom_style, &border.border_bottom_color),
        (border.border_left_style, &border.border_left_color),
    ];
    let edge = Rounded::border_edge(placed, space);
    let space = match gap.filter(|gap| gap.width() > 0.5) {
        Some(gap) => space.clipped_to_path(&edge.grown(1.0).ring(&gap.intersect(edge.rect).into())),
        None => space.clone(),
    };
    paint_sides(&edge, placed.border, sides.map(|(line, color)| (line, color::used(color, style))), &space, surface);
}

pub(crate) fn outline_reach(style: &ComputedValues) -> f64 {
    let outline = style.get_outline();
    (outline.outline_offset.to_f64_px() + outline.outline_width.0.to_f64_px()).max(0.0) + FOCUS_RING
}

/// <https://drafts.csswg.org/css-ui/#outline-props>
pub(crate) fn paint_outline(placed: &Placed, space: &Space, surface: &mut Surface) {
    let outline = placed.style.get_outline();
    let (mut edge, offset) = (Rounded::border_edge(placed, space), outline.outline_offset.to_f64_px());
    let (line, width, outside) = match outline.outline_style {
        OutlineStyle::Auto => {
            edge = if edge.is_round() { edge } else { Rounded::even(edge.rect, FOCUS_RING) };
            (BorderStyle::Solid, FOCUS_RING, FOCUS_RING / 2.0)
        }
        OutlineStyle::BorderStyle(line) => {
            (line, outline.outline_width.0.to_f64_px(), outline.outline_width.0.to_f64_px())
        }
    };
    let sides = [(line, color::used(&outline.outline_color, &placed.style)); 4];
    paint_sides(&edge.grown(offset + outside), Insets::uniform(width), sides, space, surface);
}

fn paint_sides(outer: &Rounded, widths: Insets, sides: Sides, space: &Space, surface: &mut Surface) {
    let inner = outer.inset(widths);
    let each = [widths.y0, widths.x1, widths.y1, widths.x0];
    let drawn: Vec<usize> = (0..4).filter(|&side| each[side] > 0.0).collect();
    let Some(&(_, first)) = drawn.first().map(|&side| &sides[side]) else { return };
    if drawn.iter().all(|&side| sides[side] == (BorderStyle::Solid, first)) {
        return surface.fill(space, &outer.ring(&inner), first);
    }
    let partway =
        |part: f64| outer.inset(Insets::new(widths.x0 * part, widths.y0 * part, widths.x1 * part, widths.y1 * part));
    let corners = |Rect { x0, y0, x1, y1 }| [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)].map(Point::from);
    for side in drawn {
        let (line, color) = sides[side];
        // Each corner is shared along the line through its outer and inner points, as far as a curve can reach.
        let mitre = |corner: usize| {
            let (from, to) = (corners(outer.rect)[corner], corners(inner.rect)[corner]);
            let (step, half) = (to - from, outer.rect.size() / 2.0);
            let steps = (half.width / step.x.abs()).min(half.height / step.y.abs());
            (from, if outer.is_round() { from + step * steps.max(1.0) } else { to })
        };
        let (start, end) = (mitre(side), mitre(side + 1));
        let wedge = polygon([start.0, end.0, end.1, start.1]);
        let is_lit = matches!(side, 0 | 3) == matches!(line, BorderStyle::Outset | BorderStyle::Ridge);
        let color = match line {
            BorderStyle::Inset | BorderStyle::Outset | BorderStyle::Groove | BorderStyle::Ridge if !is_lit => {
                color::darkened(color)
            }
            _ => color,
        };
        let is_plain = !matches!(line, BorderStyle::Dashed | BorderStyle::Dotted | BorderStyle::Double);
        if color.alpha() == 0.0 || (is_plain && !outer.is_round()) {
            surface.fill(space, &wedge, color);
            continue;
        }
        let within = space.clipped_to_path(&wedge);
        match line {
            BorderStyle::Double if each[side] >= 3.0 => {
                surface.fill(&within, &outer.ring(&partway(1.0 / 3.0)), color);
                surface.fill(&within, &partway(2.0 / 3.0).ring(&inner), color);
            }
            BorderStyle::Dashed | BorderStyle::Dotted => {
                let middle = partway(0.5);
                let straight = || polyline(corners(middle.rect)[side..=side + 1].iter().copied());
                let path = if outer.is_round() { middle.path() } else { straight() };
                surface.stroke(&within, &path, &broken(line, each[side] as f32), color);
            }
            _ => surface.fill(&within, &outer.ring(&inner), color),
        }
    }
}

/// The pen for a dashed or a dotted line.
pub(crate) fn broken(line: BorderStyle, width: f32) -> Stroke {
    let (pattern, line_cap) = match (line, width >= 3.0) {
        (BorderStyle::Dotted, true) => ([0.0, 2.0], LineCap::Round),
        (BorderStyle::Dotted, false) => ([1.0, 1.0], LineCap::Butt),
        (_, true) => ([2.0, 1.0], LineCap::Butt),
        (_, false) => ([3.0, 2.0], LineCap::Butt),
    };
    let dash = StrokeDash::new(pattern.map(|part| part * width).into(), width / 2.0);
    Stroke { width, line_cap, dash, ..Stroke::default() }
}
