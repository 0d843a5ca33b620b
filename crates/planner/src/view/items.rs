//! A scene as a list of items, each of which a view shows or leaves out.

use std::collections::HashMap;

use surefoot_protocol::{Scene, SceneNode, ScenePart, SemanticId, States};

/// A row with more in it than this lays out a part of the page, and is no record.
const MAX_IN_A_ROW: usize = 40;

/// What tells an item from the others, from one look to the next.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Element(SemanticId),
    /// A text, and how many equal ones come before it.
    Text(String, usize),
    Choice(Option<SemanticId>, String),
}

impl Key {
    pub fn element(&self) -> Option<SemanticId> {
        if let Key::Element(id) = self { Some(*id) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Key::Text(text, _) = self { Some(text) } else { None }
    }
}

/// A control, a text, a picture, or a row of these.
pub(super) struct Item<'a> {
    pub key: Key,
    pub node: &'a SceneNode,
    /// What a row holds.
    pub cells: Vec<&'a SceneNode>,
    /// The group that it is listed under.
    pub group: Option<&'a SceneNode>,
}

impl<'a> Item<'a> {
    pub fn nodes(&self) -> impl Iterator<Item = &'a SceneNode> {
        [self.node].into_iter().chain(self.cells.iter().copied())
    }

    /// All its names and values.
    pub fn text(&self) -> String {
        let texts = self.nodes().flat_map(|node| [node.name.as_str(), node.value.as_deref().unwrap_or_default()]);
        texts.collect::<Vec<_>>().join(" ")
    }
}

/// What is within reach, or what is behind a modal.
pub(super) struct Layer<'a> {
    pub items: Vec<Item<'a>>,
    holders: HashMap<SemanticId, &'a SceneNode>,
}

fn is_leaf(node: &SceneNode) -> bool {
    !matches!(node.part, ScenePart::Group | ScenePart::Row)
}

impl<'a> Layer<'a> {
    pub fn both(scene: &'a Scene) -> (Self, Self) {
        let (front, behind) = scene.layers();
        (Self::new(front), Self::new(behind))
    }

    fn new(nodes: &'a [SceneNode]) -> Self {
        let mut layer = Self { items: Vec::new(), holders: HashMap::new() };
        // For each row, how many leaves it holds. One that holds other rows counts as too full.
        let mut sizes: HashMap<SemanticId, usize> = HashMap::new();
        for node in nodes {
            let weight = match node.part {
                ScenePart::Group | ScenePart::Choice => 0,
                ScenePart::Row => MAX_IN_A_ROW + 1,
                _ => 1,
            };
            layer.row_of(node).into_iter().for_each(|row| *sizes.entry(row.id).or_default() += weight);
            if !is_leaf(node) || node.role == "select" {
                layer.holders.entry(node.id).or_insert(node);
            }
        }
        let is_record = |row: &SceneNode| {
            let least = if row.role == "row" { 1 } else { 2 };
            sizes.get(&row.id).is_some_and(|size| (least..=MAX_IN_A_ROW).contains(size))
        };
        let mut rows: HashMap<SemanticId, usize> = HashMap::new();
        let mut repeats: HashMap<&str, usize> = HashMap::new();
        for node in nodes {
            let key = match node.part {
                ScenePart::Group => continue,
                ScenePart::Row if !is_record(node) => continue,
                ScenePart::Choice => Key::Choice(node.parent, node.name.clone()),
                ScenePart::Row => {
                    rows.insert(node.id, layer.items.len());
                    Key::Element(node.id)
                }
                _ if let Some(&row) = layer.row_of(node).and_then(|row| rows.get(&row.id)) => {
                    layer.items[row].cells.push(node);
                    continue;
                }
                ScenePart::Text => {
                    let repeats = repeats.entry(&node.name).and_modify(|count| *count += 1).or_default();
                    Key::Text(node.name.clone(), *repeats)
                }
                ScenePart::Control | ScenePart::Picture => Key::Element(node.id),
            };
            let group = layer.around(node).find(|holder| is_worth_naming(holder, node));
            layer.items.push(Item { key, node, cells: Vec::new(), group });
        }
        layer
    }

    /// The groups and rows that hold a node, innermost first.
    pub fn around(&self, node: &SceneNode) -> impl Iterator<Item = &'a SceneNode> + use<'a, '_> {
        let holder = |node: &SceneNode| self.holders.get(&node.parent?).copied();
        // The page process is not trusted to send a tree.
        std::iter::successors(holder(node), move |inner| holder(inner)).take(256)
    }

    fn row_of(&self, node: &SceneNode) -> Option<&'a SceneNode> {
        self.around(node).find(|holder| holder.part == ScenePart::Row)
    }

    pub fn rows(&self) -> Vec<Key> {
        self.items.iter().filter(|item| item.node.part == ScenePart::Row).map(|item| item.key.clone()).collect()
    }

    /// Each item's key, and a text that changes when it does. Focus moves with nearly every step, so it does not count.
    pub fn contents(&self) -> impl Iterator<Item = (Key, String)> {
        self.items.iter().map(|item| {
            let states = item.nodes().filter(|node| node.part != ScenePart::Choice).flat_map(|node| {
                let id = if node.part == ScenePart::Text { 0 } else { node.id };
                [id.to_string(), States { focused: false, ..node.states.clone() }.words().collect()]
            });
            (item.key.clone(), states.fold(item.text(), |content, part| content + " " + &part))
        })
    }
}

fn is_worth_naming(holder: &SceneNode, node: &SceneNode) -> bool {
    match holder.role.as_str() {
        _ if holder.part == ScenePart::Row => false,
        "main" => false,
        _ if !holder.name.is_empty() => true,
        "list" => node.part == ScenePart::Row,
        "group" | "section" | "article" | "figure" | "tabpanel" => false,
        _ => true,
    }
}
