//! Frees the trees that script can no longer reach. An active document is always kept; any other tree lives or
//! dies whole, and keeps its document alive.

use rustc_hash::FxHashSet;
use surefoot_dom::NodeId;
use surefoot_script::{Group, allocated_bytes, collect};

use crate::Cx;

/// Growth below these is not worth a collection.
const SLACK_BYTES: usize = 48 << 20;
const SLACK_NODES: usize = 50_000;

#[derive(Default)]
struct Survivors {
    bytes: usize,
    nodes: usize,
}

impl Cx {
    /// Collects once the heap or the arena has doubled. Call only between tasks.
    pub fn collect_if_grown(&self) {
        let grown = {
            let last = self.state::<Survivors>();
            allocated_bytes() > 2 * last.bytes + SLACK_BYTES || self.dom().node_count() > 2 * last.nodes + SLACK_NODES
        };
        if grown {
            self.collect_garbage();
        }
    }

    pub fn collect_garbage(&self) {
        let roots: Vec<NodeId> = {
            let dom = self.dom();
            dom.roots().filter(|root| !dom.active_documents().contains(root)).collect()
        };
        let groups: Vec<Group> = roots.iter().map(|&root| self.group(root)).collect();
        let alive = collect(&groups);

        let mut dom = self.dom_mut();
        let survivors = roots.iter().zip(&alive).filter(|(_, alive)| **alive);
        let members = survivors.flat_map(|(&root, _)| dom.tree_members(root));
        let needed: FxHashSet<NodeId> = members.map(|node| dom.tree_root(dom.owner_document(node))).collect();
        let dead = roots.into_iter().zip(alive).filter(|(root, alive)| !alive && !needed.contains(root));
        dom.free_trees(dead.map(|(root, _)| root));
        *self.state() = Survivors { bytes: allocated_bytes(), nodes: dom.node_count() };
    }

    fn group(&self, root: NodeId) -> Group {
        let dom = self.dom();
        let wrapped = |node: &NodeId| self.existing_wrapper(*node).is_some();
        Group {
            members: dom.tree_members(root).into_iter().filter(wrapped).map(NodeId::index).collect(),
            keeps: Some(dom.owner_document(root))
                .filter(|document| *document != root)
                .filter(wrapped)
                .map(NodeId::index),
        }
    }
}
