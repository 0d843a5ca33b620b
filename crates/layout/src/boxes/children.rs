//! Lists the boxes that a box owns: those of its flat-tree children, and generated content.

use rustc_hash::FxHashSet;
use style::computed_values::list_style_position::T as ListStylePosition;
use style::selector_parser::PseudoElement;
use style::values::computed::{Content as ContentProperty, ListStyleType};
use surefoot_dom::{NodeId, local_name};
use surefoot_style::Arc;
use taffy::Size;

use super::controls::fits_content;
use super::counters::generated_text;
use super::{BoxId, BoxStyle, Builder, Content, Generated, Kind, Level, Replaced, Role, Source};
use crate::svg::{is_container, linked_file, svg_name};

/// Elements nested deeper get no boxes, which keeps the recursion of layout within the stack.
pub const MAX_DEPTH: u16 = 256;
/// The width of a bullet or a disclosure triangle with the gap after it, in ems.
const MARKER_WIDTH: f32 = 1.0586;

const TEXT: Role = Role { kind: Kind::Text, level: Level::Inline };

struct List {
    owner: BoxId,
    boxes: Vec<BoxId>,
    /// Whether the last in-flow box is inline-level, so that white space after it may matter.
    after_inline: bool,
}

impl Builder<'_> {
    pub(super) fn update_children(&mut self, id: BoxId) {
        let mut list = List { owner: id, boxes: Vec::new(), after_inline: self.tree[id].kind == Kind::Inline };
        self.list_children(&mut list);
        let mut boxes = list.boxes;
        if matches!(self.tree[id].kind, Kind::Flex | Kind::Grid) {
            boxes.sort_by_key(|&child| self.tree[child].style.order);
        }
        if boxes == self.tree[id].owned {
            return self.restyle_wrappers(id);
        }
        let kept: FxHashSet<BoxId> =
            if self.tree[id].owned.is_empty() { FxHashSet::default() } else { boxes.iter().copied().collect() };
        let gone = std::mem::replace(&mut self.tree[id].owned, boxes).into_iter().filter(|child| !kept.contains(child));
        for old in gone.chain(std::mem::take(&mut self.tree[id].wrappers)) {
            self.tree.destroy(old);
        }
        let had_children = !self.tree[id].children.is_empty();
        self.wrap_children(id);
        self.tree.invalidate_children(id, had_children);
    }

    fn list_children(&mut self, list: &mut List) {
        let owner = &self.tree[list.owner];
        let (depth, style) = (owner.depth, owner.style.clone());
        match (owner.source, owner.kind) {
            (_, Kind::Break | Kind::Column) => {}
            (_, Kind::Viewport) => self.add_root_and_top_layer(list),
            (Source::Node(element), Kind::Replaced) => self.add_replaced_contents(list, element, &style),
            (Source::Node(element), _) if !surefoot_style::skips_contents(&style.computed) => {
                self.add_marker(list, element, &style);
                self.add_contents(list, element, &style, depth);
                self.add_line_for_caret(list, element, &style);
            }
            (Source::Generated(element, _), _) => {
                let text = generated_text(&style.computed, &[]);
                self.add_text(list, Source::Generated(element, Generated::Text), &text, &style);
            }
            _ => {}
        }
    }

    /// <https://drafts.csswg.org/css-position-4/#top-layer>
    fn add_root_and_top_layer(&mut self, list: &mut List) {
        let dom = self.dom;
        for &element in dom.document_element(self.document).iter().chain(dom.top_layer(self.document)) {
            let Some(computed) = self.styles.computed(element) else { continue };
            let Some(role) = Role::of(dom, Some(element), computed) else { continue };
            if self.is_in_top_layer(element) {
                self.add_pseudo_element(list, element, Generated::Backdrop);
            }
            let id = self.element_box(list.owner, element, computed, role);
            if !list.boxes.contains(&id) {
                self.push(list, id);
            }
        }
    }

    fn add_contents(&mut self, list: &mut List, element: NodeId, style: &BoxStyle, depth: u16) {
        if depth >= MAX_DEPTH {
            self.tree.is_cut_short = true;
            return;
        }
        let dom = self.dom;
        self.add_pseudo_element(list, element, Generated::Before);
        if dom.is_html(element, &local_name!("details")) {
            // https://html.spec.whatwg.org/multipage/rendering.html#the-details-and-summary-elements
            let summary = dom.element_children(element).find(|&child| dom.is_html(child, &local_name!("summary")));
            match summary {
                Some(summary) => self.add_node(list, summary, style, depth),
                None => self.add_text(list, Source::Generated(element, Generated::Text), "Details", style),
            }
            let is_open = dom.has_attribute(element, &local_name!("open"));
            for child in dom.flat_children(element).filter(|&child| is_open && Some(child) != summary) {
                self.add_node(list, child, style, depth);
            }
        } else {
            for child in dom.flat_children(element) {
                self.add_node(list, child, style, depth);
            }
        }
        self.add_pseudo_element(list, element, Generated::After);
    }

    /// An empty editing host keeps one line.
    fn add_line_for_caret(&mut self, list: &mut List, element: NodeId, style: &BoxStyle) {
        let is_in_flow = |&id: &BoxId| matches!(self.tree[id].style.level, Level::Block | Level::Inline);
        if self.tree[list.owner].kind == Kind::Block
            && !list.boxes.iter().any(is_in_flow)
            && self.dom.has_attribute(element, &local_name!("contenteditable"))
            && self.dom.is_editable(element)
        {
            self.add_text(list, Source::Generated(element, Generated::Text), "\u{200b}", style);
        }
    }

    /// `parent` is the style that text inherits.
    fn add_node(&mut self, list: &mut List, node: NodeId, parent: &BoxStyle, depth: u16) {
        if let Some(text) = self.dom.text(node) {
            return self.add_text(list, Source::Node(node), text, parent);
        }
        let Some(computed) = self.styles.computed(node) else { return };
        if self.is_in_top_layer(node) || svg_name(self.dom, node).is_some_and(|name| name != "svg") {
            return;
        }
        match Role::of(self.dom, Some(node), computed) {
            Some(role) if self.tree[list.owner].kind == Kind::ColumnGroup && role.kind != Kind::Column => {}
            Some(role) => {
                let id = self.element_box(list.owner, node, computed, role);
                self.push(list, id);
            }
            None if computed.clone_display().is_contents() => {
                let style = BoxStyle::new(computed, TEXT, self.fonts);
                self.add_contents(list, node, &style, depth + 1);
            }
            None => {}
        }
    }

    fn add_text(&mut self, list: &mut List, source: Source, text: &str, parent: &BoxStyle) {
        let owner = self.tree[list.owner].kind;
        let is_flow = matches!(owner, Kind::Block | Kind::Inline | Kind::Cell | Kind::Caption | Kind::Replaced);
        let is_preserved =
            is_flow && (!parent.text.collapses_spaces() || (parent.text.keeps_newlines() && text.contains('\n')));
        let is_blank = text.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
        if text.is_empty() || (is_blank && !is_preserved && !list.after_inline) || owner == Kind::ColumnGroup {
            return;
        }
        let existing =
            self.tree.owned_box(list.owner, source).filter(|id| source.node().is_some() || !list.boxes.contains(id));
        let id = self.box_with_style(existing, Kind::Text, source, parent.inherit(TEXT), Some(list.owner));
        if !matches!(&self.tree[id].content, Content::Text(old) if **old == *text) {
            self.set_content(id, Content::Text(text.into()));
        }
        self.push(list, id);
    }

    /// <https://drafts.csswg.org/css-pseudo/#generated-content>
    fn add_pseudo_element(&mut self, list: &mut List, element: NodeId, which: Generated) {
        let pseudo = match which {
            Generated::Before => PseudoElement::Before,
            Generated::After => PseudoElement::After,
            _ => PseudoElement::Backdrop,
        };
        let Some(computed) = self.styles.pseudo(element, pseudo) else { return };
        let has_content =
            which == Generated::Backdrop || matches!(computed.get_counters().content, ContentProperty::Items(_));
        let Some(role) = Role::of(self.dom, None, computed)
            .filter(|_| has_content && self.tree[list.owner].kind != Kind::ColumnGroup)
        else {
            return;
        };
        let source = Source::Generated(element, which);
        let existing = self.tree.owned_box(list.owner, source).filter(|&id| self.can_stay(id, role, computed));
        let id = existing.filter(|&id| Arc::ptr_eq(&self.tree[id].style.computed, computed)).unwrap_or_else(|| {
            let mut style = BoxStyle::new(computed, role, self.fonts);
            self.tree.images.note(self.document, computed);
            style.is_in_top_layer = which == Generated::Backdrop;
            let id = self.box_with_style(existing, role.kind, source, style, Some(list.owner));
            self.update_children(id);
            id
        });
        self.push(list, id);
    }

    /// Markers outside the box take no room, and get no box.
    fn add_marker(&mut self, list: &mut List, element: NodeId, parent: &BoxStyle) {
        let style = &parent.computed;
        if !style.clone_display().is_list_item()
            || style.get_list().list_style_position != ListStylePosition::Inside
            || style.get_list().list_style_type == ListStyleType::none()
        {
            return;
        }
        let (source, role) =
            (Source::Generated(element, Generated::Marker), Role { kind: Kind::Replaced, level: Level::Inline });
        let id = self.box_with_style(
            self.tree.owned_box(list.owner, source),
            role.kind,
            source,
            parent.inherit(role),
            Some(list.owner),
        );
        let size = Size { width: MARKER_WIDTH * parent.text.font.size, height: parent.text.font.ascent };
        self.set_content(id, Content::Replaced(Replaced::sized(size)));
        self.push(list, id);
    }

    fn add_replaced_contents(&mut self, list: &mut List, element: NodeId, style: &BoxStyle) {
        let (dom, depth) = (self.dom, self.tree[list.owner].depth);
        if style.is_svg_root {
            self.add_foreign_objects(list, element, depth);
        } else if dom.is_html(element, &local_name!("textarea")) {
            // The zero-width space gives a final newline its line.
            let value = dom.value(element);
            let placeholder = dom.attr(element, "placeholder").filter(|_| value.is_empty() && fits_content(style));
            let text = format!("{}\u{200b}", placeholder.unwrap_or(&value));
            self.add_text(list, Source::Generated(element, Generated::Text), &text, style);
        } else if dom.is_html(element, &local_name!("select")) && self.list_box_rows(element).is_some() {
            for option in dom.element_children(element) {
                self.add_node(list, option, style, depth);
            }
        }
    }

    fn add_foreign_objects(&mut self, list: &mut List, parent: NodeId, depth: u16) {
        let dom = self.dom;
        for child in dom.element_children(parent).filter(|_| depth < MAX_DEPTH) {
            if let Some((address, _)) = linked_file(dom, child) {
                self.tree.images.add(self.document, &address);
            }
            let Some(name) = svg_name(dom, child).filter(|&name| is_container(name) || name == "foreignObject") else {
                continue;
            };
            let Some(computed) = self.styles.computed(child) else { continue };
            match Role::of(dom, Some(child), computed) {
                Some(role) if name == "foreignObject" => {
                    let id = self.element_box(list.owner, child, computed, role);
                    self.push(list, id);
                }
                Some(_) => self.add_foreign_objects(list, child, depth + 1),
                None => {}
            }
        }
    }

    fn push(&self, list: &mut List, id: BoxId) {
        let level = self.tree[id].style.level;
        if matches!(level, Level::Block | Level::Inline) {
            list.after_inline = level == Level::Inline;
        }
        list.boxes.push(id);
    }
}
