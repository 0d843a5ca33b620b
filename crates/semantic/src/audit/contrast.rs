//! <https://www.w3.org/TR/WCAG22/#contrast-minimum>. Text whose colours cannot be told for sure is left alone.

use std::fmt;

use style::computed_values::mix_blend_mode::T as MixBlendMode;
use style::values::computed::Filter;

use crate::Page;
use crate::geometry::Area;
use crate::outline::{Index, Run};
use crate::scene::legible::{Rgba, rgba};

const LEAST: f32 = 4.5;
const LEAST_WHEN_LARGE: f32 = 3.0;
/// In pixels: 18 points, and 14 when bold.
const LARGE: f32 = 24.0;
const LARGE_WHEN_BOLD: f32 = 18.66;
const WHITE: Rgba = [1.0; 4];

type Rgb = [u8; 3];

pub(super) struct Contrast {
    ink: Rgb,
    ground: Rgb,
    least: f32,
}

impl Contrast {
    fn ratio(&self) -> f32 {
        let (ink, ground) = (luminance(self.ink) + 0.05, luminance(self.ground) + 0.05);
        ink.max(ground) / ink.min(ground)
    }
}

impl fmt::Display for Contrast {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let hex = |[red, green, blue]: Rgb| format!("#{red:02x}{green:02x}{blue:02x}");
        // Rounding up could make it look like enough.
        let (ratio, ink, ground) = ((self.ratio() * 100.0).floor() / 100.0, hex(self.ink), hex(self.ground));
        write!(formatter, "a contrast of {ratio}:1 ({ink} on {ground}), and needs {}:1", self.least)
    }
}

fn luminance(color: Rgb) -> f32 {
    let linear = |byte: u8| match f32::from(byte) / 255.0 {
        channel if channel <= 0.04045 => channel / 12.92,
        channel => ((channel + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(color[0]) + 0.7152 * linear(color[1]) + 0.0722 * linear(color[2])
}

fn premultiplied([red, green, blue, alpha]: Rgba) -> Rgba {
    [red * alpha, green * alpha, blue * alpha, alpha]
}

fn over(top: Rgba, bottom: Rgba) -> Rgba {
    std::array::from_fn(|channel| top[channel] + bottom[channel] * (1.0 - top[3]))
}

impl Page<'_> {
    pub(super) fn poor_contrast(&self, run: &Run) -> Option<Contrast> {
        let (index, entry) = (run.parent, self.entry(run.parent));
        let style = self.rendering.styles().computed(entry.node)?;
        let text = &self.outline.text[run.text.clone()];
        // A lone character is as likely to be an icon.
        let is_words = text.contains(char::is_alphanumeric) && text.trim().chars().nth(1).is_some();
        let is_plainly_drawn = !entry.look.icon_font
            && !entry.look.transparent_text
            && style.get_inherited_text().text_shadow.0.is_empty()
            && !self.dom.element(entry.node)?.is_svg();
        (is_words && is_plainly_drawn && !entry.inert).then_some(())?;

        let (painter, ink, ground) = self.colors(index, rgba(style.get_inherited_text().color))?;
        let font = style.get_font();
        let large = if font.font_weight.value() >= 700.0 { LARGE_WHEN_BOLD } else { LARGE };
        let least = if font.font_size.computed_size().px() >= large { LEAST_WHEN_LARGE } else { LEAST };
        let contrast = Contrast { ink, ground, least };
        // Text in the very colour of its ground is hidden, not faint.
        let is_poor = ink != ground
            && contrast.ratio() < least
            && self.is_run_seen(run)
            && !self.is_inactive(index)
            && !self.is_upstaged(index)
            && self.lies_on(run, painter)
            && !self.is_over_something(run, painter);
        is_poor.then_some(contrast)
    }

    /// The outermost element that lends to the ground, and the colours that reach the screen.
    fn colors(&self, index: Index, ink: Rgba) -> Option<(Index, Rgb, Rgb)> {
        let (mut ink, mut ground, mut painter) = (premultiplied(ink), [0.0; 4], index);
        for outer in self.outline.lineage(index) {
            let style = self.rendering.styles().computed(self.node(outer))?;
            let effects = style.get_effects();
            let keeps_colors = |filter: &Filter| matches!(filter, Filter::Opacity(_) | Filter::DropShadow(_));
            (effects.mix_blend_mode == MixBlendMode::Normal && effects.filter.0.iter().all(keeps_colors))
                .then_some(())?;
            if ground[3] < 1.0 {
                let color = premultiplied(self.plain_background(outer)?);
                (ink, ground, painter) = (over(ink, color), over(ground, color), outer);
            }
            [ink, ground] = [ink, ground].map(|color| color.map(|channel| channel * self.entry(outer).look.opacity));
        }
        let shown = |color| {
            let [red, green, blue, _] = over(color, WHITE).map(|channel| (channel * 255.0).round() as u8);
            [red, green, blue]
        };
        Some((painter, shown(ink), shown(ground)))
    }

    /// False where the text has been moved off a box that was taken for its ground.
    fn lies_on(&self, run: &Run, painter: Index) -> bool {
        let Some(place) = self.rects(run.node).first().copied() else { return false };
        let grounds = self.outline.lineage(run.parent).take_while(|&outer| self.outline.contains(painter, outer));
        grounds
            .filter(|&outer| self.entry(outer).look.has_background_color && !matches!(self.tag(outer), "html" | "body"))
            .all(|outer| self.entry(outer).look.scrolls || self.bounds(outer).intersection(&place).is_some())
    }

    /// What belongs to a disabled control may be faint.
    fn is_inactive(&self, index: Index) -> bool {
        let labels_disabled = |outer: Index| {
            let names_it = |control: &Index| {
                self.dom.referenced(self.node(*control), "aria-labelledby").contains(&self.node(outer))
            };
            self.attribute(outer, "id").is_some()
                && self.outline.all().filter(names_it).any(|control| self.is_disabled(control))
        };
        self.outline.lineage(index).any(|outer| self.is_disabled(outer) || labels_disabled(outer))
    }
}
