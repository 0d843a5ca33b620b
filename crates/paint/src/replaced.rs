//! The content of images, canvases and frames. <https://drafts.csswg.org/css-images/#the-object-fit>

use kurbo::{Affine, Point, Rect, Shape, Size};
use style::computed_values::object_fit::T as ObjectFit;
use surefoot_dom::NodeId;
use surefoot_layout::Placed;

use crate::images::{Decoded, Natural, tile_size};
use crate::painter::Painter;
use crate::rounded::{Rounded, resolve};
use crate::space::Space;
use crate::surface::Surface;
use crate::{Content, color};

/// The room that a broken image's icon takes before its text.
const BROKEN_ICON: f64 = 16.0;

impl Painter<'_> {
    pub fn paint_replaced(&self, placed: &Placed, space: &Space, surface: &mut Surface) {
        let Some(element) = placed.node else { return };
        let (dom, content) = (self.studio.dom, placed.content_box());
        let edge = Rounded::border_edge(placed, space).inset(placed.border).inset(placed.padding);
        let inside = space.clipped(&edge);
        let name = dom.local_name(element).map_or("", |name| &**name);
        match (name, self.studio.subject.contents.get(&element)) {
            (_, Some(Content::File(file))) => match self.studio.image_in(file) {
                Some(image) => self.paint_image(&image, element, placed, &inside, surface),
                None => surface.fill(space, &edge.path(), color::rgb(0xdddddd)),
            },
            (_, Some(Content::Canvas { pixels, width, texts })) => {
                // Where on a canvas its texts are is not known.
                if self.studio.secrets.find_in(&texts.concat().chars().collect::<Vec<_>>()).contains(&true) {
                    surface.fill(space, &edge.path(), color::rgb(0x333333));
                } else if let Some(image) = Decoded::from_pixels(pixels, *width) {
                    self.paint_image(&image, element, placed, &inside, surface);
                }
            }
            ("svg", _) => self.paint_svg(element, placed, space, surface),
            ("input" | "select" | "textarea" | "progress" | "meter", _) => {
                self.paint_control(element, name, placed, space, surface)
            }
            ("img", _) => self.paint_missing_image(element, placed, &inside, surface),
            ("video", _) => surface.fill(space, &edge.path(), color::rgb(0x333333)),
            ("audio", _) => surface.fill(space, &Rounded::even(content, 27.0).path(), color::rgb(0xf1f3f4)),
            _ => {
                if let Some(document) = dom.content_document(element).filter(|_| inside.bounds().area() > 0.0) {
                    let viewport = inside.then(Affine::translate(edge.rect.origin().to_vec2()));
                    Self::paint_document(self.studio, document, &viewport, surface);
                }
            }
        }
    }

    fn paint_image(&self, image: &Decoded, element: NodeId, placed: &Placed, space: &Space, surface: &mut Surface) {
        let (room, position) = (placed.content_box(), placed.style.get_position());
        let declared = self.studio.dom.natural_size(element).map(|(x, y)| Size::new(x.into(), y.into()));
        let natural = declared.filter(|size| size.area() > 0.0).map_or_else(|| image.natural(), Natural::sized);
        let (own, fitted) = (natural.concrete(None, None, room.size()), natural.scaled(room.size(), f64::min));
        let size = match position.object_fit {
            ObjectFit::Fill => room.size(),
            ObjectFit::Cover => natural.scaled(room.size(), f64::max),
            ObjectFit::None => own,
            ObjectFit::ScaleDown if own.width < fitted.width => own,
            ObjectFit::Contain | ObjectFit::ScaleDown => fitted,
        };
        let x = room.x0 + resolve(&position.object_position.horizontal, room.width() - size.width);
        let y = room.y0 + resolve(&position.object_position.vertical, room.height() - size.height);
        let place = space.snap(Rect::from_origin_size((x, y), size));
        if let Some(tile) = tile_size(place.size(), space).and_then(|pixels| image.tile(pixels)) {
            surface.fill_with_tile(space, &place.to_path(0.0), &tile, place, false);
        }
    }

    fn paint_missing_image(&self, element: NodeId, placed: &Placed, space: &Space, surface: &mut Surface) {
        let Some(alt) = self.studio.dom.attr(element, "alt").filter(|alt| !alt.is_empty()) else { return };
        let corner = space.snap(placed.content_box()).origin();
        let icon = Rounded::from(Rect::from_origin_size(corner, (BROKEN_ICON, BROKEN_ICON))).grown(-1.0);
        surface.fill(space, &icon.ring(&icon.grown(-1.0)), color::rgb(0xa3a3a3));
        let line = self.studio.geometry.line(self.document, &placed.style, alt);
        let start = Point::new(corner.x + BROKEN_ICON, corner.y + line.ascent());
        self.write_line(&line, &placed.style, start, space, surface);
    }
}
