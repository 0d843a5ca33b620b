//! Declaration blocks for script: <https://drafts.csswg.org/cssom/#css-declaration-blocks>.

use style::properties::{Importance, NonCustomPropertyId, PropertyDeclarationBlock, SourcePropertyDeclarationUpdate};
use style::shared_lock::Locked;
use surefoot_dom::{Dom, NodeId, local_name};

use crate::prefs::{lock, locked};
use crate::syntax::Source;
use crate::syntax::declarations::{Property, contract, parse_block, parse_value};
use crate::syntax::extensions::{ALIASES, EXTENSIONS, PREFIX, SHORTHANDS};
use crate::{Arc, Styles};

/// An element's parsed `style` attribute.
pub(crate) struct InlineStyle {
    /// The attribute that the block stands for.
    text: String,
    pub block: Arc<Locked<PropertyDeclarationBlock>>,
}

pub struct Declarations(pub(crate) Arc<Locked<PropertyDeclarationBlock>>);

pub enum Edit<'a> {
    Set { name: &'a str, value: &'a str, important: bool },
    Remove { name: &'a str },
    Replace { text: &'a str },
}

/// Every property name that script can set, aliases and shorthands included.
pub fn property_names() -> Vec<&'static str> {
    lock();
    let native = NonCustomPropertyId::iter().filter(|id| id.to_property_id().enabled_for_all_content());
    let mut names: Vec<_> = native.map(NonCustomPropertyId::name).filter(|name| !name.starts_with("-moz-")).collect();
    names.extend(EXTENSIONS.iter().map(|extension| extension.name));
    names.extend(ALIASES.iter().map(|(name, _)| name).chain(SHORTHANDS.iter().map(|(name, _)| name)));
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether script can set a property of this name.
pub fn is_property(name: &str) -> bool {
    Property::find(name).is_some()
}

impl Declarations {
    pub fn parse(text: &str) -> Self {
        Self(locked(parse_block(&Source::blank().context(), text)))
    }

    /// The text of these declarations after an edit.
    pub fn edited(&self, edit: &Edit) -> String {
        let mut block = self.0.read_with(&lock().read()).clone();
        edit.apply(&Source::blank(), &mut block);
        serialize(&block)
    }

    pub fn text(&self) -> String {
        serialize(self.0.read_with(&lock().read()))
    }

    pub fn names(&self) -> Vec<String> {
        let guard = lock().read();
        let names = self.0.read_with(&guard).declarations().iter().map(|declaration| declaration.id().name());
        names.map(|name| name.strip_prefix(PREFIX).unwrap_or(&name).to_owned()).collect()
    }

    pub fn value(&self, name: &str) -> String {
        let Some(property) = Property::find(name) else { return String::new() };
        let guard = lock().read();
        let block = self.0.read_with(&guard);
        let values = property.ids().into_iter().map(|id| {
            let mut value = String::new();
            let _ = block.property_value_to_css(&id, &mut value);
            value
        });
        match property {
            Property::Shorthand(name, _) => contract(name, &values.collect::<Vec<_>>()),
            _ => values.collect(),
        }
    }

    pub fn is_important(&self, name: &str) -> bool {
        let guard = lock().read();
        let block = self.0.read_with(&guard);
        Property::find(name).is_some_and(|p| p.ids().iter().all(|id| block.property_priority(id).important()))
    }
}

fn serialize(block: &PropertyDeclarationBlock) -> String {
    let mut text = String::new();
    let _ = block.to_css(&mut text);
    if text.contains(PREFIX) { text.replace(PREFIX, "") } else { text }
}

impl Edit<'_> {
    /// Returns whether the block changed.
    pub(crate) fn apply(&self, source: &Source, block: &mut PropertyDeclarationBlock) -> bool {
        match *self {
            Self::Replace { text } => {
                *block = parse_block(&source.context(), text);
                true
            }
            Self::Remove { name } | Self::Set { name, value: "", .. } => {
                let count = block.len();
                for id in Property::find(name).map(|property| property.ids()).unwrap_or_default() {
                    if let Some(first) = block.first_declaration_to_remove(&id) {
                        block.remove_property(&id, first);
                    }
                }
                block.len() != count
            }
            Self::Set { name, value, important } => {
                let Some(mut parsed) = parse_value(&source.context(), name, value) else { return false };
                let importance = if important { Importance::Important } else { Importance::Normal };
                let mut update = SourcePropertyDeclarationUpdate::default();
                let changes = block.prepare_for_update(&parsed, importance, &mut update);
                if changes {
                    block.update(parsed.drain(), importance, &mut update);
                }
                changes
            }
        }
    }
}

/// Copying the base URL is the dearest part of parsing a short value, and few values need it.
fn source_for(dom: &Dom, element: NodeId, text: &str) -> Source {
    if text.contains("url(") {
        Source::inline(dom, element)
    } else {
        Source { quirks: crate::device::quirks_mode(dom, element), ..Source::blank() }
    }
}

impl Styles {
    pub fn inline_style(&mut self, dom: &Dom, element: NodeId) -> Option<Declarations> {
        self.refresh_inline_style(dom, element);
        Some(Declarations(self.table.get(element)?.inline.as_ref()?.block.clone()))
    }

    /// Edits an inline style. If that changes it, the caller must set the `style` attribute to the returned text.
    pub fn edit_inline_style(&mut self, dom: &Dom, element: NodeId, edit: &Edit) -> Option<String> {
        let current = self.inline_style(dom, element);
        // Computed styles still refer to the old block.
        let mut block = current.map(|current| current.0.read_with(&lock().read()).clone()).unwrap_or_default();
        let (Edit::Set { value: text, .. } | Edit::Replace { text } | Edit::Remove { name: text }) = edit;
        edit.apply(&source_for(dom, element, text), &mut block).then(|| {
            let text = serialize(&block);
            self.table.claim(element).inline = Some(Box::new(InlineStyle { text: text.clone(), block: locked(block) }));
            text
        })
    }

    /// Parses the `style` attribute, unless it is as last seen.
    pub(crate) fn refresh_inline_style(&mut self, dom: &Dom, element: NodeId) {
        let text = dom.attribute(element, &local_name!("style"));
        let inline = &mut self.table.claim(element).inline;
        if inline.as_ref().map(|inline| inline.text.as_str()) != text {
            *inline = text.map(|text| {
                let block = locked(parse_block(&source_for(dom, element, text).context(), text));
                Box::new(InlineStyle { text: text.to_owned(), block })
            });
        }
    }
}
