//! Shadow roots and slot assignment: <https://dom.spec.whatwg.org/#shadow-trees>

use rustc_hash::FxHashMap;

use crate::{Change, Dom, DomError, Effect, NodeData, NodeId, Result, local_name, names};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ShadowInit {
    pub closed: bool,
    pub delegates_focus: bool,
    pub manual_slots: bool,
    pub clonable: bool,
    pub serializable: bool,
    pub declarative: bool,
}

pub struct ShadowRoot {
    pub host: NodeId,
    pub init: ShadowInit,
    /// In tree order.
    slots: Vec<NodeId>,
}

impl Dom {
    /// The shadow root of a host, open or closed.
    #[inline]
    pub fn shadow_root(&self, host: NodeId) -> Option<NodeId> {
        self.rare(host)?.shadow_root
    }

    #[inline]
    pub fn shadow(&self, root: NodeId) -> Option<&ShadowRoot> {
        match self.data(root) {
            NodeData::ShadowRoot(shadow) => Some(shadow),
            _ => None,
        }
    }

    pub(crate) fn shadow_mut(&mut self, root: NodeId) -> Option<&mut ShadowRoot> {
        match &mut self.node_mut(root).data {
            NodeData::ShadowRoot(shadow) => Some(shadow),
            _ => None,
        }
    }

    /// The host of a shadow root.
    #[inline]
    pub fn host(&self, root: NodeId) -> Option<NodeId> {
        self.shadow(root).map(|shadow| shadow.host)
    }

