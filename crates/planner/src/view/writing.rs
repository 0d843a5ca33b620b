//! Items in words.

use std::cmp::Reverse;
use std::collections::HashMap;

use surefoot_protocol::{SceneNode, ScenePart, SemanticId};

use super::Exchange;
use super::items::{Item, Key, Layer};
use super::text::{Words, path, quoted, tokens};

/// In characters.
const NAME: usize = 50;
const TEXT: usize = 100;
const CELL: usize = 40;
const WHOLE_TEXT: usize = 1000;
/// How many of a row's cells are shown, besides those that have a word that is looked for.
const CELLS: usize = 6;
const GROUPS_LEFT_OUT: usize = 4;

/// Ids count from 1 in the order in which elements are first shown, and are never given out again.
#[derive(Debug, Default)]
pub(super) struct Ids {
    elements: Vec<SemanticId>,
    shorts: HashMap<SemanticId, u32>,
}

impl Ids {
    pub fn short(&mut self, element: SemanticId) -> u32 {
        *self.shorts.entry(element).or_insert_with(|| {
            self.elements.push(element);
            self.elements.len() as u32
        })
    }

    pub fn element(&self, short: u32) -> Option<SemanticId> {
        self.elements.get(short.checked_sub(1)? as usize).copied()
    }
}

pub(super) fn role_word(node: &SceneNode) -> &str {
    match node.role.as_str() {
        _ if node.part == ScenePart::Row => "row",
        "textbox" | "searchbox" | "spinbutton" => "field",
        "navigation" => "nav",
        "contentinfo" => "footer",
        "complementary" => "aside",
        "iframe" => "frame",
        "img" => "image",
        "columnheader" => "text",
        role if role.len() <= 16 && role.bytes().all(|byte| byte.is_ascii_lowercase()) => role,
        _ => "element",
    }
}

fn shown_cells<'a>(item: &Item<'a>, words: &Words) -> Vec<&'a SceneNode> {
    let is_sought = |cell: &SceneNode| words.hits(&cell.name) > 0 || cell.states.focused;
    let cells = item.cells.iter().enumerate().filter(|(at, cell)| *at < CELLS || is_sought(cell));
    cells.map(|(_, cell)| *cell).collect()
}

/// The tokens that showing an item takes, roughly.
pub(super) fn cost(item: &Item, words: &Words) -> usize {
    let of = |node: &SceneNode, most: usize| {
        let value = node.value.as_deref().map_or(0, |value| tokens(&quoted(value, NAME)));
        let id = if node.part == ScenePart::Text { 0 } else { 3 };
        tokens(&quoted(&node.name, most)) + value + id + node.states.words().count()
    };
    of(item.node, TEXT) + shown_cells(item, words).into_iter().map(|cell| of(cell, CELL)).sum::<usize>()
}

pub(super) struct Writer<'a> {
    layer: &'a Layer<'a>,
    ids: &'a mut Ids,
    words: &'a Words,
    /// Texts are not cut short, nor rows.
    pub in_full: bool,
    /// The items that have been written, with their elements.
    pub shown: Vec<(Key, Vec<SemanticId>)>,
}

impl<'a> Writer<'a> {
    pub fn new(layer: &'a Layer<'a>, ids: &'a mut Ids, words: &'a Words) -> Self {
        Self { layer, ids, words, in_full: false, shown: Vec::new() }
    }

    /// A line for each stretch of items in one group, and one for each row.
    pub fn lines(&mut self, chosen: &[usize]) -> Vec<String> {
        let items: Vec<_> = chosen.iter().map(|&at| &self.layer.items[at]).collect();
        let mut lines = Vec::new();
        for stretch in items.chunk_by(|a, b| a.group.map(|it| it.id) == b.group.map(|it| it.id)) {
            let mut line =
                stretch[0].group.map(|group| self.label(group, &stretch[0].node.name) + ":").unwrap_or_default();
            let indent = if line.is_empty() { "" } else { " " };
            let mut role = "";
            for item in stretch {
                let is_row = item.node.part == ScenePart::Row;
                if (is_row || role == "row") && !line.is_empty() {
                    lines.push(std::mem::replace(&mut line, indent.into()));
                    role = "";
                }
                let cells = if self.in_full { item.cells.clone() } else { shown_cells(item, self.words) };
                self.write(item.node, TEXT, &mut role, &mut line);
                cells.iter().for_each(|cell| self.write(cell, CELL, &mut role, &mut line));
                if cells.len() < item.cells.len() {
                    line += &format!(" +{}", item.cells.len() - cells.len());
                }
                role = if is_row { "row" } else { role };
                self.shown.push((item.key.clone(), cells.iter().chain([&item.node]).map(|node| node.id).collect()));
            }
            lines.push(line);
        }
        lines
    }

