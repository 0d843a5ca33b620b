//! The page as journeys see it. Each state is stored as a change from the one before.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct State {
    pub url: String,
    pub title: String,
    /// In document order.
    pub nodes: Vec<Node>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub id: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<u32>,
    pub role: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: String,
    /// Such as `disabled` and `checked`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// The journey says that it changes from run to run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub volatile: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StateChange {
    pub url: String,
    pub title: String,
    pub nodes: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Piece {
    /// An index into the previous state's nodes, and how many from there are kept.
    Kept(usize, usize),
    New(Node),
}

impl State {
    pub fn change_from(&self, before: &State) -> StateChange {
        let places: HashMap<_, _> = before.nodes.iter().enumerate().map(|(index, node)| (node.id, index)).collect();
        let mut nodes = Vec::new();
        for node in &self.nodes {
            match (places.get(&node.id).filter(|index| before.nodes[**index] == *node), nodes.last_mut()) {
                (Some(index), Some(Piece::Kept(start, count))) if *start + *count == *index => *count += 1,
                (Some(index), _) => nodes.push(Piece::Kept(*index, 1)),
                (None, _) => nodes.push(Piece::New(node.clone())),
            }
        }
        StateChange { url: self.url.clone(), title: self.title.clone(), nodes }
    }

    /// A node is kept at most once, so that a damaged change cannot make a state grow without bound.
    pub fn apply(&mut self, change: &StateChange) {
        let mut before: Vec<_> = self.nodes.drain(..).map(Some).collect();
        for piece in &change.nodes {
            match piece {
                Piece::Kept(start, count) => {
                    self.nodes.extend(before.iter_mut().skip(*start).take(*count).map_while(Option::take));
                }
                Piece::New(node) => self.nodes.push(node.clone()),
            }
        }
        (self.url, self.title) = (change.url.clone(), change.title.clone());
    }

    /// The nodes inside the one at `index`.
    pub fn inside(&self, index: usize) -> &[Node] {
        let rest = &self.nodes[index + 1..];
        let mut open = vec![self.nodes[index].id];
        let is_inside = |node: &&Node| {
            let depth = open.iter().rposition(|id| Some(*id) == node.parent);
            open.truncate(depth.map_or(0, |depth| depth + 1));
            open.push(node.id);
            depth.is_some()
        };
        &rest[..rest.iter().take_while(is_inside).count()]
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.role)?;
        if !self.name.is_empty() {
            write!(f, " \"{}\"", self.name)?;
        }
        if !self.value.is_empty() {
            write!(f, " = \"{}\"", self.value.replace('\n', "\\n"))?;
        }
        self.states.iter().try_for_each(|state| write!(f, " [{state}]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_sequence_of_states_is_rebuilt_from_its_changes() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut before, mut rebuilt) = (State::default(), State::default());
        for _ in 0..200 {
            let mut ids: Vec<u32> = (0..12).filter(|_| random.u8(..4) > 0).collect();
            let turn = random.usize(..=ids.len());
            ids.rotate_left(turn);
            let node = |id| Node { id, role: "text".into(), name: random.u8(..2).to_string(), ..Node::default() };
            let state = State { nodes: ids.into_iter().map(node).collect(), ..State::default() };
            let stored = serde_json::to_string(&state.change_from(&before)).unwrap();
            rebuilt.apply(&serde_json::from_str(&stored).unwrap());
            assert_eq!(rebuilt, state);
            before = state;
        }
    }
}
