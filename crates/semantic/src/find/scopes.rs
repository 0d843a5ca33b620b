//! The part of the page that a target's scopes leave.

use std::ops::Range;

use surefoot_protocol::{Position, Scope};

use crate::Page;
use crate::aria::{Role, chosen_options, option_label};
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::Phrase;

/// Stretches of the outline, in order and apart.
#[derive(Default)]
pub(crate) struct Region {
    spans: Vec<Range<Index>>,
    /// Where a scope's words matched only in part, though they matched whole elsewhere.
    lesser: Vec<Range<Index>>,
}

impl Region {
    pub fn indexes(&self) -> impl Iterator<Item = Index> + '_ {
        self.spans.iter().flat_map(Range::clone)
    }

    pub fn contains(&self, index: Index) -> bool {
        self.spans.get(self.spans.partition_point(|span| span.end <= index)).is_some_and(|span| span.contains(&index))
    }

    pub fn is_lesser(&self, index: Index) -> bool {
        self.lesser.iter().any(|span| span.contains(&index))
    }

    /// Keeps what is also in one of `spans`.
    fn narrow(&mut self, mut spans: Vec<Range<Index>>) {
        spans.sort_by_key(|span| span.start);
        let mut narrowed: Vec<Range<Index>> = Vec::new();
        for span in spans {
            let first = self.spans.partition_point(|ours| ours.end <= span.start);
            for ours in self.spans[first..].iter().take_while(|ours| ours.start < span.end) {
                let start = span.start.max(ours.start).max(narrowed.last().map_or(0, |last| last.end));
                narrowed.extend(Some(start..span.end.min(ours.end)).filter(|shared| !shared.is_empty()));
            }
        }
        self.spans = narrowed;
    }
}

/// Why a scope leaves nothing.
pub(super) fn absence(scope: &Scope) -> String {
    match scope {
        Scope::Dialog => "no dialog is open".to_owned(),
        Scope::RowContaining(text) => format!("no visible row or list item contains \"{text}\""),
        Scope::Column(name) => format!("no visible column is headed \"{name}\""),
        Scope::Named { name, kind } => {
            format!("no visible {} is called \"{name}\"", format!("{kind:?}").to_lowercase())
        }
        Scope::Element { selector, containing: None, .. } => format!("there is no such element `{selector}`"),
        Scope::Element { selector, containing: Some(text), .. } => format!("no such `{selector}` contains \"{text}\""),
    }
}

