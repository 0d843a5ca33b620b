//! The outline and accessible names, kept until a change could alter them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use surefoot_dom::{Change, Dom, ElementState, NodeId};

use crate::Rendering;
use crate::outline::Outline;
use crate::words::fold;

#[derive(Debug, Default)]
pub(crate) struct Name {
    pub text: String,
    pub folded: String,
}

impl Name {
    pub fn new(text: String) -> Rc<Self> {
        Rc::new(Self { folded: fold(&text), text })
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    /// Names that depend only on the element and what is inside it. Any other name is worked out when asked for.
    names: FxHashMap<NodeId, Rc<Name>>,
    /// By node index, a digest of the styles that names depend on, which change without the journal.
    looks: Vec<u64>,
    /// Elements that did not appear when the pointer was last on them.
    pub unrevealed: FxHashSet<NodeId>,
    /// The latest outline, and the top document and generation that it was read at.
    outline: Rc<Outline>,
    read_at: Option<(NodeId, (u64, u64))>,
}

impl Cache {
    pub fn outline(&mut self, rendering: &Rendering, document: NodeId) -> Rc<Outline> {
        let now = Some((document, rendering.generation()));
        if std::mem::replace(&mut self.read_at, now) != now {
            let outline = Outline::read(rendering, document, self);
            if outline.owners != self.outline.owners {
                self.names.clear();
            }
            self.outline = Rc::new(outline);
        }
        self.outline.clone()
    }

    pub fn name(&self, node: NodeId) -> Option<Rc<Name>> {
        self.names.get(&node).cloned()
    }

    pub fn keep_name(&mut self, node: NodeId, name: Rc<Name>) {
        self.names.insert(node, name);
    }

    pub fn apply(&mut self, dom: &Dom, changes: &[Change]) {
        self.unrevealed.retain(|&node| dom.is_alive(node));
        if self.names.is_empty() {
            return;
        }
        let mut forgotten = FxHashSet::default();
        let mut removed = false;
        for change in changes {
            removed |= matches!(change, Change::Removed { .. });
            match (change, change.subject()) {
                (&Change::State { node, old }, _) if !(dom.state(node) ^ old).contains(ElementState::CHECKED) => {}
                (_, None) => self.names.clear(),
                (_, Some(node)) => {
                    for changed in dom.shadow_including_ancestors(node).chain(dom.flat_ancestors(node)) {
                        if forgotten.insert(changed) {
                            self.names.remove(&changed);
                        }
                    }
                    // What happened to it while it was out of the document is in no journal.
                    if matches!(change, Change::Inserted { .. }) {
                        dom.shadow_including_descendants(node).for_each(|inner| drop(self.names.remove(&inner)));
                    }
                }
            }
        }
        if removed {
            self.names.retain(|&node, _| dom.is_alive(node) && dom.is_in_active_document(node));
        }
    }

    /// Notes how an element is styled now. If that is news, the names that include it are forgotten.
    pub fn note_look(&mut self, dom: &Dom, node: NodeId, digest: u64) {
        if self.looks.len() <= node.index() {
            self.looks.resize(dom.capacity(), 0);
        }
        if std::mem::replace(&mut self.looks[node.index()], digest) != digest && !self.names.is_empty() {
            for changed in std::iter::once(node).chain(dom.flat_ancestors(node)) {
                self.names.remove(&changed);
            }
        }
    }
}
