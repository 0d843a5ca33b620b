//! Background colours, and the layers of backgrounds and masks. <https://drafts.csswg.org/css-backgrounds/#backgrounds>

use kurbo::{Rect, Shape, Size};
use style::values::computed::{BackgroundSize, Image, LengthPercentage};
use style::values::specified::background::{BackgroundClip, BackgroundRepeat, BackgroundRepeatKeyword as Repeat};
use style_traits::ToCss;
use surefoot_layout::Placed;
use surefoot_style::ComputedValues;

use crate::images::{Natural, tile_size};
use crate::painter::Painter;
use crate::rounded::{Rounded, resolve};
use crate::space::Space;
use crate::surface::Surface;
use crate::{color, gradient};

/// The lists that describe a stack of images. A list that is too short repeats.
pub(crate) struct Layers<'a> {
    images: &'a [Image],
    sizes: &'a [BackgroundSize],
    across: &'a [LengthPercentage],
    down: &'a [LengthPercentage],
    repeats: &'a [BackgroundRepeat],
    clips: &'a [BackgroundClip],
    origins: Vec<String>,
}

fn nth<T>(list: &[T], index: usize) -> &T {
    &list[index % list.len()]
}

impl<'a> Layers<'a> {
    fn of_background(style: &'a ComputedValues) -> Self {
        let it = style.get_background();
        Self {
            images: &it.background_image.0,
            sizes: &it.background_size.0,
            across: &it.background_position_x.0,
            down: &it.background_position_y.0,
            repeats: &it.background_repeat.0,
            clips: &it.background_clip.0,
            origins: it.background_origin.0.iter().map(ToCss::to_css_string).collect(),
        }
    }

    pub fn of_mask(style: &'a ComputedValues) -> Self {
        let it = style.get_svg();
        Self {
            images: &it.mask_image.0,
            sizes: &it.mask_size.0,
            across: &it.mask_position_x.0,
            down: &it.mask_position_y.0,
            repeats: &it.mask_repeat.0,
            clips: &it.mask_clip.0,
            origins: it.mask_origin.0.iter().map(ToCss::to_css_string).collect(),
        }
    }

    pub fn has_images(&self) -> bool {
        self.images.iter().any(|image| !matches!(image, Image::None))
    }

    fn painting_area(&self, index: usize, placed: &Placed, space: &Space) -> Rounded {
        let edge = Rounded::border_edge(placed, space);
        match nth(self.clips, index) {
            BackgroundClip::PaddingBox => edge.inset(placed.border),
            BackgroundClip::ContentBox => edge.inset(placed.border).inset(placed.padding),
            _ => edge,
        }
    }

    /// Where the first tile goes. <https://drafts.csswg.org/css-backgrounds/#background-size>
    fn tile(&self, index: usize, placed: &Placed, natural: Natural) -> Rect {
        let area = match nth(&self.origins, index).as_str() {
            "padding-box" => placed.padding_box(),
            "content-box" => placed.content_box(),
            _ => placed.rect,
        };
        let size = match nth(self.sizes, index) {
            BackgroundSize::Cover => natural.scaled(area.size(), f64::max),
            BackgroundSize::Contain => natural.scaled(area.size(), f64::min),
            BackgroundSize::ExplicitSize { width, height } => natural.concrete(
                width.non_auto().map(|width| resolve(&width.0, area.width())),
                height.non_auto().map(|height| resolve(&height.0, area.height())),
                area.size(),
            ),
        };
        let BackgroundRepeat(across, down) = nth(self.repeats, index);
        let rounded = |repeat: &Repeat, tile: f64, room: f64| match repeat {
            Repeat::Round => room / (room / tile).round().max(1.0),
            _ => tile,
        };
        let size = Size::new(rounded(across, size.width, area.width()), rounded(down, size.height, area.height()));
        let x = area.x0 + resolve(nth(self.across, index), area.width() - size.width);
        Rect::from_origin_size((x, area.y0 + resolve(nth(self.down, index), area.height() - size.height)), size)
    }
}

