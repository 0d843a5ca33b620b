//! What is kept between questions, and how it follows the changes to the page.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use surefoot_dom::{Change, Dom, ElementState, NodeId};

use crate::Rendering;
use crate::aria::{Labels, Naming, is_true};
use crate::changes::Reported;
use crate::names::Names;
use crate::outline::Outline;

/// With more changed nodes than this, the outline is read whole.
const MAX_CHANGED: usize = 2048;
/// These mean nothing in themselves, and reach an outline through style.
const PASSING_STATES: ElementState = ElementState::HOVER
    .union(ElementState::ACTIVE)
    .union(ElementState::FOCUS_VISIBLE)
    .union(ElementState::FOCUS_WITHIN);

#[derive(Default)]
pub(crate) struct Cache {
    pub names: Names,
    pub labels: Rc<Labels>,
    /// Elements that did not appear when the pointer was last on them.
    pub unrevealed: FxHashSet<NodeId>,
    pub reported: Reported,
    outline: Rc<Outline>,
    /// The outline's top document. None if nothing in the outline can be trusted.
    document: Option<NodeId>,
    /// The nodes within which something has changed since, and how far the restyled ones have been followed.
    changed: Vec<NodeId>,
    restyled_to: usize,
}

impl Cache {
    pub fn outline(&mut self, rendering: &Rendering, document: NodeId) -> Rc<Outline> {
        if self.document.replace(document) != Some(document) || self.refresh(rendering).is_none() {
            self.names.prune(rendering.dom);
            let outline = Outline::read(rendering, document, &mut self.names);
            if outline.owners != self.outline.owners {
                self.names.clear();
            }
            self.outline = Rc::new(outline);
            self.reported.forget();
        }
        self.changed.clear();
        self.restyled_to = rendering.layouts.restyled().end();
        self.outline.clone()
    }

    /// Reads only the parts that changed. None if that will not do.
    fn refresh(&mut self, rendering: &Rendering) -> Option<()> {
        let restyled = rendering.layouts.restyled().since(self.restyled_to)?;
        let parts = self.outline.parts_with(rendering.dom, self.changed.iter().chain(restyled).copied())?;
        if parts.is_empty() {
            return Some(());
        }
        let outline = Rc::get_mut(&mut self.outline)?;
        for &part in &parts {
            outline.refresh(rendering, part, &mut self.names)?;
        }
        // Identities and reported nodes outside those parts rest on the names there.
        let name_of = |node| self.names.of(node, Naming::new(rendering, &self.labels, &outline.owners));
        outline.keeps_names_around(&parts, name_of).then_some(())?;
        debug_assert_eq!(outline.departure(&Outline::read(rendering, self.document?, &mut self.names)), None);
        self.reported.outdate(&parts);
        Some(())
    }

    pub fn apply(&mut self, dom: &Dom, changes: &[Change]) {
        self.unrevealed.retain(|&node| dom.is_alive(node));
        self.names.apply(dom, changes);
        if Rc::get_mut(&mut self.labels).expect("no page is being read").update(dom, changes) {
            self.names.clear();
            self.document = None;
        }
        for change in changes {
            match *change {
                Change::Everything => self.document = None,
                Change::Inserted { node } | Change::Text { node } => self.changed.extend(dom.parent(node)),
                Change::State { node, old } => {
                    let differing = old ^ dom.state(node);
                    // A label anywhere counts as disabled with its control.
                    if differing.contains(ElementState::DISABLED)
                        && self.labels.of(dom, node).is_some_and(|of| !of.is_empty())
                    {
                        self.document = None;
                    } else if !PASSING_STATES.contains(differing) || is_true(dom, node, "aria-hidden") {
                        self.changed.push(node);
                    }
                }
                _ => self.changed.extend(change.subject()),
            }
        }
        if self.changed.len() > MAX_CHANGED {
            (self.document, self.changed) = (None, Vec::new());
        }
    }
}
