//! Which dialog is on top, and what it leaves behind it.

use surefoot_dom::ElementState;

use crate::Page;
use crate::aria::{Role, is_true};
use crate::geometry::Area;
use crate::outline::Index;
use crate::sight::Sight;

impl Page<'_> {
    pub(crate) fn is_modal(&self, dialog: Index) -> bool {
        self.dom.has_state(self.node(dialog), ElementState::MODAL) || is_true(self.dom, self.node(dialog), "aria-modal")
    }

    /// Of the dialogs among `candidates`, the last that no other covers.
    pub(crate) fn topmost_dialog(&self, candidates: impl Iterator<Item = Index>) -> Option<Index> {
        let is_dialog = |&index: &Index| self.entry(index).is_dialog(self.dom);
        let dialogs: Vec<_> = candidates.filter(is_dialog).filter(|&index| self.sight(index) == Sight::Seen).collect();
        let is_uncovered = |&dialog: &Index| {
            dialogs.len() == 1
                || self.hit(self.bounds(dialog).at(0.5, 0.5)).is_some_and(|hit| self.outline.contains(dialog, hit))
        };
        dialogs.iter().copied().rfind(is_uncovered).or(dialogs.last().copied())
    }

    fn top_dialog(&self) -> Option<Index> {
        *self.top_dialog.get_or_init(|| self.topmost_dialog(self.outline.dialogs(self.dom).iter().copied()))
    }

    /// Outside a modal dialog, or in a dialog that is not the topmost, whether or not anything covers it.
    pub(crate) fn is_upstaged(&self, index: Index) -> bool {
        let in_dialog = || self.outline.lineage(index).any(|outer| self.role(outer).is_dialog());
        self.top_dialog().is_some_and(|top| !self.outline.contains(top, index) && (self.is_modal(top) || in_dialog()))
    }

    /// The topmost dialog, if the element is neither in it nor over it.
    pub(crate) fn dialog_over(&self, index: Index) -> Option<Index> {
        let dialog = self.top_dialog()?;
        let surface = self.stand_ins(index).first().copied().unwrap_or(index);
        let reached =
            || self.hit(self.bounds(surface).at(0.5, 0.5)).is_some_and(|hit| self.reaches(hit, index, surface));
        let on_reached_layer = || {
            // An option that is scrolled out of sight is as much on top as its list.
            let list =
                self.outline.lineage(index).find(|&outer| matches!(self.role(outer), Role::ListBox | Role::Menu));
            list.is_some_and(|list| {
                self.hit(self.bounds(list).at(0.5, 0.5)).is_some_and(|hit| self.outline.contains(list, hit))
            })
        };
        (!self.outline.contains(dialog, index) && !reached() && !on_reached_layer()).then_some(dialog)
    }
}
