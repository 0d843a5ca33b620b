//! Which items are worth their tokens.

use std::cmp::Reverse;
use std::collections::HashMap;

use surefoot_protocol::ScenePart;

use super::items::{Item, Layer};
use super::text::Words;
use super::writing::cost;

/// Rows after these are folded, unless they have a word of the goal.
const OPEN_ROWS: usize = 3;
/// After this many of one role in one group, each further one is worth less.
const UNRIVALLED: usize = 4;

/// The best of the `candidates` that fit the budget, in order. A view of changes says which items the reader `knows`.
pub(super) fn choose(
    layer: &Layer,
    candidates: &[usize],
    goal: &Words,
    knows: Option<&impl Fn(usize) -> bool>,
    budget: usize,
) -> Vec<usize> {
    let mut counts = HashMap::new();
    let mut ranked = Vec::new();
    for &at in candidates {
        let item = &layer.items[at];
        let hits = goal.hits(&item.text());
        let is_known = knows.is_some_and(|knows| knows(at));
        let kind = (item.group.map(|group| group.id), &item.node.role, hits);
        let earlier: usize = *counts.entry(kind).and_modify(|count| *count += 1).or_default();
        let is_marked = item.nodes().any(|node| node.states.focused || node.states.selected);
        let is_folded = match item.node.part {
            ScenePart::Choice => !goal.covers(&item.node.name) || earlier >= OPEN_ROWS,
            ScenePart::Row => earlier >= OPEN_ROWS && !is_marked && !is_known,
            _ => false,
        };
        if !is_folded {
            let is_message = item.node.part == ScenePart::Text && (knows.is_some() || is_by_error(layer, at));
            let bonus = 12 * hits.min(6) as i32 + 30 * i32::from(is_message) + 40 * i32::from(is_known);
            ranked.push((worth(layer, item) + bonus - 3 * earlier.saturating_sub(UNRIVALLED).min(20) as i32, at));
        }
    }
    ranked.sort_by_key(|&(worth, at)| (Reverse(worth), at));
    let mut chosen = fitting(layer, ranked.into_iter().map(|(_, at)| at), goal, budget);
    chosen.sort_unstable();
    chosen
}

/// As many of the first items as fit the budget, and at least one.
pub(super) fn fitting(layer: &Layer, items: impl Iterator<Item = usize>, words: &Words, budget: usize) -> Vec<usize> {
    let mut spent = 0;
    let fits = |&at: &usize| {
        let is_first = spent == 0;
        spent += cost(&layer.items[at], words);
        is_first || spent <= budget
    };
    items.take_while(fits).collect()
}

/// The text beside a field that is invalid usually says why.
fn is_by_error(layer: &Layer, at: usize) -> bool {
    let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| layer.items.get(at));
    beside.map(|item| &item.node.states).any(|states| states.invalid && !states.required)
}

fn worth(layer: &Layer, item: &Item) -> i32 {
    let node = item.node;
    let by_role = match (node.part, node.role.as_str()) {
        (ScenePart::Row, _) => 42,
        (_, "textbox" | "searchbox" | "combobox" | "select" | "spinbutton" | "file") => 60,
        (_, "button" | "option" | "menuitem") => 50,
        (_, "heading") => 45,
        (_, "link" | "canvas") => 40,
        (_, "clickable") => 30,
        (ScenePart::Control, _) => 45,
        (ScenePart::Picture, _) => 5,
        _ => 20,
    };
    let is_in = |roles: &[&str]| layer.around(node).any(|group| roles.contains(&group.role.as_str()));
    let adjustments = [
        (is_in(&["alert", "status"]), 60),
        (is_in(&["dialog", "alertdialog", "menu", "listbox"]), 15),
        (is_in(&["banner", "navigation", "complementary", "toolbar"]), -10),
        (is_in(&["contentinfo"]), -40),
        (node.states.focused, 30),
        (node.states.disabled, -15),
        (!node.on_screen, -15),
        (node.part == ScenePart::Control && node.name.is_empty(), -20),
    ];
    by_role + adjustments.iter().filter(|(applies, _)| *applies).map(|(_, change)| change).sum::<i32>()
}
