//! Changing the tree: <https://dom.spec.whatwg.org/#mutation-algorithms>
//!
//! These methods trust their caller. The checks that script must pass first are in `validity`.

use smallvec::{SmallVec, smallvec};

use crate::{Change, Dom, Effect, ElementState, Hooks, Mutation, NodeId, local_name};

type Nodes = SmallVec<[NodeId; 4]>;

impl Dom {
    pub fn append(&mut self, parent: NodeId, node: NodeId) {
        self.insert(parent, node, None);
    }

    /// Moves `node`, or the children of a fragment, to before a child of `parent` or to its end.
    pub fn insert(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) {
        let before = if before == Some(node) { self.next_sibling(node) } else { before };
        let added = self.take_for_insertion(node);
        self.splice(parent, &[], &added, before);
    }

    /// An insertion that keeps the focus and the top layer: <https://dom.spec.whatwg.org/#move>
    pub(crate) fn relocate(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) {
        let document = self.owner_document(parent);
        let (focused, first_effect) = (self.focused(document), self.effects.queue.len());
        let kept = ElementState::MODAL | ElementState::POPOVER_OPEN | ElementState::FOCUS_VISIBLE;
        let with_state = |&element: &NodeId| (element, self.state(element) & kept);
        let states: Vec<_> = self.top_layer(document).iter().chain(&focused).map(with_state).collect();
        let top_layer = self.top_layer(document).to_vec();

        self.insert(parent, node, before);

        self.set_focused(document, focused);
        for element in top_layer {
            self.set_top_layer(element, true);
        }
        for (element, state) in states {
            self.set_state(element, state, true);
        }
        for effect in self.effects.queue.split_off(first_effect) {
            match effect {
                Effect::Disconnected(_) => {}
                Effect::Connected(node) => self.effects.queue.push(Effect::Moved(node)),
                other => self.effects.queue.push(other),
            }
        }
    }

    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.splice(parent, &[node], &[], self.next_sibling(node));
        }
    }

    /// <https://dom.spec.whatwg.org/#concept-node-replace>
    pub fn replace(&mut self, child: NodeId, node: NodeId) {
        let Some(parent) = self.parent(child) else { return };
        let before = self.following_siblings(child).find(|&sibling| sibling != node);
        let added = self.take_for_insertion(node);
        self.splice(parent, if child == node { &[] } else { std::slice::from_ref(&child) }, &added, before);
    }

    /// <https://dom.spec.whatwg.org/#concept-node-replace-all>
    pub fn replace_all(&mut self, parent: NodeId, node: Option<NodeId>) {
        let added = node.map(|node| self.take_for_insertion(node)).unwrap_or_default();
        let removed: Nodes = self.children(parent).collect();
        self.splice(parent, &removed, &added, None);
    }

    /// <https://dom.spec.whatwg.org/#concept-node-adopt>
    pub fn adopt(&mut self, node: NodeId, document: NodeId) {
        self.remove(node);
        let mut pending: SmallVec<[_; 1]> = smallvec![(node, document)];
        while let Some((root, document)) = pending.pop() {
            let from = self.owner_document(root);
            let mut next = (from != document).then_some(root);
            while let Some(node) = next {
                self.node_mut(node).document = document;
                for attr in self.rare(node).map(|rare| rare.attr_nodes.clone()).unwrap_or_default() {
                    self.node_mut(attr).document = document;
                }
                if let Some(contents) = self.template_contents(node) {
                    pending.push((contents, self.inert_document(document)));
                }
                self.queue_effect(node, Hooks::ADOPTED, Effect::Adopted { node, from });
                next = self.shadow_including_following(node, root);
            }
        }
    }

    /// Detaches and lists the nodes that inserting `node` would insert.
    fn take_for_insertion(&mut self, node: NodeId) -> Nodes {
        if !self.is_fragment(node) {
            self.remove(node);
            return smallvec![node];
        }
        let children: Nodes = self.children(node).collect();
        self.splice(node, &children, &[], None);
        children
    }

    /// Swaps the run of children that ends at `before` for parentless nodes, as one mutation record.
    fn splice(&mut self, parent: NodeId, removed: &[NodeId], added: &[NodeId], before: Option<NodeId>) {
        if removed.is_empty() && added.is_empty() {
            return;
        }
        for &node in removed {
            self.unlink(node, parent);
        }
        let previous = self.child_before(parent, before);
        for &node in added {
            self.link(node, parent, before);
        }
        self.tree_version += 1;
        self.structure_version += 1;
        self.queue_mutation(parent, || Mutation::ChildList {
            added: added.to_vec(),
            removed: removed.to_vec(),
            previous,
            next: before,
        });
        self.children_changed(parent);
        let shows_fallback = self.is_html(parent, &local_name!("slot")) && self.assigned_nodes(parent).is_empty();
        if shows_fallback && self.containing_shadow_root(parent).is_some() {
            self.effects.queue.push(Effect::SlotChanged(parent));
        }
    }

    pub(crate) fn children_changed(&mut self, parent: NodeId) {
        if self.is_html(parent, &local_name!("textarea")) {
            self.compute_state(parent);
        }
        self.queue_effect(parent, Hooks::CHILDREN_CHANGED, Effect::ChildrenChanged(parent));
    }

    fn child_before(&self, parent: NodeId, before: Option<NodeId>) -> Option<NodeId> {
        before.map_or(self.last_child(parent), |before| self.previous_sibling(before))
    }

    fn link(&mut self, node: NodeId, parent: NodeId, before: Option<NodeId>) {
        self.adopt(node, self.owner_document(parent));
        if let Some(before) = before {
            self.move_cursors_for_insertion(parent, before);
        }
        self.join(parent, self.child_before(parent, before), Some(node));
        self.join(parent, Some(node), before);
        self.node_mut(node).parent = Some(parent);
        self.node_mut(parent).child_count += 1;
        self.update_subtree(node);
        self.record(node, Change::Inserted { node });
        if let Some(root) = self.shadow_root(parent) {
            self.assign_inserted(root, node);
        }
        self.update_state_for_move(node, parent);
    }

    fn unlink(&mut self, node: NodeId, parent: NodeId) {
        self.move_cursors_for_removal(node, parent);
        self.release_focus(node);
        self.join(parent, self.previous_sibling(node), self.next_sibling(node));
        let links = self.node_mut(node);
        (links.parent, links.previous_sibling, links.next_sibling) = (None, None, None);
        self.node_mut(parent).child_count -= 1;
        self.record(parent, Change::Removed { node, parent });
        self.unassign(node);
        self.update_subtree(node);
        self.update_state_for_move(node, parent);
        self.add_transient_observers(node, parent);
    }

    /// Clears the focus if it is inside a subtree that is about to be removed.
    fn release_focus(&mut self, root: NodeId) {
        let document = self.owner_document(root);
        if self.focused(document).is_some_and(|it| self.shadow_including_ancestors(it).any(|node| node == root)) {
            self.set_focused(document, None);
        }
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
                if connected { self.connected(node) } else { self.disconnected(node) }
            }
            next = self.shadow_including_following(node, root);
        }
        if has_slots {
            self.collect_slots(changed_scope);
        }
    }

    /// A document lists some of its elements, so as not to search for them.
    fn list_of_its_kind(&mut self, node: NodeId) -> Option<&mut Vec<NodeId>> {
        match *self.html_name(node)? {
            local_name!("base") => Some(&mut self.document_mut(node).base_elements),
            local_name!("title") => Some(&mut self.document_mut(node).title_elements),
            _ => None,
        }
    }

    fn connected(&mut self, node: NodeId) {
        if self.containing_shadow_root(node).is_none() {
            self.list_of_its_kind(node).into_iter().for_each(|list| list.push(node));
        }
        self.queue_effect(node, Hooks::CONNECTED, Effect::Connected(node));
    }

    fn disconnected(&mut self, node: NodeId) {
        self.list_of_its_kind(node).into_iter().for_each(|list| list.retain(|&other| other != node));
        if self.has_state(node, ElementState::TOP_LAYER) {
            self.set_top_layer(node, false);
            self.set_state(node, ElementState::MODAL | ElementState::POPOVER_OPEN, false);
        }
        self.set_state(node, ElementState::HOVER | ElementState::ACTIVE, false);
        self.queue_effect(node, Hooks::DISCONNECTED, Effect::Disconnected(node));
    }
}
