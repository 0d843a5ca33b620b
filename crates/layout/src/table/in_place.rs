//! Lays out a cell whose contents changed without its table, when the table would learn nothing new from it.

use taffy::{LayoutInput, LayoutOutput, RequestedAxis, RunMode};

use super::TableGrid;
use crate::boxes::{BoxId, Prepared};
use crate::flow::Flow;
use crate::geometry::Extent;

/// With more changed cells than this, laying out their tables is no slower.
const MAX_CELLS: usize = 64;

impl Flow<'_> {
    /// Returns the cells that were laid out in place, with what each covered before. Any other invalidates its table.
    pub(crate) fn lay_out_changed_cells(&mut self) -> Vec<(BoxId, Option<Extent>)> {
        let are_few = self.tree.changed_cells.len() <= MAX_CELLS;
        let mut settled = Vec::new();
        // The deepest first, as each may add the cell around its table.
        while let Some((_, cell)) = self.tree.changed_cells.pop_last() {
            let extent = self.tree[cell].extent.get();
            if are_few && self.answers_as_before(cell) {
                settled.push((cell, extent));
            } else {
                self.tree.invalidate(cell);
            }
        }
        settled
    }

    /// Asks the cell again all that its table has asked it, the layout last.
    fn answers_as_before(&mut self, cell: BoxId) -> bool {
        let table = self.tree.ancestors(cell).nth(3).map(|table| &self.tree[table].prepared);
        let Some(Prepared::Table(grid)) = table else { return false };
        let (grid, baselines) = (grid.clone(), self.tree[cell].baselines);
        if self.tree[cell].style.intrinsic_limits != [None, None] {
            return false;
        }
        let Some(asked) = self.tree[cell].cache.take_all() else { return false };
        let is_width = |input: &LayoutInput| {
            input.run_mode == RunMode::ComputeSize
                && input.axis == RequestedAxis::Horizontal
                && input.known_dimensions.width.is_none()
        };
        let mut others = asked.iter().filter(|(input, _)| !is_width(input));
        self.keeps_columns(&grid, cell)
            && others.all(|(input, before)| is_alike(&self.compute(cell, *input, None), before))
            && self.tree[cell].baselines == baselines
    }

    fn keeps_columns(&mut self, grid: &TableGrid, cell: BoxId) -> bool {
        if grid.is_fixed {
            return true;
        }
        let row = &self.tree[self.tree[cell].parent.expect("a cell is in a row")];
        let section = grid.sections.iter().find(|section| Some(section.id) == row.parent);
        let Some(section) = section else { return false };
        let first = grid.rows[section.span.start + row.index_in_parent as usize].span.start;
        let slot = &grid.cells[first + self.tree[cell].index_in_parent as usize];
        let measures = self.measure_cell(cell);
        slot.measures.replace(measures) == measures || self.columns_of(grid) == grid.columns
    }
}

/// A box that escapes the cell is laid out by what is around the table.
fn is_alike(output: &LayoutOutput, before: &LayoutOutput) -> bool {
    let escapes = !output.oof_candidates.is_empty() || !before.oof_candidates.is_empty();
    !escapes && (output.size, output.baselines) == (before.size, before.baselines)
}
