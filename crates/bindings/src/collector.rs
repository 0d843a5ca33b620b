//! Frees the trees that script can no longer reach. An active document is always kept; any other tree lives or
//! dies whole, and keeps its document alive.

use rustc_hash::FxHashSet;
use surefoot_dom::{Dom, NodeId};
use surefoot_script::{Group, allocated_bytes, collect};

use crate::Cx;

/// Growth below these is not worth a collection.
const SLACK_BYTES: usize = 16 << 20;
const SLACK_NODES: usize = 50_000;

/// With a smaller heap than this, a discarded realm waits for the next ordinary collection.
const SMALL_HEAP_BYTES: usize = 8 << 20;

#[derive(Default)]
struct Survivors {
    bytes: usize,
    nodes: usize,
    /// A realm has been discarded since.
    has_discarded: bool,
    /// And it was a top document's, in this turn.
    has_left_a_page: bool,
}

impl Cx {
    /// Collects once the heap or the arena has doubled, and before a new page fills the room of the one that it
    /// replaced. Call only between tasks, in the agent realm.
    pub fn collect_if_due(&self, is_loading: bool) {
        let Survivors { bytes, nodes, has_left_a_page, .. } = *self.state::<Survivors>();
        let has_grown =
            allocated_bytes() > 2 * bytes + SLACK_BYTES || self.dom().node_count() > 2 * nodes + SLACK_NODES;
        if has_grown && !is_loading {
            self.collect_among(|_, _| true);
        } else if has_left_a_page && allocated_bytes() > SMALL_HEAP_BYTES {
            // A parser holds nodes that nothing else does, but none of a discarded realm.
            self.collect_among(|dom, root| self.in_realm(dom.document(dom.owner_document(root)).realm).is_none());
        }
        self.state::<Survivors>().has_left_a_page = false;
    }

    pub(crate) fn note_page_left(&self) {
        self.state::<Survivors>().has_left_a_page = true;
    }

    pub(crate) fn note_discarded(&self) {
        self.state::<Survivors>().has_discarded = true;
    }

    fn collect_among(&self, may_die: impl Fn(&Dom, NodeId) -> bool) {
        let has_discarded = self.state::<Survivors>().has_discarded;
        if has_discarded {
            self.run_task(|| self.call_module("core/lasting.js", "releaseDiscarded", &[]));
        }
        let (roots, kept): (Vec<NodeId>, Vec<NodeId>) = {
            let dom = self.dom();
            dom.roots().filter(|root| !dom.active_documents().contains(root)).partition(|&root| may_die(&dom, root))
        };
        let groups: Vec<Group> = roots.iter().map(|&root| self.group(root)).collect();
        let alive = collect(&groups);

        let mut dom = self.dom_mut();
        let survivors = roots.iter().zip(&alive).filter(|(_, alive)| **alive);
        let members = survivors.map(|(root, _)| root).chain(&kept).flat_map(|&root| dom.tree_members(root));
        let needed: FxHashSet<NodeId> = members.map(|node| dom.tree_root(dom.owner_document(node))).collect();
        let dead = roots.into_iter().zip(alive).filter(|(root, alive)| !alive && !needed.contains(root));
        dom.free_trees(dead.map(|(root, _)| root));
        *self.state() = Survivors { bytes: allocated_bytes(), nodes: dom.node_count(), ..Survivors::default() };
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
