//! Changing the tree: <https://dom.spec.whatwg.org/#mutation-algorithms>

use crate::{Change, Dom, Effect, NodeId, local_name};

impl Dom {
    pub fn append(&mut self, parent: NodeId, node: NodeId) {
        self.insert(parent, node, None);
    }

    pub fn insert(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) {
        self.remove(node);
        let previous = before.map_or(self.last_child(parent), |before| self.previous_sibling(before));
        self.join(parent, previous, Some(node));
        self.join(parent, Some(node), before);
        self.node_mut(node).parent = Some(parent);
        self.node_mut(parent).child_count += 1;
        self.update_subtree(node);
        if let Some(root) = self.shadow_root(parent) {
            self.assign_inserted(root, node);
        }
        self.update_state_for_move(node, parent);
        self.record(node, Change::Inserted { node });
    }

    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self.parent(node) else { return };
        self.join(parent, self.previous_sibling(node), self.next_sibling(node));
        let links = self.node_mut(node);
        (links.parent, links.previous_sibling, links.next_sibling) = (None, None, None);
        self.node_mut(parent).child_count -= 1;
        self.unassign(node);
        self.update_subtree(node);
        self.record(parent, Change::Removed { node, parent });
    }

    fn join(&mut self, parent: NodeId, previous: Option<NodeId>, next: Option<NodeId>) {
        match previous {
            Some(previous) => self.node_mut(previous).next_sibling = next,
            None => self.node_mut(parent).first_child = next,
        }
        match next {
            Some(next) => self.node_mut(next).previous_sibling = previous,
            None => self.node_mut(parent).last_child = previous,
        }
    }

    /// Brings the scope and connectedness of a subtree in line with its new place.
    fn update_subtree(&mut self, root: NodeId) {
        let old_scope = self.node(root).scope;
        let scope = self.parent(root).and_then(|parent| self.node(parent).scope);
        let Some(changed_scope) = scope.or(old_scope) else { return };
        let connected = self.parent(root).is_some_and(|parent| self.is_connected(parent));
        let mut has_slots = false;
        let mut next = Some(root);
        while let Some(node) = next {
            if self.node(node).scope == old_scope {
                self.unindex_id(node);
                self.node_mut(node).scope = scope;
                self.index_id(node);
                has_slots |= self.is_html(node, &local_name!("slot"));
            }
            if std::mem::replace(&mut self.node_mut(node).connected, connected) != connected {
                self.queue_if_watched(node, if connected { Effect::Connected } else { Effect::Disconnected });
            }
            next = self.shadow_including_following(node, root);
        }
        if has_slots {
            self.collect_slots(changed_scope);
        }
    }
}
