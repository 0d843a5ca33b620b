//! Rectangles with elliptical corners. <https://drafts.csswg.org/css-backgrounds/#corners>

use kurbo::{BezPath, Insets, Point, Rect, Vec2};
use style::values::computed::{BorderCornerRadius, Length, LengthPercentage};
use surefoot_layout::Placed;

use crate::space::Space;

/// How far along its tangents a cubic's control points lie, for a quarter of an ellipse.
const KAPPA: f64 = 0.552_284_75;

#[derive(Clone, Copy)]
pub(crate) struct Rounded {
    pub rect: Rect,
    /// Clockwise from the top left.
    pub radii: [Vec2; 4],
}

pub(crate) fn resolve(length: &LengthPercentage, basis: f64) -> f64 {
    length.resolve(Length::new(basis as f32)).px().into()
}

impl From<Rect> for Rounded {
    fn from(rect: Rect) -> Self {
        Self { rect, radii: [Vec2::ZERO; 4] }
    }
}

impl Rounded {
    pub fn even(rect: Rect, radius: f64) -> Self {
        Self { rect, radii: [Vec2::new(radius, radius); 4] }.fitted()
    }

    pub fn with_corners(rect: Rect, corners: [&BorderCornerRadius; 4]) -> Self {
        let radius = |corner: &BorderCornerRadius| {
            Vec2::new(resolve(&corner.0.width.0, rect.width()), resolve(&corner.0.height.0, rect.height()))
        };
        Self { rect, radii: corners.map(radius) }.fitted()
    }

    /// The outer edge of a box's border, on whole pixels.
    pub fn border_edge(placed: &Placed, space: &Space) -> Self {
        let border = placed.style.get_border();
        let corners = [
            &border.border_top_left_radius,
            &border.border_top_right_radius,
            &border.border_bottom_right_radius,
            &border.border_bottom_left_radius,
        ];
        let mut edge = Self::with_corners(space.snap(placed.rect), corners);
        let (left, right) = placed.is_cut;
        for (radius, is_cut) in edge.radii.iter_mut().zip([left, right, right, left]) {
            *radius = if is_cut { Vec2::ZERO } else { *radius };
        }
        edge
    }

    /// <https://drafts.csswg.org/css-backgrounds/#corner-overlap>
    fn fitted(self) -> Self {
        let ([a, b, c, d], size) = (self.radii, self.rect.size());
        let sides =
            [(size.width, a.x + b.x), (size.width, d.x + c.x), (size.height, a.y + d.y), (size.height, b.y + c.y)];
        let factor = sides.into_iter().filter(|side| side.1 > 0.0).map(|side| side.0 / side.1).fold(1.0, f64::min);
        Self { radii: self.radii.map(|radius| radius * factor), ..self }
    }

    pub fn is_round(&self) -> bool {
        self.radii.iter().any(|radius| radius.x > 0.0 && radius.y > 0.0)
    }

    /// Negative insets grow it. A square corner stays square.
    pub fn inset(&self, by: Insets) -> Self {
        let (x, y) = (self.rect.x0 + by.x0, self.rect.y0 + by.y0);
        let rect = Rect::new(x, y, x.max(self.rect.x1 - by.x1), y.max(self.rect.y1 - by.y1));
        let mut radii = self.radii;
        for (radius, by) in radii.iter_mut().zip([(by.x0, by.y0), (by.x1, by.y0), (by.x1, by.y1), (by.x0, by.y1)]) {
            if *radius != Vec2::ZERO {
                *radius = Vec2::new((radius.x - by.0).max(0.0), (radius.y - by.1).max(0.0));
            }
        }
        Self { rect, radii }.fitted()
    }

    pub fn grown(&self, by: f64) -> Self {
        self.inset(Insets::uniform(-by))
    }

    pub fn moved(&self, by: Vec2) -> Self {
        Self { rect: self.rect + by, ..*self }
    }

    /// A tall and a wide rectangle that lie within it.
    pub fn cross(&self) -> [Rect; 2] {
        let most = self.radii.iter().fold(Vec2::ZERO, |most, it| Vec2::new(most.x.max(it.x), most.y.max(it.y)));
        [Insets::uniform_xy(most.x, 0.0), Insets::uniform_xy(0.0, most.y)].map(|by| self.inset(by).rect)
    }

    pub fn path(&self) -> BezPath {
        let (Rect { x0, y0, x1, y1 }, [a, b, c, d]) = (self.rect, self.radii);
        let corners = [
            ((x0, y0 + a.y), (x0, y0), (x0 + a.x, y0)),
            ((x1 - b.x, y0), (x1, y0), (x1, y0 + b.y)),
            ((x1, y1 - c.y), (x1, y1), (x1 - c.x, y1)),
            ((x0 + d.x, y1), (x0, y1), (x0, y1 - d.y)),
        ];
        let mut path = BezPath::new();
        path.move_to(corners[0].0);
        for (from, corner, to) in corners.map(|(a, b, c)| (Point::from(a), Point::from(b), Point::from(c))) {
            path.line_to(from);
            if from != to {
                path.curve_to(from.lerp(corner, KAPPA), to.lerp(corner, KAPPA), to);
            }
        }
        path.close_path();
        path
    }

    /// What lies between this and an inner shape, by the even-odd rule.
    pub fn ring(&self, inner: &Self) -> BezPath {
        let mut path = self.path();
        path.extend(inner.path());
        path
    }
}
