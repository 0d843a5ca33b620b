//! What elements looked like before their attributes and states changed, from which Stylo finds what to restyle.

use rustc_hash::FxHashMap;
use selectors::matching::SelectorCaches;
use style::attr::{AttrIdentifier, AttrValue};
use style::dom::{TElement, TNode};
use style::invalidation::element::element_wrapper::ElementSnapshot;
use style::invalidation::element::invalidation_map::{Dependency, DependencyInvalidationKind};
use style::selector_parser::{ServoElementSnapshot, SnapshotMap};
use style::stylist::{CascadeData, Stylist};
use style::values::GenericAtomIdent;
use surefoot_dom::{Atom, Dom, ElementState, NodeId, QualName, local_name, ns};

use super::relations::Relations;
use super::with_shared_context;
use crate::Styles;
use crate::tree::{Node, Table, element_state, enter};

#[derive(Default)]
struct Past<'a> {
    state: Option<ElementState>,
    attributes: Vec<(&'a QualName, Option<&'a str>)>,
}

#[derive(Default)]
pub(super) struct Snapshots<'a> {
    pasts: FxHashMap<NodeId, Past<'a>>,
}

pub(super) struct BuiltSnapshots {
    pub map: SnapshotMap,
    elements: Vec<NodeId>,
}

impl<'a> Snapshots<'a> {
    pub fn note_state(&mut self, element: NodeId, old: ElementState) {
        self.pasts.entry(element).or_default().state.get_or_insert(old);
    }

    pub fn note_attribute(&mut self, element: NodeId, name: &'a QualName, old: Option<&'a str>) {
        let attributes = &mut self.pasts.entry(element).or_default().attributes;
        if attributes.iter().all(|(known, _)| *known != name) {
            attributes.push((name, old));
        }
    }

    pub fn build(self, dom: &Dom, table: &Table) -> BuiltSnapshots {
        let mut built = BuiltSnapshots { map: SnapshotMap::new(), elements: Vec::new() };
        for (element, past) in self.pasts {
            let Some(entry) = table.get(element) else { continue };
            // An element without a style still matters to the `:has()` of its ancestors.
            if entry.has_data.get() || table.has_anchors.get() || dom.flat_parent(element).is_none() {
                entry.has_snapshot.set(true);
                built.map.insert(Node(element).opaque(), past.snapshot(dom, element));
                built.elements.push(element);
            }
        }
        built
    }
}

impl Past<'_> {
    fn snapshot(&self, dom: &Dom, element: NodeId) -> ServoElementSnapshot {
        let mut snapshot = ServoElementSnapshot { state: self.state.map(element_state), ..Default::default() };
        // Stylo's invalidation for changed rules reads the attributes even when only the state changed.
        let current = dom.attributes(element).iter().map(|attribute| (&attribute.name, attribute.value.as_str()));
        let unchanged = current.filter(|(name, _)| self.attributes.iter().all(|(changed, _)| changed != name));
        let changed = self.attributes.iter().filter_map(|&(name, old)| Some((name, old?)));
        snapshot.attrs = Some(unchanged.chain(changed).map(|(name, value)| stylo_attribute(name, value)).collect());
        for (name, _) in &self.attributes {
            snapshot.changed_attrs.push(GenericAtomIdent(name.local.clone()));
            match name.local {
                local_name!("class") => snapshot.class_changed = true,
                local_name!("id") => snapshot.id_changed = true,
                _ => snapshot.other_attributes_changed = true,
            }
        }
        snapshot
    }
}

fn stylo_attribute(name: &QualName, value: &str) -> (AttrIdentifier, AttrValue) {
    let local_name = GenericAtomIdent(name.local.clone());
    let namespace = GenericAtomIdent(name.ns.clone());
    let value = match name.local {
        _ if name.ns != ns!() => AttrValue::String(value.to_owned()),
        local_name!("class") | local_name!("part") => AttrValue::from_serialized_tokenlist(value.to_owned()),
        local_name!("id") => AttrValue::Atom(value.into()),
        _ => AttrValue::String(value.to_owned()),
    };
    (AttrIdentifier { name: local_name.clone(), local_name, namespace, prefix: None }, value)
}

