//! What the markup says about focus. Whether an element is rendered is for the caller to ask.
//! <https://html.spec.whatwg.org/#focusable-area>

use surefoot_bindings::{Api, Cx};
use surefoot_dom::{Dom, ElementState, NodeId, local_name};

use super::form::radio_group;

/// How deeply shadow trees and slots may nest before the tab order leaves them out.
const MAX_SCOPE_DEPTH: u32 = 256;

pub fn register(api: &mut Api) {
    api.function("mayTakeFocus", |cx: &Cx, node: NodeId| may_take_focus(&cx.dom(), node))
        .function("focusDelegates", |cx: &Cx, container: NodeId| focus_delegates(&cx.dom(), container))
        .function("delegatesFocus", |cx: &Cx, host: NodeId| delegates_focus(&cx.dom(), host))
        .function("tabOrder", |cx: &Cx, document: NodeId, start: Option<NodeId>| {
            let mut order = Vec::new();
            append_scope(&cx.dom(), document, start, 0, &mut order);
            order
        });
}

fn tabindex(dom: &Dom, node: NodeId) -> Option<i32> {
    let text = dom.attribute(node, &local_name!("tabindex"))?.trim_start();
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '-' && c != '+').unwrap_or(text.len());
    text[..digits].parse().ok()
}

fn is_focusable_by_default(dom: &Dom, node: NodeId) -> bool {
    let parent = dom.parent(node);
    let in_editable = || parent.is_some_and(|parent| dom.is_editable(parent));
    if dom.has_attribute(node, &local_name!("contenteditable")) && dom.is_editable(node) && !in_editable() {
        return true;
    }
    match dom.html_name(node).map(|name| &**name) {
        Some("input" | "button" | "select" | "textarea" | "iframe") => true,
        Some("audio" | "video") => dom.has_attribute(node, &local_name!("controls")),
        Some("summary") => parent.is_some_and(|details| {
            dom.is_html(details, &local_name!("details"))
                && dom.children(details).find(|&child| dom.is_html(child, &local_name!("summary"))) == Some(node)
        }),
        _ => dom.has_state(node, ElementState::LINK) && !in_editable(),
    }
}

/// <https://html.spec.whatwg.org/#inert-subtrees>
fn is_inert(dom: &Dom, node: NodeId) -> bool {
    let modal = dom.top_layer(node).iter().rev().copied().find(|&layer| dom.has_state(layer, ElementState::MODAL));
    for ancestor in std::iter::once(node).chain(dom.flat_ancestors(node)) {
        if dom.attr(ancestor, "inert").is_some() {
            return true;
        }
        if modal == Some(ancestor) {
            return false;
        }
    }
    modal.is_some()
}

fn may_take_focus(dom: &Dom, node: NodeId) -> bool {
    (tabindex(dom, node).is_some() || is_focusable_by_default(dom, node) || dom.is_html(node, &local_name!("dialog")))
        && dom.is_in_active_document(node)
        && (!dom.has_state(node, ElementState::DISABLED) || dom.is_html(node, &local_name!("fieldset")))
        && dom.input_type(node) != Some("hidden")
        && !is_inert(dom, node)
}

fn delegates_focus(dom: &Dom, host: NodeId) -> bool {
    dom.shadow_root(host).and_then(|root| dom.shadow(root)).is_some_and(|shadow| shadow.init.delegates_focus)
}

/// The descendants that could take focus for a dialog, popover or shadow host: <https://html.spec.whatwg.org/#focus-delegate>
fn focus_delegates(dom: &Dom, container: NodeId) -> Vec<NodeId> {
    let mut found = Vec::new();
    let mut pending: Vec<_> = dom.flat_children(container).collect();
    pending.reverse();
    while let Some(node) = pending.pop() {
        if !delegates_focus(dom, node) && may_take_focus(dom, node) {
            found.push(node);
        }
        let first = pending.len();
        pending.extend(dom.flat_children(node).filter(|&child| dom.is_element(child)));
        pending[first..].reverse();
    }
    found
}

/// A radio group is one stop: its checked button, or any of them when none is checked and the focus is elsewhere.
fn is_skipped_radio(dom: &Dom, node: NodeId, start: Option<NodeId>) -> bool {
    dom.input_type(node) == Some("radio")
        && radio_group(dom, node).into_iter().any(|member| {
            let holds_the_stop = dom.has_state(member, ElementState::CHECKED) && may_take_focus(dom, member);
            member != node && (Some(member) == start || holds_the_stop)
        })
}

fn is_tab_stop(dom: &Dom, node: NodeId, start: Option<NodeId>) -> bool {
    tabindex(dom, node).map_or_else(|| is_focusable_by_default(dom, node), |index| index >= 0)
        && !delegates_focus(dom, node)
        && may_take_focus(dom, node)
        && !is_skipped_radio(dom, node, start)
}

fn owns_scope(dom: &Dom, node: NodeId) -> bool {
    dom.shadow_root(node).is_some() || dom.is_html(node, &local_name!("slot"))
}

/// Appends the tab stops of the scope that `owner` owns, with `start` in its place even if it is not one.
/// <https://html.spec.whatwg.org/#flattened-tabindex-ordered-focus-navigation-scope>
fn append_scope(dom: &Dom, owner: NodeId, start: Option<NodeId>, depth: u32, order: &mut Vec<NodeId>) {
    let holds_start = |node| start.is_some_and(|start| start == node || dom.flat_ancestors(start).any(|a| a == node));
    let mut members = Vec::new();
    let mut pending: Vec<_> = dom.flat_children(owner).collect();
    pending.reverse();
    while let Some(node) = pending.pop() {
        let is_owner = owns_scope(dom, node);
        let is_stop = start == Some(node) || is_tab_stop(dom, node, start);
        let enters =
            is_owner && depth < MAX_SCOPE_DEPTH && (tabindex(dom, node).unwrap_or(0) >= 0 || holds_start(node));
        if is_stop || enters {
            members.push((node, is_stop, enters));
        }
        if !is_owner {
            let first = pending.len();
            pending.extend(dom.flat_children(node));
            pending[first..].reverse();
        }
    }
    members.sort_by_key(|&(node, ..)| tabindex(dom, node).filter(|&index| index > 0).unwrap_or(i32::MAX));
    for (node, is_stop, enters) in members {
        if is_stop {
            order.push(node);
        }
        if enters {
            append_scope(dom, node, start, depth + 1, order);
        }
    }
}
