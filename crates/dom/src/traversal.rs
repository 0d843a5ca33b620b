//! Walks over the tree. None of them recurses.

use std::cmp::Ordering;
use std::iter::successors;

use smallvec::SmallVec;

use crate::{Dom, NodeId};

impl Dom {
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    #[inline]
    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).first_child
    }

    #[inline]
    pub fn last_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).last_child
    }

    #[inline]
    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).previous_sibling
    }

    #[inline]
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    pub fn parent_element(&self, node: NodeId) -> Option<NodeId> {
        self.parent(node).filter(|&parent| self.is_element(parent))
    }

    /// The parent, or the host of a shadow root.
    pub fn parent_or_host(&self, node: NodeId) -> Option<NodeId> {
        self.parent(node).or_else(|| self.host(node))
    }

    pub fn previous_element_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.preceding_siblings(node).find(|&sibling| self.is_element(sibling))
    }

    pub fn next_element_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.following_siblings(node).find(|&sibling| self.is_element(sibling))
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub fn element_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.children(node).filter(|&child| self.is_element(child))
    }

    pub fn child_count(&self, node: NodeId) -> u32 {
        self.node(node).child_count
    }

    /// Nearest first.
    pub fn preceding_siblings(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.previous_sibling(node), |&sibling| self.previous_sibling(sibling))
    }

    pub fn following_siblings(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.next_sibling(node), |&sibling| self.next_sibling(sibling))
    }

    /// The number of preceding siblings.
    pub fn sibling_index(&self, node: NodeId) -> u32 {
        match (self.parent(node), self.next_sibling(node)) {
            (Some(parent), None) => self.child_count(parent) - 1,
            _ => self.preceding_siblings(node).count() as u32,
        }
    }

    /// Nearest first, without `node`.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.parent(node), |&ancestor| self.parent(ancestor))
    }

    pub fn inclusive_ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&ancestor| self.parent(ancestor))
    }

    /// Starts with `node` and crosses from shadow roots to their hosts.
    pub fn shadow_including_ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&ancestor| self.parent_or_host(ancestor))
    }

    /// <https://dom.spec.whatwg.org/#concept-tree-root>
    pub fn root(&self, node: NodeId) -> NodeId {
        self.node(node).scope.or_else(|| self.ancestors(node).last()).unwrap_or(node)
    }

    /// Whether `ancestor` is an inclusive ancestor of `node`.
    pub fn contains(&self, ancestor: NodeId, node: NodeId) -> bool {
        self.inclusive_ancestors(node).any(|other| other == ancestor)
    }

    /// The node after `node` in tree order, staying inside `root`.
    pub fn following(&self, node: NodeId, root: NodeId) -> Option<NodeId> {
        self.first_child(node).or_else(|| self.following_skipping_children(node, root))
    }

    pub fn following_skipping_children(&self, node: NodeId, root: NodeId) -> Option<NodeId> {
        self.inclusive_ancestors(node).take_while(|&other| other != root).find_map(|other| self.next_sibling(other))
    }

    /// In tree order, without `root`.
    pub fn descendants(&self, root: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(root), move |&node| self.following(node, root))
    }

    pub fn inclusive_descendants(&self, root: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(root), move |&node| self.following(node, root))
    }

    /// Starts with `root`: <https://dom.spec.whatwg.org/#concept-shadow-including-tree-order>
    pub fn shadow_including_descendants(&self, root: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(root), move |&node| self.shadow_including_following(node, root))
    }

    pub(crate) fn shadow_including_following(&self, node: NodeId, root: NodeId) -> Option<NodeId> {
        self.shadow_root(node).or_else(|| self.first_child(node)).or_else(|| {
            self.shadow_including_ancestors(node)
                .take_while(|&other| other != root)
                .find_map(|other| self.next_sibling(other).or_else(|| self.first_child(self.host(other)?)))
        })
    }

    /// Shadow-including tree order. Nodes of different trees are ordered by their roots, consistently.
    pub fn tree_order(&self, a: NodeId, b: NodeId) -> Ordering {
        let path = |node| self.shadow_including_ancestors(node).collect::<SmallVec<[NodeId; 32]>>();
        let (path_a, path_b) = (path(a), path(b));
        let Some((&a, &b)) = path_a.iter().rev().zip(path_b.iter().rev()).find(|(a, b)| a != b) else {
            return path_a.len().cmp(&path_b.len());
        };
        match (self.parent(a), self.parent(b)) {
            (None, None) => a.cmp(&b),
            (None, Some(_)) => Ordering::Less,
            (Some(_), None) => Ordering::Greater,
            (Some(_), Some(_)) => self.sibling_order(a, b),
        }
    }

    /// Walks on from both at once, so that neighbours and late siblings are both quick.
    fn sibling_order(&self, a: NodeId, b: NodeId) -> Ordering {
        let (mut after_a, mut after_b) = (self.following_siblings(a), self.following_siblings(b));
        loop {
            match (after_a.next(), after_b.next()) {
                (None, _) => return Ordering::Greater,
                (_, None) => return Ordering::Less,
                (Some(next), _) if next == b => return Ordering::Less,
                (_, Some(next)) if next == a => return Ordering::Greater,
                _ => {}
            }
        }
    }

    /// The parent in the flat tree, where shadow roots do not appear and slots do. Nothing for a node left out of it.
    pub fn flat_parent(&self, node: NodeId) -> Option<NodeId> {
        let parent = self.parent(node)?;
        if self.shadow_root(parent).is_some() {
            return self.assigned_slot(node);
        }
        self.assigned_nodes(parent).is_empty().then(|| self.host(parent).unwrap_or(parent))
    }

    /// Nearest first, without `node`.
    pub fn flat_ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.flat_parent(node), |&ancestor| self.flat_parent(ancestor))
    }

    pub fn flat_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let first_unassigned = self.flat_first_child(node).filter(|_| self.assigned_nodes(node).is_empty());
        self.assigned_nodes(node).iter().copied().chain(successors(first_unassigned, |&child| self.next_sibling(child)))
    }

    pub fn flat_first_child(&self, node: NodeId) -> Option<NodeId> {
        self.assigned_nodes(node).first().copied().or_else(|| self.first_child(self.shadow_root(node).unwrap_or(node)))
    }

    pub fn flat_next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let Some(slot) = self.assigned_slot(node) else { return self.next_sibling(node) };
        self.assigned_nodes(slot).iter().copied().skip_while(|&other| other != node).nth(1)
    }
}
