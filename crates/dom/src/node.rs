//! What a node holds, and the questions that need no walk.

use crate::{Document, Dom, Element, LocalName, NodeId, QualName, ShadowRoot};

pub(crate) struct Node {
    pub parent: Option<NodeId>,
    pub first_child: Option<NodeId>,
    pub last_child: Option<NodeId>,
    pub previous_sibling: Option<NodeId>,
    pub next_sibling: Option<NodeId>,
    pub document: NodeId,
    /// The document or shadow root at the top of this node's tree, when it is one of those.
    pub scope: Option<NodeId>,
    pub assigned_slot: Option<NodeId>,
    pub child_count: u32,
    pub connected: bool,
    pub data: NodeData,
}

pub enum NodeData {
    Document(Box<Document>),
    Doctype(Box<Doctype>),
    /// `host` is the `<template>` whose contents this is.
    Fragment {
        host: Option<NodeId>,
    },
    ShadowRoot(Box<ShadowRoot>),
    Element(Element),
    Text(String),
    CData(String),
    Comment(String),
    ProcessingInstruction {
        target: String,
        data: String,
    },
    Attr(Box<Attr>),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Doctype {
    pub name: String,
    pub public_id: String,
    pub system_id: String,
}

/// An attribute as a node. While it has an owner, the value lives in the owner's attribute list.
pub struct Attr {
    pub name: QualName,
    pub owner: Option<NodeId>,
    pub(crate) detached_value: String,
}

impl Dom {
    #[inline]
    pub fn data(&self, node: NodeId) -> &NodeData {
        &self.node(node).data
    }

    /// <https://dom.spec.whatwg.org/#dom-node-nodetype>
    pub fn node_type(&self, node: NodeId) -> u32 {
        match self.data(node) {
            NodeData::Element(_) => 1,
            NodeData::Attr(_) => 2,
            NodeData::Text(_) => 3,
            NodeData::CData(_) => 4,
            NodeData::ProcessingInstruction { .. } => 7,
            NodeData::Comment(_) => 8,
            NodeData::Document(_) => 9,
            NodeData::Doctype(_) => 10,
            NodeData::Fragment { .. } | NodeData::ShadowRoot(_) => 11,
        }
    }

    #[inline]
    pub fn element(&self, node: NodeId) -> Option<&Element> {
        match self.data(node) {
            NodeData::Element(element) => Some(element),
            _ => None,
        }
    }

    /// For the public fields of [`Element`], which no journal follows.
    #[inline]
    pub fn element_mut(&mut self, node: NodeId) -> Option<&mut Element> {
        match &mut self.node_mut(node).data {
            NodeData::Element(element) => Some(element),
            _ => None,
        }
    }

    #[inline]
    pub fn is_element(&self, node: NodeId) -> bool {
        matches!(self.data(node), NodeData::Element(_))
    }

    /// True for text and CDATA nodes.
    #[inline]
    pub fn is_text(&self, node: NodeId) -> bool {
        matches!(self.data(node), NodeData::Text(_) | NodeData::CData(_))
    }

    pub fn is_document(&self, node: NodeId) -> bool {
        matches!(self.data(node), NodeData::Document(_))
    }

    /// True for document fragments, including shadow roots.
    pub fn is_fragment(&self, node: NodeId) -> bool {
        matches!(self.data(node), NodeData::Fragment { .. } | NodeData::ShadowRoot(_))
    }

    /// The local name of an element in any namespace.
    pub fn local_name(&self, node: NodeId) -> Option<&LocalName> {
        self.element(node).map(Element::local_name)
    }

    /// The local name of an element in the HTML namespace.
    pub fn html_name(&self, node: NodeId) -> Option<&LocalName> {
        self.element(node).filter(|element| element.is_html()).map(Element::local_name)
    }

    /// Whether `node` is the HTML element called `name`.
    pub fn is_html(&self, node: NodeId, name: &LocalName) -> bool {
        self.html_name(node) == Some(name)
    }

    pub fn is_html_in_html_document(&self, node: NodeId) -> bool {
        self.html_name(node).is_some() && self.document(node).is_html()
    }

    /// The node document. A document is its own.
    #[inline]
    pub fn owner_document(&self, node: NodeId) -> NodeId {
        self.node(node).document
    }

    /// Whether the shadow-including root is a document.
    #[inline]
    pub fn is_connected(&self, node: NodeId) -> bool {
        self.node(node).connected
    }

    /// Whether `node` is connected to a document that a tab or frame is showing.
    pub fn is_in_active_document(&self, node: NodeId) -> bool {
        self.is_connected(node) && self.document(self.owner_document(node)).active
    }
}
