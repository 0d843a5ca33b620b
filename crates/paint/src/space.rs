//! The transform and the clip under which something is drawn.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Rect, Shape};

use crate::rounded::Rounded;

/// In the picture's pixels.
pub(crate) struct Region {
    pub bounds: Rect,
    /// Further shapes that cut it, each with two rectangles that it leaves whole.
    pub shapes: Vec<Rc<(BezPath, [Rect; 2])>>,
}

#[derive(Clone)]
pub(crate) struct Space {
    /// To the picture's pixels.
    pub transform: Affine,
    pub clip: Rc<Region>,
}

impl Space {
    pub fn new(transform: Affine, bounds: Rect) -> Self {
        Self { transform, clip: Rc::new(Region { bounds, shapes: Vec::new() }) }
    }

    pub fn with_transform(&self, transform: Affine) -> Self {
        Self { transform, clip: self.clip.clone() }
    }

    pub fn then(&self, inner: Affine) -> Self {
        self.with_transform(self.transform * inner)
    }

    /// The pixels outside which nothing is drawn.
    pub fn bounds(&self) -> Rect {
        self.clip.bounds
    }

    pub fn to_pixels(&self, rect: Rect) -> Rect {
        self.transform.transform_rect_bbox(rect)
    }

    pub fn shows(&self, rect: Rect) -> bool {
        self.to_pixels(rect).intersect(self.clip.bounds).area() > 0.0
    }

    /// How many pixels a unit of length takes.
    pub fn scale(&self) -> f64 {
        self.transform.determinant().abs().sqrt()
    }

    fn is_upright(&self) -> bool {
        let [x, skew_y, skew_x, y, ..] = self.transform.as_coeffs();
        skew_x.abs() < 1e-9 && skew_y.abs() < 1e-9 && x != 0.0 && y != 0.0
    }

    /// Moves the edges onto the nearest edges of pixels, as browsers do.
    pub fn snap(&self, rect: Rect) -> Rect {
        if !self.is_upright() {
            return rect;
        }
        // Halves round the same way on both sides of the origin.
        let Rect { x0, y0, x1, y1 } = self.to_pixels(rect);
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|edge| (edge + 0.5001).floor());
        self.transform.inverse().transform_rect_bbox(Rect::new(x0, y0, x1, y1))
    }

    pub fn clipped(&self, shape: &Rounded) -> Self {
        if !self.is_upright() {
            return self.clipped_to_path(&shape.path());
        }
        let bounds = self.to_pixels(self.snap(shape.rect)).round();
        let whole = shape.cross().map(|rect| self.to_pixels(rect));
        self.narrowed(bounds, shape.is_round().then(|| (self.transform * shape.path(), whole)))
    }

    /// By the even-odd rule.
    pub fn clipped_to_path(&self, path: &BezPath) -> Self {
        let path = self.transform * path;
        self.narrowed(path.bounding_box().expand(), Some((path, [Rect::ZERO; 2])))
    }

    fn narrowed(&self, bounds: Rect, shape: Option<(BezPath, [Rect; 2])>) -> Self {
        let bounds = self.clip.bounds.intersect(bounds);
        let mut shapes: Vec<_> = self.clip.shapes.iter().cloned().chain(shape.map(Rc::new)).collect();
        shapes.retain(|shape| !shape.1.iter().any(|whole| whole.contains_rect(bounds)));
        Self { transform: self.transform, clip: Rc::new(Region { bounds, shapes }) }
    }
}
