//! The walk that makes an outline.

use surefoot_dom::{Dom, ElementState, NodeId, local_name};

use super::{Entry, Index, Outline, Run};
use crate::Rendering;
use crate::aria::{Role, is_list_box, is_true, role_of};
use crate::names::Names;
use crate::rendering::{Display, Look};
use crate::words::{BLOCK_BREAK, FRAME_BREAK, fold_into};

/// A `display: none` element with no more nodes than this may exist only to hide an input.
const HIDING_WRAPPER_NODES: usize = 4;

enum Step {
    Enter(NodeId, Option<Index>),
    Leave(Index),
}

struct Reader<'a> {
    rendering: &'a Rendering<'a>,
    dom: &'a Dom,
    names: &'a mut Names,
    outline: Outline,
    steps: Vec<Step>,
    break_is_due: bool,
}

impl Outline {
    pub fn read(rendering: &Rendering, document: NodeId, names: &mut Names) -> Self {
        let root = rendering.dom.document_element(document);
        root.map_or_else(Self::default, |root| Self::default().extended(rendering, (root, None), false, names))
    }

    /// Adds an element, given with its parent's entry, and all that it holds.
    pub(super) fn extended(
        self,
        rendering: &Rendering,
        (element, parent): (NodeId, Option<Index>),
        break_is_due: bool,
        names: &mut Names,
    ) -> Self {
        let (dom, steps) = (rendering.dom, vec![Step::Enter(element, parent)]);
        let mut reader = Reader { rendering, dom, names, outline: self, steps, break_is_due };
        while let Some(step) = reader.steps.pop() {
            match step {
                Step::Enter(node, parent) if dom.is_element(node) => reader.enter(node, parent),
                Step::Enter(node, Some(parent)) if dom.is_text(node) => reader.add_run(node, parent),
                Step::Enter(..) => {}
                Step::Leave(index) => reader.leave(index),
            }
        }
        reader.outline
    }
}

impl Run {
    /// The text as it is written.
    pub fn source<'a>(&self, dom: &'a Dom) -> std::borrow::Cow<'a, str> {
        dom.text(self.node).map_or_else(|| dom.value(self.node), Into::into)
    }
}

