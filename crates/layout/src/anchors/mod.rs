//! Anchor positioning. <https://drafts.csswg.org/css-anchor-position/>
//!
//! Boxes are first laid out as if they had no anchors. Then each anchored box is given plain insets and sizes, from
//! where its anchors are, and is laid out again.

mod area;
mod functions;
mod placement;

use std::rc::Rc;

pub(crate) use functions::without_anchor_functions;
use kurbo::{Rect, Vec2};
use placement::{Placement, Trial};
use rustc_hash::FxHashMap;
use style::values::specified::align::AlignFlags;
use surefoot_dom::{Dom, NodeId};
use surefoot_style::{ComputedValues, Styles, extension_value};

use crate::Layouts;
use crate::boxes::{BoxId, Style};
use crate::geometry::Geometry;

/// Fallbacks after these are not tried.
const MAX_TRIALS: usize = 8;

/// The elements of each anchor name, in tree order.
type Names = FxHashMap<String, Vec<NodeId>>;

pub(crate) fn is_anchor(style: &ComputedValues) -> bool {
    !style.custom_properties().non_inherited.is_empty() && extension_value(style, "anchor-name").is_some()
}

/// Whether anything but a function in a length ties the box to an anchor.
pub(crate) fn aligns_to_anchor(style: &ComputedValues) -> bool {
    !style.get_position().position_area.is_none() || centers_on_anchor(style).contains(&true)
}

fn centers_on_anchor(style: &ComputedValues) -> [bool; 2] {
    let position = style.get_position();
    [position.justify_self.0, position.align_self.0].map(|flags| flags.value() == AlignFlags::ANCHOR_CENTER)
}

impl Layouts {
    /// <https://drafts.csswg.org/css-anchor-position/#implicit-anchor-element>
    pub fn set_implicit_anchor(&mut self, dom: &Dom, element: NodeId, anchor: Option<NodeId>) {
        self.implicit_anchors.retain(|&known, _| known != element && dom.is_alive(known));
        self.implicit_anchors.extend(anchor.map(|anchor| (element, anchor)));
    }

    pub(crate) fn place_anchored(&mut self, dom: &Dom, styles: &Styles, document: NodeId) {
        let Some(viewport) = self.tree.box_of(document).filter(|_| !self.tree.anchored.is_empty()) else { return };
        // The root element comes first, then each member of the top layer, which may be anchored to those before it.
        let layer_of = |id| self.tree.ancestors(id).find(|&id| self.tree[id].parent == Some(viewport));
        let mut anchored: Vec<(u32, BoxId)> = (self.tree.anchored.iter())
            .filter_map(|&id| Some((self.tree[layer_of(id)?].index_in_parent, id)))
            .collect();
        anchored.sort_by_key(|&(layer, _)| layer);
        let names = self.geometry(dom, styles).anchor_names(document);
        for layer in anchored.chunk_by(|a, b| a.0 == b.0) {
            let trials = |id: BoxId| Trial::all(&self.tree[id].style.computed).take(MAX_TRIALS).collect();
            let pending = layer.iter().map(|&(_, id)| (id, trials(id))).collect();
            self.try_placements(dom, styles, document, &names, pending);
        }
    }

    /// Each box keeps the first trial in which it fits, or else the very first.
    /// <https://drafts.csswg.org/css-anchor-position/#fallback-apply>
    fn try_placements(
        &mut self,
        dom: &Dom,
        styles: &Styles,
        document: NodeId,
        names: &Names,
        mut pending: Vec<(BoxId, Vec<Trial>)>,
    ) {
        let mut settled = Vec::new();
        for round in 0..=MAX_TRIALS {
            let geometry = self.geometry(dom, styles);
            let place =
                |(id, trials): &(BoxId, Vec<Trial>)| geometry.placement(*id, names, &trials[round % trials.len()]);
            let placements: Vec<Placement> = pending.iter().map(place).collect();
            self.restyle(
                dom,
                styles,
                document,
                pending.iter().zip(&placements).map(|((id, _), found)| (*id, found.style.clone())),
            );
            for ((id, trials), placement) in std::mem::take(&mut pending).into_iter().zip(placements) {
                if trials.len() == 1 || round == trials.len() || placement.holds(&self.tree[id]) {
                    settled.extend(placement.centered(&self.tree[id]).map(|style| (id, style)));
                } else {
                    pending.push((id, trials));
                }
            }
        }
        self.restyle(dom, styles, document, settled.into_iter());
    }

