//! Positions that follow changes to the tree: live ranges and node iterators.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::{Dom, NodeId};

/// <https://dom.spec.whatwg.org/#concept-range-bp>
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Boundary {
    pub node: NodeId,
    pub offset: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Range { start: Boundary, end: Boundary },
    Iterator { root: NodeId, reference: NodeId, before: bool },
}

#[derive(Default)]
pub(crate) struct Cursors {
    by_id: FxHashMap<u32, Cursor>,
    last_id: u32,
}

impl Cursors {
    pub fn any(&self) -> bool {
        !self.by_id.is_empty()
    }

    /// A node from the tree of each cursor.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.by_id.values().flat_map(|cursor| match *cursor {
            Cursor::Range { start, end } => [start.node, end.node],
            Cursor::Iterator { root, reference, .. } => [root, reference],
        })
    }
}

impl Dom {
    pub fn add_cursor(&mut self, cursor: Cursor) -> u32 {
        self.cursors.last_id = self.cursors.last_id.wrapping_add(1);
        self.set_cursor(self.cursors.last_id, cursor);
        self.cursors.last_id
    }

    pub fn cursor(&self, id: u32) -> Option<Cursor> {
        self.cursors.by_id.get(&id).copied()
    }

    pub fn set_cursor(&mut self, id: u32, cursor: Cursor) {
        self.cursors.by_id.insert(id, cursor);
    }

    pub fn remove_cursor(&mut self, id: u32) {
        self.cursors.by_id.remove(&id);
    }

    /// For points with the same root: <https://dom.spec.whatwg.org/#concept-range-bp-position>
    pub fn compare_boundaries(&self, a: Boundary, b: Boundary) -> Ordering {
        if a.node == b.node {
            return a.offset.cmp(&b.offset);
        }
        let against_descendant = |outer: Boundary, inner: NodeId| {
            let child = self.inclusive_ancestors(inner).find(|&node| self.parent(node) == Some(outer.node))?;
            Some(if self.sibling_index(child) < outer.offset { Ordering::Greater } else { Ordering::Less })
        };
        against_descendant(a, b.node)
            .or_else(|| against_descendant(b, a.node).map(Ordering::reverse))
            .unwrap_or_else(|| self.tree_order(a.node, b.node))
    }

    pub(crate) fn move_boundaries(&mut self, step: impl Fn(Boundary) -> Boundary) {
        for cursor in self.cursors.by_id.values_mut() {
            if let Cursor::Range { start, end } = cursor {
                (*start, *end) = (step(*start), step(*end));
            }
        }
    }

    /// Makes room in ranges for a child that is about to go in before `before`.
    pub(crate) fn move_cursors_for_insertion(&mut self, parent: NodeId, before: NodeId) {
        if self.cursors.nodes().any(|node| node == parent) {
            let index = self.sibling_index(before);
            let moves = |point: Boundary| point.node == parent && point.offset > index;
            self.move_boundaries(|point| Boundary { offset: point.offset + u32::from(moves(point)), ..point });
        }
    }

    /// Moves cursors out of a node that is about to be removed.
    pub(crate) fn move_cursors_for_removal(&mut self, node: NodeId, parent: NodeId) {
        let mut cursors = std::mem::take(&mut self.cursors.by_id);
        let index = std::cell::LazyCell::new(|| self.sibling_index(node));
        let step = |point: Boundary| match point {
            _ if point.node == parent => Boundary { offset: point.offset - u32::from(point.offset > *index), ..point },
            _ if self.contains(node, point.node) => Boundary { node: parent, offset: *index },
            _ => point,
        };
        for cursor in cursors.values_mut() {
            match cursor {
                Cursor::Range { start, end } => (*start, *end) = (step(*start), step(*end)),
                // https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
                Cursor::Iterator { root, reference, before } => {
                    if self.contains(node, *reference) && !self.contains(node, *root) {
                        let next = self.following_skipping_children(node, *root).filter(|_| *before);
                        let previous = std::iter::successors(self.previous_sibling(node), |&it| self.last_child(it));
                        *before = next.is_some();
                        *reference = next.or_else(|| previous.last()).unwrap_or(parent);
                    }
                }
            }
        }
        self.cursors.by_id = cursors;
    }
}