impl BuiltSnapshots {
    pub fn invalidate(self, dom: &Dom, styles: &Styles, relations: &mut Relations) {
        let table = &styles.table;
        for (&document, document_styles) in &styles.documents {
            let stylist = &document_styles.stylist;
            let mut caches = SelectorCaches::default();
            with_shared_context(stylist, &self.map, |context| {
                enter(dom, Some(table), || {
                    for &element in self.elements.iter().filter(|&&element| dom.owner_document(element) == document) {
                        let node = Node(element);
                        match node.mutate_data() {
                            Some(mut data) => drop(data.invalidate_style_if_needed(node, context, None, &mut caches)),
                            None if dom.flat_parent(element).is_none() => relations.restyle_onward(element),
                            None => {}
                        }
                        table.mark_path(dom, element);
                        self.invalidate_relations(dom, stylist, element, relations);
                    }
                });
            });
        }
        for entry in self.elements.iter().filter_map(|&element| table.get(element)) {
            entry.has_snapshot.set(false);
        }
    }

    /// Handles what Stylo leaves to its embedder: `:has()`, `:nth-child(of)` and `::part()`.
    fn invalidate_relations(&self, dom: &Dom, stylist: &Stylist, element: NodeId, relations: &mut Relations) {
        let node = Node(element);
        let Some(snapshot) = self.map.get(&node) else { return };
        relations.counted_element_changed(element);
        if dom.shadow_root(element).is_some() && stylist.any_applicable_rule_data(node, CascadeData::any_part_rule) {
            relations.restyle_parts(element);
        }
        if !relations.uses_has() {
            return;
        }
        stylist.for_each_cascade_data_with_scope(node, |rules, _| {
            each_has_dependency(rules, stylist, node, snapshot, &mut |dependency| {
                relations.relative_changed(element);
                // In `:has(:is(.a .b))`, the `.a` may be above or before the anchor.
                if dependency.selector_offset > 0
                    && matches!(dependency.invalidation_kind(), DependencyInvalidationKind::Normal(_))
                {
                    relations.restyle_onward(element);
                }
            });
        });
    }
}

/// Visits the parts of `:has()` selectors that name something which changed on the element.
fn each_has_dependency(
    rules: &CascadeData,
    stylist: &Stylist,
    node: Node,
    snapshot: &ServoElementSnapshot,
    visit: &mut dyn FnMut(&Dependency),
) {
    let map = rules.relative_selector_invalidation_map();
    let quirks = stylist.quirks_mode();
    let mut old_classes: Vec<Atom> = Vec::new();
    if snapshot.class_changed {
        let mut new_classes = Vec::new();
        snapshot.each_class(|class| old_classes.push(class.0.clone()));
        node.each_class(|class| new_classes.push(class.0.clone()));
        let toggled =
            old_classes.iter().chain(&new_classes).filter(|c| old_classes.contains(c) != new_classes.contains(c));
        toggled.filter_map(|class| map.class_to_selector.get(class, quirks)).flatten().for_each(&mut *visit);
    }
    let old_id = snapshot.id_changed.then(|| snapshot.id_attr()).flatten();
    if snapshot.id_changed {
        let ids = old_id.into_iter().chain(node.id());
        ids.filter_map(|id| map.id_to_selector.get(id, quirks)).flatten().for_each(&mut *visit);
    }
    let attributes = snapshot.changed_attrs.iter();
    attributes.filter_map(|name| map.other_attribute_affecting_selectors.get(name)).flatten().for_each(&mut *visit);
    if let Some(old) = snapshot.state {
        let changed = old ^ node.state();
        map.state_affecting_selectors.lookup_with_additional(node, quirks, old_id, &old_classes, changed, |entry| {
            if entry.state.intersects(changed) {
                visit(&entry.dep);
            }
            true
        });
    }
}
