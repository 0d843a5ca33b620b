//! Lengths, viewports and transforms. <https://svgwg.org/svg2-draft/coords.html>

use std::str::FromStr;

use kurbo::{Affine, Rect, Size, Vec2};
use surefoot_dom::{Dom, NodeId};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, Transform, ViewBox};

use super::svg_name;
use crate::Geometry;
use crate::geometry::{css_transform, has_transform};

/// The matrix of a `transform` attribute.
pub fn parse_transform_list(text: &str) -> Option<Affine> {
    let Transform { a, b, c, d, e, f } = text.parse().ok()?;
    Some(Affine::new([a, b, c, d, e, f]))
}

pub(crate) fn view_box(dom: &Dom, element: NodeId) -> Option<Rect> {
    let ViewBox { x, y, w, h } = dom.attr(element, "viewBox")?.parse().ok()?;
    Some(Rect::new(x, y, x + w, y + h))
}

/// In pixels, unless it is a percentage.
pub(crate) fn absolute_length(length: Length, font_size: f64) -> Option<f64> {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => font_size,
        LengthUnit::Ex => font_size / 2.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 16.0,
        LengthUnit::Percent => return None,
    };
    Some(length.number * unit)
}

impl Geometry<'_> {
    /// The first length in an attribute, in user units.
    pub fn svg_length(&self, element: NodeId, attribute: &str) -> Option<f64> {
        let length = svgtypes::LengthListParser::from(self.dom.attr(element, attribute)?).next()?.ok()?;
        let font_size =
            self.styles.computed(element).map_or(16.0, |style| style.get_font().font_size.computed_size().px());
        absolute_length(length, font_size.into()).or_else(|| {
            let viewport = self.nearest_viewport(element);
            let basis = match attribute {
                "x" | "x1" | "x2" | "cx" | "rx" | "dx" | "width" => viewport.width,
                "r" => viewport.to_vec2().length() / std::f64::consts::SQRT_2,
                _ => viewport.height,
            };
            Some(length.number / 100.0 * basis)
        })
    }

    pub(super) fn svg_position(&self, element: NodeId, x: &str, y: &str) -> Vec2 {
        Vec2::new(self.svg_length(element, x).unwrap_or(0.0), self.svg_length(element, y).unwrap_or(0.0))
    }

    /// What percentages refer to: the nearest view box, or else the SVG root.
    fn nearest_viewport(&self, element: NodeId) -> Size {
        let mut viewports = self.dom.ancestors(element).filter(|&ancestor| svg_name(self.dom, ancestor) == Some("svg"));
        let size = |svg| view_box(self.dom, svg).or_else(|| Some(self.tree[self.tree.box_of(svg)?].content_box()));
        viewports.find_map(size).unwrap_or_default().size()
    }

    /// The rectangle given by `x`, `y`, `width` and `height`, whose sizes default to 100%.
    fn declared_viewport(&self, element: NodeId) -> Rect {
        let outer = self.nearest_viewport(element);
        let size = (
            self.svg_length(element, "width").unwrap_or(outer.width),
            self.svg_length(element, "height").unwrap_or(outer.height),
        );
        Rect::from_origin_size(self.svg_position(element, "x", "y").to_point(), size)
    }

    /// <https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform>
    fn view_box_to_viewport(&self, element: NodeId, viewport: Rect) -> Affine {
        let Some(view) = view_box(self.dom, element) else { return Affine::translate(viewport.origin().to_vec2()) };
        let ratio = self
            .dom
            .attr(element, "preserveAspectRatio")
            .and_then(|text| AspectRatio::from_str(text).ok())
            .unwrap_or_default();
        let (mut x, mut y) = (viewport.width() / view.width(), viewport.height() / view.height());
        if ratio.align != Align::None {
            x = if ratio.slice { x.max(y) } else { x.min(y) };
            y = x;
        }
        let across = match ratio.align {
            Align::XMidYMin | Align::XMidYMid | Align::XMidYMax => 0.5,
            Align::XMaxYMin | Align::XMaxYMid | Align::XMaxYMax => 1.0,
            _ => 0.0,
        };
        let down = match ratio.align {
            Align::XMinYMid | Align::XMidYMid | Align::XMaxYMid => 0.5,
            Align::XMinYMax | Align::XMidYMax | Align::XMaxYMax => 1.0,
            _ => 0.0,
        };
        let left = viewport.x0 - view.x0 * x + (viewport.width() - view.width() * x) * across;
        let top = viewport.y0 - view.y0 * y + (viewport.height() - view.height() * y) * down;
        Affine::new([x, 0.0, 0.0, y, left, top])
    }

    /// From a style sheet, or else from the `transform` attribute.
    pub fn svg_transform(&self, element: NodeId) -> Affine {
        match self.styles.computed(element).filter(|style| has_transform(style)) {
            Some(style) => css_transform(style, self.nearest_viewport(element).to_rect()),
            None => self.dom.attr(element, "transform").and_then(parse_transform_list).unwrap_or_default(),
        }
    }

    pub(super) fn user_space_to_parent(&self, element: NodeId) -> Affine {
        let transform = self.svg_transform(element);
        match svg_name(self.dom, element) {
            Some("svg") => transform * self.view_box_to_viewport(element, self.declared_viewport(element)),
            _ => transform,
        }
    }

    /// <https://svgwg.org/svg2-draft/struct.html#UseLayout>
    pub(super) fn reference_to_user_space(&self, reference: NodeId, target: NodeId) -> Affine {
        match svg_name(self.dom, target) {
            Some("symbol" | "svg") => self.view_box_to_viewport(target, self.declared_viewport(reference)),
            _ => self.user_space_to_parent(target).then_translate(self.svg_position(reference, "x", "y")),
        }
    }

    /// From the element's user space to the space of its SVG root's box.
    pub(super) fn user_space_to_root(&self, element: NodeId) -> Affine {
        let mut matrix = Affine::IDENTITY;
        for current in self.dom.inclusive_ancestors(element) {
            if let Some(root) =
                self.tree.box_of(current).map(|id| &self.tree[id]).filter(|found| found.style.is_svg_root)
            {
                return self.view_box_to_viewport(current, root.content_box()) * matrix;
            }
            matrix = self.user_space_to_parent(current) * matrix;
        }
        matrix
    }

    pub(crate) fn foreign_object_to_root(&self, element: NodeId) -> Affine {
        self.user_space_to_root(element).pre_translate(self.svg_position(element, "x", "y"))
    }

    /// From the element's user space to the nearest SVG viewport.
    /// <https://svgwg.org/svg2-draft/types.html#__svg__SVGGraphicsElement__getCTM>
    pub fn svg_viewport_matrix(&self, element: NodeId) -> Affine {
        let mut matrix = Affine::IDENTITY;
        for current in self.dom.inclusive_ancestors(element).take_while(|&node| svg_name(self.dom, node).is_some()) {
            if let Some(root) =
                self.tree.box_of(current).map(|id| &self.tree[id]).filter(|found| found.style.is_svg_root)
            {
                return self.view_box_to_viewport(current, root.content_box().size().to_rect()) * matrix;
            }
            matrix = self.user_space_to_parent(current) * matrix;
            if current != element && svg_name(self.dom, current) == Some("svg") {
                break;
            }
        }
        matrix
    }
}
