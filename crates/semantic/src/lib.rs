//! What a page means to a person: roles, names, states, what can be seen and reached, and which element a journey's
//! words stand for.
//!
//! [`Semantics`] lasts for the process and holds what is worth keeping between questions: names and
//! identities. A [`Page`] is one tab as it is at one moment; it needs styles and layout to be up to date.

mod aim;
mod aria;
mod audit;
mod cache;
mod changes;
mod describe;
mod dialogs;
mod find;
mod geometry;
mod identity;
mod names;
mod outline;
mod page;
mod piercing;
mod rendering;
mod scene;
mod sensitive;
mod sight;
mod snapshot;
mod stand_ins;
mod survey;
#[cfg(test)]
mod tests;
mod watch;
mod words;

use surefoot_dom::{Dom, NodeId, Reader};

pub use aim::Aim;
pub use page::Page;
pub use rendering::Rendering;
pub use watch::Watch;

#[derive(Default)]
pub struct Semantics {
    cache: cache::Cache,
    identities: identity::Identities,
}

impl Semantics {
    /// Drains the journal, forgetting what its changes may have made untrue.
    pub fn update(&mut self, dom: &mut Dom) {
        let changes = dom.take_changes(Reader::Semantic);
        self.cache.apply(dom, &changes);
    }

    /// Reads the tab whose top document is `document`.
    pub fn page<'a>(&'a mut self, rendering: Rendering<'a>, document: NodeId) -> Page<'a> {
        Page::new(rendering, document, &mut self.cache, &mut self.identities)
    }
}
