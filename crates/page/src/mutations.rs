//! Tells the runner what each task did to the document, so that a change on the page has a recorded cause.

use surefoot_bindings::Cx;
use surefoot_dom::{Change, Dom, ElementState, NodeId};
use surefoot_protocol::{Cause, Mutation, PageEvent};

const MAX_IN_A_TASK: usize = 10;
/// An animation or a clock changes the page without end, and its first few changes say all there is to say.
const MAX_TASKS_OF_A_CAUSE: u32 = 12;
const MAX_TEXT_BYTES: usize = 100;
const MAX_NODES_READ: usize = 200;

#[derive(Default)]
pub(crate) struct Mutations {
    /// The recent causes, with how many of their tasks have been reported.
    reported: Vec<(Cause, u32)>,
}

impl Mutations {
    pub fn report(&mut self, cx: &Cx) {
        let (changes, unlisted) = cx.dom_mut().take_notable_changes();
        if changes.is_empty() {
            return;
        }
        let count = self.count_for(Cause { waited_ms: 0, ..cx.cause() });
        if *count >= MAX_TASKS_OF_A_CAUSE {
            return;
        }
        let dom = cx.dom();
        let mut changes: Vec<_> = changes.iter().filter_map(|change| describe(&dom, change)).collect();
        changes.dedup();
        // What a person could read matters most.
        changes.sort_by_key(|change| (change.text.is_empty(), change.how == "removed"));
        let more = changes.len().saturating_sub(MAX_IN_A_TASK) as u32 + unlisted;
        changes.truncate(MAX_IN_A_TASK);
        if !changes.is_empty() {
            *count += 1;
            cx.emit(PageEvent::Mutated { changes, more });
        }
    }

    fn count_for(&mut self, cause: Cause) -> &mut u32 {
        let known = self.reported.iter().position(|(known, _)| *known == cause);
        let entry = known.map_or((cause, 0), |index| self.reported.remove(index));
        self.reported.truncate(31);
        self.reported.insert(0, entry);
        &mut self.reported[0].1
    }
}

fn describe(dom: &Dom, change: &Change) -> Option<Mutation> {
    let (Change::Inserted { node }
    | Change::Removed { node, .. }
    | Change::Text { node }
    | Change::Attribute { node, .. }
    | Change::State { node, .. }) = *change
    else {
        return None;
    };
    let subject = change.subject().filter(|subject| dom.is_alive(*subject) && dom.is_alive(node))?;
    let element = if dom.is_element(node) { node } else { dom.parent_element(node).filter(|_| dom.is_text(node))? };
    let is_shown = dom.is_connected(subject) && !is_code(dom, element);
    let how = match change {
        _ if !is_shown => return None,
        // It was only moved, and its insertion says so.
        Change::Removed { .. } if dom.is_connected(node) => return None,
        Change::Removed { .. } => "removed".into(),
        Change::Inserted { .. } if node == element => "added".into(),
        Change::Attribute { name, old, .. } => match dom.attribute(node, &name.local) {
            value if value == old.as_deref() => return None,
            None => format!("no {}", name.local),
            Some("") => name.local.to_string(),
            Some(value) => format!("{}={}", name.local, start_of(value, 20)),
        },
        Change::State { .. } if dom.has_state(node, ElementState::CHECKED) => "checked".into(),
        Change::State { .. } => "unchecked".into(),
        _ if dom.text(node).is_some_and(|text| text.trim().is_empty()) => return None,
        _ => "text".into(),
    };
    // A control is known by the label around it.
    let is_label = |outer: &NodeId| dom.local_name(*outer).is_some_and(|name| &**name == "label");
    let label = dom.input_type(element).and_then(|_| dom.ancestors(element).take(4).find(is_label));
    let text = text_in(dom, label.unwrap_or(element));
    // Ripples and icons come and go all the time. An empty block stays in, as it may cover something.
    let is_ornament = dom.local_name(element).is_some_and(|name| ["span", "svg", "i", "br"].contains(&&**name));
    let is_idle = text.is_empty() && (how == "removed" || (how == "added" && is_ornament));
    (!is_idle).then(|| Mutation { how, element: start_tag(dom, element), text })
}

fn is_code(dom: &Dom, node: NodeId) -> bool {
    let names = ["html", "head", "title", "script", "style", "link", "meta", "base", "template", "noscript"];
    dom.local_name(node).is_some_and(|name| names.contains(&&**name))
}

fn start_tag(dom: &Dom, element: NodeId) -> String {
    let shown = ["id", "class", "role"]
        .into_iter()
        .filter_map(|name| Some(format!(" {name}=\"{}\"", start_of(dom.attr(element, name)?, 40))));
    format!("<{}{}>", dom.local_name(element).map_or("", |name| name), shown.collect::<String>())
}

fn text_in(dom: &Dom, element: NodeId) -> String {
    let mut text = String::new();
    for node in dom.inclusive_descendants(element).take(MAX_NODES_READ) {
        let is_content = || dom.parent(node).is_some_and(|parent| !is_code(dom, parent));
        match dom.text(node).filter(|_| is_content()) {
            _ if text.len() > 4 * MAX_TEXT_BYTES => break,
            Some(part) => text += &part[..part.floor_char_boundary(4 * MAX_TEXT_BYTES)],
            None if dom.is_element(node) && !text.ends_with(' ') => text.push(' '),
            None => {}
        }
    }
    start_of(&text, MAX_TEXT_BYTES)
}

/// Whole words only, as half of a secret would not be recognised as one.
fn start_of(text: &str, most_bytes: usize) -> String {
    let mut start = String::new();
    for word in text.split_whitespace() {
        if start.len() + word.len() > most_bytes {
            return start + "…";
        }
        start.extend([if start.is_empty() { "" } else { " " }, word]);
    }
    start
}
