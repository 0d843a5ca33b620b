//! Character data. Offsets count UTF-16 code units.

use crate::{Boundary, Change, Dom, DomError, Mutation, NodeData, NodeId, Result};

/// The length of `text` as script sees it.
pub fn utf16_length(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }) as u32
}

/// A slice by UTF-16 offsets. Half of a surrogate pair becomes U+FFFD, which has the same length.
fn utf16_slice(text: &str, start: u32, end: u32) -> String {
    let (start, end) = (start as usize, end as usize);
    if text.is_ascii() {
        return text[start..end.min(text.len())].to_owned();
    }
    String::from_utf16_lossy(&text.encode_utf16().take(end).skip(start).collect::<Vec<_>>())
}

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

    /// <https://dom.spec.whatwg.org/#concept-node-length>
    pub fn length(&self, node: NodeId) -> u32 {
        self.character_data(node).map_or(self.child_count(node), utf16_length)
    }

    /// <https://dom.spec.whatwg.org/#concept-cd-substring>
    pub fn substring_data(&self, node: NodeId, offset: u32, count: u32) -> Result<String> {
        let (data, length) = (self.character_data(node).unwrap_or_default(), self.length(node));
        if offset > utf16_length(data) {
            let message = format!("The offset {offset} is greater than the node's length ({length}).");
            return Err(DomError::new("IndexSizeError", message));
        }
        Ok(utf16_slice(data, offset, offset.saturating_add(count)))
    }

    pub fn set_data(&mut self, node: NodeId, data: String) {
        self.move_boundaries(|point| if point.node == node { Boundary { node, offset: 0 } } else { point });
        self.edit_data(node, |text| *text = data);
    }

    pub fn append_data(&mut self, node: NodeId, data: &str) {
        self.edit_data(node, |text| text.push_str(data));
    }

    /// <https://dom.spec.whatwg.org/#concept-cd-replace>
    pub fn replace_data(&mut self, node: NodeId, offset: u32, count: u32, data: &str) -> Result<()> {
        let end = offset + utf16_length(&self.substring_data(node, offset, count)?);
        let inserted = utf16_length(data);
        self.move_boundaries(|point| match point.offset {
            _ if point.node != node || point.offset <= offset => point,
            old if old <= end => Boundary { node, offset },
            old => Boundary { node, offset: old - (end - offset) + inserted },
        });
        self.edit_data(node, |text| *text = utf16_slice(text, 0, offset) + data + &utf16_slice(text, end, u32::MAX));
        Ok(())
    }

    fn edit_data(&mut self, node: NodeId, edit: impl FnOnce(&mut String)) {
        let old = self.observers.any().then(|| self.character_data(node).unwrap_or_default().to_owned());
        match &mut self.node_mut(node).data {
            NodeData::Text(data)
            | NodeData::CData(data)
            | NodeData::Comment(data)
            | NodeData::ProcessingInstruction { data, .. } => edit(data),
            _ => return,
        }
        self.queue_mutation(node, || Mutation::CharacterData { old });
        self.record(node, Change::Text { node });
        if let Some(parent) = self.parent(node) {
            self.children_changed(parent);
        }
    }

    /// <https://dom.spec.whatwg.org/#concept-text-split>
    pub fn split_text(&mut self, node: NodeId, offset: u32) -> Result<NodeId> {
        let tail = self.substring_data(node, offset, u32::MAX)?;
        let new = self.create_text(self.owner_document(node), tail);
        if let Some(parent) = self.parent(node) {
            self.insert(parent, new, self.next_sibling(node));
            let index = self.sibling_index(new);
            self.move_boundaries(|point| match point {
                _ if point.node == node && point.offset > offset => {
                    Boundary { node: new, offset: point.offset - offset }
                }
                _ if point.node == parent && point.offset == index => Boundary { node: parent, offset: index + 1 },
                _ => point,
            });
        }
        self.replace_data(node, offset, u32::MAX, "")?;
        Ok(new)
    }

    /// <https://dom.spec.whatwg.org/#dom-node-normalize>
    pub fn normalize(&mut self, root: NodeId) {
        let mut next = self.first_child(root);
        while let Some(node) = next {
            next = self.following(node, root);
            let NodeData::Text(text) = self.data(node) else { continue };
            let previous = self.previous_sibling(node).filter(|&other| matches!(self.data(other), NodeData::Text(_)));
            match previous {
                Some(previous) => self.merge_text(previous, node),
                None if text.is_empty() => self.remove(node),
                None => {}
            }
        }
    }

    fn merge_text(&mut self, into: NodeId, node: NodeId) {
        if self.cursors.any() {
            let (length, parent, index) = (self.length(into), self.parent(node), self.sibling_index(node));
            self.move_boundaries(|point| match point {
                _ if point.node == node => Boundary { node: into, offset: length + point.offset },
                _ if Some(point.node) == parent && point.offset == index => Boundary { node: into, offset: length },
                _ => point,
            });
        }
        let text = self.text_content(node);
        if !text.is_empty() {
            self.append_data(into, &text);
        }
        self.remove(node);
    }

    /// <https://dom.spec.whatwg.org/#string-replace-all>
    pub fn set_text_content(&mut self, parent: NodeId, text: String) {
        let node = (!text.is_empty()).then(|| self.create_text(self.owner_document(parent), text));
        self.replace_all(parent, node);
    }
}
