//! Reading and changing attributes: <https://dom.spec.whatwg.org/#concept-element-attributes-change>

use std::borrow::Cow;

use crate::{Atom, Attribute, Change, Dom, Effect, LocalName, Mutation, Namespace, NodeId, QualName, local_name, ns};

impl Dom {
    /// The attribute with this name and no namespace. Nothing for a node that is not an element.
    #[inline]
    pub fn attribute(&self, node: NodeId, name: &LocalName) -> Option<&str> {
        self.element(node)?.attribute(name)
    }

    /// Like [`Dom::attribute`], for names that have no static atom.
    pub fn attr(&self, node: NodeId, name: &str) -> Option<&str> {
        let found = self.attributes(node).iter().find(|other| &*other.name.local == name && other.name.ns == ns!());
        found.map(|attribute| attribute.value.as_str())
    }

    #[inline]
    pub fn has_attribute(&self, node: NodeId, name: &LocalName) -> bool {
        self.attribute(node, name).is_some()
    }

    pub fn attributes(&self, node: NodeId) -> &[Attribute] {
        self.element(node).map_or(&[], |element| &element.attributes)
    }

    /// <https://dom.spec.whatwg.org/#concept-element-attributes-get-by-name>
    pub fn attribute_by_qualified_name(&self, node: NodeId, name: &str) -> Option<&Attribute> {
        let name = self.fold_attribute_name(node, name);
        self.attributes(node).iter().find(|attribute| crate::names::is_qualified_name(&attribute.name, &name))
    }

    /// Attribute names of HTML elements in HTML documents are lower case.
    pub fn fold_attribute_name<'a>(&self, node: NodeId, name: &'a str) -> Cow<'a, str> {
        if name.bytes().any(|byte| byte.is_ascii_uppercase()) && self.is_html_in_html_document(node) {
            return name.to_ascii_lowercase().into();
        }
        name.into()
    }

    pub fn set_attribute(&mut self, node: NodeId, name: impl Into<LocalName>, value: impl Into<String>) {
        self.set_attribute_ns(node, QualName::new(None, ns!(), name.into()), value.into());
    }

    /// An existing attribute keeps its prefix.
    pub fn set_attribute_ns(&mut self, node: NodeId, name: QualName, value: String) {
        let Some(element) = self.element_mut(node) else { return };
        let old = match element.position(&name.ns, &name.local) {
            Some(index) => Some(std::mem::replace(&mut element.attributes[index].value, value)),
            None => {
                element.attributes.push(Attribute { name: name.clone(), value });
                None
            }
        };
        self.attribute_changed(node, name, old);
    }

    pub fn remove_attribute(&mut self, node: NodeId, name: &LocalName) {
        self.remove_attribute_ns(node, &ns!(), name);
    }

    pub fn remove_attribute_ns(&mut self, node: NodeId, namespace: &Namespace, name: &LocalName) {
        let Some(element) = self.element_mut(node) else { return };
        let Some(index) = element.position(namespace, name) else { return };
        let Attribute { name, value } = element.attributes.remove(index);
        self.release_attr_node(node, &name, &value);
        self.attribute_changed(node, name, Some(value));
    }

    fn attribute_changed(&mut self, node: NodeId, name: QualName, old: Option<String>) {
        self.queue_mutation(node, || Mutation::Attribute { name: name.clone(), old: old.clone() });
        let value = self.element(node).and_then(|element| element.attribute_ns(&name.ns, &name.local));
        let differs = value != old.as_deref();
        if self.wants_attribute(node, &name) {
            let value = value.map(str::to_owned);
            self.effects.queue.push(Effect::AttributeChanged { node, name: name.clone(), old: old.clone(), value });
        }
        if !differs {
            return;
        }
        self.tree_version += 1;
        self.record(node, Change::Attribute { node, name: name.clone(), old: old.map(String::into_boxed_str) });
        if name.ns == ns!() {
            self.update_caches(node, &name.local);
        }
        self.update_state_for_attribute(node, &name.local);
    }

    fn update_caches(&mut self, node: NodeId, name: &LocalName) {
        match *name {
            local_name!("id") => {
                self.unindex_id(node);
                if let Some(element) = self.element_mut(node) {
                    element.id = element.attribute(name).filter(|id| !id.is_empty()).map(Atom::from);
                }
                self.index_id(node);
            }
            local_name!("class") => {
                if let Some(element) = self.element_mut(node) {
                    let classes = element.attribute(name).unwrap_or_default();
                    element.classes = classes.split_ascii_whitespace().map(Atom::from).collect();
                }
            }
            local_name!("form") => self.has_form_attributes = true,
            local_name!("slot") => {
                if let Some(root) = self.parent(node).and_then(|parent| self.shadow_root(parent)) {
                    self.assign_slots(root);
                }
            }
            local_name!("name") if self.is_html(node, &local_name!("slot")) => {
                if let Some(root) = self.containing_shadow_root(node) {
                    self.assign_slots(root);
                }
            }
            _ => {}
        }
    }
}
