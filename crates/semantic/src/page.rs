//! One tab at one moment, with what has been worked out about it so far.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use surefoot_dom::{Dom, ElementState, Listeners, NodeId};
use surefoot_protocol::{Point, Rect};

use crate::Rendering;
use crate::aria::{Labels, Naming, Role};
use crate::cache::Cache;
use crate::geometry::Area;
use crate::identity::Identities;
use crate::names::Name;
use crate::outline::{Entry, Index, Outline, Run};
use crate::sight::Sight;
use crate::words::tidy;

pub struct Page<'a> {
    pub(crate) rendering: Rendering<'a>,
    pub(crate) dom: &'a Dom,
    pub(crate) document: NodeId,
    pub(crate) outline: Rc<Outline>,
    pub(crate) labels: Rc<Labels>,
    pub(crate) identities: RefCell<&'a mut Identities>,
    pub(crate) sights: Vec<OnceCell<Sight>>,
    pub(crate) top_dialog: OnceCell<Option<Index>>,
    pub(crate) cache: RefCell<&'a mut Cache>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(
        rendering: Rendering<'a>,
        document: NodeId,
        cache: &'a mut Cache,
        identities: &'a mut Identities,
    ) -> Self {
        let outline = cache.outline(&rendering, document);
        Self {
            dom: rendering.dom,
            rendering,
            document,
            labels: cache.labels.clone(),
            identities: RefCell::new(identities),
            sights: vec![OnceCell::new(); outline.entries.len()],
            top_dialog: OnceCell::new(),
            cache: RefCell::new(cache),
            outline,
        }
    }

    pub(crate) fn entry(&self, index: Index) -> &Entry {
        &self.outline.entries[index]
    }

    pub(crate) fn node(&self, index: Index) -> NodeId {
        self.entry(index).node
    }

    pub(crate) fn role(&self, index: Index) -> Role {
        self.entry(index).role
    }

    pub(crate) fn tag(&self, index: Index) -> &str {
        self.dom.local_name(self.node(index)).map_or("", |tag| tag)
    }

    pub(crate) fn attribute(&self, index: Index, name: &str) -> Option<&str> {
        self.dom.attr(self.node(index), name)
    }

    pub(crate) fn index_of(&self, node: NodeId) -> Option<Index> {
        self.outline.index_of(node)
    }

    pub(crate) fn name(&self, index: Index) -> &Name {
        self.outline.name(index, || {
            let naming = Naming::new(&self.rendering, &self.labels, &self.outline.owners);
            self.cache.borrow_mut().names.of(self.node(index), naming)
        })
    }

    /// Each thing that labels the element, on its own: `aria-label`, `aria-labelledby` and `<label>`s.
    pub(crate) fn label_texts(&self, index: Index) -> Vec<String> {
        let (dom, node) = (self.dom, self.node(index));
        let mut texts: Vec<_> = dom.aria(node, "aria-label").map(str::to_owned).into_iter().collect();
        for label in
            dom.referenced(node, "aria-labelledby").into_iter().chain(self.labels.of(dom, node).unwrap_or_default())
        {
            texts.push(Naming::new(&self.rendering, &self.labels, &self.outline.owners).label_text(node, label));
            // That has generated content and leaves out `aria-hidden`; a journey may do the opposite.
            if !dom.contains(label, node) {
                texts.push(dom.text_content(label));
            }
        }
        texts
    }

    /// The rendered `<label>`s of the element.
    pub(crate) fn label_indexes(&self, index: Index) -> impl Iterator<Item = Index> {
        self.labels.of(self.dom, self.node(index)).into_iter().flatten().filter_map(|label| self.index_of(label))
    }

    /// The text that a person reads in the element.
    pub(crate) fn text(&self, index: Index) -> String {
        let runs = self.outline.runs_in(&self.entry(index).text).iter();
        let shows_hidden = self.sight(index) != Sight::Seen;
        self.join(runs.filter(|run| shows_hidden || self.outline.is_blank(&run.text) || self.is_run_seen(run)))
    }

    pub(crate) fn join<'r>(&self, runs: impl Iterator<Item = &'r Run>) -> String {
        let mut text = String::new();
        for run in runs {
            text.extend([if run.starts_block { " " } else { "" }, &run.source(self.dom)]);
        }
        tidy(&text)
    }

    /// A control, or anything else that the page has made to be clicked or edited.
    pub(crate) fn is_interactive(&self, index: Index) -> bool {
        let Entry { node, role, look, parent, .. } = *self.entry(index);
        if role.is_control() || self.tag(index) == "summary" || self.dom.has_state(node, ElementState::READ_WRITE) {
            return true;
        }
        let invites = look.pointer_cursor && !parent.is_some_and(|parent| self.entry(parent).look.pointer_cursor);
        // A listener on what holds controls is there for their events.
        let listens = || {
            (self.dom.listeners(node).contains(Listeners::CLICK) || self.attribute(index, "onclick").is_some())
                && !matches!(self.tag(index), "html" | "body")
                && !self.outline.inside(index).any(|inner| self.role(inner).is_control())
        };
        (invites && self.tag(index) != "label") || listens()
    }

    /// Where the viewport of the node's document is in the tab's.
    pub(crate) fn origin(&self, node: NodeId) -> Point {
        let frames = std::iter::successors(self.dom.frame_owner(node), |&frame| self.dom.frame_owner(frame));
        frames
            .map(|frame| self.rendering.frame_origin(frame))
            .fold(Point::default(), |sum, origin| Point { x: sum.x + origin.x, y: sum.y + origin.y })
    }

    /// The boxes of an element or a text node, in the tab's viewport.
    pub(crate) fn rects(&self, node: NodeId) -> Vec<Rect> {
        let origin = self.origin(node);
        self.rendering.rects(node).iter().map(|rect| rect.shifted(origin)).collect()
    }

    pub(crate) fn bounds(&self, index: Index) -> Rect {
        self.rects(self.node(index)).into_iter().reduce(|a, b| a.union(&b)).unwrap_or_default()
    }

    /// The element that the pointer would reach at a point of the tab's viewport.
    pub(crate) fn hit(&self, mut point: Point) -> Option<Index> {
        let mut node = self.rendering.hit(self.document, point)?;
        while let Some(inner) = self.dom.content_document(node) {
            let origin = self.rendering.frame_origin(node);
            point = Point { x: point.x - origin.x, y: point.y - origin.y };
            let Some(hit) = self.rendering.hit(inner, point) else { break };
            node = hit;
        }
        std::iter::once(node).chain(self.dom.flat_ancestors(node)).find_map(|node| self.index_of(node))
    }
}
