//! What selectors test on an element: <https://drafts.csswg.org/selectors/>.

use std::num::NonZeroUsize;
use std::ptr::NonNull;

use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::{BLOOM_HASH_MASK, BloomFilter};
use selectors::matching::{ElementSelectorFlags, MatchingContext};
use selectors::{Element, OpaqueElement};
use style::CaseSensitivityExt;
use style::dom::TElement;
use style::selector_parser::{NonTSPseudoClass, PseudoElement, SelectorImpl};
use style::values::{AtomIdent, AtomString};
use stylo_dom::ElementState as StyloState;
use surefoot_dom::{ElementState, LocalName, Namespace, local_name};

use super::Node;
use crate::syntax::selectors::lowered_pseudo;

const STATES: [(ElementState, StyloState); 27] = [
    (ElementState::HOVER, StyloState::HOVER),
    (ElementState::ACTIVE, StyloState::ACTIVE),
    (ElementState::FOCUS, StyloState::FOCUS),
    (ElementState::FOCUS_VISIBLE, StyloState::FOCUSRING),
    (ElementState::FOCUS_WITHIN, StyloState::FOCUS_WITHIN),
    (ElementState::CHECKED, StyloState::CHECKED),
    (ElementState::INDETERMINATE, StyloState::INDETERMINATE),
    (ElementState::VALID, StyloState::VALID),
    (ElementState::INVALID, StyloState::INVALID),
    (ElementState::USER_VALID, StyloState::USER_VALID),
    (ElementState::USER_INVALID, StyloState::USER_INVALID),
    (ElementState::IN_RANGE, StyloState::INRANGE),
    (ElementState::OUT_OF_RANGE, StyloState::OUTOFRANGE),
    (ElementState::DEFINED, StyloState::DEFINED),
    (ElementState::MODAL, StyloState::MODAL),
    (ElementState::POPOVER_OPEN, StyloState::POPOVER_OPEN),
    (ElementState::TARGET, StyloState::URLTARGET),
    (ElementState::FULLSCREEN, StyloState::FULLSCREEN),
    (ElementState::DISABLED, StyloState::DISABLED),
    (ElementState::ENABLED, StyloState::ENABLED),
    (ElementState::REQUIRED, StyloState::REQUIRED),
    (ElementState::OPTIONAL, StyloState::OPTIONAL_),
    (ElementState::READ_WRITE, StyloState::READWRITE),
    (ElementState::LINK, StyloState::UNVISITED),
    (ElementState::OPEN, StyloState::OPEN),
    (ElementState::DEFAULT, StyloState::DEFAULT),
    (ElementState::PLACEHOLDER_SHOWN, StyloState::PLACEHOLDER_SHOWN),
];

pub(crate) fn element_state(state: ElementState) -> StyloState {
    // Nearly every element is in this state, and Stylo asks often.
    if state == ElementState::DEFINED {
        return StyloState::DEFINED | StyloState::READONLY;
    }
    let mut result = if state.contains(ElementState::READ_WRITE) { StyloState::empty() } else { StyloState::READONLY };
    for &(ours, theirs) in &STATES {
        if state.contains(ours) {
            result |= theirs;
        }
    }
    result
}

/// The inner and outer names in `exportparts`: <https://drafts.csswg.org/css-shadow-parts/#exportparts-attr>.
pub(super) fn exported_parts(element: &surefoot_dom::Element) -> impl Iterator<Item = (&str, &str)> {
    let mappings = element.attribute(&local_name!("exportparts")).into_iter().flat_map(|value| value.split(','));
    mappings.map(|mapping| mapping.split_once(':').unwrap_or((mapping, mapping))).map(|(a, b)| (a.trim(), b.trim()))
}

impl Node {
    fn is_right_to_left(self) -> bool {
        let dom = self.dom();
        let directions = std::iter::successors(Some(self.0), |&node| dom.parent_or_host(node))
            .filter_map(|node| dom.attribute(node, &local_name!("dir")));
        { directions }
            .find(|dir| ["ltr", "rtl", "auto"].iter().any(|known| dir.eq_ignore_ascii_case(known)))
            .is_some_and(|dir| dir.eq_ignore_ascii_case("rtl"))
    }
}

impl Element for Node {
    type Impl = SelectorImpl;

    fn opaque(&self) -> OpaqueElement {
        let bits = NonZeroUsize::new(self.0.to_bits() as usize).expect("a generation is never zero");
        OpaqueElement::from_non_null_ptr(NonNull::without_provenance(bits))
    }

