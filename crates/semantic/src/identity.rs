//! Ids that last through a re-render and never pass to another record's control.

use std::cell::RefMut;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use surefoot_dom::NodeId;
use surefoot_protocol::SemanticId;

use crate::Page;
use crate::aria::Role;
use crate::outline::Index;

/// Beyond this many ids, those of elements that have left the page are forgotten.
const MAX_RECORDS: usize = 1 << 15;
/// A row is told from others by its first few texts; later ones are its changing details.
const LEADING_TEXTS: usize = 2;

/// A digest of an element's role, name and place.
type Key = u64;

#[derive(Clone, Copy)]
struct Record {
    node: NodeId,
    role: Role,
    /// A digest of the row that the element was in.
    row: u64,
    /// What a replacement must have. Absent when another element had it too.
    key: Option<Key>,
}

#[derive(Default)]
pub(crate) struct Identities {
    last_id: SemanticId,
    records: FxHashMap<SemanticId, Record>,
    by_node: FxHashMap<NodeId, SemanticId>,
    by_key: FxHashMap<Key, SemanticId>,
}

/// For each role asked about, the elements that have each key.
#[derive(Default)]
pub(crate) struct Keys {
    /// How many there are, and the sum of their indexes, which names the only one.
    holders: FxHashMap<Role, FxHashMap<Key, (usize, Index)>>,
    /// The key under which each entry is counted.
    counted: FxHashMap<Index, Key>,
    uncounted: Vec<Index>,
}

impl Keys {
    /// The entry has been read again, and may have another key.
    pub fn forget(&mut self, index: Index, role: Role) {
        let (Some(holders), Some(key)) = (self.holders.get_mut(&role), self.counted.remove(&index)) else { return };
        match holders.get_mut(&key) {
            Some((count @ 2.., sum)) => (*count, *sum) = (*count - 1, *sum - index),
            _ => drop(holders.remove(&key)),
        }
        self.uncounted.push(index);
    }
}

impl Page<'_> {
    pub(crate) fn row_of(&self, index: Index) -> Option<Index> {
        self.outline.lineage(index).find(|&outer| self.is_row(outer))
    }

    pub(crate) fn is_row(&self, index: Index) -> bool {
        matches!(self.role(index), Role::Row | Role::ListItem) || matches!(self.tag(index), "tr" | "li")
    }

    /// The first texts of a row that are not on its buttons.
    pub(crate) fn leading_runs(&self, row: Index) -> impl Iterator<Item = &crate::outline::Run> {
        let on_button = move |inner| {
            self.outline.lineage(inner).take_while(|&outer| outer != row).any(|outer| self.role(outer) == Role::Button)
        };
        let runs = self.outline.runs_in(&self.entry(row).text).iter();
        runs.filter(move |run| !self.outline.is_blank(&run.text) && !on_button(run.parent)).take(LEADING_TEXTS)
    }

    fn row_digest(&self, index: Index) -> u64 {
        let mut hasher = FxHasher::default();
        for run in self.row_of(index).into_iter().flat_map(|row| self.leading_runs(row)) {
            self.outline.text[run.text.clone()].trim().hash(&mut hasher);
        }
        hasher.finish()
    }

    fn key(&self, index: Index) -> Key {
        let mut hasher = FxHasher::default();
        (self.document, self.role(index), &self.name(index).folded, self.row_digest(index)).hash(&mut hasher);
        for group in self.outline.lineage(index).skip(1).filter(|&outer| self.role(outer).is_group()) {
            (self.role(group), &self.name(group).folded).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The keys, with every entry of the role counted.
    fn keys_of(&self, role: Role) -> RefMut<'_, Keys> {
        let mut keys = self.outline.keys();
        let mut uncounted = std::mem::take(&mut keys.uncounted);
        keys.holders.entry(role).or_insert_with(|| {
            uncounted.extend(self.outline.with_role(role));
            FxHashMap::default()
        });
        for index in uncounted {
            let key = self.key(index);
            keys.counted.insert(index, key);
            let (count, sum) = keys.holders.entry(self.role(index)).or_default().entry(key).or_default();
            (*count, *sum) = (*count + 1, *sum + index);
        }
        keys
    }

    fn only_holder(&self, role: Role, key: Key) -> Option<Index> {
        self.keys_of(role).holders[&role].get(&key).filter(|(count, _)| *count == 1).map(|&(_, index)| index)
    }

    /// The element that a record was made for, if it is still there and still in the same row.
    fn holder(&self, record: &Record) -> Option<Index> {
        self.index_of(record.node).filter(|&index| self.row_digest(index) == record.row)
    }

    pub(crate) fn identify(&self, index: Index) -> SemanticId {
        let (node, role, row) = (self.node(index), self.role(index), self.row_digest(index));
        let own_key = (!role.is_plain()).then(|| self.keys_of(role).counted[&index]);
        let key = own_key.filter(|&key| self.only_holder(role, key).is_some());
        let mut known = self.identities.borrow_mut();
        // Whatever had the key to itself has it no longer, even if it is not looked at again.
        if let Some(shared) = own_key.filter(|_| key.is_none())
            && let Some(id) = known.by_key.remove(&shared)
            && let Some(record) = known.records.get_mut(&id).filter(|old| old.key == own_key)
        {
            record.key = None;
        }
        let kept = known
            .by_node
            .get(&node)
            .filter(|id| known.records.get(id).is_some_and(|old| old.node == node && old.row == row));
        let inherited = || {
            let id = known.by_key.get(&key?)?;
            // A reused node may have shown another row meanwhile, and be its own holder again.
            let is_free = |old: &Record| self.holder(old).is_none_or(|holder| holder == index);
            known.records.get(id).filter(|old| old.key == key && is_free(old)).map(|_| id)
        };
        let id = kept.or_else(inherited).copied().unwrap_or(known.last_id + 1);
        known.last_id = known.last_id.max(id);
        if known.records.len() >= MAX_RECORDS.max(2 * self.outline.entries.len()) {
            let Identities { records, by_node, by_key, .. } = &mut **known;
            records.retain(|_, record| self.holder(record).is_some());
            by_node.retain(|_, id| records.contains_key(id));
            by_key.retain(|_, id| records.contains_key(id));
        }
        known.records.insert(id, Record { node, role, row, key });
        known.by_node.insert(node, id);
        known.by_key.extend(key.map(|key| (key, id)));
        id
    }

    pub(crate) fn resolve(&self, id: SemanticId) -> Result<Index, String> {
        let record = self.identities.borrow().records.get(&id).copied();
        let record = record.ok_or_else(|| format!("no element has the id {id}"))?;
        self.holder(&record).or_else(|| self.only_holder(record.role, record.key?)).ok_or_else(|| {
            let moved = self.index_of(record.node).is_some();
            if moved { "it now belongs to another row" } else { "it is no longer on the page" }.to_owned()
        })
    }

    /// The element that has this id now.
    pub fn element(&self, id: SemanticId) -> Result<NodeId, String> {
        self.resolve(id).map(|index| self.node(index))
    }
}
