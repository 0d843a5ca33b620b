//! The work that a mutation leaves for script: element behaviours and custom element reactions.

use rustc_hash::FxHashSet;

use crate::{Dom, LocalName, Namespace, NodeId, QualName, ns};

/// Something that happened to a watched element: one whose tag was given to [`Dom::watch_tag`], or a custom one.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Created(NodeId),
    Connected(NodeId),
    Disconnected(NodeId),
    /// Also queued for the `on*` attributes of elements that are not watched.
    AttributeChanged {
        node: NodeId,
        name: QualName,
        old: Option<String>,
        value: Option<String>,
    },
    ChildrenChanged(NodeId),
    SlotChanged(NodeId),
}

#[derive(Default)]
pub(crate) struct Effects {
    pub queue: Vec<Effect>,
    pub watched_tags: FxHashSet<(Namespace, LocalName)>,
}

impl Dom {
    /// Asks for effects on elements made from now on with this tag: `img`, or `svg:style` for SVG.
    pub fn watch_tag(&mut self, tag: &str) {
        let (namespace, name) = tag.strip_prefix("svg:").map_or((ns!(html), tag), |name| (ns!(svg), name));
        self.effects.watched_tags.insert((namespace, name.into()));
    }

    #[inline]
    pub fn has_effects(&self) -> bool {
        !self.effects.queue.is_empty()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects.queue)
    }

    pub(crate) fn queue_if_watched(&mut self, node: NodeId, effect: fn(NodeId) -> Effect) {
        if self.element(node).is_some_and(|element| element.watched) {
            self.effects.queue.push(effect(node));
        }
    }
}
