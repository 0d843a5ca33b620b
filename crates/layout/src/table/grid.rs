//! Assigns cells to slots. <https://html.spec.whatwg.org/multipage/tables.html#forming-a-table>

use std::ops::Range;
use std::rc::Rc;

use style::values::specified::box_::DisplayInside;
use taffy::Size;

use super::columns::Column;
use crate::boxes::{BoxId, BoxTree, Content, Kind, Prepared};
use crate::flow::Flow;

/// Cells that would start further right share the last column.
const MAX_COLUMNS: usize = 2000;

/// A box with the rows, columns or cells that it covers.
pub(super) struct Part {
    pub id: BoxId,
    pub span: Range<usize>,
}

pub(super) struct Cell {
    pub id: BoxId,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// Unused in a fixed layout.
    pub measures: std::cell::Cell<Column>,
}

#[derive(Default)]
pub(crate) struct TableGrid {
    pub(super) captions: Vec<BoxId>,
    pub(super) sections: Vec<Part>,
    /// Each spans the cells that start in it.
    pub(super) rows: Vec<Part>,
    pub(super) cells: Vec<Cell>,
    /// A group comes before its columns.
    pub(super) column_boxes: Vec<Part>,
    pub(super) columns: Vec<Column>,
    pub(super) spacing: Size<f32>,
    pub(super) is_fixed: bool,
    pub(super) rtl: bool,
}

impl Flow<'_> {
    pub(crate) fn table_grid(&mut self, id: BoxId) -> Rc<TableGrid> {
        if let Prepared::Table(grid) = &self.tree[id].prepared {
            return grid.clone();
        }
        let mut grid = TableGrid::new(self.tree, id);
        if self.tree[id].style.table.collapses_borders {
            super::borders::collapse(self.tree, id, &grid);
        }
        self.measure_columns(&mut grid);
        let grid = Rc::new(grid);
        self.tree[id].prepared = Prepared::Table(grid.clone());
        grid
    }
}

fn spans(tree: &BoxTree, id: BoxId) -> (usize, usize) {
    match tree[id].content {
        Content::Span { columns, rows } => (columns, rows),
        _ => (1, 1),
    }
}

impl TableGrid {
    fn new(tree: &BoxTree, table: BoxId) -> Self {
        let style = &tree[table].style;
        let mut grid = Self {
            spacing: style.table.spacing,
            is_fixed: style.table.is_fixed && !style.taffy.size.width.is_auto(),
            rtl: style.text.rtl,
            ..Self::default()
        };
        let mut sections = Vec::new();
        let mut declared_columns = 0;
        for &child in &tree[table].children {
            match tree[child].kind {
                Kind::Caption => grid.captions.push(child),
                Kind::Section => sections.push(child),
                _ => declared_columns = grid.add_column_box(tree, child, declared_columns),
            }
        }
        let first =
            |display| sections.iter().copied().find(|&id| tree[id].style.computed.clone_display().inside() == display);
        let (header, footer) = (first(DisplayInside::TableHeaderGroup), first(DisplayInside::TableFooterGroup));
        sections.sort_by_key(|&id| (Some(id) != header, Some(id) == footer));
        for section in sections {
            grid.add_section(tree, section);
        }
        let used_columns = grid.cells.iter().map(|cell| cell.columns.end).max().unwrap_or(0);
        let sized =
            grid.column_boxes.iter().filter(|part| grid.is_fixed || !tree[part.id].style.taffy.size.width.is_auto());
        let count = sized.map(|part| part.span.end).fold(used_columns, usize::max);
        grid.columns = vec![Column::default(); count];
        grid
    }

    /// Returns the column after the box's last.
    fn add_column_box(&mut self, tree: &BoxTree, id: BoxId, start: usize) -> usize {
        let index = self.column_boxes.len();
        self.column_boxes.push(Part { id, span: start..start });
        let end = match tree[id].children.as_slice() {
            [] => (start + spans(tree, id).0).min(MAX_COLUMNS),
            columns => columns.iter().fold(start, |next, &column| self.add_column_box(tree, column, next)),
        };
        self.column_boxes[index].span.end = end;
        end
    }

    fn add_section(&mut self, tree: &BoxTree, section: BoxId) {
        let first_row = self.rows.len();
        let end_row = first_row + tree[section].children.len();
        // For each column, the first row that no cell from above reaches into.
        let mut free_from: Vec<usize> = Vec::new();
        for (row, &row_id) in (first_row..).zip(&tree[section].children) {
            let first_cell = self.cells.len();
            let mut column = 0;
            for &id in &tree[row_id].children {
                while free_from.get(column).is_some_and(|&free| free > row) {
                    column += 1;
                }
                let (column_span, row_span) = spans(tree, id);
                let columns = column.min(MAX_COLUMNS - 1)..(column + column_span).min(MAX_COLUMNS);
                let rows = row..if row_span == 0 { end_row } else { end_row.min(row + row_span) };
                free_from.resize(free_from.len().max(columns.end), 0);
                free_from[columns.clone()].fill(rows.end);
                column = columns.end;
                self.cells.push(Cell { id, rows, columns, measures: Default::default() });
            }
            self.rows.push(Part { id: row_id, span: first_cell..self.cells.len() });
        }
        self.sections.push(Part { id: section, span: first_row..end_row });
    }
}