    /// A frame is always named, since what is in it may come from another site. A name is not said again as the `first` item.
    fn label(&mut self, group: &SceneNode, first: &str) -> String {
        let frame = self.layer.around(group).find(|outer| outer.role == "iframe");
        let words = frame.into_iter().chain([group]).map(|group| match group.name.as_str() {
            name if name.is_empty() || (name == first && group.role != "select") => role_word(group).to_owned(),
            name if group.role == "select" => format!("options of {}", quoted(name, CELL)),
            name => format!("{} {}", role_word(group), quoted(name, CELL)),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// `role` is the one that the line has last said.
    fn write(&mut self, node: &'a SceneNode, most: usize, role: &mut &'a str, line: &mut String) {
        let has_id = !matches!(node.part, ScenePart::Text | ScenePart::Choice);
        let word = role_word(node);
        let says_role = if has_id { *role != word } else { word == "heading" };
        *role = if has_id { word } else { "" };
        let limit = |most: usize| if self.in_full { WHOLE_TEXT } else { most };
        let name = quoted(&node.name, limit(if has_id { most.min(NAME) } else { most }));
        let value = node.value.as_deref().map(|value| format!("={}", quoted(value, limit(NAME))));
        let mut words = Vec::new();
        words.extend(says_role.then(|| word.to_owned()));
        words.extend(has_id.then(|| format!("#{}", self.ids.short(node.id))));
        words.extend((!node.name.is_empty()).then_some(name));
        if let (Some(last), Some(value)) = (words.last_mut(), value) {
            *last += &value;
        }
        // A required field is invalid until it is filled, which goes without saying.
        let is_plain = |state: &&str| *state == "invalid" && node.states.required && node.value.is_none();
        words.extend(node.states.words().filter(|state| !is_plain(state)).map(str::to_owned));
        if !line.is_empty() && !line.ends_with(' ') {
            line.push(' ');
        }
        *line += &words.join(" ");
    }

    /// How many items are not shown, by the groups that have the most of them.
    pub fn left_out(&mut self, left: &[usize]) -> Option<String> {
        let mut groups: Vec<(&SceneNode, usize)> = Vec::new();
        let mut places = HashMap::new();
        // Whoever sees a select knows that it has options.
        let items = || left.iter().map(|&at| &self.layer.items[at]).filter(|item| item.node.part != ScenePart::Choice);
        for group in items().filter_map(|item| item.group) {
            let place = *places.entry(group.id).or_insert(groups.len());
            groups.extend((place == groups.len()).then_some((group, 0)));
            groups[place].1 += 1;
        }
        groups.sort_by_key(|(_, count)| Reverse(*count));
        groups.truncate(GROUPS_LEFT_OUT);
        let others = items().count() - groups.iter().map(|(_, count)| count).sum::<usize>();
        let mut parts: Vec<_> = (groups.into_iter())
            .map(|(group, count)| format!("{count} in {} #{}", role_word(group), self.ids.short(group.id)))
            .collect();
        parts.extend((others > 0).then(|| format!("{others} more")));
        (!parts.is_empty()).then(|| format!("left out {} (ask)", parts.join(", ")))
    }
}

/// The last few, failures first.
pub(super) fn requests(requests: &[Exchange], most: usize) -> Option<String> {
    let describe = |request: &Exchange| {
        let method: String = request.method.chars().filter(char::is_ascii_uppercase).take(8).collect();
        let path = path(&request.url).split('?').next().unwrap_or_default();
        let status = request.status.map_or("failed".into(), |status| status.to_string());
        format!("{method} {} {status}", quoted(path, NAME))
    };
    let mut requests: Vec<_> = requests.iter().rev().collect();
    requests.sort_by_key(|request| request.status.is_some_and(|status| status < 400));
    let mut words: Vec<_> = requests.into_iter().map(describe).collect();
    words.dedup();
    let more = (words.len() > most).then(|| format!("+{}", words.len() - most));
    let words: Vec<_> = words.into_iter().take(most).chain(more).collect();
    (!words.is_empty()).then(|| format!("sent {}", words.join(", ")))
}
