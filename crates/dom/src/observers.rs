//! Registered mutation observers and their record queues: <https://dom.spec.whatwg.org/#mutation-observers>

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Dom, Effect, NodeId, QualName, ns};

#[derive(Debug, Clone, Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ObserverOptions {
    pub child_list: bool,
    pub attributes: bool,
    pub character_data: bool,
    pub subtree: bool,
    pub attribute_old_value: bool,
    pub character_data_old_value: bool,
    pub attribute_filter: Option<Vec<String>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mutation {
    ChildList { added: Vec<NodeId>, removed: Vec<NodeId>, previous: Option<NodeId>, next: Option<NodeId> },
    Attribute { name: QualName, old: Option<String> },
    CharacterData { old: Option<String> },
}

#[derive(Debug, Clone, PartialEq)]
pub struct MutationRecord {
    pub target: NodeId,
    pub mutation: Mutation,
}

#[derive(Clone)]
struct Registration {
    observer: u32,
    options: ObserverOptions,
    transient: bool,
}

#[derive(Default)]
struct Observer {
    nodes: Vec<NodeId>,
    transient_nodes: Vec<NodeId>,
    records: Vec<MutationRecord>,
}

#[derive(Default)]
pub(crate) struct Observers {
    by_node: FxHashMap<NodeId, Vec<Registration>>,
    by_id: FxHashMap<u32, Observer>,
}

impl Observers {
    pub fn any(&self) -> bool {
        !self.by_node.is_empty()
    }

    pub fn forget(&mut self, node: NodeId) {
        self.by_node.remove(&node);
    }

    fn unregister(&mut self, node: NodeId, matches: impl Fn(&Registration) -> bool) {
        let Some(registrations) = self.by_node.get_mut(&node) else { return };
        registrations.retain(|registration| !matches(registration));
        if registrations.is_empty() {
            self.forget(node);
        }
    }
}

impl ObserverOptions {
    /// Nothing when the mutation is of no interest, and otherwise whether its old value is.
    fn interest(&self, mutation: &Mutation) -> Option<bool> {
        match mutation {
            Mutation::ChildList { .. } => self.child_list.then_some(false),
            Mutation::CharacterData { .. } => self.character_data.then_some(self.character_data_old_value),
            Mutation::Attribute { name, .. } => {
                let lists = |filter: &Vec<String>| name.ns == ns!() && filter.iter().any(|it| **it == *name.local);
                let passes = self.attribute_filter.as_ref().is_none_or(lists);
                (self.attributes && passes).then_some(self.attribute_old_value)
            }
        }
    }
}

impl Dom {
    /// Script chooses the number of each `observer`.
    pub fn observe(&mut self, observer: u32, node: NodeId, options: ObserverOptions) {
        let registrations = self.observers.by_node.entry(node).or_default();
        match registrations.iter_mut().find(|it| it.observer == observer && !it.transient) {
            Some(registration) => registration.options = options,
            None => {
                registrations.push(Registration { observer, options, transient: false });
                self.observers.by_id.entry(observer).or_default().nodes.push(node);
            }
        }
    }

    pub fn disconnect_observer(&mut self, observer: u32) {
        let Some(Observer { nodes, transient_nodes, .. }) = self.observers.by_id.remove(&observer) else { return };
        for node in nodes.into_iter().chain(transient_nodes) {
            self.observers.unregister(node, |registration| registration.observer == observer);
        }
    }

    /// Empties an observer's queue. `delivering` also ends its watch on the subtrees removed since the last delivery.
    pub fn take_records(&mut self, observer: u32, delivering: bool) -> Vec<MutationRecord> {
        let Some(state) = self.observers.by_id.get_mut(&observer) else { return Vec::new() };
        let mut records = std::mem::take(&mut state.records);
        if delivering {
            for node in std::mem::take(&mut state.transient_nodes) {
                self.observers.unregister(node, |it| it.observer == observer && it.transient);
            }
        }
        records.retain(|record| match &record.mutation {
            _ if !self.is_alive(record.target) => false,
            Mutation::ChildList { added, removed, previous, next } => {
                added.iter().chain(removed).chain(previous).chain(next).all(|&node| self.is_alive(node))
            }
            _ => true,
        });
        records
    }

    fn registrations_above(&self, node: NodeId) -> impl Iterator<Item = (NodeId, &Registration)> {
        self.inclusive_ancestors(node)
            .flat_map(|node| self.observers.by_node.get(&node).into_iter().flatten().map(move |it| (node, it)))
    }

    /// <https://dom.spec.whatwg.org/#queue-a-mutation-record>
    pub(crate) fn queue_mutation(&mut self, target: NodeId, describe: impl FnOnce() -> Mutation) {
        if !self.observers.any() {
            return;
        }
        let mut registrations =
            self.registrations_above(target).filter(|(node, it)| *node == target || it.options.subtree).peekable();
        if registrations.peek().is_none() {
            return;
        }
        let mutation = describe();
        let mut interested: SmallVec<[(u32, bool); 4]> = SmallVec::new();
        for (_, registration) in registrations {
            let Some(wants_old) = registration.options.interest(&mutation) else { continue };
            match interested.iter_mut().find(|(observer, _)| *observer == registration.observer) {
                Some((_, with_old)) => *with_old |= wants_old,
                None => interested.push((registration.observer, wants_old)),
            }
        }
        for (observer, with_old) in interested {
            let mut mutation = mutation.clone();
            if let Mutation::Attribute { old, .. } | Mutation::CharacterData { old } = &mut mutation {
                old.take_if(|_| !with_old);
            }
            let records = &mut self.observers.by_id.entry(observer).or_default().records;
            if records.is_empty() {
                self.effects.queue.push(Effect::RecordsQueued(observer));
            }
            records.push(MutationRecord { target, mutation });
        }
    }

    /// Keeps a removed subtree observed until the next delivery.
    pub(crate) fn add_transient_observers(&mut self, node: NodeId, parent: NodeId) {
        if !self.observers.any() {
            return;
        }
        let inherited = self.registrations_above(parent).filter(|(_, it)| it.options.subtree);
        for registration in inherited.map(|(_, it)| Registration { transient: true, ..it.clone() }).collect::<Vec<_>>()
        {
            let state = self.observers.by_id.entry(registration.observer).or_default();
            if state.transient_nodes.is_empty() {
                // A delivery is what ends the watch, so there has to be one even without records.
                self.effects.queue.push(Effect::RecordsQueued(registration.observer));
            }
            state.transient_nodes.push(node);
            self.observers.by_node.entry(node).or_default().push(registration);
        }
    }
}