    #[inline]
    fn parent_element(&self) -> Option<Self> {
        self.dom().parent_element(self.0).map(Self)
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        self.dom().parent(self.0).is_some_and(|parent| self.dom().shadow(parent).is_some())
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        self.dom().host(self.dom().containing_shadow_root(self.0)?).map(Self)
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.dom().previous_element_sibling(self.0).map(Self)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.dom().next_element_sibling(self.0).map(Self)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.dom().element_children(self.0).next().map(Self)
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.data().is_html() && self.dom().document(self.0).is_html()
    }

    #[inline]
    fn has_local_name(&self, name: &LocalName) -> bool {
        self.data().local_name() == name
    }

    fn has_namespace(&self, namespace: &Namespace) -> bool {
        self.data().namespace() == namespace
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.has_local_name(other.data().local_name()) && self.has_namespace(other.data().namespace())
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&style::Namespace>,
        name: &style::LocalName,
        operation: &AttrSelectorOperation<&AtomString>,
    ) -> bool {
        self.data().attributes().iter().any(|attribute| {
            attribute.name.local == name.0
                && !matches!(namespace, NamespaceConstraint::Specific(wanted) if wanted.0 != attribute.name.ns)
                && operation.eval_str(&attribute.value)
        })
    }

    fn match_non_ts_pseudo_class(&self, class: &NonTSPseudoClass, _: &mut MatchingContext<SelectorImpl>) -> bool {
        match class {
            NonTSPseudoClass::Lang(range) => self.match_element_lang(None, range),
            NonTSPseudoClass::CustomState(state) => self.has_custom_state(&state.0),
            _ => self.state().intersects(class.state_flag()),
        }
    }

    fn match_pseudo_element(&self, _: &PseudoElement, _: &mut MatchingContext<SelectorImpl>) -> bool {
        false
    }

    fn apply_selector_flags(&self, flags: ElementSelectorFlags) {
        let (Some(table), Some(entry)) = (self.table(), self.entry()) else { return };
        entry.add_flags(flags.for_self());
        if flags.contains(ElementSelectorFlags::HAS_EMPTY_SELECTOR) {
            entry.was_empty.set(self.is_empty());
        }
        if flags.intersects(
            ElementSelectorFlags::ANCHORS_RELATIVE_SELECTOR
                | ElementSelectorFlags::ANCHORS_RELATIVE_SELECTOR_NON_SUBJECT,
        ) {
            table.has_anchors.set(true);
        }
        if let Some(parent) = self.dom().parent(self.0).and_then(|parent| table.get(parent)) {
            parent.add_flags(flags.for_parent());
        }
    }

    fn is_link(&self) -> bool {
        self.data().state().contains(ElementState::LINK)
    }

    fn is_html_slot_element(&self) -> bool {
        self.dom().is_html(self.0, &local_name!("slot"))
    }

    fn assigned_slot(&self) -> Option<Self> {
        self.dom().assigned_slot(self.0).map(Self)
    }

    fn has_id(&self, id: &AtomIdent, case: CaseSensitivity) -> bool {
        self.data().id().is_some_and(|own| case.eq_atom(own, id))
    }

    #[inline]
    fn has_class(&self, name: &AtomIdent, case: CaseSensitivity) -> bool {
        self.data().classes().iter().any(|class| case.eq_atom(class, name))
    }

    fn has_custom_state(&self, name: &AtomIdent) -> bool {
        match lowered_pseudo(name) {
            Some(":dir(rtl)") => self.is_right_to_left(),
            Some(":dir(ltr)") => !self.is_right_to_left(),
            Some(":in-range") => self.data().state().contains(ElementState::IN_RANGE),
            _ => self.dom().custom_states(self.0).iter().any(|state| state.as_str() == &*name.0),
        }
    }

    fn imported_part(&self, name: &AtomIdent) -> Option<AtomIdent> {
        exported_parts(self.data()).find(|(_, outer)| **outer == *name.0).map(|(inner, _)| inner.into())
    }

    fn is_part(&self, name: &AtomIdent) -> bool {
        let parts = self.data().attribute(&local_name!("part")).unwrap_or_default();
        parts.split_ascii_whitespace().any(|part| *part == *name.0)
    }

    fn is_empty(&self) -> bool {
        let dom = self.dom();
        dom.children(self.0).all(|child| !dom.is_element(child) && dom.text(child).is_none_or(str::is_empty))
    }

    fn is_root(&self) -> bool {
        self.dom().parent(self.0).is_some_and(|parent| self.dom().is_document(parent))
    }

    fn add_element_unique_hashes(&self, filter: &mut BloomFilter) -> bool {
        style::bloom::each_relevant_element_hash(*self, |hash| filter.insert_hash(hash & BLOOM_HASH_MASK));
        true
    }
}
