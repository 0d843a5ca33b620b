//! The states that selectors, layout and the semantic graph read from an element.

use bitflags::bitflags;

use crate::{Change, Dom, NodeId};

bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct ElementState: u64 {
        const HOVER = 1;
        const ACTIVE = 1 << 1;
        const FOCUS = 1 << 2;
        const FOCUS_VISIBLE = 1 << 3;
        const FOCUS_WITHIN = 1 << 4;
        /// Checkedness, or the selectedness of an option. Follows its attribute until `DIRTY_CHECKEDNESS` is set.
        const CHECKED = 1 << 5;
        const DIRTY_CHECKEDNESS = 1 << 6;
        const INDETERMINATE = 1 << 7;
        const VALID = 1 << 8;
        const INVALID = 1 << 9;
        const USER_VALID = 1 << 10;
        const USER_INVALID = 1 << 11;
        const IN_RANGE = 1 << 12;
        const OUT_OF_RANGE = 1 << 13;
        const DEFINED = 1 << 14;
        const MODAL = 1 << 15;
        const POPOVER_OPEN = 1 << 16;
        const TARGET = 1 << 17;
        const FULLSCREEN = 1 << 18;
        const TOP_LAYER = 1 << 19;
        /// A custom element whose definition is form-associated, which lets it be disabled.
        const FORM_ASSOCIATED = 1 << 20;
        /// Flips whenever the custom states change, so that journals report it.
        const CUSTOM_STATES = 1 << 24;

        // This crate computes the rest from attributes, values and ancestors.
        const DISABLED = 1 << 32;
        const ENABLED = 1 << 33;
        const REQUIRED = 1 << 34;
        const OPTIONAL = 1 << 35;
        /// Only for text controls and elements that themselves have `contenteditable`. All else is read-only.
        const READ_WRITE = 1 << 36;
        const LINK = 1 << 37;
        const OPEN = 1 << 38;
        const DEFAULT = 1 << 39;
        const PLACEHOLDER_SHOWN = 1 << 40;
    }
}

impl ElementState {
    pub(crate) const COMPUTED: Self = Self::from_bits_truncate(u64::MAX << 32);

    /// The state with a name such as `focus-visible`.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        let spelled = |name: &str| {
            name.bytes().eq(keyword.bytes().map(|byte| match byte {
                b'-' => b'_',
                _ => byte.to_ascii_uppercase(),
            }))
        };
        Self::all().iter_names().find(|(name, _)| spelled(name)).map(|(_, state)| state)
    }
}

impl Dom {
    /// Empty for a node that is not an element.
    #[inline]
    pub fn state(&self, node: NodeId) -> ElementState {
        self.element(node).map_or(ElementState::empty(), |element| element.state)
    }

    #[inline]
    pub fn has_state(&self, node: NodeId, state: ElementState) -> bool {
        self.state(node).contains(state)
    }

    pub fn set_state(&mut self, node: NodeId, state: ElementState, on: bool) {
        let old = self.state(node);
        self.replace_state(node, if on { old | state } else { old - state });
        if state.contains(ElementState::FORM_ASSOCIATED) {
            self.compute_state(node);
        }
    }

    /// The names that `:state()` matches.
    pub fn custom_states(&self, node: NodeId) -> &[String] {
        self.rare(node).map_or(&[], |rare| &rare.custom_states)
    }

    pub fn set_custom_states(&mut self, node: NodeId, names: Vec<String>) {
        let Some(rare) = self.rare_mut(node).filter(|rare| rare.custom_states != names) else { return };
        rare.custom_states = names;
        self.replace_state(node, self.state(node) ^ ElementState::CUSTOM_STATES);
    }

    pub(crate) fn replace_state(&mut self, node: NodeId, state: ElementState) {
        let Some(element) = self.element_mut(node) else { return };
        let old = std::mem::replace(&mut element.state, state);
        if old != state {
            self.tree_version += u64::from((old ^ state).contains(ElementState::CHECKED));
            self.record(node, Change::State { node, old });
        }
    }
}
