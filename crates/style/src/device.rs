//! The screen that media queries and relative units see: a light display with a mouse, or a touch screen.

use euclid::{Scale, Size2D};
use style::context::QuirksMode;
use style::device::Device;
use style::device::servo::FontMetricsProvider;
use style::font_metrics::FontMetrics;
use style::media_queries::MediaType;
use style::properties::style_structs::Font;
use style::queries::values::PrefersColorScheme;
use style::servo::media_features::PointerCapabilities;
use style::values::computed::Length;
use style::values::computed::font::{GenericFontFamily, SingleFontFamily};
use style::values::specified::font::QueryFontMetricsFlags;
use surefoot_dom::{Dom, NodeId};

use crate::ComputedValues;

/// The size of a frame that has not been laid out.
pub(crate) const DEFAULT_VIEWPORT: (f32, f32) = (300.0, 150.0);

pub(crate) fn new_device((width, height): (f32, f32), quirks: QuirksMode, touch: bool) -> Device {
    let pointer =
        || if touch { PointerCapabilities::COARSE } else { PointerCapabilities::FINE | PointerCapabilities::HOVER };
    Device::new(
        MediaType::screen(),
        quirks,
        Size2D::new(width, height),
        Size2D::new(width, height),
        Scale::new(1.0),
        Box::new(BundledFontMetrics),
        ComputedValues::initial_values_with_font_override(Font::initial_values()),
        PrefersColorScheme::Light,
        pointer(),
        pointer(),
    )
}

pub(crate) fn quirks_mode(dom: &Dom, node: NodeId) -> QuirksMode {
    match dom.document(node).quirks_mode {
        surefoot_dom::QuirksMode::Quirks => QuirksMode::Quirks,
        surefoot_dom::QuirksMode::LimitedQuirks => QuirksMode::LimitedQuirks,
        surefoot_dom::QuirksMode::NoQuirks => QuirksMode::NoQuirks,
    }
}

/// The proportions of the Liberation fonts, for `ex`, `ch` and `cap`.
#[derive(Debug)]
struct BundledFontMetrics;

impl FontMetricsProvider for BundledFontMetrics {
    fn query_font_metrics(&self, _vertical: bool, font: &Font, size: Length, _: QueryFontMetricsFlags) -> FontMetrics {
        let generic = font.font_family.families.iter().find_map(|family| match family {
            SingleFontFamily::Generic(generic) => Some(*generic),
            SingleFontFamily::FamilyName(_) => None,
        });
        let (x_height, zero, cap, ascent) = match generic {
            Some(GenericFontFamily::Monospace) => (0.528, 0.6, 0.659, 0.833),
            Some(GenericFontFamily::Serif) => (0.459, 0.5, 0.655, 0.891),
            _ => (0.528, 0.556, 0.688, 0.905),
        };
        FontMetrics {
            x_height: Some(size * x_height),
            zero_advance_measure: Some(size * zero),
            cap_height: Some(size * cap),
            ascent: size * ascent,
            ..FontMetrics::default()
        }
    }

    fn base_size_for_generic(&self, generic: GenericFontFamily) -> Length {
        Length::new(if generic == GenericFontFamily::Monospace { 13.0 } else { 16.0 })
    }
}
