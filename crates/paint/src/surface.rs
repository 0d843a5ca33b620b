//! Pixels to draw on.

use std::rc::Rc;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use resvg::tiny_skia::{
    self, BlendMode, Color, FillRule, FilterQuality, Mask, Paint, PathBuilder, Pattern, Pixmap, PixmapPaint, Shader,
    SpreadMode, Transform,
};

use crate::space::{Region, Space};

/// The rasteriser loses its precision on shapes that reach beyond these pixels.
const NEAR: Rect = Rect::new(-5e5, -5e5, 5e5, 5e5);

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
            self.fill_converted(space, &outline, FillRule::Winding, &solid(color, BlendMode::SourceOver));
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

    pub fn fill_by(&mut self, space: &Space, path: &BezPath, rule: FillRule, mut paint: Paint) {
        if NEAR.contains_rect(space.to_pixels(path.control_box())) {
            return convert(path).into_iter().for_each(|path| self.fill_converted(space, &path, rule, &paint));
        }
        paint.shader.transform(matrix(space.transform));
        if let Some(path) = convert(&brought_near(space.transform * path)) {
            self.fill_converted(&space.with_transform(Affine::IDENTITY), &path, rule, &paint);
        }
    }

    fn fill_converted(&mut self, space: &Space, path: &tiny_skia::Path, rule: FillRule, paint: &Paint) {
        let bounds = path.bounds();
        let [x0, y0, x1, y1] = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
        let (pixels, transform) = (space.to_pixels(Rect::new(x0, y0, x1, y1)), self.matrix(space.transform));
        if NEAR.contains_rect(pixels)
            && let Some(is_cut) = self.prepare_mask(space, pixels)
        {
            let mask = self.mask.as_ref().filter(|_| is_cut).map(|mask| &mask.1);
            self.pixmap.fill_path(path, paint, rule, transform, mask);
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
            small.intersect_path(&convert(&brought_near(shape.0.clone()))?, FillRule::EvenOdd, true, shift);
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

/// Upright edges keep their course.
fn brought_near(mut path: BezPath) -> BezPath {
    for element in path.elements_mut() {
        let points = match element {
            PathEl::MoveTo(p) | PathEl::LineTo(p) => vec![p],
            PathEl::QuadTo(a, p) => vec![a, p],
            PathEl::CurveTo(a, b, p) => vec![a, b, p],
            PathEl::ClosePath => Vec::new(),
        };
        points.into_iter().for_each(|p| *p = Point::new(p.x.clamp(NEAR.x0, NEAR.x1), p.y.clamp(NEAR.y0, NEAR.y1)));
    }
    path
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
