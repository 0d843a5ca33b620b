//! Accessible names, kept until a change could alter them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use surefoot_dom::{Change, Dom, ElementState, NodeId, local_name};

use crate::aria::Naming;
use crate::words::fold;

#[derive(Debug, Default)]
pub(crate) struct Name {
    pub text: String,
    pub folded: String,
    /// Whether it could change through something that is not a rendered part of the element.
    pub depends_on_others: bool,
}

#[derive(Default)]
pub(crate) struct Names {
    /// Only those that depend on no others. Any other name is worked out when asked for.
    kept: FxHashMap<NodeId, Rc<Name>>,
    /// By node index, a digest of the styles that names depend on, which change without the journal.
    looks: Vec<u64>,
}

impl Names {
    pub fn of(&mut self, node: NodeId, mut naming: Naming) -> Rc<Name> {
        if let Some(name) = self.kept.get(&node) {
            return name.clone();
        }
        let text = naming.name(node);
        let name = Rc::new(Name { folded: fold(&text), text, depends_on_others: naming.depends_on_others });
        if !name.depends_on_others {
            self.kept.insert(node, name.clone());
        }
        name
    }

    pub fn clear(&mut self) {
        self.kept.clear();
    }

    pub fn apply(&mut self, dom: &Dom, changes: &[Change]) {
        if self.kept.is_empty() {
            return;
        }
        let mut forgotten = FxHashSet::default();
        for change in changes {
            match (change, change.subject()) {
                (&Change::State { node, old }, _) if !(dom.state(node) ^ old).contains(ElementState::CHECKED) => {}
                (_, None) => self.clear(),
                (_, Some(node)) => {
                    for changed in dom.shadow_including_ancestors(node).chain(dom.flat_ancestors(node)) {
                        if forgotten.insert(changed) {
                            self.kept.remove(&changed);
                        }
                    }
                    // What happened to it while it was out of the document is in no journal. A table's role decides
                    // those of its parts, and so whether they have names.
                    let may_be_a_tables_role =
                        matches!(change, Change::Attribute { .. }) && dom.is_html(node, &local_name!("table"));
                    if may_be_a_tables_role || matches!(change, Change::Inserted { .. }) {
                        dom.shadow_including_descendants(node).for_each(|inner| drop(self.kept.remove(&inner)));
                    }
                }
            }
        }
    }

    /// Drops the names of what has left the page.
    pub fn prune(&mut self, dom: &Dom) {
        self.kept.retain(|&node, _| dom.is_alive(node) && dom.is_in_active_document(node));
    }

    /// Notes how an element is styled now. If that is news, the names that include it are forgotten.
    pub fn note_look(&mut self, dom: &Dom, node: NodeId, digest: u64) {
        if self.looks.len() <= node.index() {
            self.looks.resize(dom.capacity(), 0);
        }
        if std::mem::replace(&mut self.looks[node.index()], digest) != digest && !self.kept.is_empty() {
            for changed in std::iter::once(node).chain(dom.flat_ancestors(node)) {
                self.kept.remove(&changed);
            }
        }
    }
}
