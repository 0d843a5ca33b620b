//! What the page shows where the step looked for something else.

use super::case::Case;
use super::subject::Subject;
use super::wording::{mentions, text_of};

/// The section, table or row that the step looked in.
pub(super) fn scope(case: &Case) -> Option<usize> {
    let names = match &case.subject {
        Subject::Missing { scopes, .. } => scopes,
        Subject::Wrong(names) if case.reason.contains("there are ") => names,
        _ => return None,
    };
    let page = &case.page;
    let holds = |index: usize, name: &str| {
        let is_named = page.nodes[index].name.eq_ignore_ascii_case(name) && !page.inside(index).is_empty();
        let is_row = matches!(page.nodes[index].role.as_str(), "row" | "listitem");
        is_named || (is_row && page.inside(index).iter().any(|node| mentions(&node.name, name)))
    };
    names.iter().find_map(|name| (0..page.nodes.len()).find(|index| holds(*index, name)))
}

/// The text that is there in place of the missing one.
pub(super) fn stand_in<'a>(case: &'a Case) -> Option<&'a str> {
    let Subject::Missing { text: wanted, .. } = &case.subject else { return None };
    let Some(scope) = scope(case) else { return near_miss(case).map(|index| text_of(&case.page.nodes[index])) };
    let texts = case.page.inside(scope).iter().map(text_of).map(|text| (text, likeness(text, wanted)));
    texts.filter(|(_, likeness)| *likeness >= 0.3).max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(text, _)| text)
}

/// The node that is most like the missing text, if one is much like it.
pub(super) fn near_miss(case: &Case) -> Option<usize> {
    let Subject::Missing { text, scopes, .. } = &case.subject else { return None };
    let scored = case.page.nodes.iter().enumerate().map(|(index, node)| (index, likeness(text_of(node), text)));
    // One word of a longer text, such as a heading, is no attempt at it.
    let is_part = |index: usize| {
        text.len() > text_of(&case.page.nodes[index]).len() + 5 && mentions(text, text_of(&case.page.nodes[index]))
    };
    let alike =
        scored.filter(|(index, likeness)| scopes.is_empty() && (0.6..1.0).contains(likeness) && !is_part(*index));
    alike.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(index, _)| index)
}

/// From 0 to 1: the share of their pairs of letters that two texts have in common.
pub(super) fn likeness(one: &str, other: &str) -> f64 {
    let pairs = |text: &str| {
        let letters: Vec<_> = text.chars().take(300).flat_map(char::to_lowercase).collect();
        letters.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()
    };
    let (one, mut other) = (pairs(one), pairs(other));
    let total = (one.len() + other.len()).max(1);
    let take = |pair: &&(char, char)| other.iter().position(|it| it == *pair).map(|at| other.swap_remove(at)).is_some();
    (2 * one.iter().filter(take).count()) as f64 / total as f64
}
