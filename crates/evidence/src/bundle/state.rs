//! The page as journeys see it. Each state is stored as a change from the one before.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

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
    /// Puts other nodes in some stretches, which are in order and apart. Returns the change, if it is one.
    pub fn splice(
        &mut self,
        url: String,
        title: String,
        splices: Vec<(Range<usize>, Vec<Node>)>,
    ) -> Option<StateChange> {
        let (mut pieces, mut done, count) = (Vec::new(), 0, self.nodes.len());
        let within = |range: &Range<usize>| range.start.min(count)..range.end.min(count);
        for (range, nodes) in &splices {
            let range = within(range);
            keep(&mut pieces, done..range.start);
            done = range.end;
            let places: HashMap<_, _> = range.map(|index| (self.nodes[index].id, index)).collect();
            for node in nodes {
                match places.get(&node.id).filter(|&&index| self.nodes[index] == *node) {
                    Some(&index) => keep(&mut pieces, index..index + 1),
                    None => pieces.push(Piece::New(node.clone())),
                }
            }
        }
        keep(&mut pieces, done..count);
        let keeps_nodes = pieces == [Piece::Kept(0, count)] || (count == 0 && pieces.is_empty());
        if keeps_nodes && (&url, &title) == (&self.url, &self.title) {
            return None;
        }
        splices.into_iter().rev().for_each(|(range, nodes)| drop(self.nodes.splice(within(&range), nodes)));
        (self.url, self.title) = (url.clone(), title.clone());
        Some(StateChange { url, title, nodes: pieces })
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

fn keep(pieces: &mut Vec<Piece>, range: Range<usize>) {
    match pieces.last_mut() {
        _ if range.is_empty() => {}
        Some(Piece::Kept(start, count)) if *start + *count == range.start => *count += range.len(),
        _ => pieces.push(Piece::Kept(range.start, range.len())),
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
            let same = before.nodes.iter().zip(&state.nodes).take_while(|(old, new)| old == new).count();
            let splices = vec![(0..0, Vec::new()), (same..usize::MAX, state.nodes[same..].to_vec())];
            if let Some(change) = before.splice(String::new(), String::new(), splices) {
                rebuilt.apply(&serde_json::from_str(&serde_json::to_string(&change).unwrap()).unwrap());
            }
            assert_eq!((&rebuilt, &before), (&state, &state));
        }
    }
}
