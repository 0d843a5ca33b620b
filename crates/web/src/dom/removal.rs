//! Chromium blurs the focused element before taking it out of the tree, so its `blur` and `change` still arrive.

use surefoot_bindings::{Cx, IntoJs, Result};
use surefoot_dom::{ElementState, NodeId};

/// Call before removing or moving `node`.
pub(super) fn blur_subtree(cx: &Cx, node: NodeId) -> Result<()> {
    if cx.dom().has_state(node, ElementState::FOCUS_WITHIN) {
        cx.call_module("focus/focus.js", "releaseForRemoval", &[node.into_js(cx)?])?;
    }
    Ok(())
}

/// Call before replacing the children of `parent`.
pub(super) fn blur_children(cx: &Cx, parent: NodeId) -> Result<()> {
    let holder = {
        let dom = cx.dom();
        dom.focused(dom.owner_document(parent))
            .and_then(|focused| dom.shadow_including_ancestors(focused).find(|&node| dom.parent(node) == Some(parent)))
    };
    holder.map_or(Ok(()), |child| blur_subtree(cx, child))
}
