//! The tree's part in custom elements. Definitions and reactions belong to script.

use crate::{Dom, ElementState, NodeId};

impl Dom {
    /// From now on, elements with this name or `is` value ask to be upgraded when made or connected.
    pub fn define_custom_name(&mut self, name: String) {
        self.effects.defined_names.insert(name);
    }

    pub fn is_custom_name_defined(&self, name: &str) -> bool {
        self.effects.defined_names.contains(name)
    }

    /// The name that the definition of a not yet defined element would have.
    pub fn awaited_definition(&self, node: NodeId) -> Option<&str> {
        let element = self.element(node).filter(|element| !element.state.contains(ElementState::DEFINED))?;
        Some(element.is_value().filter(|_| !element.name.local.contains('-')).unwrap_or(&element.name.local))
    }

    pub(crate) fn may_upgrade(&self, node: NodeId) -> bool {
        self.awaited_definition(node).is_some_and(|name| self.is_custom_name_defined(name))
            && self.document(node).active
    }

    /// Records that an element's constructor has run, which starts its lifecycle effects.
    pub fn mark_custom(&mut self, node: NodeId) {
        if let Some(element) = self.element_mut(node) {
            element.custom = true;
        }
        self.set_state(node, ElementState::DEFINED, true);
    }
}
