//! <https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute>

use style::computed_values::visibility::T as Visibility;
use surefoot_dom::{NodeId, local_name};

use crate::Geometry;
use crate::boxes::{BoxId, Kind, Level};
use crate::inline::Glyph;

#[derive(Default)]
struct Collected {
    text: String,
    /// Line breaks that are written only if more text follows.
    required_breaks: usize,
}

impl Collected {
    fn push(&mut self, character: char) {
        let breaks = std::mem::take(&mut self.required_breaks);
        if !self.text.is_empty() {
            self.text.extend(std::iter::repeat_n('\n', breaks));
        }
        self.text.push(character);
    }

    fn require_breaks(&mut self, count: usize) {
        self.required_breaks = self.required_breaks.max(count);
    }
}

enum Step {
    Enter(NodeId),
    Leave(BoxId),
}

impl Geometry<'_> {
    /// The text of an element as it is rendered, or its `textContent` if it is not.
    pub fn inner_text(&self, element: NodeId) -> String {
        if !self.has_box(element) && !self.is_contents(element) {
            return self.dom.text_content(element);
        }
        let mut collected = Collected::default();
        let mut steps = Vec::new();
        self.enter_children(element, &mut steps, &mut collected);
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(node) => self.enter(node, &mut steps, &mut collected),
                Step::Leave(id) => self.leave(id, &mut collected),
            }
        }
        collected.text
    }

    fn is_contents(&self, node: NodeId) -> bool {
        self.styles.computed(node).is_some_and(|style| style.clone_display().is_contents())
    }

    /// <https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps>
    fn enter(&self, node: NodeId, steps: &mut Vec<Step>, collected: &mut Collected) {
        let Some(id) = self.tree.box_of(node) else {
            if self.svg_root_of(node).is_some() || self.is_contents(node) {
                if crate::svg::svg_name(self.dom, node) == Some("text") {
                    self.push_line(node, collected);
                } else {
                    self.enter_children(node, steps, collected);
                }
            }
            return;
        };
        let entered = &self.tree[id];
        if entered.style.computed.clone_visibility() == Visibility::Visible {
            match entered.kind {
                Kind::Text => {
                    let characters = entered.glyphs.iter().map(|glyph| glyph.character);
                    characters
                        .filter(|&character| character != Glyph::REMOVED)
                        .for_each(|character| collected.push(character));
                }
                Kind::Break => collected.push('\n'),
                _ => {
                    collected.require_breaks(self.breaks_around(id));
                    steps.push(Step::Leave(id));
                }
            }
        }
        self.enter_children(node, steps, collected);
    }

    fn enter_children(&self, node: NodeId, steps: &mut Vec<Step>, collected: &mut Collected) {
        if self.dom.is_html(node, &local_name!("select")) {
            let options = self.dom.descendants(node).filter(|&inner| self.dom.is_html(inner, &local_name!("option")));
            return options.for_each(|option| self.push_line(option, collected));
        }
        let children = std::iter::successors(self.dom.last_child(node), |&child| self.dom.previous_sibling(child));
        steps.extend(children.map(Step::Enter));
    }

    /// Adds the text of an element that has no text boxes, on a line of its own.
    fn push_line(&self, element: NodeId, collected: &mut Collected) {
        collected.require_breaks(1);
        let text = self.dom.text_content(element).split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        text.chars().for_each(|character| collected.push(character));
        collected.require_breaks(1);
    }

    fn leave(&self, id: BoxId, collected: &mut Collected) {
        match self.tree[id].kind {
            Kind::Cell if self.later_siblings(id).next().is_some() => collected.push('\t'),
            Kind::Row if self.has_later_row(id) => collected.push('\n'),
            _ => collected.require_breaks(self.breaks_around(id)),
        }
    }

    fn breaks_around(&self, id: BoxId) -> usize {
        let around = &self.tree[id];
        if around.source.node().is_some_and(|node| self.dom.is_html(node, &local_name!("p"))) {
            return 2;
        }
        usize::from(
            around.style.level != Level::Inline && (around.kind == Kind::Caption || !around.kind.is_table_part()),
        )
    }

    fn later_siblings(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        let siblings = self.tree[id].parent.map_or(&[][..], |parent| &self.tree[parent].children);
        siblings.iter().copied().skip(self.tree[id].index_in_parent as usize + 1)
    }

    fn has_later_row(&self, row: BoxId) -> bool {
        let has_rows = |id: BoxId| self.tree[id].kind == Kind::Section && !self.tree[id].children.is_empty();
        self.later_siblings(row).next().is_some()
            || self.tree[row].parent.is_some_and(|section| self.later_siblings(section).any(has_rows))
    }
}
