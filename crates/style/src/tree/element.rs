//! An element's inputs to the cascade, and where Stylo keeps its results.

use app_units::Au;
use euclid::default::Size2D;
use selectors::matching::{ElementSelectorFlags, VisitedHandlingMode};
use selectors::sink::Push;
use style::applicable_declarations::ApplicableDeclarationBlock;
use style::context::SharedStyleContext;
use style::data::{ElementDataMut, ElementDataRef};
use style::dom::{LayoutIterator, TElement, TNode};
use style::properties::PropertyDeclarationBlock;
use style::rule_tree::{CascadeLevel, CascadeOrigin};
use style::selector_parser::{AttrValue, Lang, PseudoElement, extended_filtering};
use style::servo_arc::{Arc, ArcBorrow};
use style::shared_lock::Locked;
use style::stylesheets::layer_rule::LayerOrder;
use style::values::computed::Display;
use style::values::{AtomIdent, GenericAtomIdent};
use surefoot_dom::{Atom, LocalName, Namespace, local_name, ns};

use super::Node;
use super::matching::{element_state, exported_parts};

type Block = Locked<PropertyDeclarationBlock>;

pub(crate) struct FlatChildren(Option<Node>);

impl Iterator for FlatChildren {
    type Item = Node;

    fn next(&mut self) -> Option<Node> {
        let node = self.0?;
        self.0 = node.dom().flat_next_sibling(node.0).map(Node);
        Some(node)
    }
}

impl TElement for Node {
    type ConcreteNode = Self;
    type TraversalChildrenIterator = FlatChildren;

    fn as_node(&self) -> Self {
        *self
    }

    fn traversal_children(&self) -> LayoutIterator<FlatChildren> {
        LayoutIterator(FlatChildren(self.dom().flat_first_child(self.0).map(Self)))
    }

    fn inheritance_parent(&self) -> Option<Self> {
        TNode::traversal_parent(self)
    }

    fn is_html_element(&self) -> bool {
        self.data().is_html()
    }

    fn is_mathml_element(&self) -> bool {
        *self.data().namespace() == ns!(mathml)
    }

    fn is_svg_element(&self) -> bool {
        self.data().is_svg()
    }

    fn slotted_nodes(&self) -> &[Self] {
        Self::slice(self.dom().assigned_nodes(self.0))
    }