impl Reader<'_> {
    fn enter(&mut self, node: NodeId, parent: Option<Index>) {
        let dom = self.dom;
        let look = self.rendering.look(node);
        self.names.note_look(dom, node, look.digest());
        if look.display == Display::None {
            return self.add_hidden_inputs(node, parent);
        }
        let index = self.add_entry(node, parent, look);
        if dom.aria(node, "aria-owns").is_some() {
            self.outline.follows_ids = true;
            for owned in dom.referenced(node, "aria-owns").into_iter().filter(|&owned| !dom.contains(owned, node)) {
                self.outline.owners.entry(owned).or_insert(node);
            }
        }
        self.outline.follows_ids |= dom.input_type(node).is_some() && dom.attr(node, "list").is_some();
        self.steps.push(Step::Leave(index));
        self.note_edge(index);
        let first_step = self.steps.len();
        let mut descend = |child| self.steps.push(Step::Enter(child, Some(index)));
        match dom.local_name(node).map_or("", |tag| tag) {
            _ if look.skips_contents => {}
            "iframe" | "frame" | "object" | "embed" => {
                dom.content_document(node).and_then(|inner| dom.document_element(inner)).into_iter().for_each(descend)
            }
            "details" if !dom.has_state(node, ElementState::OPEN) => {
                dom.children(node)
                    .find(|&child| dom.is_html(child, &local_name!("summary")))
                    .into_iter()
                    .for_each(descend);
            }
            "select" => self.add_options(node, index),
            "input" if matches!(dom.input_type(node), Some("button" | "reset" | "submit")) => self.add_run(node, index),
            // What a person has typed is a value; only what the page put in the element is also its text.
            "textarea" if dom.value(node) == dom.child_text(node) => self.add_run(node, index),
            "audio" | "canvas" | "img" | "input" | "meter" | "progress" | "textarea" | "video" => {}
            "clipPath" | "defs" | "desc" | "mask" | "metadata" | "script" | "style" | "symbol" | "title" => {}
            _ if dom.shadow_root(node).and_then(|root| dom.shadow(root)).is_some_and(|root| root.init.closed) => {
                dom.children(node).filter(|child| dom.assigned_slot(*child).is_some()).for_each(&mut descend);
            }
            _ => dom.flat_children(node).for_each(&mut descend),
        }
        self.steps[first_step..].reverse();
    }

    fn leave(&mut self, index: Index) {
        let ends = (self.outline.entries.len(), self.outline.text.len(), self.outline.runs.len());
        let entry = &mut self.outline.entries[index];
        (entry.end, entry.text.end, entry.runs.end) = ends;
        self.note_edge(index);
        self.outline.entries[index].breaks.1 = self.break_is_due;
    }

    fn note_edge(&mut self, index: Index) {
        let Entry { node, look, .. } = self.outline.entries[index];
        if self.dom.content_document(node).is_some() {
            self.outline.text.push(FRAME_BREAK);
        }
        self.break_is_due |= look.display == Display::Block || self.dom.is_html(node, &local_name!("br"));
    }

    fn add_entry(&mut self, node: NodeId, parent: Option<Index>, look: Look) -> Index {
        let dom = self.dom;
        let index = self.outline.entries.len();
        let outer = parent.map(|parent| &self.outline.entries[parent]);
        // The top layer is drawn apart from its ancestors.
        let group = outer.filter(|_| !dom.has_state(node, ElementState::TOP_LAYER));
        // Chromium does not let a page hide where the focus is.
        let hides = is_true(dom, node, "aria-hidden") && !dom.has_state(node, ElementState::FOCUS_WITHIN);
        let role = role_of(dom, node);
        let entry = Entry {
            node,
            parent,
            end: index + 1,
            role,
            look,
            opacity: look.opacity * group.map_or(1.0, |group| group.opacity),
            aria_hidden: outer.is_some_and(|outer| outer.aria_hidden) || hides,
            inert: group.is_some_and(|group| group.inert) || dom.attr(node, "inert").is_some(),
            text: self.outline.text.len()..self.outline.text.len(),
            runs: self.outline.runs.len()..self.outline.runs.len(),
            is_indivisible: is_indivisible(dom, node, role),
            breaks: (self.break_is_due, self.break_is_due),
        };
        self.outline.entries.push(entry);
        index
    }

    fn add_run(&mut self, node: NodeId, parent: Index) {
        if !self.outline.entries[parent].look.visible {
            return;
        }
        let starts_block = std::mem::take(&mut self.break_is_due);
        let text = &mut self.outline.text;
        if starts_block {
            text.push(BLOCK_BREAK);
        }
        let mut run = Run { node, parent, text: text.len()..0, starts_block };
        fold_into(text, &run.source(self.dom));
        run.text.end = text.len();
        self.outline.runs.push(run);
    }

    /// Options have no boxes of their own, and their text is in the page only in a list box.
    fn add_options(&mut self, select: NodeId, parent: Index) {
        let dom = self.dom;
        let look = self.outline.entries[parent].look;
        let is_offered =
            |&node: &NodeId| dom.is_html(node, &local_name!("option")) && dom.attr(node, "hidden").is_none();
        for option in dom.descendants(select).filter(is_offered) {
            let index = self.add_entry(option, Some(parent), look);
            self.break_is_due = true;
            if is_list_box(dom, select) {
                dom.children(option).filter(|&child| dom.is_text(child)).for_each(|text| self.add_run(text, index));
            }
            self.leave(index);
        }
    }

    /// An input that is not rendered can still be worked through its label.
    fn add_hidden_inputs(&mut self, hidden: NodeId, parent: Option<Index>) {
        let dom = self.dom;
        if dom.descendants(hidden).nth(HIDING_WRAPPER_NODES).is_some() {
            return;
        }
        for input in dom.inclusive_descendants(hidden) {
            let kind = dom.input_type(input);
            let is_bare = || dom.text_content(hidden).trim().is_empty();
            if (input == hidden && matches!(kind, Some("checkbox" | "radio"))) || (kind == Some("file") && is_bare()) {
                self.add_entry(input, parent, Look::default());
            }
        }
    }
}

fn is_indivisible(dom: &Dom, node: NodeId, role: Role) -> bool {
    role.is_named_by_content()
        || role.is_field()
        || role == Role::ListItem
        || dom.has_state(node, ElementState::READ_WRITE)
        || dom.local_name(node).is_some_and(|tag| matches!(&**tag, "li" | "output" | "select" | "summary" | "tr"))
}
