//! Character data.

use crate::{Change, Dom, NodeData, NodeId};

impl Dom {
    /// The data of a text or CDATA node.
    #[inline]
    pub fn text(&self, node: NodeId) -> Option<&str> {
        match self.data(node) {
            NodeData::Text(text) | NodeData::CData(text) => Some(text),
            _ => None,
        }
    }

    /// Like [`Dom::text`], and also for comments and processing instructions.
    pub fn character_data(&self, node: NodeId) -> Option<&str> {
        match self.data(node) {
            NodeData::Comment(data) | NodeData::ProcessingInstruction { data, .. } => Some(data),
            _ => self.text(node),
        }
    }

    /// The text of `node` and all its descendants.
    pub fn text_content(&self, node: NodeId) -> String {
        self.inclusive_descendants(node).filter_map(|node| self.text(node)).collect()
    }

    /// <https://dom.spec.whatwg.org/#concept-child-text-content>
    pub fn child_text(&self, node: NodeId) -> String {
        self.children(node).filter_map(|child| self.text(child)).collect()
    }

    pub fn set_data(&mut self, node: NodeId, data: String) {
        if let NodeData::Text(text) | NodeData::Comment(text) = &mut self.node_mut(node).data {
            *text = data;
            self.record(node, Change::Text { node });
        }
    }
}
