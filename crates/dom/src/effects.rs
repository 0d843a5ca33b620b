//! The work that a mutation leaves for script: element behaviours and custom element reactions.

use bitflags::bitflags;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Dom, LocalName, Namespace, NodeId, QualName, ns};

/// Something that happened to a custom element, or to one whose tag was given to [`Dom::watch_tag`].
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Created(NodeId),
    Connected(NodeId),
    Disconnected(NodeId),
    /// It changed places and stayed connected.
    Moved(NodeId),
    /// Also queued for the `on*` attributes of every element.
    AttributeChanged {
        node: NodeId,
        name: QualName,
        old: Option<String>,
        value: Option<String>,
    },
    ChildrenChanged(NodeId),
    /// The parser closed the element.
    Parsed(NodeId),
    Cloned {
        source: NodeId,
        copy: NodeId,
    },
    Adopted {
        node: NodeId,
        from: NodeId,
    },
    SlotChanged(NodeId),
    /// This mutation observer's queue is no longer empty.
    RecordsQueued(u32),
}

bitflags! {
    /// The kinds of effect that the behaviours of a tag need.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Hooks: u32 {
        const CREATED = 1;
        const CONNECTED = 1 << 1;
        const DISCONNECTED = 1 << 2;
        const ATTRIBUTE_CHANGED = 1 << 3;
        const CHILDREN_CHANGED = 1 << 4;
        const PARSED = 1 << 5;
        const CLONED = 1 << 6;
        const ADOPTED = 1 << 7;
    }
}

#[derive(Default)]
pub(crate) struct Effects {
    pub queue: Vec<Effect>,
    pub watched_tags: FxHashMap<(Namespace, LocalName), Hooks>,
    /// The names that any realm has defined a custom element for.
    pub defined_names: FxHashSet<String>,
}

impl Dom {
    /// Asks for effects on elements made from now on with this tag: `img`, or `svg:style` for SVG.
    pub fn watch_tag(&mut self, tag: &str) {
        let (namespace, name) = tag.strip_prefix("svg:").map_or((ns!(html), tag), |name| (ns!(svg), name));
        self.effects.watched_tags.entry((namespace, name.into())).or_insert(Hooks::all());
    }

    /// Limits the effects for the tag of `element`, once its behaviours are known.
    pub fn narrow_hooks(&mut self, element: NodeId, hooks: Hooks) {
        let Some(tag) = self.element(element).map(|it| (it.name.ns.clone(), it.name.local.clone())) else { return };
        self.effects.watched_tags.entry(tag).and_modify(|watched| *watched = hooks);
    }

    #[inline]
    pub fn has_effects(&self) -> bool {
        !self.effects.queue.is_empty()
    }

    /// Oldest first. Script sees only the finished tree, so each parent and slot is listed once, at its last change.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let mut seen = FxHashSet::default();
        let mut effects = std::mem::take(&mut self.effects.queue);
        effects.reverse();
        effects.retain(|effect| match *effect {
            Effect::ChildrenChanged(node) => self.is_alive(node) && seen.insert((node, false)),
            Effect::SlotChanged(node) => self.is_alive(node) && seen.insert((node, true)),
            Effect::Created(node)
            | Effect::Connected(node)
            | Effect::Disconnected(node)
            | Effect::Moved(node)
            | Effect::Parsed(node)
            | Effect::AttributeChanged { node, .. } => self.is_alive(node),
            Effect::Cloned { source: a, copy: b } | Effect::Adopted { node: a, from: b } => {
                self.is_alive(a) && self.is_alive(b)
            }
            Effect::RecordsQueued(_) => true,
        });
        effects.reverse();
        effects
    }

    pub(crate) fn wants(&self, node: NodeId, hook: Hooks) -> bool {
        const LIFECYCLE: Hooks = Hooks::CONNECTED.union(Hooks::DISCONNECTED).union(Hooks::ATTRIBUTE_CHANGED);
        let Some(element) = self.element(node) else { return false };
        let hooks = || self.effects.watched_tags.get(&(element.name.ns.clone(), element.name.local.clone()));
        (element.watched && hooks().is_some_and(|hooks| hooks.contains(hook)))
            || (element.custom && (LIFECYCLE | Hooks::ADOPTED).contains(hook))
            || ((Hooks::CREATED | Hooks::CONNECTED).contains(hook) && self.may_upgrade(node))
    }

    /// No built-in behaviour depends on the attributes that frameworks write most, so only custom elements hear of them.
    pub(crate) fn wants_attribute(&self, node: NodeId, name: &QualName) -> bool {
        match &*name.local {
            local if local.starts_with("on") && name.ns == ns!() => true,
            local
                if matches!(local, "class" | "style" | "role" | "tabindex")
                    || ["data-", "aria-", "_"].iter().any(|prefix| local.starts_with(prefix)) =>
            {
                self.element(node).is_some_and(|element| element.custom)
            }
            _ => self.wants(node, Hooks::ATTRIBUTE_CHANGED),
        }
    }

    pub(crate) fn queue_effect(&mut self, node: NodeId, hook: Hooks, effect: Effect) {
        if self.wants(node, hook) {
            self.effects.queue.push(effect);
        }
    }
}
