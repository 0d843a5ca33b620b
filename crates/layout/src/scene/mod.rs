//! What a document shows, back to front, for a painter. <https://drafts.csswg.org/css2/#elaborate-stacking-contexts>

mod decorations;
mod markers;
mod order;
mod runs;

use std::ops::Range;

use kurbo::{Affine, Insets, Rect};
use rustc_hash::FxHashMap;
use surefoot_dom::NodeId;
use surefoot_style::{Arc, ComputedValues};

use crate::boxes::{BoxId, Kind};
use crate::geometry::{deflate, insets};
use crate::text::Line;
use crate::{Geometry, Layouts};

#[derive(Default)]
pub struct Scene {
    /// The box whose background covers the whole viewport.
    pub canvas: Option<Placed>,
    pub items: Vec<Item>,
    /// Each comes after the one that it lies in.
    pub clips: Vec<Clip>,
    /// All laid-out text in tree order, whether or not it is in view.
    pub text: Vec<char>,
}

/// A rectangle with its style, and the way from its space to the viewport.
#[derive(Clone)]
pub struct Placed {
    pub node: Option<NodeId>,
    pub style: Arc<ComputedValues>,
    pub transform: Affine,
    /// The innermost of [`Scene::clips`] that cuts it.
    pub clip: Option<usize>,
    pub rect: Rect,
    pub border: Insets,
    pub padding: Insets,
    /// Whether the left and the right side are where a line ended, and so have no edge.
    pub is_cut: (bool, bool),
}

pub struct Clip {
    pub of: Placed,
    /// In the space of the box. It may be unbounded.
    pub bounds: Rect,
    /// It comes from `overflow`, not from `clip` or `clip-path`.
    pub is_overflow: bool,
}

pub enum Item {
    /// With the box's shadows.
    Background(Placed),
    /// A legend leaves a gap in it.
    Border(Placed, Option<Rect>),
    /// The content of an image, a frame, an SVG root or a control.
    Replaced(Placed),
    Text(Run),
    Outline(Placed),
    /// Painted apart, then merged under the box's opacity, filters and mask.
    Group(Placed, Vec<Item>),
}

/// The part of a text that is on one line.
pub struct Run {
    /// From the font's ascent to its descent.
    pub placed: Placed,
    pub line: Line,
    /// Where the characters are in [`Scene::text`]. An ellipsis or a list marker is not there.
    pub source: Range<usize>,
    /// The styles whose lines are drawn under, over or through it.
    pub decorators: Vec<Arc<ComputedValues>>,
}

impl Placed {
    pub fn padding_box(&self) -> Rect {
        deflate(self.rect, self.border)
    }

    pub fn content_box(&self) -> Rect {
        deflate(self.padding_box(), self.padding)
    }
}

#[derive(Clone, Copy)]
struct Space {
    transform: Affine,
    /// The innermost clip on the box, and on its contents.
    own: Option<usize>,
    inner: Option<usize>,
}

struct Director<'a> {
    geometry: Geometry<'a>,
    document: NodeId,
    wanted: Rect,
    spaces: FxHashMap<BoxId, Space>,
    scene: Scene,
}

impl Geometry<'_> {
    /// Text outside `wanted`, a rectangle of the viewport, is left out.
    pub fn scene(&self, document: NodeId, wanted: Rect) -> Scene {
        let Some(viewport) = self.tree.box_of(document) else { return Scene::default() };
        let (spaces, scene) = Default::default();
        let mut director = Director { geometry: *self, document, wanted, spaces, scene };
        director.scene.canvas = director.canvas_source().map(|id| director.place(id));
        director.scene.items = director.context(viewport);
        director.scene
    }
}

impl Layouts {
    /// Runs `look`, and forgets the web fonts that its text would have had loaded.
    pub fn without_loading_fonts<T>(&self, look: impl FnOnce() -> T) -> T {
        let wanted = self.fonts.borrow().web.count_wanted();
        let result = look();
        self.fonts.borrow_mut().web.forget_wanted_after(&wanted);
        result
    }
}

impl Director<'_> {
    fn place(&mut self, id: BoxId) -> Placed {
        let (space, placed) = (self.space(id), &self.geometry.tree[id]);
        self.placed_in(id, space.transform, space.own, placed.border_box())
    }

    fn placed_in(&self, id: BoxId, transform: Affine, clip: Option<usize>, rect: Rect) -> Placed {
        let placed = &self.geometry.tree[id];
        let (border, padding) = (insets(placed.layout.border), insets(placed.layout.padding));
        let (node, style) = (placed.source.node(), placed.style.computed.clone());
        Placed { node, style, transform, clip, rect, border, padding, is_cut: (false, false) }
    }

    fn space(&mut self, id: BoxId) -> Space {
        if let Some(&space) = self.spaces.get(&id) {
            return space;
        }
        let geometry = self.geometry;
        // The viewport does not clip, so that a painter can look beyond it.
        let Some(container) = geometry.tree[id].container().filter(|_| geometry.tree[id].kind != Kind::Viewport) else {
            return Space { transform: Affine::IDENTITY, own: None, inner: None };
        };
        let outer = self.space(container);
        let transform = outer.transform * geometry.to_container(id, container);
        let mut add = |within, bounds: Rect, is_overflow, is_shaped: bool| {
            if !is_shaped && !bounds.x0.is_finite() && !bounds.y0.is_finite() {
                return within;
            }
            let of = self.placed_in(id, transform, within, geometry.tree[id].border_box());
            self.scene.clips.push(Clip { of, bounds, is_overflow });
            Some(self.scene.clips.len() - 1)
        };
        let own = add(outer.inner, geometry.own_clip(id), false, geometry.tree[id].style.has_clip);
        let space = Space { transform, own, inner: add(own, geometry.overflow_clip(id), true, false) };
        self.spaces.insert(id, space);
        space
    }
}
