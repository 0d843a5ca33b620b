//! <https://w3c.github.io/accname/#computation-steps>

use rustc_hash::FxHashSet;
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

use super::{Labels, Role, chosen_options, is_true, option_label, role_of, takes_text};
use crate::Rendering;
use crate::outline::Owners;
use crate::rendering::{Display, Side};
use crate::words::tidy;

/// Content nested deeper than this adds nothing to a name.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Default)]
struct Path {
    depth: usize,
    in_reference: bool,
    /// The element was reached as a child, and not as a label.
    is_content: bool,
    /// The walk began at something hidden, so hidden content counts.
    includes_hidden: bool,
}

/// One computation of a name.
pub(crate) struct Naming<'a> {
    rendering: &'a Rendering<'a>,
    dom: &'a Dom,
    labels: &'a Labels,
    owners: &'a Owners,
    visited: FxHashSet<NodeId>,
    /// Whether the name could change through something that is not a rendered part of the element.
    pub depends_on_others: bool,
}

fn written(text: Option<&str>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty()).map(str::to_owned)
}

impl<'a> Naming<'a> {
    pub fn new(rendering: &'a Rendering<'a>, labels: &'a Labels, owners: &'a Owners) -> Self {
        Self { rendering, dom: rendering.dom, labels, owners, visited: FxHashSet::default(), depends_on_others: false }
    }

    pub fn name(&mut self, element: NodeId) -> String {
        let includes_hidden = self.is_hidden(element);
        self.depends_on_others |= includes_hidden;
        tidy(&self.alternative(element, Path { includes_hidden, ..Path::default() }))
    }

    /// What one of its labels says of `control`.
    pub fn label_text(&mut self, control: NodeId, label: NodeId) -> String {
        self.visited = FxHashSet::from_iter([control]);
        tidy(&self.follow(&[label], Path::default()))
    }

    fn is_hidden(&self, element: NodeId) -> bool {
        self.is_removed(element) || !self.rendering.look(element).visible
    }

    fn is_removed(&self, element: NodeId) -> bool {
        self.rendering.look(element).display == Display::None
            || is_true(self.dom, element, "aria-hidden")
            || self.dom.attr(element, "inert").is_some()
    }

    fn is_inert(&self, element: NodeId) -> bool {
        let mut around = std::iter::once(element).chain(self.dom.flat_ancestors(element));
        around.any(|outer| self.dom.attr(outer, "inert").is_some())
    }

