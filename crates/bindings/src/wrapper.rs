//! The script object of a node. A node has at most one, made when script first meets it.

use std::cell::{OnceCell, RefCell};

use html5ever::{LocalName, Namespace};
use rustc_hash::FxHashMap;
use surefoot_dom::{NodeData, NodeId};
use surefoot_script::{Value, host_object};

use crate::{Cx, Error, IntoJs, Result};

/// All that decides a node's interface.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Kind {
    Element(Namespace, LocalName),
    Document(String),
    ShadowRoot,
    Other(u32),
}

#[derive(Default)]
pub(crate) struct Prototypes {
    /// The index under which each realm's data keeps the prototype of a kind.
    indexes: RefCell<FxHashMap<Kind, u32>>,
    named_getter_key: OnceCell<Value>,
    named_setter_key: OnceCell<Value>,
}

impl Cx {
    /// The node that a value wraps.
    #[inline]
    pub fn node(&self, value: &Value) -> Option<NodeId> {
        value.host_key().map(NodeId::from_bits)
    }

    /// The node's wrapper, if script has met it.
    pub fn existing_wrapper(&self, node: NodeId) -> Option<Value> {
        host_object(node.index())
    }

    /// May load built-in files, so no borrow may be held. Null if that fails, as it does when the stack is full.
    pub fn wrap(&self, node: NodeId) -> Value {
        self.try_wrap(node).unwrap_or_else(|error| {
            self.report(error);
            Value::NULL
        })
    }

    #[inline]
    pub(crate) fn try_wrap(&self, node: NodeId) -> Result<Value> {
        match host_object(node.index()) {
            Some(wrapper) if self.node(&wrapper) == Some(node) => Ok(wrapper),
            _ if self.dom().is_alive(node) => self.in_realm_of(node).create_wrapper(node),
            _ => Err(Error::type_error("The node no longer exists.")),
        }
    }

    fn create_wrapper(&self, node: NodeId) -> Result<Value> {
        let prototype = self.prototype(self.kind(node))?;
        let named = !self.realm.get_keyed(&prototype, self.named_getter_key())?.is_undefined();
        // Loading the interface may have wrapped the node already.
        Ok(host_object(node.index())
            .unwrap_or_else(|| self.realm.new_host(&prototype, node.index(), node.to_bits(), named)))
    }

    fn kind(&self, node: NodeId) -> Kind {
        let dom = self.dom();
        match dom.data(node) {
            NodeData::Element(element) => Kind::Element(element.namespace().clone(), element.local_name().clone()),
            NodeData::Document(document) => Kind::Document(document.content_type.clone()),
            NodeData::ShadowRoot(_) => Kind::ShadowRoot,
            _ => Kind::Other(dom.node_type(node)),
        }
    }

    fn prototype(&self, kind: Kind) -> Result<Value> {
        let index = {
            let mut indexes = self.engine.prototypes.indexes.borrow_mut();
            let next = indexes.len() as u32;
            *indexes.entry(kind.clone()).or_insert(next)
        };
        let data = self.realm.data();
        let known = self.realm.get_index(&data, index)?;
        if known.is_object() {
            return Ok(known);
        }
        let (node_type, names) = match &kind {
            Kind::Element(namespace, name) => (1, [Some(&**namespace), Some(&**name), None]),
            Kind::Document(content_type) => (9, [None, None, Some(content_type.as_str())]),
            Kind::ShadowRoot => (11, [None, Some("#shadow-root"), None]),
            Kind::Other(node_type) => (*node_type, [None; 3]),
        };
        let [namespace, name, content_type] = names.map(|name| name.into_js(self));
        let prototype = self.call_module(
            "dom/prototypes.js",
            "prototypeFor",
            &[node_type.into(), namespace?, name?, content_type?],
        )?;
        self.realm.define(&data, &index.into(), prototype.clone())?;
        Ok(prototype)
    }

    /// The hidden property that holds the function which answers an object's unknown names.
    pub(crate) fn named_getter_key(&self) -> Value {
        self.engine.prototypes.named_getter_key.get_or_init(|| self.realm.private_symbol("named getter")).clone()
    }

    pub(crate) fn named_setter_key(&self) -> Value {
        self.engine.prototypes.named_setter_key.get_or_init(|| self.realm.private_symbol("named setter")).clone()
    }
}
