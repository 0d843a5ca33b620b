//! What is worked out about an outline's entries when it is first needed, and lasts as long as they do.

use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use surefoot_dom::{Dom, NodeId, local_name};

use super::{Entry, Index, Outline};
use crate::aria::Role;
use crate::identity::Keys;
use crate::names::Name;

#[derive(Default)]
pub(super) struct Lookup {
    indexes: OnceCell<FxHashMap<NodeId, Index>>,
    by_role: OnceCell<FxHashMap<Role, Vec<Index>>>,
    dialogs: OnceCell<Vec<Index>>,
    names: OnceCell<Vec<OnceCell<Rc<Name>>>>,
    /// The entries whose names are known and depend on others.
    dependent: RefCell<BTreeSet<Index>>,
    keys: RefCell<Keys>,
}

impl Entry {
    pub fn is_dialog(&self, dom: &Dom) -> bool {
        self.role.is_dialog() || dom.is_html(self.node, &local_name!("dialog"))
    }
}

impl Outline {
    pub fn index_of(&self, node: NodeId) -> Option<Index> {
        let indexes =
            self.lookup.indexes.get_or_init(|| self.entries.iter().map(|entry| entry.node).zip(0..).collect());
        indexes.get(&node).copied()
    }

    pub fn by_role(&self) -> &FxHashMap<Role, Vec<Index>> {
        self.lookup.by_role.get_or_init(|| {
            let mut by_role = FxHashMap::<_, Vec<_>>::default();
            self.all().for_each(|index| by_role.entry(self.entries[index].role).or_default().push(index));
            by_role
        })
    }

    pub fn with_role(&self, role: Role) -> &[Index] {
        self.by_role().get(&role).map_or(&[], Vec::as_slice)
    }

    pub fn dialogs(&self, dom: &Dom) -> &[Index] {
        self.lookup.dialogs.get_or_init(|| self.all().filter(|&index| self.entries[index].is_dialog(dom)).collect())
    }

    pub fn keys(&self) -> RefMut<'_, Keys> {
        self.lookup.keys.borrow_mut()
    }

    pub fn name(&self, index: Index, work_out: impl FnOnce() -> Rc<Name>) -> &Name {
        self.lookup.names.get_or_init(|| vec![OnceCell::new(); self.entries.len()])[index].get_or_init(|| {
            let name = work_out();
            self.lookup.dependent.borrow_mut().extend(name.depends_on_others.then_some(index));
            name
        })
    }

    /// Whether each known name that a change within `parts` could have altered is as it was.
    pub fn keeps_names_around(&self, parts: &[Index], mut work_out: impl FnMut(NodeId) -> Rc<Name>) -> bool {
        let Some(names) = self.lookup.names.get() else { return true };
        let mut exposed = self.lookup.dependent.borrow().clone();
        exposed.extend(parts.iter().flat_map(|&part| self.lineage(part).skip(1)));
        exposed.into_iter().all(|index| {
            names[index].get().is_none_or(|known| {
                let name = work_out(self.entries[index].node);
                (&name.text, name.depends_on_others) == (&known.text, known.depends_on_others)
            })
        })
    }

    /// Puts another entry of the same role in an entry's place.
    pub(super) fn replace(&mut self, dom: &Dom, index: Index, entry: Entry) {
        let lookup = &mut self.lookup;
        if let Some(indexes) = lookup.indexes.get_mut() {
            // The node that was here may have been given another place already.
            if indexes.get(&self.entries[index].node) == Some(&index) {
                indexes.remove(&self.entries[index].node);
            }
            indexes.insert(entry.node, index);
        }
        if lookup.dialogs.get().is_some_and(|dialogs| dialogs.binary_search(&index).is_ok() != entry.is_dialog(dom)) {
            lookup.dialogs.take();
        }
        if let Some(names) = lookup.names.get_mut() {
            names[index].take();
        }
        lookup.dependent.get_mut().remove(&index);
        lookup.keys.get_mut().forget(index, entry.role);
        self.entries[index] = entry;
    }
}
