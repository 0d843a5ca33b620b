//! Snapshots and elements in words.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use surefoot_protocol::{Element, Rect, SemanticId, SemanticNode, Snapshot};

use super::shortened;

const MAX_CHANGES: usize = 12;
const MAX_INDENT: usize = 32;

/// The snapshot as an indented list, with ids and with the reasons why something cannot be acted on.
pub fn outline(snapshot: &Snapshot) -> String {
    let mut depths: HashMap<SemanticId, usize> = HashMap::new();
    let mut text = format!("{}\n", heading(&snapshot.title, &snapshot.url));
    for node in &snapshot.nodes {
        let depth = node.parent.and_then(|parent| depths.get(&parent)).map_or(0, |depth| depth + 1).min(MAX_INDENT);
        depths.insert(node.id, depth);
        text += &format!("{}- {} #{}", "  ".repeat(depth), describe_node(node), node.id);
        if let Some(actionability) =
            node.actionability.as_ref().filter(|actionability| !actionability.reasons.is_empty())
        {
            text += &format!(" ({}: {})", actionability.score, actionability.reasons.join(", "));
        }
        text.push('\n');
    }
    text
}

pub(crate) fn heading(title: &str, url: &str) -> String {
    format!("page \"{title}\" at {url}")
}

pub(crate) fn describe_node(node: &SemanticNode) -> String {
    let mut text = node.role.clone();
    if !node.name.is_empty() {
        text.extend([" \"", &node.name, "\""]);
    }
    if let Some(value) = node.value.as_deref().filter(|value| !value.is_empty()) {
        text.extend([" = \"", &value.replace('\n', "\\n"), "\""]);
    }
    text.extend(node.states.words().flat_map(|word| [" [", word, "]"]));
    text
}

/// Such as `button "Edit" in the row containing "Acme"`.
pub(crate) fn describe_element(element: &Element) -> String {
    let what = if element.role.is_empty() { format!("<{}>", element.tag) } else { element.role.clone() };
    let name = if element.name.is_empty() { &element.text } else { &element.name };
    format!("{what} \"{name}\" {}", element.place).trim_end().into()
}

/// The first few of the lines that came and of those that went.
pub(crate) fn changes(came: &[Arc<str>], went: &[Arc<str>]) -> Vec<String> {
    let listed = |lines: &[Arc<str>], sign: char| -> Vec<String> {
        let more =
            lines.len().checked_sub(MAX_CHANGES).filter(|more| *more > 0).map(|more| format!("{sign} {more} more"));
        lines.iter().take(MAX_CHANGES).map(|line| format!("{sign} {}", shortened(line, 160))).chain(more).collect()
    };
    [listed(came, '+'), listed(went, '-')].concat()
}

/// Blanks each node that shows one of the `volatile` elements, drops what those hold, and returns the ids of both.
pub(crate) fn mask_volatile(nodes: &mut Vec<SemanticNode>, volatile: &[Element]) -> HashSet<SemanticId> {
    let mut inside: HashSet<_> = volatile.iter().map(|element| element.id).collect();
    let mut masked = inside.clone();
    nodes.retain_mut(|node| {
        if node.parent.is_some_and(|parent| inside.contains(&parent)) {
            inside.insert(node.id);
            masked.insert(node.id);
            return false;
        }
        // Not every element is a node: its text may be part of one, or be spread over several.
        let shows = |element: &Element| {
            let shares_text = node.name.contains(&element.text) || element.text.contains(&node.name);
            !node.name.is_empty() && !element.text.is_empty() && shares_text && overlap(node.bounds, element.bounds)
        };
        if inside.contains(&node.id) || volatile.iter().any(shows) {
            (node.name, node.value) = (String::new(), None);
            masked.insert(node.id);
        }
        true
    });
    masked
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}
