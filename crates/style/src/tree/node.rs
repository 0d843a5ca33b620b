//! Tree navigation for Stylo.

use style::context::QuirksMode;
use style::dom::{NodeInfo, OpaqueNode, TDocument, TNode, TShadowRoot};
use style::shared_lock::SharedRwLock;
use style::stylist::CascadeData;

use super::Node;

impl NodeInfo for Node {
    #[inline]
    fn is_element(&self) -> bool {
        self.dom().is_element(self.0)
    }

    fn is_text_node(&self) -> bool {
        self.dom().is_text(self.0)
    }
}

impl TNode for Node {
    type ConcreteElement = Self;
    type ConcreteDocument = Self;
    type ConcreteShadowRoot = Self;

    fn parent_node(&self) -> Option<Self> {
        self.dom().parent(self.0).map(Self)
    }

    fn first_child(&self) -> Option<Self> {
        self.dom().first_child(self.0).map(Self)
    }

    fn last_child(&self) -> Option<Self> {
        self.dom().last_child(self.0).map(Self)
    }

    fn prev_sibling(&self) -> Option<Self> {
        self.dom().previous_sibling(self.0).map(Self)
    }

    fn next_sibling(&self) -> Option<Self> {
        self.dom().next_sibling(self.0).map(Self)
    }

    fn owner_doc(&self) -> Self {
        Self(self.dom().owner_document(self.0))
    }

    fn is_in_document(&self) -> bool {
        self.dom().is_connected(self.0) && self.dom().containing_shadow_root(self.0).is_none()
    }

    fn traversal_parent(&self) -> Option<Self> {
        self.dom().flat_parent(self.0).map(Self).filter(Self::is_element)
    }

    fn opaque(&self) -> OpaqueNode {
        OpaqueNode(self.0.to_bits() as usize)
    }

    fn debug_id(self) -> usize {
        self.0.index()
    }

    #[inline]
    fn as_element(&self) -> Option<Self> {
        self.is_element().then_some(*self)
    }

    fn as_document(&self) -> Option<Self> {
        self.dom().is_document(self.0).then_some(*self)
    }

    fn as_shadow_root(&self) -> Option<Self> {
        self.dom().shadow(self.0).map(|_| *self)
    }
}

impl TDocument for Node {
    type ConcreteNode = Self;

    fn as_node(&self) -> Self {
        *self
    }

    fn is_html_document(&self) -> bool {
        self.dom().document(self.0).is_html()
    }

    fn quirks_mode(&self) -> QuirksMode {
        crate::device::quirks_mode(self.dom(), self.0)
    }

    fn shared_lock(&self) -> &SharedRwLock {
        crate::prefs::lock()
    }
}

impl TShadowRoot for Node {
    type ConcreteNode = Self;

    fn as_node(&self) -> Self {
        *self
    }

    fn host(&self) -> Self {
        Self(self.dom().host(self.0).expect("a shadow root has a host"))
    }

    fn style_data<'a>(&self) -> Option<&'a CascadeData>
    where
        Self: 'a,
    {
        self.table()?.shadow_rules.get(&self.0).map(|rules| &**rules)
    }
}
