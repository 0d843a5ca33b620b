//! The collapsing border model: each cell gets half of the widest border on each of its edges.
//! <https://drafts.csswg.org/css2/#collapsing-borders>

use std::ops::Range;

use taffy::{LengthPercentage, Rect};

use super::TableGrid;
use crate::boxes::{BoxId, BoxTree};

/// The widest border on each edge of each slot.
struct SlotEdges {
    stride: usize,
    above: Vec<f32>,
    before: Vec<f32>,
}

impl SlotEdges {
    fn add(&mut self, border: Rect<f32>, rows: &Range<usize>, columns: &Range<usize>) {
        let widen = |edge: &mut f32, width: f32| *edge = edge.max(width);
        for column in columns.clone() {
            widen(&mut self.above[rows.start * self.stride + column], border.top);
            widen(&mut self.above[rows.end * self.stride + column], border.bottom);
        }
        for row in rows.clone() {
            widen(&mut self.before[row * self.stride + columns.start], border.left);
            widen(&mut self.before[row * self.stride + columns.end], border.right);
        }
    }

    fn half_around(&self, rows: &Range<usize>, columns: &Range<usize>) -> Rect<f32> {
        let across =
            |row: usize| columns.clone().map(|column| self.above[row * self.stride + column]).fold(0.0, f32::max);
        let down = |column: usize| rows.clone().map(|row| self.before[row * self.stride + column]).fold(0.0, f32::max);
        Rect { left: down(columns.start), right: down(columns.end), top: across(rows.start), bottom: across(rows.end) }
            .map(|width| width / 2.0)
    }
}

pub(super) fn collapse(tree: &mut BoxTree, table: BoxId, grid: &TableGrid) {
    let (rows, columns) = (0..grid.rows.len(), 0..grid.columns.len());
    let stride = columns.end + 1;
    let slots = vec![0.0; (rows.end + 1) * stride];
    let mut edges = SlotEdges { stride, above: slots.clone(), before: slots };

    let border = |id: BoxId| tree[id].style.table.border;
    edges.add(border(table), &rows, &columns);
    for section in &grid.sections {
        edges.add(border(section.id), &section.span, &columns);
    }
    for (index, row) in grid.rows.iter().enumerate() {
        edges.add(border(row.id), &(index..index + 1), &columns);
    }
    for cell in &grid.cells {
        edges.add(border(cell.id), &cell.rows, &cell.columns);
    }

    set_border(tree, table, edges.half_around(&rows, &columns));
    for cell in &grid.cells {
        set_border(tree, cell.id, edges.half_around(&cell.rows, &cell.columns));
    }
}

fn set_border(tree: &mut BoxTree, id: BoxId, widths: Rect<f32>) {
    let (bordered, border) = (&mut tree[id], widths.map(LengthPercentage::length));
    if bordered.style.taffy.border != border {
        bordered.style.taffy_mut().border = border;
        bordered.cache.clear();
    }
}
