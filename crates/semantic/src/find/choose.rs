//! Which of a tier's matches is meant.

use surefoot_protocol::{Control, Locator, Position, Purpose};

use super::{Match, Outcome, Search};
use crate::aria::{Labels, Role};
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::Fit;

/// What counts against a candidate, weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Behind a dialog, or hidden in a way that the pointer seldom undoes. Any later tier may do better.
    out_of_play: bool,
    disabled: bool,
    concealed: bool,
    wrong_kind: bool,
    in_lesser_scope: bool,
    wraps_another: bool,
    outside_dialog: bool,
    is_field_clicked: bool,
    fit: Fit,
    drawn_by_another: bool,
}

impl Search<'_, '_> {
    pub(super) fn choose(&self, tiers: impl IntoIterator<Item = Vec<Match>>) -> Outcome {
        let mut last_resort = None;
        for mut tier in tiers {
            tier.retain(|found| self.counts(found));
            tier.sort_by_key(|found| (found.index, found.fit));
            tier.dedup_by_key(|found| found.index);
            if let Some(position) = self.target.position {
                tier = self.at_position(&tier, position).into_iter().collect();
            }
            if let (Purpose::See, Some(first)) = (self.purpose, tier.first()) {
                return Outcome::One(first.index);
            }
            let ranks: Vec<_> = (0..tier.len()).map(|at| self.rank(&tier, at)).collect();
            let Some(&best) = ranks.iter().min() else { continue };
            let equals = tier.iter().zip(&ranks).filter(|(_, rank)| **rank == best).map(|(found, _)| found.index);
            let mut equals: Vec<_> = equals.collect();
            // None of them can be reached, so there is no choice to get wrong.
            if best.out_of_play && !best.concealed && equals.iter().all(|&index| self.is_cut_off(index)) {
                equals.truncate(1);
            }
            let outcome = if let [only] = equals[..] { Outcome::One(only) } else { Outcome::Several(equals) };
            if !best.out_of_play {
                return outcome;
            }
            if !(best.concealed && matches!(outcome, Outcome::Several(_))) {
                last_resort.get_or_insert(outcome);
            }
        }
        last_resort.unwrap_or(Outcome::Nothing)
    }

    fn sight(&self, found: &Match) -> Sight {
        found.sight.unwrap_or_else(|| self.page.sight(found.index))
    }

    /// Whether a person could see the match, or it is one of the exceptions to that rule.
    pub(super) fn counts(&self, found: &Match) -> bool {
        let (page, index, sight) = (self.page, found.index, self.sight(found));
        if sight == Sight::Seen || !page.stand_ins(index).is_empty() {
            return true;
        }
        let is_control = || page.outline.lineage(index).take(3).any(|outer| page.is_interactive(outer));
        match self.purpose {
            Purpose::See => false,
            Purpose::Read | Purpose::ReadValue => {
                sight == Sight::InClosedList || (sight == Sight::Transparent && page.role(index).is_control())
            }
            Purpose::Upload if page.control(index) == Control::FileInput => true,
            _ => sight == Sight::Transparent || (sight == Sight::Invisible && is_control()),
        }
    }

    fn at_position(&self, tier: &[Match], position: Position) -> Option<Match> {
        let by_selector = matches!(self.target.locator, Locator::Css(_));
        let is_counted = |&at: &usize| (by_selector || !self.wraps_another(tier, at)) && !self.is_put_away(&tier[at]);
        let mut counted = (0..tier.len()).filter(is_counted);
        let at = match position {
            Position::Nth(n) => counted.nth(n as usize),
            Position::Last => counted.next_back(),
        };
        at.map(|at| tier[at])
    }

    /// Matches are in document order, so one that holds others is followed by one of them.
    fn wraps_another(&self, tier: &[Match], at: usize) -> bool {
        tier.get(at + 1).is_some_and(|next| self.page.outline.contains(tier[at].index, next.index))
    }

    /// Hidden from the pointer as well as from the eye, as a closed menu is.
    fn is_put_away(&self, found: &Match) -> bool {
        let page = self.page;
        let in_seen_row = || page.row_of(found.index).is_some_and(|row| page.sight(row) == Sight::Seen);
        let put_away = match self.sight(found) {
            Sight::Invisible => true,
            Sight::Transparent => !page.entry(found.index).look.takes_pointer && !in_seen_row(),
            _ => false,
        };
        put_away && page.stand_ins(found.index).is_empty()
    }

    fn is_cut_off(&self, index: Index) -> bool {
        let page = self.page;
        let under_dialog = |dialog| page.is_modal(dialog) || !page.boxes_on_screen(index).is_empty();
        page.entry(index).inert || page.dialog_over(index).is_some_and(under_dialog)
    }

    fn rank(&self, tier: &[Match], at: usize) -> Rank {
        let (page, found) = (self.page, &tier[at]);
        let index = found.index;
        let drawn_by_another = !page.stand_ins(index).is_empty();
        let concealed = self.sight(found) != Sight::Seen && !drawn_by_another;
        let unrevealed = concealed && page.cache.borrow().unrevealed.contains(&page.node(index));
        let part = self.worked_part(index);
        Rank {
            out_of_play: unrevealed
                || self.is_put_away(found)
                || page.entry(index).inert
                || page.dialog_over(index).is_some(),
            concealed,
            disabled: page.is_disabled(index),
            wrong_kind: match self.purpose {
                Purpose::Fill => page.control(part) != Control::Text,
                Purpose::Select => page.control(part) != Control::NativeSelect && page.role(index) != Role::Combobox,
                Purpose::ReadValue => page.role(index) == Role::ListBox,
                Purpose::Toggle => page.checked(part).is_none(),
                Purpose::Upload => page.control(part) != Control::FileInput,
                Purpose::Click => {
                    found.sight.is_some() && !page.outline.lineage(index).any(|outer| page.role(outer).is_control())
                }
                Purpose::See | Purpose::Read => false,
            },
            in_lesser_scope: self.region.is_lesser(index),
            wraps_another: self.wraps_another(tier, at),
            outside_dialog: page.is_upstaged(index),
            is_field_clicked: self.purpose == Purpose::Click && page.role(index).is_field(),
            fit: found.fit,
            drawn_by_another,
        }
    }

    /// What the step works when its target is a label or a wrapper: the one fitting control of it.
    pub(super) fn worked_part(&self, index: Index) -> Index {
        let page = self.page;
        let fits = |part: Index| match self.purpose {
            Purpose::Fill => page.control(part) == Control::Text && page.is_shown(part),
            Purpose::ReadValue => page.value(part).is_some() && page.is_shown(part),
            Purpose::Toggle => page.checked(part).is_some(),
            Purpose::Upload => page.control(part) == Control::FileInput,
            Purpose::See | Purpose::Read | Purpose::Click | Purpose::Select => true,
        };
        if fits(index) {
            return index;
        }
        let label = page.outline.lineage(index).find(|&outer| page.tag(outer) == "label");
        let labelled = label.and_then(|label| page.index_of(Labels::control_of(page.dom, page.node(label))?));
        let mut parts = page.outline.inside(index).filter(|&inner| fits(inner));
        let only_part = parts.next().filter(|&first| parts.all(|other| page.outline.contains(first, other)));
        labelled.filter(|&control| fits(control)).or(only_part).unwrap_or(index)
    }
}
