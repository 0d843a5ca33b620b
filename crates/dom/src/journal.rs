//! The lists of changes from which style, layout and the semantic graph update themselves.

use crate::{Dom, ElementState, NodeId, QualName};

/// A longer journal collapses into [`Change::Everything`].
const MAX_CHANGES: usize = 1 << 16;
const MAX_NOTABLE: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Style,
    Layout,
    Semantic,
}

/// Something that happened to a connected node of an active document. The node may have been removed since.
#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    /// The root of an inserted subtree.
    Inserted {
        node: NodeId,
    },
    /// The root of a removed subtree. Unlike every other handle in a journal, `node` may have been freed.
    Removed {
        node: NodeId,
        parent: NodeId,
    },
    Attribute {
        node: NodeId,
        name: QualName,
        old: Option<Box<str>>,
    },
    Text {
        node: NodeId,
    },
    State {
        node: NodeId,
        old: ElementState,
    },
    /// The dirty value of a control.
    Value {
        node: NodeId,
    },
    /// The flat-tree children of this slot or new shadow host were replaced.
    FlatChildren {
        node: NodeId,
    },
    NaturalSize {
        node: NodeId,
    },
    ContentDocument {
        node: NodeId,
    },
    /// The element has a new kind of listener. Only [`Reader::Semantic`] is told.
    Listeners {
        node: NodeId,
    },
    /// Too much changed to list: forget all that is known about every document.
    Everything,
}

impl Change {
    /// The node that changed. For a removal that is the parent.
    pub fn subject(&self) -> Option<NodeId> {
        match *self {
            Self::Removed { parent, .. } => Some(parent),
            Self::Inserted { node }
            | Self::Attribute { node, .. }
            | Self::Text { node }
            | Self::State { node, .. }
            | Self::Value { node }
            | Self::FlatChildren { node }
            | Self::NaturalSize { node }
            | Self::Listeners { node }
            | Self::ContentDocument { node } => Some(node),
            Self::Everything => None,
        }
    }

    /// Whether a run's evidence tells of it. Classes, styles and typed values are left to the snapshots.
    fn is_notable(&self, dom: &Dom) -> bool {
        match self {
            Self::Inserted { .. } | Self::Removed { .. } | Self::Text { .. } => true,
            Self::State { node, old } => (*old ^ dom.state(*node)).contains(ElementState::CHECKED),
            Self::Attribute { name, .. } => matches!(
                &*name.local,
                "disabled" | "hidden" | "open" | "aria-checked" | "aria-disabled" | "aria-expanded" | "aria-invalid"
            ),
            _ => false,
        }
    }
}

#[derive(Default)]
pub(crate) struct Journals {
    lists: [Vec<Change>; 3],
    /// The first of the notable changes, and how many came after them.
    notable: (Vec<Change>, u32),
    pub generation: u64,
}

impl Dom {
    /// Moves on every change to an active document.
    pub fn generation(&self) -> u64 {
        self.journals.generation
    }

    /// Moves whenever the children of any node change, connected or not.
    pub fn structure_version(&self) -> u64 {
        self.structure_version
    }

    /// Moves with [`Dom::structure_version`], and also when any attribute or checkedness changes.
    pub fn tree_version(&self) -> u64 {
        self.tree_version
    }

    /// Moves the generation for a change that lives outside the tree, such as a style sheet edit.
    pub fn touch(&mut self) {
        self.journals.generation += 1;
    }

    pub fn has_changes(&self, reader: Reader) -> bool {
        !self.journals.lists[reader as usize].is_empty()
    }

    /// The changes to all documents since this reader last asked, oldest first.
    pub fn take_changes(&mut self, reader: Reader) -> Vec<Change> {
        let mut changes = std::mem::take(&mut self.journals.lists[reader as usize]);
        changes.retain(|change| change.subject().is_none_or(|node| self.is_alive(node)));
        changes
    }

    /// For a run's evidence, with the number of those that were too many to list. Any node may have been freed.
    pub fn take_notable_changes(&mut self) -> (Vec<Change>, u32) {
        std::mem::take(&mut self.journals.notable)
    }

    pub(crate) fn record(&mut self, node: NodeId, change: Change) {
        if !self.is_in_active_document(node) {
            return;
        }
        self.journals.generation += 1;
        if change.is_notable(self) {
            let (listed, unlisted) = &mut self.journals.notable;
            if listed.len() < MAX_NOTABLE {
                listed.push(change.clone())
            } else {
                *unlisted = unlisted.saturating_add(1)
            }
        }
        self.journals.lists.iter_mut().for_each(|list| append(list, change.clone()));
    }

    /// Nothing is drawn differently for it, so the generation stays.
    pub(crate) fn record_listeners(&mut self, node: NodeId) {
        if self.is_in_active_document(node) {
            append(&mut self.journals.lists[Reader::Semantic as usize], Change::Listeners { node });
        }
    }
}

fn append(list: &mut Vec<Change>, change: Change) {
    if list.len() >= MAX_CHANGES {
        *list = vec![Change::Everything];
    } else if !matches!(list.first(), Some(Change::Everything)) {
        list.push(change);
    }
}
