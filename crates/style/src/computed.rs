//! What script reads of the cascade: <https://drafts.csswg.org/cssom/#resolved-values>.

use style::context::{StyleContext, ThreadLocalStyleContext};
use style::properties::{Importance, NonCustomPropertyId, PropertyDeclarationBlock, PropertyId, ShorthandId};
use style::selector_parser::SnapshotMap;
use style::stylesheets::CustomMediaEvaluator;
use style::stylist::{RegisterCustomPropertyResult, RuleInclusion};
use style::traversal::resolve_style;
use style::values::resolved;
use surefoot_dom::{Dom, DomError, NodeId, Result};

use crate::prefs::lock;
use crate::restyle::with_shared_context;
use crate::syntax::declarations::{Property, contract, parse_value};
use crate::syntax::extensions::EXTENSIONS;
use crate::syntax::{Source, media};
use crate::tree::{Node, enter};
use crate::{Arc, ComputedValues, PseudoElement, Styles, extension_value};

/// The longhands that a computed style lists.
pub fn computed_property_names() -> Vec<&'static str> {
    lock();
    let native = NonCustomPropertyId::iter().filter(|id| id.to_property_id().enabled_for_all_content());
    let mut names: Vec<_> = native.filter_map(NonCustomPropertyId::as_longhand).map(|id| id.name()).collect();
    names.retain(|name| !name.starts_with("-moz-"));
    names.extend(EXTENSIONS.iter().map(|extension| extension.name));
    names.sort_unstable_by_key(|name| (name.starts_with('-'), *name));
    names
}

/// A property's resolved value. `used` gives the value of a physical longhand when layout decides it.
pub fn computed_value(style: &ComputedValues, name: &str, used: &mut dyn FnMut(&str) -> Option<String>) -> String {
    match Property::find(name) {
        Some(Property::Native(id)) => match id.as_shorthand() {
            Ok(shorthand) => shorthand_value(style, shorthand, used),
            Err(id) => {
                let id = id.to_physical(style.writing_mode);
                let name = id.as_longhand().map_or("", |id| id.name());
                used(name).unwrap_or_else(|| as_chromium_writes(name, style.computed_value_to_string(id)))
            }
        },
        Some(Property::Extension(extension)) => {
            match extension_value(style, extension.name).as_deref().unwrap_or(extension.initial) {
                "currentcolor" => computed_value(style, "color", used),
                value => value.to_owned(),
            }
        }
        Some(Property::Shorthand(name, longhands)) => {
            contract(name, &longhands.iter().map(|name| computed_value(style, name, used)).collect::<Vec<_>>())
        }
        None => String::new(),
    }
}

fn as_chromium_writes(name: &str, value: String) -> String {
    match (name, value.as_str()) {
        ("text-align", "-moz-center" | "-moz-left" | "-moz-right") => value.replace("-moz-", "-webkit-"),
        ("animation-duration", "auto") => "0s".to_owned(),
        _ => value,
    }
}

/// The parts of the shorthands that Chromium writes without leaving out initial values.
fn full_form(shorthand: ShorthandId) -> Option<&'static str> {
    use ShorthandId::*;
    Some(match shorthand {
        Border | BorderTop | BorderRight | BorderBottom | BorderLeft => "-width -style -color",
        Outline => "-color -style -width",
        ListStyle => "-position -image -type",
        Flex => "-grow -shrink -basis",
        FlexFlow => "flex-direction flex-wrap",
        Background => "-color -image -repeat -attachment -position / -size -origin -clip",
        _ => return None,
    })
}