    /// The root of `node`, if that is a shadow root.
    #[inline]
    pub fn containing_shadow_root(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).scope.filter(|&scope| scope != self.owner_document(node))
    }

    #[inline]
    pub fn assigned_slot(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).assigned_slot
    }

    #[inline]
    pub fn assigned_nodes(&self, slot: NodeId) -> &[NodeId] {
        self.rare(slot).map_or(&[], |rare| &rare.assigned_nodes)
    }

    /// <https://dom.spec.whatwg.org/#concept-attach-a-shadow-root>
    pub fn attach_shadow(&mut self, host: NodeId, init: ShadowInit) -> Result<NodeId> {
        let refuse = |message| Err(DomError::new("NotSupportedError", message));
        if !self.html_name(host).is_some_and(|name| names::is_shadow_host_name(name)) {
            return refuse("This element does not support attachShadow");
        }
        let Some(root) = self.shadow_root(host) else { return Ok(self.create_shadow_root(host, init)) };
        match self.shadow_mut(root).map(|shadow| &mut shadow.init) {
            Some(old) if old.declarative && !init.declarative && old.closed == init.closed => old.declarative = false,
            _ => return refuse("Shadow root cannot be created on a host which already hosts a shadow tree."),
        }
        self.replace_all(root, None);
        Ok(root)
    }

    /// Gives `host` a new shadow root, without the checks of `attachShadow`.
    pub fn create_shadow_root(&mut self, host: NodeId, init: ShadowInit) -> NodeId {
        let data = NodeData::ShadowRoot(Box::new(ShadowRoot { host, init, slots: Vec::new() }));
        let root = self.allocate(Some(self.owner_document(host)), data);
        self.node_mut(root).connected = self.is_connected(host);
        self.node_mut(root).scope = Some(root);
        if let Some(rare) = self.rare_mut(host) {
            rare.shadow_root = Some(root);
        }
        self.record(host, Change::FlatChildren { node: host });
        root
    }

    /// <https://html.spec.whatwg.org/#dom-slot-assign>
    pub fn assign_manually(&mut self, slot: NodeId, nodes: &[NodeId]) {
        let root = self.containing_shadow_root(slot);
        for other in root.and_then(|root| self.shadow(root)).map(|shadow| shadow.slots.clone()).unwrap_or_default() {
            if let Some(rare) = self.rare_mut(other) {
                rare.manually_assigned_nodes.retain(|node| !nodes.contains(node));
            }
        }
        let Some(rare) = self.rare_mut(slot) else { return };
        rare.manually_assigned_nodes.clear();
        for node in nodes {
            if !rare.manually_assigned_nodes.contains(node) {
                rare.manually_assigned_nodes.push(*node);
            }
        }
        if let Some(root) = root {
            self.assign_slots(root);
        }
    }

    /// Follows the insertion or removal of slots in a shadow tree.
    pub(crate) fn collect_slots(&mut self, root: NodeId) {
        let slots = self.descendants(root).filter(|&node| self.is_html(node, &local_name!("slot"))).collect();
        let Some(shadow) = self.shadow_mut(root) else { return };
        for old in std::mem::replace(&mut shadow.slots, slots) {
            if self.containing_shadow_root(old) != Some(root) {
                self.set_assigned_nodes(old, Vec::new());
            }
        }
        self.assign_slots(root);
    }

    /// <https://dom.spec.whatwg.org/#assign-slotables-for-a-tree>
    pub(crate) fn assign_slots(&mut self, root: NodeId) {
        let Some(shadow) = self.shadow(root) else { return };
        let mut by_name: FxHashMap<&str, Vec<NodeId>> = FxHashMap::default();
        for child in self.children(shadow.host) {
            if let Some(name) = self.slottable_name(child) {
                by_name.entry(name).or_default().push(child);
            }
        }
        let mut slottables = |slot| match self.rare(slot) {
            _ if !shadow.init.manual_slots => by_name.remove(self.slot_name(slot)).unwrap_or_default(),
            None => Vec::new(),
            Some(rare) => {
                let is_child = |&node: &NodeId| self.is_alive(node) && self.parent(node) == Some(shadow.host);
                rare.manually_assigned_nodes.iter().copied().filter(is_child).collect()
            }
        };
        let assignments: Vec<_> = shadow.slots.iter().map(|&slot| (slot, slottables(slot))).collect();
        for (slot, nodes) in assignments {
            self.set_assigned_nodes(slot, nodes);
        }
    }

    /// Finds a slot for a new child of a host. Appending, the common case, does not look at the other children.
    pub(crate) fn assign_inserted(&mut self, root: NodeId, child: NodeId) {
        let (Some(shadow), Some(name)) = (self.shadow(root), self.slottable_name(child)) else { return };
        if shadow.init.manual_slots
            || self.following_siblings(child).any(|next| self.slottable_name(next) == Some(name))
        {
            return self.assign_slots(root);
        }
        let Some(&slot) = shadow.slots.iter().find(|&&slot| self.slot_name(slot) == name) else { return };
        self.node_mut(child).assigned_slot = Some(slot);
        if let Some(rare) = self.rare_mut(slot) {
            rare.assigned_nodes.push(child);
        }
        self.slot_changed(slot);
    }

    pub(crate) fn unassign(&mut self, node: NodeId) {
        let Some(slot) = self.node_mut(node).assigned_slot.take() else { return };
        if let Some(rare) = self.rare_mut(slot) {
            rare.assigned_nodes.retain(|&other| other != node);
        }
        self.slot_changed(slot);
    }

    fn set_assigned_nodes(&mut self, slot: NodeId, nodes: Vec<NodeId>) {
        if self.assigned_nodes(slot) == nodes {
            return;
        }
        let Some(rare) = self.rare_mut(slot) else { return };
        for old in std::mem::replace(&mut rare.assigned_nodes, nodes.clone()) {
            self.node_mut(old).assigned_slot.take_if(|assigned| *assigned == slot);
        }
        for node in nodes {
            self.node_mut(node).assigned_slot = Some(slot);
        }
        self.slot_changed(slot);
    }

    fn slot_changed(&mut self, slot: NodeId) {
        self.record(slot, Change::FlatChildren { node: slot });
        self.effects.queue.push(Effect::SlotChanged(slot));
    }

    fn slot_name(&self, slot: NodeId) -> &str {
        self.attribute(slot, &local_name!("name")).unwrap_or_default()
    }

    fn slottable_name(&self, node: NodeId) -> Option<&str> {
        match self.element(node) {
            Some(element) => Some(element.attribute(&local_name!("slot")).unwrap_or_default()),
            None => self.is_text(node).then_some(""),
        }
    }
}
