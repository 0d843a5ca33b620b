//! Pixels to draw on, and the transform and clip under which to draw.

use std::rc::Rc;

use kurbo::{Affine, BezPath, PathEl, Rect, Shape};
use resvg::tiny_skia::{
    self, BlendMode, Color, FillRule, FilterQuality, Mask, Paint, PathBuilder, Pattern, Pixmap, PixmapPaint, Shader,
    SpreadMode, Transform,
};

use crate::rounded::Rounded;

/// In the picture's pixels.
struct Region {
    bounds: Rect,
    /// Further shapes that cut it, each with two rectangles that it leaves whole.
    shapes: Vec<Rc<(BezPath, [Rect; 2])>>,
}

#[derive(Clone)]
pub(crate) struct Space {
    /// To the picture's pixels.
    pub transform: Affine,
    clip: Rc<Region>,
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

/// A part of the picture: all of it, or a layer that is merged into it later.
pub(crate) struct Surface {
    pub pixmap: Pixmap,
    pub area: Rect,
    /// Of the latest clip that needed one.
    mask: Option<(Rc<Region>, Mask)>,
}

impl Surface {
    pub fn new(area: Rect) -> Option<Self> {
        Some(Self { pixmap: Pixmap::new(area.width() as u32, area.height() as u32)?, area, mask: None })
    }

    /// A clear surface for those of `pixels` that would show here, and `margin` more around them for a blur to read.
    pub fn layer(&self, space: &Space, pixels: Rect, margin: f64) -> Option<Self> {
        let shown = self.area.intersect(space.bounds());
        let reach = shown.inflate(margin.min(256.0), margin.min(256.0));
        Self::new(pixels.intersect(reach).expand()).filter(|layer| layer.area.intersect(shown).area() > 0.0)
    }

    /// The same transform, clipped only by this surface.
    pub fn unclipped(&self, space: &Space) -> Space {
        Space::new(space.transform, self.area)
    }

    /// From a space to this surface's own pixels.
    pub fn matrix(&self, transform: Affine) -> Transform {
        matrix(transform.then_translate(-self.area.origin().to_vec2()))
    }

    pub fn fill(&mut self, space: &Space, path: &BezPath, color: Color) {
        self.fill_by(space, path, FillRule::EvenOdd, solid(color, BlendMode::SourceOver));
    }

    pub fn fill_rect(&mut self, space: &Space, rect: Rect, color: Color) {
        self.fill(space, &space.snap(rect).to_path(0.0), color);
    }

    pub fn erase(&mut self, space: &Space, path: &BezPath) {
        self.fill_by(space, path, FillRule::EvenOdd, solid(Color::BLACK, BlendMode::DestinationOut));
    }

    pub fn stroke(&mut self, space: &Space, path: &BezPath, stroke: &tiny_skia::Stroke, color: Color) {
        let scale = space.scale() as f32;
        let line = convert(path).and_then(|line| match &stroke.dash {
            Some(dash) => line.dash(dash, scale),
            None => Some(line),
        });
        if let Some(outline) = line.and_then(|line| line.stroke(stroke, scale)) {
            self.fill_converted(space, &outline, FillRule::Winding, solid(color, BlendMode::SourceOver));
        }
    }

    /// Fills a path with a tile that is stretched over `place`, and repeats from there.
    pub fn fill_with_tile(&mut self, space: &Space, path: &BezPath, tile: &Pixmap, place: Rect, repeats: bool) {
        let stretch = (place.width() / f64::from(tile.width()), place.height() / f64::from(tile.height()));
        let placement = matrix(Affine::new([stretch.0, 0.0, 0.0, stretch.1, place.x0, place.y0]));
        let spread = if repeats { SpreadMode::Repeat } else { SpreadMode::Pad };
        let shader = Pattern::new(tile.as_ref(), spread, FilterQuality::Bilinear, 1.0, placement);
        self.fill_by(space, path, FillRule::EvenOdd, Paint { shader, ..Paint::default() });
    }

    pub fn fill_by(&mut self, space: &Space, path: &BezPath, rule: FillRule, paint: Paint) {
        if let Some(path) = convert(path) {
            self.fill_converted(space, &path, rule, paint);
        }
    }

    fn fill_converted(&mut self, space: &Space, path: &tiny_skia::Path, rule: FillRule, paint: Paint) {
        let bounds = path.bounds();
        let [x0, y0, x1, y1] = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
        let transform = self.matrix(space.transform);
        if let Some(is_cut) = self.prepare_mask(space, space.to_pixels(Rect::new(x0, y0, x1, y1))) {
            let mask = self.mask.as_ref().filter(|_| is_cut).map(|mask| &mask.1);
            self.pixmap.fill_path(path, &paint, rule, transform, mask);
        }
    }

    pub fn merge(&mut self, space: &Space, layer: &Self, opacity: f32, blend_mode: BlendMode) {
        if let Some(is_cut) = self.prepare_mask(space, layer.area) {
            let at = layer.area.origin() - self.area.origin();
            let paint = PixmapPaint { opacity, blend_mode, quality: FilterQuality::Nearest };
            let mask = self.mask.as_ref().filter(|_| is_cut).map(|mask| &mask.1);
            self.pixmap.draw_pixmap(
                at.x as i32,
                at.y as i32,
                layer.pixmap.as_ref(),
                &paint,
                Transform::identity(),
                mask,
            );
        }
    }

    /// Whether the clip cuts these pixels, in which case its mask is ready. `None` if it leaves none of them.
    fn prepare_mask(&mut self, space: &Space, pixels: Rect) -> Option<bool> {
        let (clip, pixels) = (&space.clip, pixels.intersect(self.area));
        let shown = Some(pixels.intersect(clip.bounds)).filter(|shown| shown.area() > 0.0)?;
        let is_whole = clip.bounds.inflate(0.01, 0.01).contains_rect(pixels)
            && clip.shapes.iter().all(|shape| shape.1.iter().any(|whole| whole.contains_rect(shown)));
        if !is_whole && self.mask.as_ref().is_none_or(|mask| !Rc::ptr_eq(&mask.0, clip)) {
            self.mask = Some((clip.clone(), self.mask_of(clip)?));
        }
        Some(!is_whole)
    }

    /// Shapes are intersected within the clip's bounds, which are mostly far smaller than the surface.
    fn mask_of(&self, clip: &Region) -> Option<Mask> {
        let bounds = clip.bounds.intersect(self.area);
        let (width, stride) = (bounds.width() as usize, self.pixmap.width() as usize);
        let mut small = Mask::new(width as u32, bounds.height() as u32)?;
        small.data_mut().fill(u8::MAX);
        for shape in &clip.shapes {
            let shift = matrix(Affine::translate(-bounds.origin().to_vec2()));
            small.intersect_path(&convert(&shape.0)?, FillRule::EvenOdd, true, shift);
        }
        let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
        let corner = bounds.origin() - self.area.origin();
        for (row, line) in mask.data_mut().chunks_mut(stride).skip(corner.y as usize).zip(small.data().chunks(width)) {
            row[corner.x as usize..][..width].copy_from_slice(line);
        }
        Some(mask)
    }
}

pub(crate) fn solid(color: Color, blend_mode: BlendMode) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(color), blend_mode, ..Paint::default() }
}

pub(crate) fn matrix(transform: Affine) -> Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn convert(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
