//! Attributes as nodes, which are made only when script asks: <https://dom.spec.whatwg.org/#interface-attr>

use crate::{Attr, Dom, DomError, NodeData, NodeId, QualName, Result};

impl Dom {
    pub fn create_attr(&mut self, document: NodeId, name: QualName, value: String) -> NodeId {
        self.allocate(Some(document), NodeData::Attr(Box::new(Attr { name, owner: None, detached_value: value })))
    }

    pub fn attr_data(&self, node: NodeId) -> Option<&Attr> {
        match self.data(node) {
            NodeData::Attr(attr) => Some(attr),
            _ => None,
        }
    }

    fn attr_data_mut(&mut self, node: NodeId) -> Option<&mut Attr> {
        match &mut self.node_mut(node).data {
            NodeData::Attr(attr) => Some(attr),
            _ => None,
        }
    }

    pub fn attr_value(&self, node: NodeId) -> Option<&str> {
        let attr = self.attr_data(node)?;
        match attr.owner {
            Some(owner) => self.element(owner)?.attribute_ns(&attr.name.ns, &attr.name.local),
            None => Some(&attr.detached_value),
        }
    }

    pub fn set_attr_value(&mut self, node: NodeId, value: String) {
        let Some(attr) = self.attr_data_mut(node) else { return };
        match (attr.owner, attr.name.clone()) {
            (Some(owner), name) => self.set_attribute_ns(owner, name, value),
            (None, _) => attr.detached_value = value,
        }
    }

    /// The node for an attribute of `element`, the same one each time.
    pub fn attr_node(&mut self, element: NodeId, name: &QualName) -> Option<NodeId> {
        let index = self.element(element)?.position(&name.ns, &name.local)?;
        self.existing_attr_node(element, name).or_else(|| {
            let name = self.attributes(element)[index].name.clone();
            let node = self.create_attr(self.owner_document(element), name, String::new());
            self.attr_data_mut(node)?.owner = Some(element);
            self.rare_mut(element)?.attr_nodes.push(node);
            Some(node)
        })
    }

    /// Returns the node that it replaces: <https://dom.spec.whatwg.org/#concept-element-attributes-set>
    pub fn set_attr_node(&mut self, element: NodeId, node: NodeId) -> Result<Option<NodeId>> {
        let Some(attr) = self.attr_data(node) else { return Ok(None) };
        match attr.owner {
            Some(owner) if owner == element => return Ok(Some(node)),
            Some(_) => return Err(DomError::new("InUseAttributeError", "The attribute belongs to another element.")),
            None => {}
        }
        let (name, value) = (attr.name.clone(), attr.detached_value.clone());
        let old = self.attr_node(element, &name);
        if let Some(old_value) = old.and_then(|old| self.attr_value(old)).map(str::to_owned) {
            self.release_attr_node(element, &name, &old_value);
        }
        self.set_attribute_ns(element, name, value);
        self.node_mut(node).document = self.owner_document(element);
        if let Some(rare) = self.rare_mut(element) {
            rare.attr_nodes.push(node);
        }
        if let Some(attr) = self.attr_data_mut(node) {
            attr.owner = Some(element);
        }
        Ok(old)
    }

    fn existing_attr_node(&self, element: NodeId, name: &QualName) -> Option<NodeId> {
        let is_named =
            |&node: &NodeId| self.attr_data(node).is_some_and(|attr| attr.name.expanded() == name.expanded());
        self.rare(element)?.attr_nodes.iter().copied().find(is_named)
    }

    /// Lets the node of a removed attribute keep its last value.
    pub(crate) fn release_attr_node(&mut self, element: NodeId, name: &QualName, value: &str) {
        let Some(node) = self.existing_attr_node(element, name) else { return };
        if let Some(rare) = self.rare_mut(element) {
            rare.attr_nodes.retain(|&other| other != node);
        }
        if let Some(attr) = self.attr_data_mut(node) {
            attr.owner = None;
            attr.detached_value = value.to_owned();
        }
    }
}
