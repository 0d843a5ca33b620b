//! Which controls belong to which form, label and radio group:
//! <https://html.spec.whatwg.org/#association-of-controls-and-forms>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

/// Whether any radio button has been `required`. Until one is, no group has to be searched for it.
#[derive(Default)]
struct RequiredRadioSeen(bool);

pub fn register(api: &mut Api) {
    api.function("inputType", |cx: &Cx, node: NodeId| cx.dom().input_type(node))
        .function("formOwner", |cx: &Cx, control: NodeId| form_owner(&cx.dom(), control))
        .function("listedElements", |cx: &Cx, group: NodeId| listed_elements(&cx.dom(), group).collect::<Vec<_>>())
        .function("namedControls", |cx: &Cx, form: NodeId, name: String| named_controls(&cx.dom(), form, &name))
        .function("labeledControl", |cx: &Cx, label: NodeId| labeled_control(&cx.dom(), label))
        .function("labelsOf", |cx: &Cx, control: NodeId| labels_of(&cx.dom(), control))
        .function("radioGroup", |cx: &Cx, radio: NodeId| radio_group(&cx.dom(), radio))
        .function("hasRequiredRadio", |cx: &Cx, radio: NodeId| required_group(cx, radio).is_some())
        .function("lacksRequiredRadio", |cx: &Cx, radio: NodeId| {
            let checked = |&member: &NodeId| cx.dom().has_state(member, ElementState::CHECKED);
            required_group(cx, radio).is_some_and(|group| !group.iter().any(checked))
        });
}

pub(super) fn form_owner(dom: &Dom, control: NodeId) -> Option<NodeId> {
    let is_form = |&node: &NodeId| dom.is_html(node, &local_name!("form"));
    match dom.attribute(control, &local_name!("form")) {
        Some(id) if dom.is_connected(control) => dom.element_by_id(dom.root(control), id).filter(is_form),
        _ => dom.parser_form(control).or_else(|| dom.ancestors(control).find(is_form)),
    }
}

fn is_listed(dom: &Dom, node: NodeId) -> bool {
    dom.html_name(node).is_some_and(|name| {
        matches!(&**name, "input" | "button" | "select" | "textarea" | "fieldset" | "output" | "object")
            || dom.has_state(node, ElementState::FORM_ASSOCIATED)
    })
}

/// The controls that a form owns, or that a fieldset holds.
pub(super) fn listed_elements(dom: &Dom, group: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    let is_form = dom.is_html(group, &local_name!("form"));
    let reaches_outside = dom.may_have_outside_controls(group);
    let scope = if is_form && reaches_outside { dom.root(group) } else { group };
    dom.descendants(scope)
        .filter(move |&node| is_listed(dom, node) && (!is_form || form_owner(dom, node) == Some(group)))
}

fn named_controls(dom: &Dom, form: NodeId, name: &str) -> Vec<NodeId> {
    let named = |&control: &NodeId| {
        [local_name!("id"), local_name!("name")].iter().any(|key| dom.attribute(control, key) == Some(name))
            && dom.input_type(control) != Some("image")
    };
    if name.is_empty() { Vec::new() } else { listed_elements(dom, form).filter(named).collect() }
}

fn is_labelable(dom: &Dom, node: NodeId) -> bool {
    dom.html_name(node).is_some_and(|name| match &**name {
        "input" => dom.input_type(node) != Some("hidden"),
        "button" | "select" | "textarea" | "output" | "meter" | "progress" => true,
        _ => dom.has_state(node, ElementState::FORM_ASSOCIATED),
    })
}

/// <https://html.spec.whatwg.org/#labeled-control>
fn labeled_control(dom: &Dom, label: NodeId) -> Option<NodeId> {
    match dom.attribute(label, &local_name!("for")) {
        Some(id) => dom.element_by_id(dom.root(label), id).filter(|&node| is_labelable(dom, node)),
        None => dom.descendants(label).find(|&node| is_labelable(dom, node)),
    }
}

fn labels_of(dom: &Dom, control: NodeId) -> Vec<NodeId> {
    dom.inclusive_descendants(dom.root(control))
        .filter(|&node| dom.is_html(node, &local_name!("label")) && labeled_control(dom, node) == Some(control))
        .collect()
}

/// <https://html.spec.whatwg.org/#radio-button-group>
pub(super) fn radio_group(dom: &Dom, radio: NodeId) -> Vec<NodeId> {
    let Some(name) = dom.attribute(radio, &local_name!("name")).filter(|name| !name.is_empty()) else {
        return vec![radio];
    };
    let owner = form_owner(dom, radio);
    dom.inclusive_descendants(dom.root(radio))
        .filter(|&node| dom.is_html(node, &local_name!("input")))
        .filter(|&input| dom.attribute(input, &local_name!("name")) == Some(name))
        .filter(|&input| dom.input_type(input) == Some("radio") && form_owner(dom, input) == owner)
        .collect()
}

/// The group of a radio button, if one of its members is required.
fn required_group(cx: &Cx, radio: NodeId) -> Option<Vec<NodeId>> {
    let dom = cx.dom();
    let required = |&member: &NodeId| dom.has_state(member, ElementState::REQUIRED);
    let mut seen = cx.state::<RequiredRadioSeen>();
    seen.0 |= required(&radio);
    seen.0.then(|| radio_group(&dom, radio)).filter(|group| group.iter().any(required))
}
