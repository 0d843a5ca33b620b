//! The ARIA that script sets without writing it in an attribute.

use crate::{Change, Dom, NodeId, QualName, ns};

/// Where a value without an attribute comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AriaSource {
    /// A property such as `ariaLabelledByElements`. It counts while the attribute is empty.
    Element,
    /// A custom element's default, from its `ElementInternals`. It counts while the attribute is missing.
    Internals,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AriaValue {
    Text(String),
    Elements(Vec<NodeId>),
}

pub(crate) struct ScriptedAria {
    attribute: String,
    source: AriaSource,
    value: AriaValue,
}

impl Dom {
    pub fn set_aria(&mut self, node: NodeId, attribute: &str, source: AriaSource, value: Option<AriaValue>) {
        let Some(rare) = self.rare_mut(node) else { return };
        rare.aria.retain(|set| set.attribute != attribute || set.source != source);
        rare.aria.extend(value.map(|value| ScriptedAria { attribute: attribute.into(), source, value }));
        let (name, old) = (QualName::new(None, ns!(), attribute.into()), self.attr(node, attribute).map(Into::into));
        self.record(node, Change::Attribute { node, name, old });
    }

    fn scripted_aria(&self, node: NodeId, attribute: &str, source: AriaSource) -> Option<&AriaValue> {
        let set = self.rare(node)?.aria.iter().find(|set| set.attribute == attribute && set.source == source)?;
        Some(&set.value)
    }

    /// `role` or an `aria-*` attribute, or else the element's default for it.
    pub fn aria(&self, node: NodeId, attribute: &str) -> Option<&str> {
        self.attr(node, attribute).or_else(|| match self.scripted_aria(node, attribute, AriaSource::Internals)? {
            AriaValue::Text(text) => Some(text),
            AriaValue::Elements(_) => Some(""),
        })
    }

    /// The elements that an attribute such as `aria-labelledby` stands for, by their ids or as script gave them.
    pub fn referenced(&self, node: NodeId, attribute: &str) -> Vec<NodeId> {
        let source = match self.attr(node, attribute) {
            None => AriaSource::Internals,
            Some("") => AriaSource::Element,
            Some(ids) => {
                let scope = self.containing_shadow_root(node).unwrap_or_else(|| self.owner_document(node));
                return ids.split_ascii_whitespace().filter_map(|id| self.element_by_id(scope, id)).collect();
            }
        };
        let Some(AriaValue::Elements(elements)) = self.scripted_aria(node, attribute, source) else {
            return Vec::new();
        };
        elements.iter().copied().filter(|&other| self.is_alive(other) && self.is_connected(other)).collect()
    }
}