impl Painter<'_> {
    pub fn paint_background(&self, placed: &Placed, space: &Space, surface: &mut Surface) {
        let (style, edge) = (&placed.style, Rounded::border_edge(placed, space));
        surface.filter_backdrop(space, &edge, style);
        surface.cast_shadows(space, &edge, style, false);
        let is_control = placed.node.is_some_and(|node| crate::controls::draws_itself(self.studio.dom, node, style));
        if !is_control && through_text(style).is_none() {
            let layers = Layers::of_background(style);
            let color = color::used(&style.get_background().background_color, style);
            surface.fill(space, &layers.painting_area(layers.images.len() - 1, placed, space).path(), color);
            self.paint_layers(&layers, placed, None, space, surface);
        }
        surface.cast_shadows(space, &edge.inset(placed.border), style, true);
    }

    /// The background of the root or the body covers all of `wanted`, a rectangle of the viewport.
    pub fn paint_canvas(&self, placed: &Placed, viewport: &Space, wanted: Rect, surface: &mut Surface) {
        let style = &placed.style;
        surface.fill(viewport, &wanted.to_path(0.0), color::used(&style.get_background().background_color, style));
        let geometry = self.studio.geometry;
        let is_fixed = style.get_background().background_attachment.0[0].to_css_string() == "fixed";
        let root = self.studio.dom.document_element(self.document).and_then(|root| geometry.bounding_rect(root));
        let rect = root.filter(|_| !is_fixed).unwrap_or(geometry.viewport_size(self.document).to_rect());
        let root = Placed { rect, ..placed.clone() };
        self.paint_layers(&Layers::of_background(style), &root, Some(wanted), viewport, surface);
    }

    /// `area` replaces what the layers would be clipped to.
    pub fn paint_layers(&self, layers: &Layers, of: &Placed, area: Option<Rect>, space: &Space, surface: &mut Surface) {
        for (index, image) in layers.images.iter().enumerate().rev() {
            let (image, density) = match image {
                Image::ImageSet(set) => match set.items.get(set.selected_index) {
                    Some(chosen) => (&chosen.image, chosen.resolution.dppx().into()),
                    None => continue,
                },
                image => (image, 1.0),
            };
            let file = match image {
                Image::Url(url) => url.url().and_then(|url| self.studio.image_at(url.as_str())),
                _ => None,
            };
            if file.is_none() && !matches!(image, Image::Gradient(_)) {
                continue;
            }
            let area = area.map_or_else(|| layers.painting_area(index, of, space), Rounded::from);
            let natural = file.as_ref().map(|file| file.natural().at_density(density)).unwrap_or_default();
            let place = space.snap(layers.tile(index, of, natural));
            let BackgroundRepeat(across, down) = nth(layers.repeats, index);
            let (wide, tall) = (
                if *across == Repeat::NoRepeat { place } else { area.rect },
                if *down == Repeat::NoRepeat { place } else { area.rect },
            );
            let covered = Rect::new(wide.x0, tall.y0, wide.x1, tall.y1).intersect(area.rect);
            let Some(pixels) = tile_size(place.size(), space).filter(|_| space.shows(covered)) else { continue };
            let tile = match (image, file) {
                (Image::Gradient(it), _) => gradient::tile(it, &of.style, place.size(), pixels).map(Into::into),
                (_, file) => file.and_then(|file| file.tile(pixels)),
            };
            if let Some(tile) = tile {
                let repeats = !place.inflate(0.01, 0.01).contains_rect(covered);
                surface.fill_with_tile(&space.clipped(&area), &covered.to_path(0.0), &tile, place, repeats);
            }
        }
    }
}

/// The cascade drops `background-clip: text`, which is what clear text over a plain gradient means. Such text takes
/// the gradient's first colour, and its box has no background.
pub(crate) fn through_text(style: &ComputedValues) -> Option<resvg::tiny_skia::Color> {
    let background = style.get_background();
    let [Image::Gradient(gradient)] = &background.background_image.0[..] else { return None };
    let is_plain = background.background_size.0[0] == BackgroundSize::auto()
        && color::used(&background.background_color, style).alpha() == 0.0;
    gradient::first_color(gradient, style).filter(|_| is_plain && crate::text::fill_color(style).alpha() == 0.0)
}
