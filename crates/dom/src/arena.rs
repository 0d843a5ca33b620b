//! Storage for nodes, and how trees are freed.

use std::num::NonZeroU32;

use rustc_hash::FxHashSet;

use crate::effects::Effects;
use crate::ids::IdIndex;
use crate::journal::Journals;
use crate::live::Cursors;
use crate::node::Node;
use crate::observers::Observers;
use crate::{DomError, NodeData, Result};

/// Script and the parser can make no more nodes than this.
const MAX_NODES: usize = 4_000_000;

/// A handle to a node. Indexes are reused after [`Dom::free_trees`]; the generation tells the uses apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    index: u32,
    generation: NonZeroU32,
}

impl NodeId {
    /// A small dense number, for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Never zero.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The inverse of [`NodeId::to_bits`]. Other numbers give a handle that is not alive.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32).unwrap_or(NonZeroU32::MAX) }
    }
}

struct Entry {
    generation: NonZeroU32,
    in_use: bool,
    node: Node,
}

/// Every node of every document in the process.
///
/// Methods expect handles that are alive. One that was kept across a collection must pass [`Dom::is_alive`] first.
#[derive(Default)]
pub struct Dom {
    entries: Vec<Entry>,
    vacant: Vec<u32>,
    pub(crate) journals: Journals,
    pub(crate) effects: Effects,
    pub(crate) ids: IdIndex,
    pub(crate) active_documents: Vec<NodeId>,
    pub(crate) observers: Observers,
    pub(crate) cursors: Cursors,
    /// Nodes that a paused parser will come back to, each with the document being parsed.
    pub(crate) pinned: Vec<(NodeId, NodeId)>,
    pub(crate) tree_version: u64,
    /// Some element has had a `form` attribute.
    pub(crate) has_form_attributes: bool,
    pub(crate) structure_version: u64,
    /// Until a fieldset or option group has been disabled, no control needs to look at its ancestors.
    pub(crate) has_disabled_containers: bool,
}

impl Dom {
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.entries[id.index()].node
    }

    #[inline]
    pub(crate) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.entries[id.index()].node
    }

    /// Makes a parentless node. Without a `document` the node is its own.
    pub(crate) fn allocate(&mut self, document: Option<NodeId>, data: NodeData) -> NodeId {
        let id = match self.vacant.pop() {
            Some(index) => NodeId { index, generation: self.entries[index as usize].generation },
            None => NodeId { index: self.entries.len() as u32, generation: NonZeroU32::MIN },
        };
        let entry = Entry { generation: id.generation, in_use: true, node: unlinked(document.unwrap_or(id), data) };
        match self.entries.get_mut(id.index()) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
        }
        id
    }

    #[inline]
    pub fn is_alive(&self, node: NodeId) -> bool {
        self.entries.get(node.index()).is_some_and(|entry| entry.in_use && entry.generation == node.generation)
    }

    pub fn node_count(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    /// Fails once the process holds as many nodes as it may.
    pub fn ensure_room(&self) -> Result<()> {
        if self.node_count() >= MAX_NODES {
            return Err(DomError::new("QuotaExceededError", format!("A page may hold at most {MAX_NODES} nodes.")));
        }
        Ok(())
    }

    /// One more than the largest [`NodeId::index`] so far.
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// The node that is alive at `index`.
    pub fn node_at(&self, index: usize) -> Option<NodeId> {
        let entry = self.entries.get(index).filter(|entry| entry.in_use)?;
        Some(NodeId { index: index as u32, generation: entry.generation })
    }

    /// The parent, the host of a shadow root or of template contents, or the element of an attribute.
    pub(crate) fn holder(&self, node: NodeId) -> Option<NodeId> {
        self.parent(node).or_else(|| match self.data(node) {
            NodeData::ShadowRoot(root) => Some(root.host),
            NodeData::Fragment { host } => *host,
            NodeData::Attr(attr) => attr.owner,
            NodeData::Document(document) => document.template_owner,
            _ => None,
        })
    }

    /// The top of the unit of collection that `node` is in: crosses shadow hosts, templates and attribute owners.
    pub fn tree_root(&self, node: NodeId) -> NodeId {
        let start = if self.is_connected(node) { self.owner_document(node) } else { node };
        std::iter::successors(Some(start), |&node| self.holder(node)).last().unwrap_or(node)
    }

    /// Every node that is its own [`Dom::tree_root`], documents included.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> + '_ {
        (0..self.entries.len()).filter_map(|index| self.node_at(index)).filter(|&node| self.holder(node).is_none())
    }

    /// Every node whose [`Dom::tree_root`] is `root`.
    pub fn tree_members(&self, root: NodeId) -> Vec<NodeId> {
        let mut members = vec![root];
        let mut next = 0;
        while let Some(&node) = members.get(next) {
            next += 1;
            members.extend(self.children(node));
            if let NodeData::Document(document) = self.data(node) {
                members.extend(document.inert_document);
            }
            if let Some(rare) = self.element(node).and_then(|element| element.rare.as_deref()) {
                members.extend(rare.shadow_root.iter().chain(&rare.template_contents).chain(&rare.attr_nodes));
            }
        }
        members
    }

    /// Frees roots and all that they hold. A document must outlive the nodes that it owns.
    ///
    /// A tree that a live range, a node iterator or a paused parser still needs is left for a later collection.
    pub fn free_trees(&mut self, roots: impl IntoIterator<Item = NodeId>) {
        let held = self.pinned.iter().map(|&(_, node)| node).chain(self.cursors.nodes());
        let needed: FxHashSet<_> =
            held.flat_map(|node| [node, self.owner_document(node)]).map(|node| self.tree_root(node)).collect();
        for root in roots.into_iter().filter(|root| !needed.contains(root)) {
            self.free_unreferenced(root);
        }
    }

    pub(crate) fn free_unreferenced(&mut self, root: NodeId) {
        for node in self.tree_members(root) {
            self.observers.forget(node);
            self.unindex_id(node);
            let entry = &mut self.entries[node.index()];
            entry.in_use = false;
            entry.generation = entry.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
            entry.node = unlinked(node, NodeData::Fragment { host: None });
            self.vacant.push(node.index);
        }
        self.active_documents.retain(|&document| document != root);
    }
}

fn unlinked(document: NodeId, data: NodeData) -> Node {
    Node {
        parent: None,
        first_child: None,
        last_child: None,
        previous_sibling: None,
        next_sibling: None,
        document,
        scope: None,
        assigned_slot: None,
        child_count: 0,
        connected: false,
        data,
    }
}
