//! What a modal dialog or menu keeps out of reach.

use crate::Page;
use crate::aria::Role;
use crate::outline::Index;

/// How many controls outside a dialog are tried, to learn whether it has a backdrop.
const SAMPLE: usize = 20;

/// A dialog that shuts off the page, by its own word or by covering it.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    dialog: Index,
    has_backdrop: bool,
}

impl Page<'_> {
    pub(super) fn wall(&self) -> Option<Wall> {
        let dialog = self.topmost_dialog(self.outline.all())?;
        let is_sample = |&index: &Index| self.role(index).is_control() && !self.boxes_on_screen(index).is_empty();
        let sample: Vec<_> = (0..dialog).filter(is_sample).take(SAMPLE).collect();
        let has_backdrop = sample.len() > 1 && sample.iter().all(|&index| self.dialog_over(index).is_some());
        (has_backdrop || self.is_modal(dialog)).then_some(Wall { dialog, has_backdrop })
    }

    pub(super) fn is_behind(&self, index: Index, wall: Option<Wall>) -> bool {
        let Some(Wall { dialog, has_backdrop }) = wall else {
            return self.entry(index).inert || self.is_set_aside(index);
        };
        let is_pop_up =
            |outer| matches!(self.role(outer), Role::ListBox | Role::Menu | Role::Tooltip | Role::Alert | Role::Status);
        let may_be_over = || has_backdrop || self.outline.lineage(index).any(is_pop_up);
        !self.outline.contains(dialog, index)
            && (self.outline.contains(index, dialog) || !may_be_over() || self.dialog_over(index).is_some())
    }

    /// A menu that is modal without being a dialog puts `aria-hidden` on the other children of the body.
    fn is_set_aside(&self, index: Index) -> bool {
        let hider = self.outline.lineage(index).take_while(|&outer| self.entry(outer).aria_hidden).last();
        hider.and_then(|hider| self.entry(hider).parent).is_some_and(|parent| self.tag(parent) == "body")
    }
}
