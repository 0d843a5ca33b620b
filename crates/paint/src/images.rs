//! Decodes image files, and sizes them. <https://drafts.csswg.org/css-images/#sizing>

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use imagesize::ImageType;
use kurbo::Size;
use resvg::tiny_skia::{BlendMode, FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use rustc_hash::FxHashMap;

use crate::painter::Studio;
use crate::space::Space;

/// A larger image is not decoded.
const MAX_IMAGE_PIXELS: usize = 1 << 25;
/// A larger tile is drawn smaller, and stretched.
const MAX_TILE_SIDE: f64 = 2560.0;

pub(crate) enum Source {
    Raster(Pixmap),
    Vector(Box<Tree>, Natural),
}

pub(crate) struct Decoded {
    source: Source,
    /// As it was last drawn.
    tile: RefCell<Option<Rc<Pixmap>>>,
}

/// The files decoded for a picture, by address or by where their bytes are.
#[derive(Default)]
pub(crate) struct Gallery {
    by_address: RefCell<FxHashMap<String, Option<Rc<Decoded>>>>,
    by_bytes: RefCell<FxHashMap<*const u8, Option<Rc<Decoded>>>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Natural {
    size: Option<Size>,
    ratio: Option<f64>,
}

impl Natural {
    pub fn sized(size: Size) -> Self {
        Self { size: Some(size), ratio: Some(size.width / size.height) }
    }

    pub fn at_density(self, density: f64) -> Self {
        Self { size: self.size.map(|size| size / density), ..self }
    }

    /// `f64::min` fits it within the room, and `f64::max` covers the room with it.
    pub fn scaled(self, room: Size, pick: fn(f64, f64) -> f64) -> Size {
        self.ratio.map_or(room, |ratio| Size::new(ratio, 1.0) * pick(room.width / ratio, room.height))
    }

    pub fn concrete(self, width: Option<f64>, height: Option<f64>, room: Size) -> Size {
        match (width, height) {
            (Some(width), Some(height)) => Size::new(width, height),
            (Some(width), None) => Size::new(width, self.ratio.map_or(room.height, |ratio| width / ratio)),
            (None, Some(height)) => Size::new(self.ratio.map_or(room.width, |ratio| height * ratio), height),
            (None, None) => self.size.unwrap_or_else(|| self.scaled(room, f64::min)),
        }
    }
}

/// How many pixels a tile of this size gets.
pub(crate) fn tile_size(size: Size, space: &Space) -> Option<IntSize> {
    let side = |length: f64| (length * space.scale() - 0.01).ceil().min(MAX_TILE_SIDE) as u32;
    IntSize::from_wh(side(size.width), side(size.height))
}

impl Studio<'_> {
    pub fn image_at(&self, address: &str) -> Option<Rc<Decoded>> {
        if let Some(known) = self.gallery.by_address.borrow().get(address) {
            return known.clone();
        }
        let image = match data_url::DataUrl::process(address) {
            Ok(inline) => inline.decode_to_vec().ok().and_then(|(bytes, _)| decode(&bytes)),
            Err(_) => self.subject.files.get(address).and_then(|bytes| decode(bytes)),
        };
        self.gallery.by_address.borrow_mut().insert(address.into(), image.clone());
        image
    }

    pub fn image_in(&self, file: &Rc<[u8]>) -> Option<Rc<Decoded>> {
        self.gallery.by_bytes.borrow_mut().entry(file.as_ptr()).or_insert_with(|| decode(file)).clone()
    }
}

/// Parses SVG that can refer to no file but the `linked` ones, by their indexes, and to no image past the limit.
pub(crate) fn parse_svg(text: &[u8], linked: &[ImageKind]) -> Option<Tree> {
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| embeddable(&bytes)),
        resolve_string: Box::new(|index, _, _| linked.get(index.parse::<usize>().ok()?).cloned()),
    };
    Tree::from_data(text, &Options::default(), &Resolvers { image_href }).ok()
}

/// A file as a drawing can show it.
pub(crate) fn embeddable(bytes: &[u8]) -> Option<ImageKind> {
    raster_kind(bytes).map(|found| found.0).or_else(|| parse_svg(bytes, &[]).map(ImageKind::SVG))
}

