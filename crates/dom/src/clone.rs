//! Copying and comparing subtrees.

use crate::{Dom, Effect, ElementState, Hooks, NodeData, NodeId, ScriptFlags, local_name};

impl Dom {
    /// Copies any node but a shadow root into `document`: <https://dom.spec.whatwg.org/#concept-node-clone>
    pub fn clone_node(&mut self, source: NodeId, document: NodeId, deep: bool) -> NodeId {
        let root = self.clone_single(source, document);
        // Each entry is the next node to copy, and the parent for its copy.
        let mut pending = Vec::new();
        self.plan_contents(source, root, deep, &mut pending);
        while let Some((node, parent)) = pending.pop() {
            let copy = self.clone_single(node, self.owner_document(parent));
            self.append(parent, copy);
            pending.extend(self.next_sibling(node).map(|sibling| (sibling, parent)));
            self.plan_contents(node, copy, true, &mut pending);
        }
        root
    }

    fn plan_contents(&mut self, source: NodeId, copy: NodeId, deep: bool, pending: &mut Vec<(NodeId, NodeId)>) {
        if let Some(root) = self.shadow_root(source)
            && let Some(init) = self.shadow(root).map(|shadow| shadow.init).filter(|init| init.clonable)
        {
            let root_copy = self.create_shadow_root(copy, init);
            pending.extend(self.first_child(root).zip(Some(root_copy)));
        }
        if deep {
            let first_in_contents = self.template_contents(source).and_then(|contents| self.first_child(contents));
            pending.extend(first_in_contents.zip(self.template_contents(copy)));
            pending.extend(self.first_child(source).zip(Some(copy)));
        }
    }

    fn clone_single(&mut self, source: NodeId, document: NodeId) -> NodeId {
        let data = match self.data(source) {
            NodeData::Element(element) => {
                let (name, is) = (element.name.clone(), element.is_value().map(str::to_owned));
                let copy = self.create_element(document, name, is);
                self.copy_element_data(source, copy);
                return copy;
            }
            NodeData::Document(data) => {
                let (content_type, url, mode) = (data.content_type.clone(), data.url.clone(), data.quirks_mode);
                let copy = self.create_document(&content_type, url, data.realm);
                self.document_mut(copy).quirks_mode = mode;
                return copy;
            }
            NodeData::Attr(attr) => {
                let value = self.attr_value(source).unwrap_or_default().to_owned();
                return self.create_attr(document, attr.name.clone(), value);
            }
            NodeData::Doctype(doctype) => NodeData::Doctype(doctype.clone()),
            NodeData::Fragment { .. } | NodeData::ShadowRoot(_) => NodeData::Fragment { host: None },
            NodeData::Text(text) => NodeData::Text(text.clone()),
            NodeData::CData(text) => NodeData::CData(text.clone()),
            NodeData::Comment(text) => NodeData::Comment(text.clone()),
            NodeData::ProcessingInstruction { target, data } => {
                NodeData::ProcessingInstruction { target: target.clone(), data: data.clone() }
            }
        };
        self.allocate(Some(document), data)
    }

    fn copy_element_data(&mut self, source: NodeId, copy: NodeId) {
        for attribute in self.attributes(source).to_vec() {
            self.set_attribute_ns(copy, attribute.name, attribute.value);
        }
        let flags = self.element(source).map(|element| element.script_flags & ScriptFlags::ALREADY_STARTED);
        if let Some((element, flags)) = self.element_mut(copy).zip(flags) {
            element.script_flags = flags;
        }
        if matches!(self.html_name(source), Some(&local_name!("input") | &local_name!("textarea"))) {
            self.set_value(copy, self.dirty_value(source).map(str::to_owned));
            let copied = ElementState::CHECKED | ElementState::DIRTY_CHECKEDNESS | ElementState::INDETERMINATE;
            self.replace_state(copy, (self.state(copy) - copied) | (self.state(source) & copied));
        }
        self.queue_effect(copy, Hooks::CLONED, Effect::Cloned { source, copy });
    }

    /// <https://dom.spec.whatwg.org/#concept-node-equals>
    pub fn is_equal_node(&self, a: NodeId, b: NodeId) -> bool {
        let mut pairs = self.inclusive_descendants(a).zip(self.inclusive_descendants(b));
        pairs.all(|(a, b)| self.child_count(a) == self.child_count(b) && self.has_equal_data(a, b))
    }

    fn has_equal_data(&self, a: NodeId, b: NodeId) -> bool {
        match (self.data(a), self.data(b)) {
            (NodeData::Element(a), NodeData::Element(b)) => {
                a.name == b.name
                    && a.attributes.len() == b.attributes.len()
                    && a.attributes.iter().all(|it| b.attribute_ns(&it.name.ns, &it.name.local) == Some(&it.value))
            }
            (NodeData::Doctype(a), NodeData::Doctype(b)) => a == b,
            (NodeData::Attr(first), NodeData::Attr(second)) => {
                first.name.expanded() == second.name.expanded() && self.attr_value(a) == self.attr_value(b)
            }
            (NodeData::ProcessingInstruction { target: a, .. }, NodeData::ProcessingInstruction { target: b, .. })
                if a != b =>
            {
                false
            }
            _ => self.node_type(a) == self.node_type(b) && self.character_data(a) == self.character_data(b),
        }
    }
}
