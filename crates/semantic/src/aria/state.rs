//! States and values, from HTML where it has them and otherwise from ARIA.

use surefoot_dom::{Dom, ElementState, NodeId, local_name};
use surefoot_protocol::States;

use super::{Labels, Role};
use crate::Page;
use crate::outline::Index;
use crate::words::tidy;

pub(crate) fn is_true(dom: &Dom, element: NodeId, attribute: &str) -> bool {
    dom.aria(element, attribute).is_some_and(|value| value.eq_ignore_ascii_case("true"))
}

/// Whether a `<select>` shows its options in the page rather than in a pop-up.
pub(crate) fn is_list_box(dom: &Dom, select: NodeId) -> bool {
    let size = dom.attr(select, "size").and_then(|size| size.trim().parse::<u32>().ok()).filter(|&size| size > 0);
    size.map_or_else(|| dom.attr(select, "multiple").is_some(), |size| size > 1)
}

pub(crate) fn chosen_options(dom: &Dom, select: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    dom.descendants(select).filter(|&option| dom.has_state(option, ElementState::CHECKED))
}

pub(crate) fn option_label(dom: &Dom, option: NodeId) -> String {
    match dom.attr(option, "label") {
        Some(label) if !label.is_empty() => tidy(label),
        _ => tidy(&dom.text_content(option)),
    }
}

pub(crate) fn takes_text(dom: &Dom, element: NodeId) -> bool {
    match dom.input_type(element) {
        Some("button" | "checkbox" | "file" | "hidden" | "image" | "radio" | "reset" | "submit") => false,
        Some(_) => true,
        None => dom.is_html(element, &local_name!("textarea")) || dom.is_editable(element),
    }
}

impl Page<'_> {
    /// Disabled itself, or part of a control or widget that is.
    pub(crate) fn is_disabled(&self, index: Index) -> bool {
        let dom = self.dom;
        let says = |around: Index| {
            let node = self.node(around);
            let is_container = dom.is_html(node, &local_name!("fieldset")) && around != index;
            if dom.has_state(node, ElementState::DISABLED) && !is_container {
                return Some(true);
            }
            let labelled = dom.is_html(node, &local_name!("label")).then(|| Labels::control_of(dom, node)).flatten();
            if !self.role(index).is_control()
                && labelled.is_some_and(|control| dom.has_state(control, ElementState::DISABLED))
            {
                return Some(true);
            }
            dom.aria(node, "aria-disabled").map(|value| value.eq_ignore_ascii_case("true"))
        };
        self.outline.lineage(index).find_map(says).unwrap_or(false)
    }

    pub(crate) fn checked(&self, index: Index) -> Option<bool> {
        let (dom, node) = (self.dom, self.node(index));
        if matches!(dom.input_type(node), Some("checkbox" | "radio")) {
            return Some(dom.has_state(node, ElementState::CHECKED));
        }
        let stated = dom.aria(node, "aria-checked").or_else(|| dom.aria(node, "aria-pressed"));
        stated.map(|value| value == "true").or_else(|| self.role(index).is_toggle().then_some(false))
    }

    fn expanded(&self, node: NodeId) -> Option<bool> {
        let dom = self.dom;
        let details = if dom.is_html(node, &local_name!("summary")) { dom.parent(node)? } else { node };
        let native = dom.is_html(details, &local_name!("details")).then(|| dom.has_state(details, ElementState::OPEN));
        native.or_else(|| dom.aria(node, "aria-expanded").map(|value| value == "true"))
    }

    pub(crate) fn states(&self, index: Index) -> States {
        let (dom, node) = (self.dom, self.node(index));
        let has = |state| dom.has_state(node, state);
        let aria = |attribute| is_true(dom, node, attribute);
        let is_native_field = matches!(self.tag(index), "input" | "textarea");
        States {
            disabled: self.is_disabled(index),
            read_only: if is_native_field { dom.attr(node, "readonly").is_some() } else { aria("aria-readonly") },
            required: has(ElementState::REQUIRED) || aria("aria-required"),
            invalid: has(ElementState::INVALID)
                || dom.aria(node, "aria-invalid").is_some_and(|value| !matches!(value, "" | "false")),
            loading: aria("aria-busy") || (self.role(index) == Role::ProgressBar && self.value(index).is_none()),
            focused: has(ElementState::FOCUS),
            selected: aria("aria-selected") || (self.tag(index) == "option" && has(ElementState::CHECKED)),
            checked: self.checked(index),
            expanded: self.expanded(node),
        }
    }

    pub(crate) fn value(&self, index: Index) -> Option<String> {
        let (dom, node) = (self.dom, self.node(index));
        let option_value =
            |option| dom.attr(option, "value").map_or_else(|| tidy(&dom.text_content(option)), str::to_owned);
        match self.tag(index) {
            "input" | "textarea" => Some(dom.value(node).into_owned()),
            "select" => Some(chosen_options(dom, node).next().map(option_value).unwrap_or_default()),
            "progress" | "meter" => dom.attr(node, "value").map(str::to_owned),
            tag => dom.aria(node, "aria-valuenow").map(str::to_owned).or_else(|| {
                let holds_text =
                    tag == "output" || self.role(index).is_field() || dom.has_state(node, ElementState::READ_WRITE);
                holds_text.then(|| self.text(index))
            }),
        }
    }

    /// The labels of what is chosen in a `<select>` or an ARIA list box.
    pub(crate) fn chosen(&self, index: Index) -> Vec<String> {
        if self.tag(index) != "select" && self.role(index) != Role::ListBox {
            return Vec::new();
        }
        let options = self.outline.inside(index).filter(|&inner| self.role(inner) == Role::Option);
        options.filter(|&option| self.states(option).selected).map(|option| self.name(option).text.clone()).collect()
    }
}
