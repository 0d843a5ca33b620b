//! The cells under a header.

use std::ops::Range;

use surefoot_protocol::GroupKind;

use super::scopes::Region;
use crate::Page;
use crate::aria::Role;
use crate::geometry::Area;
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::Phrase;

impl Page<'_> {
    pub(super) fn column(&self, phrase: &Phrase, region: &Region) -> Vec<Range<Index>> {
        let fit = |header| {
            phrase.fit(self.outline.folded_text(header)).into_iter().chain(phrase.fit(&self.name(header).folded)).min()
        };
        let headers = self.outline.all().filter(|&index| self.is_column_header(index));
        let mut columns: Vec<_> = headers.filter_map(|header| Some((fit(header)?, self.cells_under(header)))).collect();
        columns.retain(|(_, cells)| cells.iter().any(|&cell| region.contains(cell)));
        let Some(best) = columns.iter().map(|&(fit, _)| fit).min() else {
            // The columns of a board are sections.
            return self.named_groups(phrase, GroupKind::Section, region);
        };
        let cells = columns.into_iter().filter(|&(fit, _)| fit == best).flat_map(|(_, cells)| cells);
        cells.map(|cell| self.outline.subtree(cell)).collect()
    }

    /// A header cell, or a cell in the first row of a table that has no headers.
    fn is_column_header(&self, index: Index) -> bool {
        let leads_bare_table = || {
            let table = self.outline.lineage(index).find(|&outer| self.role(outer).is_table());
            let first_row =
                table.and_then(|table| self.outline.inside(table).find(|&inner| self.role(inner) == Role::Row));
            first_row.is_some() && first_row == self.entry(index).parent
        };
        let role = self.role(index);
        (role == Role::ColumnHeader || (role.is_data_cell() && leads_bare_table() && !self.has_headers_above(index)))
            && self.sight(index) == Sight::Seen
    }

    /// Whether a table is only the body of one whose head is a table of its own.
    fn has_headers_above(&self, cell: Index) -> bool {
        (0..cell)
            .rfind(|&before| self.role(before) == Role::ColumnHeader)
            .is_some_and(|header| self.cells_under(header).contains(&cell))
    }

    /// Found by where they lie, which holds for spans, and for grids whose head and body are separate tables.
    fn cells_under(&self, header: Index) -> Vec<Index> {
        let is_cell = |index: Index| self.role(index).is_data_cell() || self.role(index) == Role::RowHeader;
        let first_below = self.row_of(header).map_or(header + 1, |row| self.entry(row).end);
        let has_body =
            |&outer: &Index| self.role(outer) != Role::RowGroup && (first_below..self.entry(outer).end).any(is_cell);
        let Some(table) = self.outline.lineage(header).find(has_body) else { return Vec::new() };
        let head = self.bounds(header);
        let is_under = |&cell: &Index| {
            let body = self.bounds(cell);
            (body.x..body.right()).contains(&head.at(0.5, 0.5).x)
                || (head.x..head.right()).contains(&body.at(0.5, 0.5).x)
        };
        (first_below..self.entry(table).end).filter(|&index| is_cell(index)).filter(is_under).collect()
    }
}
