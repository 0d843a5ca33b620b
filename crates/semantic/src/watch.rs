//! Subscriptions: targets that are looked for at every frame until they have been seen.

use surefoot_protocol::Target;

use crate::Page;

#[derive(Default)]
pub struct Watch {
    targets: Vec<(Target, bool)>,
}

impl Watch {
    pub fn new(targets: Vec<Target>) -> Self {
        Self { targets: targets.into_iter().map(|target| (target, false)).collect() }
    }

    /// Whether looking at the page could still change anything.
    pub fn is_waiting(&self) -> bool {
        self.targets.iter().any(|(_, seen)| !seen)
    }

    pub fn look(&mut self, page: &Page) {
        for (target, seen) in &mut self.targets {
            *seen = *seen || page.sees(target);
        }
    }

    pub fn sightings(&self) -> Vec<bool> {
        self.targets.iter().map(|&(_, seen)| seen).collect()
    }
}