    fn restyle(&mut self, dom: &Dom, styles: &Styles, document: NodeId, boxes: impl Iterator<Item = (BoxId, Style)>) {
        self.tree.begin_invalidation();
        let mut has_changed = false;
        for (id, style) in boxes {
            if *self.tree[id].style.taffy != style {
                self.tree[id].style.taffy = Rc::new(style);
                self.tree.invalidate(id);
                has_changed = true;
            }
        }
        if has_changed {
            self.generation += 1;
            self.flow(dom, styles, document);
        }
    }
}

impl Geometry<'_> {
    fn anchor_names(&self, document: NodeId) -> Names {
        let elements = self.tree.anchors.iter().filter_map(|&id| self.tree[id].source.node());
        let mut elements: Vec<NodeId> = elements
            .filter(|&element| self.dom.is_alive(element) && self.dom.owner_document(element) == document)
            .collect();
        elements.sort_by(|&a, &b| self.dom.tree_order(a, b));
        let mut names = Names::default();
        for element in elements {
            for name in self.extension(element, "anchor-name").split(',') {
                names.entry(name.trim().to_owned()).or_default().push(element);
            }
        }
        names
    }

    fn extension(&self, element: NodeId, property: &str) -> String {
        self.styles.computed(element).and_then(|style| extension_value(style, property)).unwrap_or_default()
    }

    fn placement(&self, id: BoxId, names: &Names, trial: &Trial) -> Placement {
        let positioned = &self.tree[id];
        let block = positioned.container().map_or(Rect::ZERO, |container| self.tree[container].padding_box());
        let default = extension_value(&positioned.style.computed, "position-anchor");
        let find = |name: Option<&str>| {
            let anchor = match name.or(default.as_deref()) {
                Some("none") => None,
                Some(name) if name.starts_with("--") => self.named_anchor(id, name, names.get(name)?),
                _ => self.layouts.implicit_anchors.get(&positioned.source.node()?).copied(),
            };
            Some(self.anchor_rect(id, anchor?)? - block.origin().to_vec2())
        };
        Placement::new(&positioned.style, block.size(), trial, &find)
    }

    /// <https://drafts.csswg.org/css-anchor-position/#target>
    fn named_anchor(&self, id: BoxId, name: &str, elements: &[NodeId]) -> Option<NodeId> {
        let scope_of = |id: BoxId| {
            self.tree.ancestors(id).filter_map(|id| self.tree[id].source.node()).find(|&element| {
                self.extension(element, "anchor-scope")
                    .split(',')
                    .any(|scoped| scoped.trim() == name || scoped == "all")
            })
        };
        let (scope, container) = (scope_of(id), self.tree[id].container()?);
        let is_acceptable = |element: &NodeId| {
            self.tree.box_of(*element).is_some_and(|anchor| {
                let mut chain = self.container_chain(anchor).take_while(|&(inner, _)| inner != id);
                chain.any(|(_, outer)| outer == container) && scope_of(anchor) == scope
            })
        };
        let around = self.tree.ancestors(id).filter_map(|id| self.tree[id].source.node());
        around.filter(|element| elements.contains(element)).chain(elements.iter().rev().copied()).find(is_acceptable)
    }

    /// In the space that the positioned box is laid out in.
    fn anchor_rect(&self, id: BoxId, anchor: NodeId) -> Option<Rect> {
        let container = self.tree[id].container().filter(|_| self.dom.is_alive(anchor))?;
        let to_viewport = Some(self.to_viewport(container)).filter(|matrix| matrix.determinant() != 0.0)?;
        let scrolled = if self.scrolls_with(id, container) { self.scroll_offset(container) } else { Vec2::ZERO };
        Some(to_viewport.inverse().transform_rect_bbox(self.bounding_rect(anchor)?) + scrolled)
    }
}
