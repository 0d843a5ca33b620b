//! Arithmetic on the protocol's rectangles.

use surefoot_protocol::{Point, Rect};

pub(crate) trait Area: Sized {
    fn right(&self) -> f32;
    fn bottom(&self) -> f32;
    /// The point so far across and so far down, each from 0 to 1.
    fn at(&self, across: f32, down: f32) -> Point;
    fn intersection(&self, other: &Self) -> Option<Self>;
    fn union(&self, other: &Self) -> Self;
    fn shifted(&self, by: Point) -> Self;
    /// Too thin for anything in it to be made out.
    fn is_sliver(&self) -> bool;
}

impl Area for Rect {
    fn right(&self) -> f32 {
        self.x + self.width
    }

    fn bottom(&self) -> f32 {
        self.y + self.height
    }

    fn at(&self, across: f32, down: f32) -> Point {
        Point { x: self.x + self.width * across, y: self.y + self.height * down }
    }

    fn intersection(&self, other: &Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (width, height) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (width > 0.0 && height > 0.0).then_some(Self { x, y, width, height })
    }

    fn union(&self, other: &Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self { x, y, width: self.right().max(other.right()) - x, height: self.bottom().max(other.bottom()) - y }
    }

    fn shifted(&self, by: Point) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..*self }
    }

    fn is_sliver(&self) -> bool {
        self.width.min(self.height) <= 1.0
    }
}
