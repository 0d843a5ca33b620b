//! Walks the scene of one document.

use kurbo::Rect;
use surefoot_dom::{Dom, NodeId};
use surefoot_layout::{Geometry, Item, Placed};

use crate::Subject;
use crate::glyphs::Outlines;
use crate::images::Gallery;
use crate::secrets::Secrets;
use crate::space::Space;
use crate::surface::Surface;
use crate::{border, clip, controls};

/// What all documents of a picture share.
pub(crate) struct Studio<'a> {
    pub subject: &'a Subject<'a>,
    pub dom: &'a Dom,
    pub geometry: Geometry<'a>,
    pub secrets: Secrets,
    pub outlines: Outlines,
    pub gallery: Gallery,
}

impl<'a> Studio<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        Self {
            subject,
            dom: subject.dom,
            geometry: subject.layouts.geometry(subject.dom, subject.styles),
            secrets: Secrets::new(subject.secrets),
            outlines: Outlines::default(),
            gallery: Gallery::default(),
        }
    }
}

pub(crate) struct Painter<'a> {
    pub studio: &'a Studio<'a>,
    pub document: NodeId,
    viewport: Space,
    /// One for each of the scene's clips.
    clips: Vec<Space>,
    /// For each character of the scene's text.
    pub is_secret: Vec<bool>,
}

impl<'a> Painter<'a> {
    /// `viewport` is the space of the document's viewport.
    pub fn paint_document(studio: &'a Studio<'a>, document: NodeId, viewport: &Space, surface: &mut Surface) {
        let wanted = viewport.transform.inverse().transform_rect_bbox(viewport.bounds());
        let scene = studio.geometry.scene(document, wanted);
        let is_secret = studio.secrets.find_in(&scene.text);
        let mut painter = Self { studio, document, viewport: viewport.clone(), clips: Vec::new(), is_secret };
        for cut in &scene.clips {
            painter.clips.push(clip::apply(cut, painter.space_of(&cut.of)));
        }
        if let Some(canvas) = &scene.canvas {
            painter.paint_canvas(canvas, viewport, wanted, surface);
        }
        painter.paint_items(&scene.items, surface);
    }

    pub fn space_of(&self, placed: &Placed) -> Space {
        let clip = placed.clip.map_or(&self.viewport, |index| &self.clips[index]);
        clip.with_transform(self.viewport.transform * placed.transform)
    }

    pub fn paint_items(&self, items: &[Item], surface: &mut Surface) {
        for item in items {
            if let Item::Group(placed, items) = item {
                self.paint_group(placed, items, surface);
                continue;
            }
            if self.reach(item).is_none_or(|reach| !reach.overlaps(surface.area)) {
                continue;
            }
            let space = self.space_of(placed_of(item));
            match item {
                Item::Background(placed) => self.paint_background(placed, &space, surface),
                Item::Border(placed, _) if controls::has_native_border(placed) => {
                    controls::paint_native_border(placed, &space, surface)
                }
                Item::Border(placed, gap) => border::paint_border(placed, *gap, &space, surface),
                Item::Outline(placed) => border::paint_outline(placed, &space, surface),
                Item::Replaced(placed) => self.paint_replaced(placed, &space, surface),
                Item::Text(run) => self.paint_run(run, &space, surface),
                Item::Group(..) => {}
            }
        }
    }

    /// The pixels that an item may touch.
    pub fn reach(&self, item: &Item) -> Option<Rect> {
        let placed = placed_of(item);
        let (space, style) = (self.space_of(placed), &placed.style);
        let margin = match item {
            Item::Group(_, items) => {
                let all = items.iter().filter_map(|item| self.reach(item)).reduce(|all, reach| all.union(reach))?;
                let margin = crate::effects::reach(&style.get_effects().filter.0) * space.scale();
                return Some(all.inflate(margin, margin));
            }
            Item::Background(_) => {
                style.get_effects().box_shadow.0.iter().map(crate::shadow::reach).fold(0.0, f64::max)
            }
            Item::Outline(_) => border::outline_reach(style),
            Item::Text(run) => run.line.size(),
            Item::Replaced(_) if crate::svg::may_overflow(self.studio.dom, placed) => return Some(space.bounds()),
            Item::Border(..) | Item::Replaced(_) => 0.0,
        } + 1.0;
        Some(space.to_pixels(placed.rect.inflate(margin, margin)).intersect(space.bounds()))
            .filter(|it| it.area() > 0.0)
    }
}

fn placed_of(item: &Item) -> &Placed {
    match item {
        Item::Background(placed) | Item::Border(placed, _) | Item::Replaced(placed) => placed,
        Item::Outline(placed) | Item::Group(placed, _) => placed,
        Item::Text(run) => &run.placed,
    }
}
