//! Where the pointer has to go to reach an element.

use surefoot_dom::NodeId;
use surefoot_protocol::{Point, Rect, SemanticId};

use crate::Page;
use crate::aria::{Role, takes_text};
use crate::geometry::Area;
use crate::outline::Index;
use crate::sight::Sight;

/// Shares of a box's width and height, in the order that they are tried.
const SPOTS: [(f32, f32); 9] =
    [(0.5, 0.5), (0.25, 0.5), (0.75, 0.5), (0.5, 0.8), (0.5, 0.2), (0.08, 0.5), (0.92, 0.5), (0.1, 0.85), (0.9, 0.15)];
/// An element of many lines or parts is tried at no more boxes than this.
const MAX_BOXES: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum Aim {
    At(Point),
    /// The element cannot be seen, for this reason, but may appear once the pointer is at the point.
    Concealed(Point, &'static str),
    /// Scrolling `surface` into view in some way might help.
    Blocked {
        surface: NodeId,
        reason: String,
    },
    Refused(String),
}

impl Page<'_> {
    /// Aims at the element as the page is scrolled now.
    pub fn aim(&self, id: SemanticId) -> Aim {
        let index = match self.resolve(id) {
            Ok(index) => index,
            Err(reason) => return Aim::Refused(reason),
        };
        if self.is_shown(index) {
            self.cache.borrow_mut().unrevealed.remove(&self.node(index));
        }
        self.aim_at(index)
    }

    /// Notes that the pointer did not make the element appear, so that other candidates come first for as long as it
    /// stays hidden. Returns whether that is news.
    pub fn note_unrevealed(&self, id: SemanticId) -> bool {
        self.element(id).is_ok_and(|node| self.cache.borrow_mut().unrevealed.insert(node))
    }

    /// The element to scroll to: the one with this id, or what stands for it.
    pub fn surface(&self, id: SemanticId) -> Result<NodeId, String> {
        let index = self.resolve(id)?;
        Ok(self.node(self.surfaces(index).first().copied().unwrap_or(index)))
    }

    /// What the pointer may be put on, best first.
    fn surfaces(&self, index: Index) -> Vec<Index> {
        let sight = self.sight(index);
        let has_place = sight == Sight::Seen || (sight.is_concealed() && !self.bounds(index).is_sliver());
        has_place.then_some(index).into_iter().chain(self.stand_ins(index)).collect()
    }

    pub(crate) fn aim_at(&self, index: Index) -> Aim {
        let (sight, surfaces) = (self.sight(index), self.surfaces(index));
        let Some(&first) = surfaces.first() else { return Aim::Refused(sight.explanation().into()) };
        if self.entry(index).inert {
            return Aim::Refused("it is in an inert part of the page".into());
        }
        let shown = self.is_shown(index);
        let mut obstacle = None;
        for &surface in &surfaces {
            for point in self.points_on(surface) {
                let Some(hit) = self.hit(point) else { continue };
                if shown && self.reaches(hit, index, surface) {
                    return Aim::At(point);
                }
                // Until it appears, the pointer may well land on what is around or beneath it.
                if !shown && self.outline.lineage(index).take(4).any(|outer| self.outline.contains(outer, hit)) {
                    return Aim::Concealed(point, sight.explanation());
                }
                obstacle.get_or_insert(hit);
            }
        }
        let reason = match obstacle {
            _ if !shown => sight.explanation().into(),
            None => "it cannot be scrolled into view".into(),
            Some(_) if !self.entry(first).look.takes_pointer => "it takes no clicks (pointer-events: none)".into(),
            Some(hit) => match self.dialog_over(index).filter(|&dialog| self.is_modal(dialog)) {
                Some(dialog) => format!("it is behind {}", self.mention(dialog)),
                None => format!("it is covered by {}", self.start_tag(hit)),
            },
        };
        Aim::Blocked { surface: self.node(first), reason }
    }

    /// Whether no scrolling could show more of the element.
    pub(crate) fn is_in_view(&self, index: Index) -> bool {
        let bounds = self.bounds(index);
        let is_port = |&outer: &Index| self.entry(outer).look.scrolls || self.role(outer) == Role::Iframe;
        let around = self.outline.lineage(index).take_while(|&outer| {
            !matches!(self.tag(outer), "body" | "html") || self.dom.frame_owner(self.node(outer)).is_some()
        });
        let mut ports = around
            .skip(1)
            .filter(is_port)
            .map(|outer| self.bounds(outer))
            .chain([self.rendering.viewport(self.document)]);
        ports.all(|port| {
            port.intersection(&bounds).is_some_and(|seen| {
                seen.width >= bounds.width.min(port.width) - 1.0 && seen.height >= bounds.height.min(port.height) - 1.0
            })
        })
    }

    /// The parts of the element's boxes that are in the viewport.
    pub(crate) fn boxes_on_screen(&self, index: Index) -> Vec<Rect> {
        let viewport = self.rendering.viewport(self.document);
        let on_screen =
            |node| self.rects(node).into_iter().filter_map(|rect| rect.intersection(&viewport)).take(MAX_BOXES);
        let own: Vec<_> = on_screen(self.node(index)).collect();
        if !own.is_empty() || !self.bounds(index).is_sliver() {
            return own;
        }
        let texts = self.outline.runs_in(&self.entry(index).text).iter().map(|run| run.node);
        self.outline
            .inside(index)
            .map(|inner| self.node(inner))
            .chain(texts)
            .flat_map(on_screen)
            .take(MAX_BOXES)
            .collect()
    }

    fn points_on(&self, surface: Index) -> impl Iterator<Item = Point> {
        let boxes = self.boxes_on_screen(surface);
        SPOTS
            .into_iter()
            .flat_map(move |(across, down)| boxes.clone().into_iter().map(move |rect| rect.at(across, down)))
    }

    /// Whether a press that lands on `hit`, having been aimed at `surface`, works `target`.
    pub(crate) fn reaches(&self, hit: Index, target: Index, surface: Index) -> bool {
        let outline = &self.outline;
        // Text in a button or a label is worked through that, whichever of its parts is on top.
        let holds = |&outer: &Index| self.role(outer).is_control() || self.tag(outer) == "label";
        let holder = outline.lineage(target).find(holds).unwrap_or(target);
        if outline.contains(target, hit) || (!self.role(holder).is_field() && outline.contains(holder, hit)) {
            return true;
        }
        if !self.is_native_field(target) && !self.role(target).is_field() {
            return outline.contains(surface, hit);
        }
        let other_control = outline.lineage(hit).take_while(|&outer| !outline.contains(outer, target)).any(|outer| {
            matches!(self.role(outer), Role::Link | Role::Button)
                || self.role(outer).is_toggle() && self.tag(outer) == "input"
        });
        if other_control {
            return false;
        }
        outline.contains(surface, hit)
            || self.label_indexes(target).any(|label| outline.contains(label, hit))
            || self.is_trim(hit, target)
    }

    /// Whether `hit` is a part of the field's own widget: its wrapper, its placeholder or the value that it shows.
    fn is_trim(&self, hit: Index, field: Index) -> bool {
        let Some(wrapper) = self.wrappers(field).find(|&wrapper| self.outline.contains(wrapper, hit)) else {
            return false;
        };
        let is_typed_in = takes_text(self.dom, self.node(field)) && self.attribute(field, "readonly").is_none();
        let is_list = self.role(field) == Role::Combobox && self.tag(field) != "select";
        let is_placeholder = || {
            is_typed_in && !self.entry(hit).look.has_background_color && !self.outline.is_blank(&self.entry(hit).text)
        };
        let fits = self.bounds(hit).height <= self.bounds(wrapper).height + 2.0;
        fits && (self.outline.contains(hit, field) || is_list || self.sight(field) != Sight::Seen || is_placeholder())
    }
}
