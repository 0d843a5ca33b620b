//! The index of elements by id, for each document and shadow root.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Atom, Dom, NodeId};

pub(crate) type IdIndex = FxHashMap<(NodeId, Atom), SmallVec<[NodeId; 1]>>;

impl Dom {
    /// The first element in tree order with this id below `root`, which is a document, a fragment or an element.
    pub fn element_by_id(&self, root: NodeId, id: &str) -> Option<NodeId> {
        let id = Atom::from(id);
        if self.node(root).scope == Some(root) {
            return self.ids.get(&(root, id))?.iter().copied().min_by(|&a, &b| self.tree_order(a, b));
        }
        self.descendants(root).find(|&node| self.element(node).is_some_and(|element| element.id() == Some(&id)))
    }

    /// Every element with this id in a document or shadow root, in no particular order.
    pub fn elements_with_id(&self, scope: NodeId, id: &Atom) -> &[NodeId] {
        self.ids.get(&(scope, id.clone())).map_or(&[], |elements| elements)
    }

    fn id_key(&self, node: NodeId) -> Option<(NodeId, Atom)> {
        Some((self.node(node).scope?, self.element(node)?.id.clone()?))
    }

    pub(crate) fn index_id(&mut self, node: NodeId) {
        if let Some(key) = self.id_key(node) {
            self.ids.entry(key).or_default().push(node);
        }
    }

    pub(crate) fn unindex_id(&mut self, node: NodeId) {
        let Some(key) = self.id_key(node) else { return };
        let Some(elements) = self.ids.get_mut(&key) else { return };
        elements.retain(|element| *element != node);
        if elements.is_empty() {
            self.ids.remove(&key);
        }
    }
}
