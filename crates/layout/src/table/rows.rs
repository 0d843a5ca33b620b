//! Row heights, and the cells in a row. <https://drafts.csswg.org/css-tables/#height-distribution>

use style::values::specified::box_::DisplayInside;
use taffy::{AvailableSpace, LayoutInput, MaybeResolve, OofCandidates, Point, RunMode, Size, SizingMode};

use super::columns::share;
use super::grid::Cell;
use super::{TableGrid, Tracks};
use crate::boxes::BoxId;
use crate::flow::{Edges, Flow, Sizes, calc, in_width, measuring};

pub(super) struct Rows {
    pub tracks: Tracks,
    baselines: Vec<Option<f32>>,
    /// For each cell that is aligned by its baseline, that baseline.
    cell_baselines: Vec<Option<f32>>,
    /// Whether the table has a height, against which percentages in cells resolve.
    are_definite: bool,
}

impl Rows {
    pub fn first_baseline(&self) -> Option<f32> {
        self.baselines.first()?.or(self.tracks.sizes.first().copied())
    }
}

fn cell_input(cell: &Cell, columns: &Tracks, height: Option<f32>) -> LayoutInput {
    let width = columns.span(&cell.columns).1;
    LayoutInput {
        run_mode: if height.is_some() { RunMode::PerformLayout } else { RunMode::ComputeSize },
        sizing_mode: SizingMode::ContentSize,
        known_dimensions: Size { width: Some(width), height },
        ..in_width(width, Size { width: Some(columns.length()), height: None })
    }
}

impl Flow<'_> {
    fn declared_height(&self, id: BoxId) -> Option<f32> {
        Sizes::of(&self.tree[id].style.taffy, &measuring(AvailableSpace::MaxContent)).preferred.height
    }

    /// Makes the rows hold their cells, and together be at least `least` high.
    pub(super) fn size_rows(&mut self, grid: &TableGrid, columns: &Tracks, least: f32) -> Rows {
        let declared = |id: BoxId| self.tree[id].style.taffy.size.height.maybe_resolve(Some(least.max(0.0)), calc);
        let declared: Vec<Option<f32>> = grid.rows.iter().map(|row| declared(row.id)).collect();
        let mut heights: Vec<f32> = declared.iter().map(|height| height.unwrap_or(0.0)).collect();
        let mut baselines = vec![None; heights.len()];
        let mut measured = Vec::with_capacity(grid.cells.len());
        for cell in &grid.cells {
            let output = self.compute(cell.id, cell_input(cell, columns, None), None);
            let aligned = &self.tree[cell.id];
            let content_bottom = output.size.height - Edges::of(&aligned.style.taffy, None).inset().bottom;
            let by_baseline = aligned.style.vertical_align.is_by_baseline() && !aligned.children.is_empty();
            let baseline = by_baseline.then(|| output.baselines.first.unwrap_or(content_bottom));
            if baseline > baselines[cell.rows.start] {
                baselines[cell.rows.start] = baseline;
            }
            measured.push((output.size.height, baseline));
        }

        let mut spanning = Vec::new();
        for (cell, &(height, baseline)) in grid.cells.iter().zip(&measured) {
            let height = (height + shift(baselines[cell.rows.start], baseline))
                .max(self.declared_height(cell.id).unwrap_or(0.0));
            match cell.rows.len() {
                1 => heights[cell.rows.start] = heights[cell.rows.start].max(height),
                _ => spanning.push((cell.rows.clone(), height)),
            }
        }
        for (rows, height) in spanning {
            let spanned = &mut heights[rows];
            let current = spanned.to_vec();
            let missing = height - current.iter().sum::<f32>() - grid.spacing.height * (current.len() - 1) as f32;
            share(spanned, missing.max(0.0), |index| Some(current[index]));
        }

        let missing = least - heights.iter().sum::<f32>();
        if missing > 0.0 {
            let current = heights.clone();
            let in_body = |index: usize| self.is_in_body(grid.rows[index].id);
            let _ = share(&mut heights, missing, |index| {
                (in_body(index) && declared[index].is_none()).then_some(current[index])
            }) || share(&mut heights, missing, |index| in_body(index).then_some(current[index]))
                || share(&mut heights, missing, |index| Some(current[index]));
        }
        Rows {
            tracks: Tracks::new(heights, grid.spacing.height),
            baselines,
            cell_baselines: measured.into_iter().map(|(_, baseline)| baseline).collect(),
            are_definite: least > 0.0,
        }
    }

    fn is_in_body(&self, row: BoxId) -> bool {
        let display = self.tree[row].parent.map(|section| self.tree[section].style.computed.clone_display().inside());
        !matches!(display, Some(DisplayInside::TableHeaderGroup | DisplayInside::TableFooterGroup))
    }

    /// Returns the out-of-flow boxes that the cells did not claim.
    pub(super) fn place_cells(&mut self, grid: &TableGrid, row: usize, columns: &Tracks, rows: &Rows) -> OofCandidates {
        let mut candidates = OofCandidates::new();
        for index in grid.rows[row].span.clone() {
            let cell = &grid.cells[index];
            let mut input = cell_input(cell, columns, Some(rows.tracks.span(&cell.rows).1));
            input.known_dimensions_are_definite.height = rows.are_definite || self.declared_height(cell.id).is_some();
            let mut output = self.compute(cell.id, input, None);
            let (start, width) = columns.span(&cell.columns);
            let x = if grid.rtl { columns.length() - start - width } else { start };
            self.place_child(cell.id, Point { x, y: 0.0 }, input.parent_size, &mut output, &mut candidates);

            let placed = &mut self.tree[cell.id];
            let content_shift = shift(rows.baselines[row], rows.cell_baselines[index]);
            if std::mem::replace(&mut placed.content_shift, content_shift) != content_shift {
                placed.extent.set(None);
            }
        }
        candidates
    }
}

fn shift(row_baseline: Option<f32>, cell_baseline: Option<f32>) -> f32 {
    row_baseline.zip(cell_baseline).map_or(0.0, |(row, cell)| row - cell)
}
