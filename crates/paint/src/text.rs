//! Text, with its shadows and decorations. <https://drafts.csswg.org/css-text-decor/>

use kurbo::{Affine, Point, Rect, Vec2};
use resvg::tiny_skia::{BlendMode, Color, FillRule, Stroke};
use style::computed_values::_webkit_text_security::T as TextSecurity;
use style::computed_values::text_decoration_style::T as DecorationStyle;
use style::values::computed::{BorderStyle, TextDecorationLength, TextDecorationLine};
use surefoot_layout::{Line, Run};
use surefoot_style::ComputedValues;

use crate::clip::polyline;
use crate::glyphs::Ink;
use crate::painter::Painter;
use crate::rounded::resolve;
use crate::space::Space;
use crate::surface::{Surface, solid};
use crate::{background, border, color, shadow};

impl Painter<'_> {
    pub fn paint_run(&self, run: &Run, space: &Space, surface: &mut Surface) {
        let Run { placed, line, .. } = run;
        let is_masked = placed.style.get_inherited_text()._webkit_text_security != TextSecurity::None;
        let all = is_masked.then(|| vec![true; line.characters.len()]);
        let ink = self.studio.ink(line, &placed.style, all.as_deref().unwrap_or(&self.is_secret[run.source.clone()]));
        let space = on_baseline(space, Point::new(placed.rect.x0, placed.rect.y0 + line.ascent()));
        let mut color = fill_color(&placed.style);
        if color.alpha() == 0.0 {
            let around = placed.node.into_iter().flat_map(|node| self.studio.dom.flat_ancestors(node));
            let mut styles = around.filter_map(|ancestor| self.studio.subject.styles.computed(ancestor));
            color = styles.find_map(|style| background::through_text(style)).unwrap_or(color);
        }
        for cast in placed.style.get_inherited_text().text_shadow.0.iter().rev() {
            let (moved, haze) = (space.then(Affine::translate(shadow::offset(cast))), shadow::haze(cast));
            let area = Rect::new(0.0, -line.ascent(), line.width(), line.descent()).inflate(haze + 2.0, haze + 2.0);
            let Some(mut layer) = surface.layer(&space, moved.to_pixels(area), haze) else { continue };
            layer.write(&layer.unclipped(&moved), &ink, line, color::used(&cast.color, &placed.style));
            layer.blur_for(&space, cast);
            surface.merge(&space, &layer, 1.0, BlendMode::SourceOver);
        }
        surface.write(&space, &ink, line, color);
        run.decorators.iter().for_each(|style| decorate(line, style, &space, surface));
    }
}

pub(crate) fn fill_color(style: &ComputedValues) -> Color {
    color::of_extension(style, "-webkit-text-fill-color").unwrap_or_else(|| color::of_text(style))
}

/// The space whose origin is the start of a baseline, which lies between two rows of pixels.
pub(crate) fn on_baseline(space: &Space, start: Point) -> Space {
    let snapped = space.snap(Rect::from_points(start, start)).y0;
    space.then(Affine::translate(Vec2::new(start.x, snapped)))
}

impl Surface {
    pub fn write(&mut self, space: &Space, ink: &Ink, line: &Line, color: Color) {
        if color.alpha() == 0.0 {
            return;
        }
        self.fill_by(space, &ink.path, FillRule::Winding, solid(color, BlendMode::SourceOver));
        self.stroke(space, &ink.thickened, &Stroke { width: line.size() as f32 / 28.0, ..Stroke::default() }, color);
        ink.blots.iter().for_each(|blot| self.fill_rect(space, *blot, color::with_alpha(color, 1.0)));
    }
}

fn decorate(line: &Line, style: &ComputedValues, space: &Space, surface: &mut Surface) {
    let (text, size) = (style.get_text(), line.size());
    let thickness = match &text.text_decoration_thickness {
        TextDecorationLength::LengthPercentage(length) => resolve(length, size).round(),
        _ => (size / 10.0).floor(),
    }
    .max(1.0);
    let gap = style.get_inherited_text().text_underline_offset.non_auto().map(|offset| resolve(&offset, size));
    let places = [
        (TextDecorationLine::UNDERLINE, gap.unwrap_or((thickness / 2.0).ceil())),
        (TextDecorationLine::OVERLINE, -line.ascent() - thickness),
        (TextDecorationLine::LINE_THROUGH, -line.ascent() / 3.0 - thickness / 2.0),
    ];
    let color = color::used(&text.text_decoration_color, style);
    for (_, top) in places.into_iter().filter(|place| text.text_decoration_line.contains(place.0)) {
        let bar = Rect::new(0.0, top.round(), line.width(), top.round() + thickness);
        let straight = polyline([bar.x0, bar.x1].map(|x| Point::new(x, bar.center().y)));
        let broken = |line| border::broken(line, thickness as f32);
        match text.text_decoration_style {
            DecorationStyle::Dotted => surface.stroke(space, &straight, &broken(BorderStyle::Dotted), color),
            DecorationStyle::Dashed => surface.stroke(space, &straight, &broken(BorderStyle::Dashed), color),
            DecorationStyle::Wavy => {
                let step = 3.0 * thickness;
                let crest = |index: u32| Point::new(f64::from(index) * step, bar.y0 + f64::from(index % 2) * step);
                let wave = polyline((0..=(bar.width() / step).min(10_000.0) as u32).map(crest));
                surface.stroke(space, &wave, &Stroke { width: thickness as f32, ..Stroke::default() }, color);
            }
            DecorationStyle::Double => {
                surface.fill_rect(space, bar, color);
                surface.fill_rect(space, bar + Vec2::new(0.0, thickness + 1.0), color);
            }
            _ => surface.fill_rect(space, bar, color),
        }
    }
}
