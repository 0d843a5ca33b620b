//! The states behind `:valid` and its relatives: <https://html.spec.whatwg.org/#selector-valid>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

use super::form::{form_owner, listed_elements};

pub fn register(api: &mut Api) {
    api.function("willValidate", |cx: &Cx, control: NodeId| will_validate(&cx.dom(), control))
        .function("refreshGroupValidity", |cx: &Cx, group: NodeId| refresh_group(&mut cx.dom_mut(), group))
        .function("setValidity", |cx: &Cx, control: NodeId, invalid: bool, interacted: bool, out_of_range: bool| {
            set_validity(&mut cx.dom_mut(), control, invalid, interacted, out_of_range);
        });
}

/// <https://html.spec.whatwg.org/#candidate-for-constraint-validation>
fn will_validate(dom: &Dom, control: NodeId) -> bool {
    let writable = || !dom.has_attribute(control, &local_name!("readonly"));
    let has_type =
        |name: &str| dom.attribute(control, &local_name!("type")).is_some_and(|t| t.eq_ignore_ascii_case(name));
    let submittable = dom.html_name(control).is_some_and(|name| match &**name {
        "input" => !matches!(dom.input_type(control), Some("hidden" | "reset" | "button" | "image")) && writable(),
        "button" => !has_type("reset") && !has_type("button"),
        "select" => true,
        "textarea" => writable(),
        _ => dom.has_state(control, ElementState::FORM_ASSOCIATED) && writable(),
    });
    submittable
        && !dom.has_state(control, ElementState::DISABLED)
        && !dom.ancestors(control).any(|ancestor| dom.is_html(ancestor, &local_name!("datalist")))
}

fn has_range(dom: &Dom, control: NodeId) -> bool {
    match dom.input_type(control) {
        Some("range") => true,
        Some("number" | "date" | "month" | "week" | "time" | "datetime-local") => {
            dom.has_attribute(control, &local_name!("min")) || dom.has_attribute(control, &local_name!("max"))
        }
        _ => false,
    }
}

fn set_validity(dom: &mut Dom, control: NodeId, invalid: bool, interacted: bool, out_of_range: bool) {
    if dom.is_html(control, &local_name!("fieldset")) {
        return;
    }
    let was_invalid = dom.has_state(control, ElementState::INVALID);
    let candidate = will_validate(dom, control);
    let ranged = candidate && has_range(dom, control);
    let (valid, invalid) = (candidate && !invalid, candidate && invalid);
    for (state, on) in [
        (ElementState::VALID, valid),
        (ElementState::INVALID, invalid),
        (ElementState::USER_VALID, valid && interacted),
        (ElementState::USER_INVALID, invalid && interacted),
        (ElementState::IN_RANGE, ranged && !out_of_range),
        (ElementState::OUT_OF_RANGE, ranged && out_of_range),
    ] {
        dom.set_state(control, state, on);
    }
    if !invalid && !was_invalid {
        return;
    }
    let fieldsets = dom.ancestors(control).filter(|&ancestor| dom.is_html(ancestor, &local_name!("fieldset")));
    for group in fieldsets.chain(form_owner(dom, control)).collect::<Vec<_>>() {
        if invalid { set_group(dom, group, true) } else { refresh_group(dom, group) }
    }
}

fn refresh_group(dom: &mut Dom, group: NodeId) {
    let invalid = listed_elements(dom, group).any(|control| {
        dom.has_state(control, ElementState::INVALID) && !dom.is_html(control, &local_name!("fieldset"))
    });
    set_group(dom, group, invalid);
}

fn set_group(dom: &mut Dom, group: NodeId, invalid: bool) {
    dom.set_state(group, ElementState::VALID, !invalid);
    dom.set_state(group, ElementState::INVALID, invalid);
}