fn raster_kind(bytes: &[u8]) -> Option<(ImageKind, imagesize::ImageSize)> {
    let size =
        imagesize::blob_size(bytes).ok().filter(|size| size.width.saturating_mul(size.height) <= MAX_IMAGE_PIXELS)?;
    let kind = match imagesize::image_type(bytes).ok()? {
        ImageType::Png => ImageKind::PNG,
        ImageType::Jpeg => ImageKind::JPEG,
        ImageType::Gif => ImageKind::GIF,
        ImageType::Webp => ImageKind::WEBP,
        _ => return None,
    };
    Some((kind(Arc::new(bytes.to_vec())), size))
}

fn decode(bytes: &[u8]) -> Option<Rc<Decoded>> {
    let Some((kind, size)) = raster_kind(bytes) else {
        let tree = parse_svg(bytes, &[])?;
        let text = String::from_utf8_lossy(bytes);
        let tag = text.split_once("<svg")?.1.split('>').next()?;
        let whole = Natural::sized(Size::new(tree.size().width().into(), tree.size().height().into()));
        let has = |name: &str| tag.split_whitespace().any(|word| word.starts_with(name) && !word.contains('%'));
        let size = whole.size.filter(|_| has("width=") || has("height="));
        return Some(Rc::new(Source::Vector(tree.into(), Natural { size, ..whole }).into()));
    };
    // resvg decodes only the images that a drawing refers to.
    let sides = format!("width='{}' height='{}'", size.width, size.height);
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {sides}><image href='0' {sides} image-rendering='optimizeSpeed'/></svg>"
    );
    let mut pixmap = Pixmap::new(size.width as u32, size.height as u32)?;
    resvg::render(&parse_svg(drawing.as_bytes(), &[kind])?, Transform::identity(), &mut pixmap.as_mut());
    Some(Rc::new(Source::Raster(pixmap).into()))
}

impl From<Source> for Decoded {
    fn from(source: Source) -> Self {
        Self { source, tile: RefCell::default() }
    }
}

impl Decoded {
    /// From straight RGBA.
    pub fn from_pixels(pixels: &[u8], width: u32) -> Option<Self> {
        let mut data = pixels.to_vec();
        for [red, green, blue, alpha] in data.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] != u8::MAX) {
            for channel in [red, green, blue] {
                *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
            }
        }
        let size = IntSize::from_wh(width, (pixels.len() as u32 / 4).checked_div(width)?)?;
        Some(Source::Raster(Pixmap::from_vec(data, size)?).into())
    }

    pub fn natural(&self) -> Natural {
        match &self.source {
            Source::Raster(pixmap) => Natural::sized(Size::new(pixmap.width().into(), pixmap.height().into())),
            Source::Vector(_, natural) => *natural,
        }
    }

    /// The image, to be stretched over about this many pixels.
    pub fn tile(&self, size: IntSize) -> Option<Rc<Pixmap>> {
        let fits = |tile: &Rc<Pixmap>| (tile.width(), tile.height()) == size.dimensions();
        if let Some(tile) = self.tile.borrow().clone().filter(fits) {
            return Some(tile);
        }
        let tile = match &self.source {
            Source::Raster(pixmap) => shrunk(pixmap, size)?,
            Source::Vector(tree, _) => {
                let mut tile = Pixmap::new(size.width(), size.height())?;
                let (room, own) = (size.to_size(), tree.size());
                let scale = (room.width() / own.width()).min(room.height() / own.height());
                let (x, y) = (room.width() - own.width() * scale, room.height() - own.height() * scale);
                resvg::render(tree, Transform::from_row(scale, 0.0, 0.0, scale, x / 2.0, y / 2.0), &mut tile.as_mut());
                tile
            }
        };
        Some(self.tile.borrow_mut().insert(Rc::new(tile)).clone())
    }
}

/// Goes by halves at the most, so that every pixel counts.
fn shrunk(image: &Pixmap, goal: IntSize) -> Option<Pixmap> {
    let step = |side: u32, goal: u32| side.div_ceil(2).max(goal).min(side);
    let (width, height) = (step(image.width(), goal.width()), step(image.height(), goal.height()));
    if (width, height) == (image.width(), image.height()) {
        return Some(image.clone());
    }
    let mut smaller = Pixmap::new(width, height)?;
    let paint = PixmapPaint { opacity: 1.0, blend_mode: BlendMode::Source, quality: FilterQuality::Bilinear };
    let scale = Transform::from_scale(width as f32 / image.width() as f32, height as f32 / image.height() as f32);
    smaller.draw_pixmap(0, 0, image.as_ref(), &paint, scale, None);
    shrunk(&smaller, goal)
}