    fn follow(&mut self, others: &[NodeId], path: Path) -> String {
        self.depends_on_others = true;
        let texts = others.iter().map(|&other| {
            let includes_hidden = self.is_hidden(other);
            self.alternative(other, Path { depth: path.depth + 1, includes_hidden, is_content: false, ..path })
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    fn alternative(&mut self, element: NodeId, path: Path) -> String {
        let is_target = path.depth == 0;
        if path.depth > MAX_DEPTH || self.visited.contains(&element) {
            return String::new();
        }
        if !path.includes_hidden && self.is_removed(element) {
            return String::new();
        }
        // What is inside an invisible element may be visible.
        if !path.includes_hidden && !self.rendering.look(element).visible {
            return self.content(element, path);
        }
        if !path.in_reference && self.dom.aria(element, "aria-labelledby").is_some() {
            let mut others = self.dom.referenced(element, "aria-labelledby");
            others.retain(|&other| !self.is_inert(other) || self.is_inert(element));
            if let Some(text) = written(Some(&self.follow(&others, Path { in_reference: true, ..path }))) {
                return text;
            }
        }
        self.visited.insert(element);
        let role = role_of(self.dom, element);
        let labels_itself = path.in_reference && self.dom.referenced(element, "aria-labelledby").contains(&element);
        let embedded = if is_target || labels_itself { None } else { self.embedded_value(element, role, path) };
        let from_content = match is_target {
            true => role.is_named_by_content() || self.dom.html_name(element).is_some_and(|tag| &**tag == "summary"),
            false => path.in_reference || !path.is_content || self.lends_its_content(element, role),
        };
        // Words that are not in the running text stand apart from it.
        let apart = |text: Option<String>| written(text.as_deref()).map(|text| format!(" {text} "));
        let stated = apart(embedded).or_else(|| written(self.dom.aria(element, "aria-label")));
        apart(stated.or_else(|| self.native_name(element, role, path)))
            .or_else(|| {
                let content = if from_content { self.content(element, path) } else { String::new() };
                // Between words, an element that holds only a space still parts them.
                if is_target { written(Some(&content)) } else { Some(content).filter(|text| !text.is_empty()) }
            })
            .or_else(|| apart(self.hint(element, role, path)))
            .unwrap_or_default()
    }

    fn lends_its_content(&self, element: NodeId, role: Role) -> bool {
        let is_see_through = self.dom.local_name(element).is_some_and(|tag| matches!(&**tag, "details" | "svg"));
        role.lends_its_content() || (is_see_through && self.dom.aria(element, "role").is_none())
    }

    /// The last resorts: a title, then a placeholder.
    fn hint(&self, element: NodeId, role: Role, path: Path) -> Option<String> {
        let dom = self.dom;
        let attribute = |name, applies: bool| written(dom.attr(element, name).filter(|_| applies));
        let is_custom = dom.html_name(element).is_some_and(|tag| tag.contains('-'));
        let is_decoration = (role.is_plain() && !is_custom && dom.attr(element, "tabindex").is_none())
            || dom.attr(element, "alt") == Some("");
        let is_unlabelled = self.labels.of(dom, element).is_none_or(|labels| labels.is_empty());
        let is_typed_in = takes_text(dom, element)
            && !matches!(dom.input_type(element), Some("date" | "datetime-local" | "month" | "time" | "week"));
        // What a field shows is its value, even when a tooltip repeats it.
        let repeats_value = |title: &String| role.is_field() && title.trim() == dom.text_content(element).trim();
        attribute("title", !(path.is_content && is_decoration))
            .filter(|title| !repeats_value(title))
            .or_else(|| attribute("placeholder", is_unlabelled && is_typed_in && role.is_field()))
            .or_else(|| attribute("aria-placeholder", is_unlabelled && role.is_field()))
    }

    /// <https://w3c.github.io/accname/#comp_embedded_control>
    fn embedded_value(&mut self, element: NodeId, role: Role, path: Path) -> Option<String> {
        let dom = self.dom;
        if !role.is_field() && !matches!(role, Role::ProgressBar | Role::Meter | Role::Scrollbar) {
            return None;
        }
        let stated = dom.aria(element, "aria-valuetext").or_else(|| dom.aria(element, "aria-valuenow"));
        Some(match (stated, dom.html_name(element).map(|tag| &**tag)) {
            (Some(value), _) => value.to_owned(),
            _ if crate::sensitive::declared(dom, element).is_some() => String::new(),
            (_, Some("input" | "textarea" | "progress" | "meter")) => dom.value(element).into_owned(),
            (_, Some("select")) => {
                chosen_options(dom, element).map(|option| option_label(dom, option)).collect::<Vec<_>>().join(" ")
            }
            _ if matches!(role, Role::Combobox | Role::ListBox) => {
                let chosen: Vec<_> =
                    dom.descendants(element).filter(|&option| is_true(dom, option, "aria-selected")).collect();
                if chosen.is_empty() && role == Role::Combobox {
                    self.content(element, path)
                } else {
                    self.follow(&chosen, path)
                }
            }
            _ => dom.text_content(element),
        })
    }

    /// <https://w3c.github.io/html-aam/#accname-computation>
    fn native_name(&mut self, element: NodeId, role: Role, path: Path) -> Option<String> {
        let dom = self.dom;
        let attribute = |name| written(dom.attr(element, name));
        if let Some(mut labels) = self.labels.of(dom, element).filter(|labels| !path.in_reference && !labels.is_empty())
        {
            labels.retain(|&label| path.includes_hidden || !self.is_hidden(label));
            if let Some(text) = written(Some(&self.follow(&labels, path))) {
                return Some(text);
            }
        }
        match dom.input_type(element) {
            Some("button" | "reset" | "submit") if dom.attr(element, "value").is_some() => return attribute("value"),
            Some("submit") => return Some("Submit".into()),
            Some("reset") => return Some("Reset".into()),
            Some("image") => {
                return ["alt", "value", "title"].into_iter().find_map(attribute).or(Some("Submit".into()));
            }
            _ => {}
        }
        let child =
            |tag: &str| dom.children(element).find(|&child| dom.local_name(child).is_some_and(|name| &**name == tag));
        let caption = match &**dom.local_name(element)? {
            "input" if dom.input_type(element) == Some("file") => {
                return attribute("title").or_else(|| Some("Choose File".into()));
            }
            "img" | "area" if role != Role::Presentation => return attribute("alt"),
            "optgroup" => return attribute("label"),
            "option" => return Some(option_label(dom, element)),
            "fieldset" => child("legend"),
            "figure" => child("figcaption"),
            "table" => child("caption"),
            _ if dom.element(element)?.is_svg() => return written(Some(&dom.text_content(child("title")?))),
            _ => None,
        };
        written(Some(&self.follow(&[caption?], path)))
    }

    /// <https://w3c.github.io/accname/#comp_name_from_content>
    fn content(&mut self, element: NodeId, path: Path) -> String {
        let dom = self.dom;
        let mut text = self.rendering.generated(element, Side::Before);
        let shows_text = path.includes_hidden || self.rendering.look(element).visible;
        let is_shut = dom.is_html(element, &local_name!("details")) && !dom.has_state(element, ElementState::OPEN);
        let is_drawn = |&child: &NodeId| !is_shut || dom.is_html(child, &local_name!("summary"));
        let owners = self.owners;
        for child in dom.flat_children(element).filter(is_drawn).filter(|child| !owners.contains_key(child)) {
            if let Some(data) = dom.text(child) {
                text.push_str(if shows_text { data } else { "" });
            } else if let Some(tag) = dom.local_name(child).filter(|tag| {
                !matches!(&***tag, "defs" | "desc" | "metadata" | "script" | "style" | "symbol" | "template")
            }) {
                let words = self.alternative(child, Path { depth: path.depth + 1, is_content: true, ..path });
                let stands_apart = match self.rendering.look(child).display {
                    Display::Block => true,
                    Display::Atomic | Display::Contents => !words.is_empty() && &**tag != "slot",
                    Display::Inline | Display::None => matches!(&**tag, "br" | "wbr"),
                };
                let gap = if stands_apart { " " } else { "" };
                text.extend([gap, &words, gap]);
            }
        }
        text += &self.rendering.generated(element, Side::After);
        for owned in dom.referenced(element, "aria-owns") {
            self.depends_on_others = true;
            // What a combobox owns is its pop-up, which is no part of its value.
            if self.owners.get(&owned) == Some(&element) && role_of(dom, element) != Role::Combobox {
                let words = self.alternative(owned, Path { depth: path.depth + 1, is_content: true, ..path });
                text.extend([" ", &words, " "]);
            }
        }
        text
    }
}
