//! Values of form controls, and the states that markup decides: <https://html.spec.whatwg.org/#pseudo-classes>

use std::borrow::Cow;

use crate::{Change, Dom, Element, ElementState, LocalName, NodeId, local_name, ns};

#[rustfmt::skip]
const INPUT_TYPES: [&str; 22] = [
    "text", "search", "tel", "url", "email", "password", "number", "date", "month", "week", "time", "datetime-local",
    "checkbox", "radio", "file", "range", "color", "hidden", "submit", "image", "reset", "button",
];
// Each attribute applies to a prefix of the list above.
const TYPES_WITH_PLACEHOLDER: usize = 7;
const TYPES_WITH_READONLY: usize = 12;
const TYPES_WITH_REQUIRED: usize = 15;

fn input_type_index(input: &Element) -> usize {
    let written = input.attribute(&local_name!("type")).unwrap_or_default();
    INPUT_TYPES.iter().position(|known| known.eq_ignore_ascii_case(written)).unwrap_or(0)
}

impl Dom {
    /// The type of an `<input>`, as its `type` property gives it.
    pub fn input_type(&self, node: NodeId) -> Option<&'static str> {
        let input = self.element(node).filter(|_| self.is_html(node, &local_name!("input")))?;
        Some(INPUT_TYPES[input_type_index(input)])
    }

    /// The dirty value of a control, or else the text of a `<textarea>` or the `value` attribute.
    pub fn value(&self, node: NodeId) -> Cow<'_, str> {
        match self.dirty_value(node) {
            Some(value) => value.into(),
            None if self.is_html(node, &local_name!("textarea")) => self.child_text(node).into(),
            None => self.attribute(node, &local_name!("value")).unwrap_or_default().into(),
        }
    }

    pub fn dirty_value(&self, node: NodeId) -> Option<&str> {
        self.rare(node)?.dirty_value.as_deref()
    }

    pub fn set_value(&mut self, node: NodeId, value: Option<String>) {
        let Some(rare) = self.rare_mut(node).filter(|rare| rare.dirty_value != value) else { return };
        rare.dirty_value = value;
        self.record(node, Change::Value { node });
        self.compute_state(node);
    }

    /// The form that the parser gave a control which is not inside it, as in `<table><form><tr><td><input>`. The link
    /// holds while both are in one tree.
    pub fn parser_form(&self, control: NodeId) -> Option<NodeId> {
        self.rare(control)?.parser_form.filter(|&form| self.is_alive(form) && self.root(form) == self.root(control))
    }

    /// Whether a `form` attribute may name this form, or the parser has linked it to controls outside it.
    pub fn may_have_outside_controls(&self, form: NodeId) -> bool {
        (self.has_form_attributes && self.attr(form, "id").is_some())
            || self.rare(form).is_some_and(|rare| rare.parser_form == Some(form))
    }

    /// The form links to itself, as the mark that [`Dom::may_have_outside_controls`] reads.
    pub(crate) fn set_parser_form(&mut self, control: NodeId, form: NodeId) {
        for node in [control, form] {
            if let Some(rare) = self.rare_mut(node) {
                rare.parser_form = Some(form);
            }
        }
    }

    pub(crate) fn update_state_for_attribute(&mut self, node: NodeId, name: &LocalName) {
        match *name {
            local_name!("disabled") => self.compute_subtree_state(node),
            local_name!("checked") | local_name!("selected") => {
                let owner = if *name == local_name!("checked") { local_name!("input") } else { local_name!("option") };
                if self.is_html(node, &owner) && !self.has_state(node, ElementState::DIRTY_CHECKEDNESS) {
                    self.set_state(node, ElementState::CHECKED, self.has_attribute(node, name));
                }
                self.compute_state(node);
            }
            local_name!("type")
            | local_name!("required")
            | local_name!("readonly")
            | local_name!("href")
            | local_name!("open")
            | local_name!("placeholder")
            | local_name!("value")
            | local_name!("contenteditable") => self.compute_state(node),
            _ => {}
        }
    }

    /// Follows a move to or from a place below `parent`, where an ancestor may disable controls.
    pub(crate) fn update_state_for_move(&mut self, node: NodeId, parent: NodeId) {
        let may_disable = |ancestor| self.has_state(ancestor, ElementState::DISABLED);
        if self.has_disabled_containers && self.is_element(node) && self.inclusive_ancestors(parent).any(may_disable) {
            self.compute_subtree_state(node);
        }
    }

    fn compute_subtree_state(&mut self, root: NodeId) {
        let mut next = Some(root);
        while let Some(node) = next {
            self.compute_state(node);
            next = self.following(node, root);
        }
    }

    pub(crate) fn compute_state(&mut self, node: NodeId) {
        let Some(element) = self.element(node) else { return };
        let state = (element.state - ElementState::COMPUTED) | self.state_from_markup(node, element);
        let is_container = matches!(element.name.local, local_name!("fieldset") | local_name!("optgroup"));
        self.has_disabled_containers |= is_container && state.contains(ElementState::DISABLED);
        self.replace_state(node, state);
    }

    fn state_from_markup(&self, node: NodeId, element: &Element) -> ElementState {
        let has = |name| element.has_attribute(&name);
        let when = |condition, state| if condition { state } else { ElementState::empty() };
        if !element.is_html() {
            let has_href =
                has(local_name!("href")) || element.attribute_ns(&ns!(xlink), &local_name!("href")).is_some();
            return when(element.is_svg() && element.name.local == local_name!("a") && has_href, ElementState::LINK);
        }
        let ability = |disabled| if disabled { ElementState::DISABLED } else { ElementState::ENABLED };
        let need = |required| if required { ElementState::REQUIRED } else { ElementState::OPTIONAL };
        let disabled = || has(local_name!("disabled")) || self.is_in_disabled_fieldset(node);
        let field = |type_index: usize| {
            let disabled = disabled();
            let writable = type_index < TYPES_WITH_READONLY && !disabled && !has(local_name!("readonly"));
            let hinted = type_index < TYPES_WITH_PLACEHOLDER && has(local_name!("placeholder"));
            ability(disabled)
                | need(type_index < TYPES_WITH_REQUIRED && has(local_name!("required")))
                | when(writable, ElementState::READ_WRITE)
                | when(hinted && self.value(node).is_empty(), ElementState::PLACEHOLDER_SHOWN)
        };
        let state = match element.name.local {
            local_name!("input") => {
                let type_index = input_type_index(element);
                let checkable = matches!(INPUT_TYPES[type_index], "checkbox" | "radio");
                return field(type_index) | when(checkable && has(local_name!("checked")), ElementState::DEFAULT);
            }
            local_name!("textarea") => return field(0),
            local_name!("select") => ability(disabled()) | need(has(local_name!("required"))),
            local_name!("button") | local_name!("fieldset") => ability(disabled()),
            local_name!("optgroup") => ability(has(local_name!("disabled"))),
            local_name!("option") => {
                let group = self.parent(node).filter(|&parent| self.is_html(parent, &local_name!("optgroup")));
                let in_disabled_group = group.is_some_and(|group| self.has_attribute(group, &local_name!("disabled")));
                ability(has(local_name!("disabled")) || in_disabled_group)
                    | when(has(local_name!("selected")), ElementState::DEFAULT)
            }
            local_name!("a") | local_name!("area") => when(has(local_name!("href")), ElementState::LINK),
            local_name!("details") | local_name!("dialog") => when(has(local_name!("open")), ElementState::OPEN),
            _ if element.state.contains(ElementState::FORM_ASSOCIATED) => ability(disabled()),
            _ => ElementState::empty(),
        };
        state | when(editability(element) == Some(true), ElementState::READ_WRITE)
    }

    /// Whether `node` is an editing host or inherits editability from one.
    pub fn is_editable(&self, node: NodeId) -> bool {
        self.inclusive_ancestors(node).find_map(|ancestor| editability(self.element(ancestor)?)).unwrap_or(false)
    }

    /// <https://html.spec.whatwg.org/#concept-fe-disabled>
    fn is_in_disabled_fieldset(&self, node: NodeId) -> bool {
        self.has_disabled_containers
            && self.inclusive_ancestors(node).zip(self.ancestors(node)).any(|(child, parent)| {
                self.is_html(parent, &local_name!("fieldset"))
                    && self.has_attribute(parent, &local_name!("disabled"))
                    && self.children(parent).find(|&other| self.is_html(other, &local_name!("legend"))) != Some(child)
            })
    }
}

/// What the `contenteditable` attribute says, or nothing when it inherits.
fn editability(element: &Element) -> Option<bool> {
    match element.attribute(&local_name!("contenteditable"))?.to_ascii_lowercase().as_str() {
        "" | "true" | "plaintext-only" => Some(true),
        "false" => Some(false),
        _ => None,
    }
}
