//! The checks that keep a tree well formed: <https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity>

use crate::{Dom, DomError, NodeData, NodeId, Result};

fn refuse(message: &str) -> Result<()> {
    Err(DomError::new("HierarchyRequestError", message))
}

impl Dom {
    /// <https://dom.spec.whatwg.org/#concept-node-pre-insert>
    pub fn pre_insert(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) -> Result<()> {
        self.ensure_insertable(parent, node, before, &[])?;
        self.insert(parent, node, before);
        Ok(())
    }

    /// <https://dom.spec.whatwg.org/#dom-parentnode-movebefore>
    pub fn move_before(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) -> Result<()> {
        let root = |node| self.shadow_including_ancestors(node).last().unwrap_or(node);
        if root(parent) != root(node) || self.parent(node).is_none() || matches!(self.data(node), NodeData::Doctype(_))
        {
            return refuse("Only an element or character data of the same tree can be moved.");
        }
        self.ensure_insertable(parent, node, before, &[])?;
        self.relocate(parent, node, before);
        Ok(())
    }

    pub fn replace_child(&mut self, parent: NodeId, node: NodeId, child: NodeId) -> Result<()> {
        self.ensure_insertable(parent, node, Some(child), &[child])?;
        self.replace(child, node);
        Ok(())
    }

    pub fn replace_children(&mut self, parent: NodeId, node: NodeId) -> Result<()> {
        let leaving: Vec<_> = if self.is_document(parent) { self.children(parent).collect() } else { Vec::new() };
        self.ensure_insertable(parent, node, None, &leaving)?;
        self.replace_all(parent, Some(node));
        Ok(())
    }

    pub fn remove_child(&mut self, parent: NodeId, child: NodeId) -> Result<()> {
        if self.parent(child) != Some(parent) {
            return Err(DomError::new("NotFoundError", "The node to be removed is not a child of this node."));
        }
        self.remove(child);
        Ok(())
    }

    /// `leaving` lists the children of `parent` that the insertion replaces.
    fn ensure_insertable(&self, parent: NodeId, node: NodeId, child: Option<NodeId>, leaving: &[NodeId]) -> Result<()> {
        if !(self.is_element(parent) || self.is_fragment(parent) || self.is_document(parent)) {
            return refuse("This node type does not support this method.");
        }
        let holds_nothing = self.first_child(node).is_none() && self.rare(node).is_none();
        let mut holders = std::iter::successors(Some(parent), |&other| self.holder(other));
        if node == parent || (!holds_nothing && holders.any(|other| other == node)) {
            return refuse("The new child element contains the parent.");
        }
        if child.is_some_and(|child| self.parent(child) != Some(parent)) {
            let message = "The node before which the new node is to be inserted is not a child of this node.";
            return Err(DomError::new("NotFoundError", message));
        }
        match self.data(node) {
            NodeData::Document(_) | NodeData::Attr(_) => refuse("Nodes of this type may not be inserted."),
            _ if self.is_document(parent) => self.ensure_document_child(parent, node, child, leaving),
            NodeData::Doctype(_) => refuse("Only a document may hold a doctype."),
            _ => Ok(()),
        }
    }

    /// A document holds no text, and at most one doctype followed by at most one element.
    fn ensure_document_child(
        &self,
        document: NodeId,
        node: NodeId,
        child: Option<NodeId>,
        leaving: &[NodeId],
    ) -> Result<()> {
        let mut children: Vec<_> = self.children(document).collect();
        let index = children.iter().position(|&other| Some(other) == child).unwrap_or(children.len());
        let mut after = children.split_off(index);
        for side in [&mut children, &mut after] {
            side.retain(|other| !leaving.contains(other));
        }
        if self.is_fragment(node) {
            children.extend(self.children(node))
        } else {
            children.push(node)
        }
        let (mut has_doctype, mut has_element) = (false, false);
        for other in children.into_iter().chain(after) {
            match self.data(other) {
                NodeData::Text(_) | NodeData::CData(_) => return refuse("A document may not hold text."),
                NodeData::Element(_) if has_element => return refuse("Only one element on document allowed."),
                NodeData::Doctype(_) if has_doctype || has_element => {
                    return refuse("A document may hold one doctype, before its element.");
                }
                NodeData::Element(_) => has_element = true,
                NodeData::Doctype(_) => has_doctype = true,
                _ => {}
            }
        }
        Ok(())
    }
}
