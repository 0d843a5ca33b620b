//! Opacity, filters, blending and masks. <https://drafts.fxtf.org/filter-effects/>

use filtra::types::{self, FilterFunction};
use resvg::tiny_skia::BlendMode;
use style::computed_values::mix_blend_mode::T as MixBlendMode;
use style::values::computed::Filter;
use surefoot_layout::{Item, Placed};
use surefoot_style::ComputedValues;

use crate::background::Layers;
use crate::color;
use crate::painter::Painter;
use crate::rounded::Rounded;
use crate::space::Space;
use crate::surface::Surface;

/// A blur fades out within this many standard deviations.
pub(crate) const BLUR_REACH: f64 = 3.0;

/// How far filters spread what they are given.
pub(crate) fn reach(filters: &[Filter]) -> f64 {
    let reach = |filter: &Filter| match filter {
        Filter::Blur(deviation) => f64::from(deviation.0.px()) * BLUR_REACH,
        Filter::DropShadow(shadow) => {
            f64::from(shadow.horizontal.px().abs().max(shadow.vertical.px().abs()))
                + f64::from(shadow.blur.0.px()) * BLUR_REACH
        }
        _ => 0.0,
    };
    filters.iter().map(reach).sum()
}

fn function(filter: &Filter, style: &ComputedValues) -> Option<FilterFunction> {
    Some(match filter {
        Filter::Blur(deviation) => FilterFunction::Blur(deviation.0.px()),
        Filter::Brightness(amount) => FilterFunction::Brightness(amount.0),
        Filter::Contrast(amount) => FilterFunction::Contrast(amount.0),
        Filter::Grayscale(amount) => FilterFunction::Grayscale(amount.0),
        Filter::HueRotate(angle) => FilterFunction::HueRotate(angle.degrees()),
        Filter::Invert(amount) => FilterFunction::Invert(amount.0),
        Filter::Opacity(amount) => FilterFunction::Opacity(amount.0),
        Filter::Saturate(amount) => FilterFunction::Saturate(amount.0),
        Filter::Sepia(amount) => FilterFunction::Sepia(amount.0),
        Filter::DropShadow(shadow) => {
            let color = color::used(&shadow.color, style);
            let color = types::Color::new(color.red(), color.green(), color.blue(), color.alpha());
            let (dx, dy, std_dev) = (shadow.horizontal.px(), shadow.vertical.px(), shadow.blur.0.px());
            FilterFunction::DropShadow { dx, dy, std_dev, color }
        }
        Filter::Url(_) => return None,
    })
}

impl Surface {
    /// Lengths are in the units of `space`.
    pub fn filter(&mut self, space: &Space, functions: &[FilterFunction]) {
        if functions.is_empty() {
            return;
        }
        let (width, height, scale) = (self.pixmap.width(), self.pixmap.height(), space.scale() as f32);
        let all = types::Rect::new(0.0, 0.0, width as f32 / scale, height as f32 / scale);
        filtra::apply(
            &types::Filter::<()>::from_functions(functions, all),
            filtra::cpu::PixmapMut::from_data(self.pixmap.data_mut(), width, height),
            &mut filtra::cpu::BufferPool::new(0),
            filtra::Transform::new(scale, scale, 0.0, 0.0),
            |_, _, _, _| {},
        );
    }

    fn filter_as(&mut self, space: &Space, filters: &[Filter], style: &ComputedValues) {
        self.filter(space, &filters.iter().filter_map(|filter| function(filter, style)).collect::<Vec<_>>());
    }

    /// <https://drafts.fxtf.org/filter-effects-2/#BackdropFilterProperty>
    pub fn filter_backdrop(&mut self, space: &Space, edge: &Rounded, style: &ComputedValues) {
        let filters = &style.get_effects().backdrop_filter.0;
        let behind = (!filters.is_empty()).then(|| self.layer(space, space.to_pixels(edge.rect), 0.0));
        let Some(mut layer) = behind.flatten() else { return };
        layer.merge(&layer.unclipped(space), self, 1.0, BlendMode::Source);
        layer.filter_as(space, filters, style);
        self.merge(&space.clipped(edge), &layer, 1.0, BlendMode::SourceOver);
    }
}

impl Painter<'_> {
    pub fn paint_group(&self, placed: &Placed, items: &[Item], surface: &mut Surface) {
        let (space, effects) = (self.space_of(placed), placed.style.get_effects());
        let margin = reach(&effects.filter.0) * space.scale();
        let Some(ink) = items.iter().filter_map(|item| self.reach(item)).reduce(|all, reach| all.union(reach)) else {
            return;
        };
        // The items bring their own clips, which a fixed one may have escaped. Only a filter's spread needs another.
        let outer = if margin > 0.0 { space.clone() } else { surface.unclipped(&space) };
        let Some(mut layer) = surface.layer(&outer, ink.inflate(margin, margin), margin) else { return };
        self.paint_items(items, &mut layer);
        layer.filter_as(&space, &effects.filter.0, &placed.style);
        let masks = Layers::of_mask(&placed.style);
        if let Some(mut mask) = masks.has_images().then(|| Surface::new(layer.area)).flatten() {
            let everywhere = mask.unclipped(&space);
            self.paint_layers(&masks, placed, None, &everywhere, &mut mask);
            layer.merge(&everywhere, &mask, 1.0, BlendMode::DestinationIn);
        }
        let blend = match effects.mix_blend_mode {
            MixBlendMode::Multiply => BlendMode::Multiply,
            MixBlendMode::Screen => BlendMode::Screen,
            MixBlendMode::Overlay => BlendMode::Overlay,
            MixBlendMode::Darken => BlendMode::Darken,
            MixBlendMode::Lighten => BlendMode::Lighten,
            MixBlendMode::ColorDodge => BlendMode::ColorDodge,
            MixBlendMode::ColorBurn => BlendMode::ColorBurn,
            MixBlendMode::HardLight => BlendMode::HardLight,
            MixBlendMode::SoftLight => BlendMode::SoftLight,
            MixBlendMode::Difference => BlendMode::Difference,
            MixBlendMode::Exclusion => BlendMode::Exclusion,
            MixBlendMode::Hue => BlendMode::Hue,
            MixBlendMode::Saturation => BlendMode::Saturation,
            MixBlendMode::Color => BlendMode::Color,
            MixBlendMode::Luminosity => BlendMode::Luminosity,
            _ => BlendMode::SourceOver,
        };
        surface.merge(&outer, &layer, effects.opacity, blend);
    }
}
