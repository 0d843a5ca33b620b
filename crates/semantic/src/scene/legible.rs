//! Text that is on the screen and still cannot be read: too small, too faint, or in the colour of its ground.

use style::color::{AbsoluteColor, ColorSpace};
use surefoot_style::PseudoElement;

use crate::Page;
use crate::geometry::Area;
use crate::outline::{Index, Run};

/// In pixels.
const LEAST_HEIGHT: f32 = 5.0;
/// The least by which text must differ from its ground in red, green or blue, each from 0 to 1.
const LEAST_DIFFERENCE: f32 = 0.06;

pub(crate) type Rgba = [f32; 4];

pub(crate) fn rgba(color: AbsoluteColor) -> Rgba {
    *color.to_color_space(ColorSpace::Srgb).raw_components()
}

impl Page<'_> {
    pub(super) fn is_legible(&self, run: &Run) -> bool {
        self.is_run_seen(run) && !self.is_tiny(run) && !self.is_camouflaged(run)
    }

    fn is_tiny(&self, run: &Run) -> bool {
        self.rendering
            .rects(run.node)
            .iter()
            .map(|rect| rect.height.min(rect.width * 4.0))
            .reduce(f32::max)
            .is_some_and(|height| height < LEAST_HEIGHT)
    }

    fn is_camouflaged(&self, run: &Run) -> bool {
        let entry = self.entry(run.parent);
        let Some(style) = self.rendering.styles().computed(entry.node) else { return false };
        if entry.opacity < LEAST_DIFFERENCE {
            return true;
        }
        // Such text is drawn by a background, a shadow or a fill.
        let is_svg = self.dom.element(entry.node).is_some_and(|element| element.is_svg());
        if is_svg || entry.look.transparent_text || !style.get_inherited_text().text_shadow.0.is_empty() {
            return false;
        }
        let Some((painter, ground)) = self.ground(run.parent) else { return false };
        let ink = rgba(style.get_inherited_text().color);
        let difference = (0..3).map(|channel| (ink[channel] - ground[channel]).abs()).fold(0.0, f32::max);
        difference * ink[3] * entry.opacity < LEAST_DIFFERENCE && !self.is_over_something(run, painter)
    }

    /// The colour behind an element and the outermost element that lends to it, unless that may be more than a colour.
    fn ground(&self, index: Index) -> Option<(Index, Rgba)> {
        let (mut sum, mut clear, mut painter) = ([0.0; 4], 1.0, index);
        for outer in self.outline.lineage(index) {
            let color = self.plain_background(outer)?;
            (0..3).for_each(|channel| sum[channel] += color[channel] * color[3] * clear);
            (clear, painter) = (clear * (1.0 - color[3]), outer);
            if clear == 0.0 {
                break;
            }
        }
        Some((painter, sum.map(|channel| channel + clear)))
    }

    /// The element's own background, unless that may be more than a colour.
    pub(crate) fn plain_background(&self, index: Index) -> Option<Rgba> {
        let (styles, node) = (self.rendering.styles(), self.node(index));
        let paints = |pseudo| {
            styles.pseudo(node, pseudo).is_some_and(|style| {
                let background = style.get_background();
                background.background_color.as_absolute().is_none_or(|color| !color.is_transparent())
            })
        };
        if self.entry(index).look.has_background_image || paints(PseudoElement::Before) || paints(PseudoElement::After)
        {
            return None;
        }
        let style = styles.computed(node)?;
        Some(rgba(style.get_background().background_color.resolve_to_absolute(&style.get_inherited_text().color)))
    }

    /// Whether a picture or a coloured box that does not hold the text shares its place.
    pub(crate) fn is_over_something(&self, run: &Run, painter: Index) -> bool {
        let Some(place) = self.rects(run.node).into_iter().reduce(|a, b| a.union(&b)) else { return false };
        self.outline.inside(painter).any(|other| {
            let look = self.entry(other).look;
            let paints = look.has_background_color
                || look.has_background_image
                || matches!(self.tag(other), "img" | "video" | "canvas" | "svg");
            paints && !self.outline.contains(other, run.parent) && self.bounds(other).intersection(&place).is_some()
        })
    }
}