impl Page<'_> {
    pub fn count_rows(&self, scopes: &[Scope]) -> u32 {
        let Ok(region) = self.region(scopes) else { return 0 };
        let is_body_row = |&row: &Index| {
            let entry = self.entry(row);
            entry.role == Role::Row
                && !entry.aria_hidden
                && !entry.parent.is_some_and(|group| matches!(self.tag(group), "thead" | "tfoot"))
                && self.outline.inside(row).any(|cell| self.role(cell).is_data_cell() || self.tag(cell) == "td")
                && self.sight(row) == Sight::Seen
        };
        region.indexes().filter(is_body_row).count() as u32
    }

    /// Fails with the first scope, from the outside in, that is not there.
    pub(crate) fn region<'s>(&self, scopes: &'s [Scope]) -> Result<Region, &'s Scope> {
        let mut region = Region { spans: vec![self.outline.all()], lesser: Vec::new() };
        // A column crosses the rows rather than holding them, so it cuts last.
        let (columns, holders): (Vec<_>, Vec<_>) =
            scopes.iter().rev().partition(|scope| matches!(scope, Scope::Column(_)));
        for scope in holders.into_iter().chain(columns) {
            let spans = match scope {
                Scope::Dialog => self
                    .topmost_dialog(region.indexes())
                    .map(|dialog| self.outline.subtree(dialog))
                    .into_iter()
                    .collect(),
                Scope::RowContaining(text) => self.rows_containing(&Phrase::new(text), &mut region),
                Scope::Column(name) => self.column(&Phrase::new(name), &region),
                Scope::Named { name, kind } => self.named_groups(&Phrase::new(name), *kind, &region),
                Scope::Element { selector, containing, position } => {
                    self.selected(selector, containing.as_deref().map(Phrase::new), *position, &region)
                }
            };
            region.narrow(spans);
            if region.spans.is_empty() {
                return Err(scope);
            }
        }
        Ok(region)
    }

    /// Why one of the scopes could never be there. That must not pass for an absence.
    pub fn flaw_of_scopes(&self, scopes: &[Scope]) -> Option<String> {
        scopes.iter().find_map(|scope| match scope {
            Scope::Element { selector, .. } if self.rendering.selector(selector).is_none() => {
                Some(format!("`{selector}` is not a valid CSS selector"))
            }
            _ => None,
        })
    }

    fn selected(
        &self,
        selector: &str,
        containing: Option<Phrase>,
        position: Option<Position>,
        region: &Region,
    ) -> Vec<Range<Index>> {
        let Some(matches) = self.rendering.selector(selector) else { return Vec::new() };
        let contains = |index| containing.as_ref().is_none_or(|phrase| self.text_fit(index, phrase).is_some());
        let all = region.indexes().filter(|&index| matches(self.node(index)) && contains(index));
        let is_seen = |index: &Index| self.sight(*index) == Sight::Seen;
        let chosen: Vec<_> = match position {
            None => all.collect(),
            Some(Position::Nth(place)) => all.filter(is_seen).nth(place as usize).into_iter().collect(),
            Some(Position::Last) => all.filter(is_seen).last().into_iter().collect(),
        };
        chosen.into_iter().map(|index| self.outline.subtree(index)).collect()
    }

    fn rows_containing(&self, phrase: &Phrase, region: &mut Region) -> Vec<Range<Index>> {
        let row_in_region =
            |index| self.row_of(index).filter(|&row| region.contains(row) && self.sight(row) == Sight::Seen);
        let texts = self.occurrences(phrase).filter(|found| found.sight == Sight::Seen);
        let mut rows: Vec<_> =
            texts.filter_map(|found| Some((row_in_region(found.holder)?, self.fit_in_runs(&found)))).collect();
        if rows.is_empty() {
            let values =
                region.indexes().filter_map(|index| Some((index, phrase.fit_unfolded(&self.shown_value(index)?)?)));
            rows = values.filter_map(|(field, fit)| Some((row_in_region(field)?, fit))).collect();
        }
        if rows.is_empty() {
            // Playwright's recorder knows a row by its accessible name, which has the labels of its controls too.
            let named = region.indexes().filter(|&row| self.role(row) == Role::Row && self.sight(row) == Sight::Seen);
            rows = named.filter_map(|row| Some((row, phrase.fit(&self.name(row).folded)?))).collect();
        }
        rows.sort();
        rows.dedup_by_key(|&mut (row, _)| row);
        let smallest = (0..rows.len())
            .filter(|&at| !rows.get(at + 1).is_some_and(|next| self.outline.contains(rows[at].0, next.0)));
        let (whole, mut partial): (Vec<_>, Vec<_>) = smallest.map(|at| rows[at]).partition(|(_, fit)| fit.is_whole());
        // "Order 1" does not mean its sibling "Order 10". In another list it may be all that a row has of the words.
        partial.retain(|&(row, _)| !whole.iter().any(|&(other, _)| self.entry(other).parent == self.entry(row).parent));
        if !whole.is_empty() {
            region.lesser.extend(partial.iter().map(|&(row, _)| self.outline.subtree(row)));
        }
        whole.into_iter().chain(partial).map(|(row, _)| self.outline.subtree(row)).collect()
    }

    /// What a person reads in a field.
    fn shown_value(&self, index: Index) -> Option<String> {
        let (dom, node) = (self.dom, self.node(index));
        match self.tag(index) {
            "select" => chosen_options(dom, node).next().map(|option| option_label(dom, option)),
            "input" | "textarea" if self.role(index).is_field() && dom.input_type(node) != Some("password") => {
                self.value(index)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Region;

    #[test]
    fn narrowing_keeps_each_shared_index_once() {
        let mut region = Region { spans: vec![0..4, 6..12], lesser: Vec::new() };
        region.narrow(vec![10..20, 2..8, 3..7]);
        assert_eq!(region.indexes().collect::<Vec<_>>(), [2, 3, 6, 7, 10, 11]);
        assert!(region.contains(7) && !region.contains(8));
    }
}
