//! <https://drafts.csswg.org/css-transforms-2/#ctm>, flattened to the plane of the page.

use euclid::default::{Point2D, Size2D, Transform3D};
use kurbo::{Affine, Rect, Vec2};
use style::computed_values::backface_visibility::T as BackfaceVisibility;
use style::properties::ComputedValues;
use style::values::computed::{Length, LengthPercentage, Rotate, Scale, Transform, TransformStyle, Translate};

use surefoot_dom::NodeId;

use super::Geometry;
use crate::boxes::BoxId;

impl Geometry<'_> {
    /// The matrix of the `transform` property alone: 6 numbers, or 16 if it leaves the plane.
    pub fn resolved_transform(&self, element: NodeId) -> Option<Vec<f64>> {
        let reference = self.tree.box_of(element).map_or(Rect::ZERO, |id| self.tree[id].border_box());
        let matrix = transform_property(&self.styles.computed(element)?.get_box().transform, reference);
        Some(if matrix.is_2d() { matrix.to_2d().to_array().into() } else { matrix.to_array().into() })
    }

    pub fn transform_origin(&self, element: NodeId) -> Option<Vec2> {
        let transformed = &self.tree[self.tree.box_of(element)?];
        let (origin, area) = (&transformed.style.computed.get_box().transform_origin, transformed.border_box());
        Some(Vec2::new(resolve(&origin.horizontal, area.width()), resolve(&origin.vertical, area.height())))
    }

    /// <https://drafts.csswg.org/css-transforms-2/#backface-visibility-property>
    pub(super) fn shows_hidden_back(&self, id: BoxId) -> bool {
        let turned = &self.tree[id];
        if turned.style.computed.get_box().backface_visibility != BackfaceVisibility::Hidden {
            return false;
        }
        let Some(element) = turned.source.node().filter(|node| self.dom.is_element(*node)) else { return false };
        let around = self.dom.flat_ancestors(element).map_while(|ancestor| self.styles.computed(ancestor));
        let in_same_space = around.take_while(|style| style.get_box().transform_style == TransformStyle::Preserve3d);
        let styles = std::iter::once(&turned.style.computed).chain(in_same_space);
        styles.map(|style| transform_property(&style.get_box().transform, Rect::ZERO).m33).product::<f64>() < 0.0
    }

    pub(crate) fn transform(&self, id: BoxId) -> Option<Affine> {
        let transformed = &self.tree[id];
        transformed.style.has_transform.then(|| css_transform(&transformed.style.computed, transformed.border_box()))
    }
}

pub(crate) fn resolve(length: &LengthPercentage, basis: f64) -> f64 {
    length.resolve(Length::new(basis as f32)).px().into()
}

pub(crate) fn has_transform(style: &ComputedValues) -> bool {
    let style = style.get_box();
    !style.transform.0.is_empty()
        || style.translate != Translate::None
        || style.rotate != Rotate::None
        || style.scale != Scale::None
}

/// `reference` is the box that percentages and the origin refer to.
pub(crate) fn css_transform(style: &ComputedValues, reference: Rect) -> Affine {
    let style = style.get_box();
    let point = |x, y| Vec2::new(resolve(x, reference.width()), resolve(y, reference.height()));
    let mut matrix = transform_property(&style.transform, reference);
    if let Scale::Scale(x, y, z) = style.scale {
        matrix = matrix.then_scale(x.into(), y.into(), z.into());
    }
    let (axis, angle) = match style.rotate {
        Rotate::None => (euclid::vec3(0.0, 0.0, 1.0), 0.0),
        Rotate::Rotate(angle) => (euclid::vec3(0.0, 0.0, 1.0), angle.radians64()),
        Rotate::Rotate3D(x, y, z, angle) => (euclid::vec3(x, y, z), angle.radians64()),
    };
    if let Some(axis) = euclid::default::Vector3D::<f32>::to_f64(axis).try_normalize() {
        matrix = matrix.then_rotate(axis.x, axis.y, axis.z, euclid::Angle::radians(angle));
    }
    let moved = match &style.translate {
        Translate::None => Vec2::ZERO,
        Translate::Translate(x, y, _) => point(x, y),
    };
    let origin =
        reference.origin().to_vec2() + point(&style.transform_origin.horizontal, &style.transform_origin.vertical);
    let flat = Affine::new([matrix.m11, matrix.m12, matrix.m21, matrix.m22, matrix.m41, matrix.m42]);
    flat.pre_translate(-origin).then_translate(origin + moved)
}

fn transform_property(transform: &Transform, reference: Rect) -> Transform3D<f64> {
    let size = Size2D::new(Length::new(reference.width() as f32), Length::new(reference.height() as f32));
    let area = euclid::Rect::new(Point2D::new(Length::new(0.0), Length::new(0.0)), size);
    transform.to_transform_3d_matrix_f64(Some(&area)).map_or(Transform3D::identity(), |found| found.0)
}