    fn style_attribute(&self) -> Option<ArcBorrow<'_, Block>> {
        Some(self.entry()?.inline.as_ref()?.block.borrow_arc())
    }

    // The traversal adds animated values after it has computed the style without them.
    fn animation_rule(&self, _: &SharedStyleContext) -> Option<Arc<Block>> {
        None
    }

    fn transition_rule(&self, _: &SharedStyleContext) -> Option<Arc<Block>> {
        None
    }

    fn may_have_animations(&self) -> bool {
        false
    }

    fn has_animations(&self, _: &SharedStyleContext) -> bool {
        self.entry().is_some_and(|entry| entry.animated.get())
    }

    fn has_css_animations(&self, context: &SharedStyleContext, _: Option<PseudoElement>) -> bool {
        self.has_animations(context)
    }

    fn has_css_transitions(&self, context: &SharedStyleContext, _: Option<PseudoElement>) -> bool {
        self.has_animations(context)
    }

    fn state(&self) -> stylo_dom::ElementState {
        element_state(self.data().state())
    }

    fn has_part_attr(&self) -> bool {
        self.data().has_attribute(&local_name!("part"))
    }

    fn exports_any_part(&self) -> bool {
        exported_parts(self.data()).next().is_some()
    }

    fn id(&self) -> Option<&Atom> {
        self.data().id()
    }

    fn each_class<F: FnMut(&AtomIdent)>(&self, callback: F) {
        self.data().classes().iter().map(AtomIdent::cast).for_each(callback);
    }

    fn each_custom_state<F: FnMut(&AtomIdent)>(&self, _: F) {}

    fn each_part<F: FnMut(&AtomIdent)>(&self, mut callback: F) {
        for part in self.data().attribute(&local_name!("part")).unwrap_or_default().split_ascii_whitespace() {
            callback(&part.into());
        }
    }

    fn each_exported_part<F: FnMut(&AtomIdent)>(&self, name: &AtomIdent, mut callback: F) {
        for (_, outer) in exported_parts(self.data()).filter(|(inner, _)| **inner == *name.0) {
            callback(&outer.into());
        }
    }

    fn each_attr_name<F: FnMut(&style::LocalName)>(&self, mut callback: F) {
        for attribute in self.data().attributes() {
            callback(GenericAtomIdent::cast(&attribute.name.local));
        }
    }

    fn has_dirty_descendants(&self) -> bool {
        self.entry().is_some_and(|entry| entry.dirty_descendants.get())
    }

    unsafe fn set_dirty_descendants(&self) {
        if let Some(entry) = self.entry() {
            entry.dirty_descendants.set(true);
        }
    }

    unsafe fn unset_dirty_descendants(&self) {
        if let Some(entry) = self.entry() {
            entry.dirty_descendants.set(false);
        }
    }

    fn has_snapshot(&self) -> bool {
        self.entry().is_some_and(|entry| entry.has_snapshot.get())
    }

    // Each snapshot is handled exactly once, before the traversal.
    fn handled_snapshot(&self) -> bool {
        false
    }

    unsafe fn set_handled_snapshot(&self) {}

    fn store_children_to_process(&self, _: isize) {
        unreachable!("there is no bottom-up traversal")
    }

    fn did_process_child(&self) -> isize {
        unreachable!("there is no bottom-up traversal")
    }

    unsafe fn ensure_data(&self) -> ElementDataMut<'_> {
        let entry = self.entry().expect("connected elements have entries");
        entry.has_data.set(true);
        entry.data.borrow_mut()
    }

    unsafe fn clear_data(&self) {
        if let Some(entry) = self.entry() {
            entry.clear_data();
        }
    }

    fn has_data(&self) -> bool {
        self.entry().is_some_and(|entry| entry.has_data.get())
    }

    fn borrow_data(&self) -> Option<ElementDataRef<'_>> {
        self.entry().filter(|entry| entry.has_data.get()).map(|entry| entry.data.borrow())
    }

    fn mutate_data(&self) -> Option<ElementDataMut<'_>> {
        self.entry().filter(|entry| entry.has_data.get()).map(|entry| entry.data.borrow_mut())
    }

    fn skip_item_display_fixup(&self) -> bool {
        false
    }

    fn shadow_root(&self) -> Option<Self> {
        self.dom().shadow_root(self.0).map(Self)
    }

    fn containing_shadow(&self) -> Option<Self> {
        self.dom().containing_shadow_root(self.0).map(Self)
    }

    fn lang_attr(&self) -> Option<AttrValue> {
        let element = self.data();
        let name = local_name!("lang");
        element.attribute_ns(&ns!(xml), &name).or_else(|| element.attribute(&name)).map(AttrValue::from)
    }

    fn match_element_lang(&self, own: Option<Option<AttrValue>>, range: &Lang) -> bool {
        let ancestors = std::iter::successors(self.parent_element_or_host(), Self::parent_element_or_host);
        let language = own.unwrap_or_else(|| self.lang_attr()).or_else(|| { ancestors }.find_map(|a| a.lang_attr()));
        language.is_some_and(|language| extended_filtering(language.as_ref(), range))
    }

    fn is_html_document_body_element(&self) -> bool {
        let dom = self.dom();
        dom.is_html(self.0, &local_name!("body")) && dom.body(dom.owner_document(self.0)) == Some(self.0)
    }

    fn synthesize_presentational_hints_for_legacy_attributes<V>(&self, _: VisitedHandlingMode, hints: &mut V)
    where
        V: Push<ApplicableDeclarationBlock>,
    {
        let Some(table) = self.table() else { return };
        let container = table.container_sizes.get(&self.0).copied();
        if let Some(block) = table.hints.borrow_mut().block(self.dom(), self.0, container) {
            let level = CascadeLevel::new(CascadeOrigin::PresHints);
            hints.push(ApplicableDeclarationBlock::from_declarations(block, level, LayerOrder::root()));
        }
    }

    fn local_name(&self) -> &LocalName {
        self.data().local_name()
    }

    fn namespace(&self) -> &Namespace {
        self.data().namespace()
    }

    fn query_container_size(&self, _: &Display) -> Size2D<Option<Au>> {
        let size = self.table().and_then(|table| table.container_sizes.get(&self.0));
        Size2D::new(size.map(|size| size.width), size.map(|size| size.height))
    }

    fn has_selector_flags(&self, flags: ElementSelectorFlags) -> bool {
        self.entry().is_some_and(|entry| entry.flags().contains(flags))
    }

    fn relative_selector_search_direction(&self) -> ElementSelectorFlags {
        let flags = self.entry().map_or(ElementSelectorFlags::empty(), |entry| entry.flags());
        flags & ElementSelectorFlags::RELATIVE_SELECTOR_SEARCH_DIRECTION_ANCESTOR_SIBLING
    }

    fn get_attr(&self, name: &style::LocalName, namespace: &style::Namespace) -> Option<String> {
        self.data().attribute_ns(namespace, name).map(str::to_owned)
    }
}
