//! Making nodes.

use crate::{
    Doctype, Dom, Effect, Element, ElementState, Hooks, Listeners, LocalName, NodeData, NodeId, QualName, ScriptFlags,
    local_name, names, ns,
};

impl Dom {
    pub fn create_html_element(&mut self, document: NodeId, name: impl Into<LocalName>) -> NodeId {
        self.create_element(document, QualName::new(None, ns!(html), name.into()), None)
    }

    /// `is` names a customized built-in element.
    pub fn create_element(&mut self, document: NodeId, name: QualName, is: Option<String>) -> NodeId {
        let is_template = name.ns == ns!(html) && name.local == local_name!("template");
        let undefined = name.ns == ns!(html) && (is.is_some() || names::is_custom_element_name(&name.local));
        let mut element = Element {
            watched: self.effects.watched_tags.contains_key(&(name.ns.clone(), name.local.clone())),
            name,
            attributes: Vec::new(),
            id: None,
            classes: Default::default(),
            custom: false,
            state: if undefined { ElementState::empty() } else { ElementState::DEFINED },
            listeners: Listeners::empty(),
            script_flags: ScriptFlags::empty(),
            rare: None,
        };
        if is.is_some() {
            element.rare_mut().is_value = is;
        }
        let node = self.allocate(Some(document), NodeData::Element(element));
        if is_template {
            let inert = self.inert_document(document);
            let contents = self.allocate(Some(inert), NodeData::Fragment { host: Some(node) });
            if let Some(rare) = self.rare_mut(node) {
                rare.template_contents = Some(contents);
            }
        }
        self.compute_state(node);
        self.queue_effect(node, Hooks::CREATED, Effect::Created(node));
        node
    }

    pub fn create_text(&mut self, document: NodeId, text: impl Into<String>) -> NodeId {
        self.allocate(Some(document), NodeData::Text(text.into()))
    }

    pub fn create_cdata(&mut self, document: NodeId, text: impl Into<String>) -> NodeId {
        self.allocate(Some(document), NodeData::CData(text.into()))
    }

    pub fn create_comment(&mut self, document: NodeId, text: impl Into<String>) -> NodeId {
        self.allocate(Some(document), NodeData::Comment(text.into()))
    }

    pub fn create_processing_instruction(&mut self, document: NodeId, target: String, data: String) -> NodeId {
        self.allocate(Some(document), NodeData::ProcessingInstruction { target, data })
    }

    pub fn create_doctype(&mut self, document: NodeId, doctype: Doctype) -> NodeId {
        self.allocate(Some(document), NodeData::Doctype(Box::new(doctype)))
    }

    pub fn create_fragment(&mut self, document: NodeId) -> NodeId {
        self.allocate(Some(document), NodeData::Fragment { host: None })
    }
}
