//! A bounded list of the nodes that something has happened to, for readers that keep their own place in it.

use surefoot_dom::NodeId;

/// Past this, starting afresh costs a reader less than following.
const MAX_NODES: usize = 4096;

#[derive(Default)]
pub struct Trail {
    start: usize,
    nodes: Vec<NodeId>,
}

impl Trail {
    pub fn end(&self) -> usize {
        self.start + self.nodes.len()
    }

    /// The nodes since an earlier [`Trail::end`], some perhaps freed. None if it may have been any node.
    pub fn since(&self, place: usize) -> Option<&[NodeId]> {
        self.nodes.get(place.checked_sub(self.start)?..)
    }

    pub(crate) fn add(&mut self, node: NodeId) {
        if self.nodes.len() == MAX_NODES {
            self.add_everything();
        }
        self.nodes.push(node);
    }

    pub(crate) fn add_everything(&mut self) {
        self.start = self.end() + 1;
        self.nodes.clear();
    }
}