fn shorthand_value(
    style: &ComputedValues,
    shorthand: ShorthandId,
    used: &mut dyn FnMut(&str) -> Option<String>,
) -> String {
    if let Some(template) = full_form(shorthand) {
        let words = template.split(' ').map(|word| match word {
            "/" => word.to_owned(),
            _ if word.starts_with('-') => computed_value(style, &format!("{}{word}", shorthand.name()), used),
            _ => computed_value(style, word, used),
        });
        return words.collect::<Vec<_>>().join(" ");
    }
    let source = Source::blank();
    let mut block = PropertyDeclarationBlock::new();
    for id in shorthand.longhands().filter(|_| shorthand != ShorthandId::All) {
        let value = used(id.to_physical(style.writing_mode).name());
        match value.and_then(|value| parse_value(&source.context(), id.name(), &value)) {
            Some(mut parsed) => block.extend(parsed.drain(), Importance::Normal),
            None => {
                let for_property = PropertyId::NonCustom(shorthand.into());
                let mut context = resolved::Context { style, for_property, current_longhand: Some(id) };
                block.push(style.computed_or_resolved_declaration(id, Some(&mut context)), Importance::Normal)
            }
        };
    }
    let declarations: Vec<_> = block.declarations().iter().collect();
    let mut text = String::new();
    if shorthand.longhands_to_css(&declarations, &mut text).is_err() || text.is_empty() {
        // A logical shorthand resolves to physical longhands, which it cannot serialize.
        let mut values: Vec<_> = shorthand.longhands().map(|id| computed_value(style, id.name(), used)).collect();
        values.dedup();
        return if shorthand.longhands().count() == 2 { values.join(" ") } else { String::new() };
    }
    text
}

impl Styles {
    /// The style of an element or pseudo-element in an updated document, even if it is not rendered.
    pub fn resolve(&self, dom: &Dom, element: NodeId, pseudo: Option<PseudoElement>) -> Option<Arc<ComputedValues>> {
        let document = dom.owner_document(element);
        let stylist = &self.documents.get(&document).filter(|_| dom.is_connected(element))?.stylist;
        let published = pseudo.map_or_else(|| self.computed(element), |pseudo| self.pseudo(element, pseudo));
        if published.is_some() || dom.flat_ancestors(element).last() != Some(document) {
            return published.cloned();
        }
        with_shared_context(stylist, &SnapshotMap::new(), |shared| {
            enter(dom, Some(&self.table), || {
                let (node, all) = (Node(element), RuleInclusion::All);
                let mut context = StyleContext { shared, thread_local: &mut ThreadLocalStyleContext::new() };
                let styles = resolve_style(&mut context, node, all, Some(&PseudoElement::Before), None);
                let primary = styles.primary();
                let Some(pseudo) = pseudo else { return Some(primary.clone()) };
                let matched = if pseudo.is_eager() {
                    styles.pseudos.get(&pseudo).cloned()
                } else {
                    stylist.lazily_compute_pseudo_element_style(
                        &shared.guards,
                        node,
                        &pseudo,
                        all,
                        primary,
                        false,
                        None,
                    )
                };
                let empty = crate::prefs::locked(PropertyDeclarationBlock::new());
                matched.or_else(|| Some(stylist.compute_for_declarations::<Node>(&shared.guards, primary, empty)))
            })
        })
    }

    /// <https://drafts.csswg.org/cssom-view/#dom-mediaquerylist-matches>
    pub fn matches_media(&mut self, dom: &Dom, document: NodeId, queries: &str) -> bool {
        self.track_documents(dom);
        self.documents.get(&document).is_some_and(|styles| {
            let stylist = &styles.stylist;
            media::parse(queries).evaluate(stylist.device(), stylist.quirks_mode(), &mut CustomMediaEvaluator::none())
        })
    }

    /// <https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function>
    pub fn register_property(
        &mut self,
        dom: &Dom,
        document: NodeId,
        (name, syntax, inherits, initial): (&str, &str, bool, Option<&str>),
    ) -> Result<()> {
        self.track_documents(dom);
        let Some(styles) = self.documents.get_mut(&document) else { return Ok(()) };
        match styles.stylist.register_custom_property(&Source::blank().url, name, syntax, inherits, initial) {
            RegisterCustomPropertyResult::SuccessfullyRegistered => {
                dom.document_element(document).into_iter().for_each(|root| self.table.restyle_subtree(dom, root));
                Ok(())
            }
            RegisterCustomPropertyResult::AlreadyRegistered => {
                Err(DomError::new("InvalidModificationError", "The name provided has already been registered."))
            }
            _ => Err(DomError::new("SyntaxError", "The name, syntax or initial value is not valid.")),
        }
    }
}
