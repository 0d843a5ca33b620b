//! <https://drafts.csswg.org/css-backgrounds/#box-shadow>

use filtra::types::FilterFunction;
use kurbo::Vec2;
use resvg::tiny_skia::BlendMode;
use style::values::computed::{BoxShadow, SimpleShadow};
use surefoot_style::ComputedValues;

use crate::color;
use crate::effects::BLUR_REACH;
use crate::rounded::Rounded;
use crate::space::Space;
use crate::surface::Surface;

pub(crate) fn offset(shadow: &SimpleShadow) -> Vec2 {
    Vec2::new(shadow.horizontal.px().into(), shadow.vertical.px().into())
}

/// How far the blur spreads.
pub(crate) fn haze(shadow: &SimpleShadow) -> f64 {
    f64::from(shadow.blur.0.px()) / 2.0 * BLUR_REACH
}

/// How far beyond its box a shadow may fall.
pub(crate) fn reach(shadow: &BoxShadow) -> f64 {
    if shadow.inset { 0.0 } else { offset(&shadow.base).length() + haze(&shadow.base) + f64::from(shadow.spread.px()) }
}

impl Surface {
    pub fn blur_for(&mut self, space: &Space, shadow: &SimpleShadow) {
        if shadow.blur.0.px() > 0.0 {
            self.filter(space, &[FilterFunction::Blur(shadow.blur.0.px() / 2.0)]);
        }
    }

    /// `edge` is the border edge for outer shadows, and the padding edge for inset ones.
    pub fn cast_shadows(&mut self, space: &Space, edge: &Rounded, style: &ComputedValues, inset: bool) {
        for shadow in style.get_effects().box_shadow.0.iter().rev().filter(|shadow| shadow.inset == inset) {
            let (color, haze) = (color::used(&shadow.base.color, style), haze(&shadow.base));
            let spread = f64::from(shadow.spread.px());
            let shape = edge.grown(if inset { -spread } else { spread }).moved(offset(&shadow.base));
            if color.alpha() == 0.0 || (haze == 0.0 && shape.rect == edge.rect) {
                continue;
            }
            let area = if inset { edge.rect } else { shape.rect }.inflate(haze + 1.0, haze + 1.0);
            let Some(mut layer) = self.layer(space, space.to_pixels(area), haze * space.scale()) else { continue };
            let own = layer.unclipped(space);
            layer.fill(&own, &if inset { Rounded::from(area) } else { shape }.path(), color);
            if inset {
                layer.erase(&own, &shape.path());
            }
            layer.blur_for(space, &shadow.base);
            if !inset {
                layer.erase(&own, &edge.path());
            }
            self.merge(&if inset { space.clipped(edge) } else { space.clone() }, &layer, 1.0, BlendMode::SourceOver);
        }
    }
}
