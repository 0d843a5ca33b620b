//! Column widths. <https://drafts.csswg.org/css-tables/#content-measure>

use taffy::{AvailableSpace, CompactLength, Size};

use super::TableGrid;
use crate::boxes::{BoxId, Kind};
use crate::flow::{Flow, Sizes, measuring};

/// How wide a table wants to be when percentages leave no room for its other columns.
const UNLIMITED: f32 = 1e6;

/// The measures of a column, or of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Column {
    pub min: f32,
    pub max: f32,
    /// A fraction of the table's width.
    percentage: Option<f32>,
    /// Whether `max` is a length from style.
    is_constrained: bool,
}

impl Column {
    fn is_auto(&self) -> bool {
        self.percentage.is_none() && !self.is_constrained
    }

    fn include(&mut self, cell: Self) {
        self.min = self.min.max(cell.min);
        self.max = match (self.is_constrained, cell.is_constrained) {
            (true, false) => self.max,
            (false, true) => cell.max,
            _ => self.max.max(cell.max),
        }
        .max(self.min);
        self.is_constrained |= cell.is_constrained;
        if cell.percentage > self.percentage {
            self.percentage = cell.percentage;
        }
    }
}

impl Flow<'_> {
    pub(super) fn measure_columns(&mut self, grid: &mut TableGrid) {
        if grid.is_fixed {
            grid.columns = self.declared_columns(grid);
            return self.measure_fixed_columns(grid);
        }
        for cell in &grid.cells {
            cell.measures.set(self.measure_cell(cell.id));
        }
        grid.columns = self.columns_of(grid);
    }

    fn declared_columns(&self, grid: &TableGrid) -> Vec<Column> {
        let mut columns = vec![Column::default(); grid.columns.len()];
        for part in &grid.column_boxes {
            let declared = self.declared_width(part.id);
            if !declared.is_auto() {
                columns.iter_mut().take(part.span.end).skip(part.span.start).for_each(|column| *column = declared);
            }
        }
        columns
    }

    /// From the measures that the cells hold.
    pub(super) fn columns_of(&self, grid: &TableGrid) -> Vec<Column> {
        let (mut columns, mut spanning) = (self.declared_columns(grid), Vec::new());
        for cell in &grid.cells {
            match cell.columns.len() {
                1 => columns[cell.columns.start].include(cell.measures.get()),
                _ => spanning.push(cell),
            }
        }
        spanning.sort_by_key(|cell| cell.columns.len());
        for cell in spanning {
            spread(&mut columns[cell.columns.clone()], cell.measures.get(), grid.spacing.width);
        }
        let mut left = 1.0_f32;
        for percentage in columns.iter_mut().filter_map(|column| column.percentage.as_mut()) {
            *percentage = percentage.min(left);
            left -= *percentage;
        }
        columns
    }

    /// <https://drafts.csswg.org/css2/#fixed-table-layout>
    fn measure_fixed_columns(&mut self, grid: &mut TableGrid) {
        for cell in grid.cells.iter().take_while(|cell| cell.rows.start == 0) {
            let declared = self.declared_width(cell.id);
            let count = cell.columns.len() as f32;
            for column in grid.columns[cell.columns.clone()].iter_mut().filter(|column| column.is_auto()) {
                let max = (declared.max - grid.spacing.width * (count - 1.0)).max(0.0) / count;
                *column = Column { max, percentage: declared.percentage.map(|part| part / count), ..declared };
            }
        }
        grid.columns.iter_mut().for_each(|column| column.min = column.max);
    }

    fn declared_width(&self, id: BoxId) -> Column {
        let style = &self.tree[id].style.taffy;
        let width = style.size.width.into_raw();
        let sizes = Sizes::of(style, &measuring(AvailableSpace::MaxContent));
        let floor = if self.tree[id].kind == Kind::Cell { 0.0 } else { sizes.min.width.unwrap_or(0.0) };
        let length = sizes.preferred.width.filter(|&length| length > 0.0);
        Column {
            min: floor,
            max: length.unwrap_or(0.0).max(floor),
            percentage: (width.tag() == CompactLength::PERCENT_TAG && width.value() > 0.0).then(|| width.value()),
            is_constrained: length.is_some(),
        }
    }

    pub(super) fn measure_cell(&mut self, id: BoxId) -> Column {
        self.resolve_intrinsic_limits(id);
        let declared = self.declared_width(id);
        let min = self.content_width(id, AvailableSpace::MinContent, Size::NONE);
        let max = match declared.is_constrained {
            true => declared.max,
            false => self.content_width(id, AvailableSpace::MaxContent, Size::NONE),
        };
        Column { min, max: max.max(min), ..declared }
    }
}

/// Widens columns until they hold a cell that spans them.
fn spread(columns: &mut [Column], cell: Column, spacing: f32) {
    let between = spacing * (columns.len() - 1) as f32;
    let missing = cell.percentage.unwrap_or(0.0) - columns.iter().filter_map(|column| column.percentage).sum::<f32>();
    if missing > 0.0 {
        let mut shares = vec![0.0; columns.len()];
        share(&mut shares, missing, |index| columns[index].percentage.is_none().then_some(columns[index].max));
        for (column, share) in columns.iter_mut().zip(shares) {
            column.percentage.get_or_insert(share);
        }
    }
    let mins = distribute_automatically(columns, cell.min - between);
    let maxes = distribute_automatically(columns, cell.max - between);
    for ((column, min), max) in columns.iter_mut().zip(mins).zip(maxes) {
        column.min = column.min.max(min);
        column.max = column.max.max(max).max(column.min);
    }
}

/// The least width at which every column has both its percentage and its max-content width.
pub(super) fn width_for_percentages(columns: &[Column]) -> f32 {
    let taken: f32 = columns.iter().filter_map(|column| column.percentage).sum();
    let others: f32 = columns.iter().filter(|column| column.percentage.is_none()).map(|column| column.max).sum();
    let width_for = |max: f32, part: f32| if max == 0.0 { 0.0 } else { (max / part.max(0.0)).min(UNLIMITED) };
    let all = columns.iter().map(|column| column.max).sum::<f32>().max(width_for(others, 1.0 - taken));
    columns.iter().filter_map(|column| Some(width_for(column.max, column.percentage?))).fold(all, f32::max)
}

pub(super) fn distribute(grid: &TableGrid, width: f32) -> Vec<f32> {
    if grid.is_fixed { distribute_fixed(&grid.columns, width) } else { distribute_automatically(&grid.columns, width) }
}

/// <https://drafts.csswg.org/css-tables/#width-distribution-algorithm>
fn distribute_automatically(columns: &[Column], width: f32) -> Vec<f32> {
    let guess = |stage: u8| -> Vec<f32> {
        let size = |column: &Column| match column.percentage {
            Some(part) if stage >= 1 => (part * width).max(column.min),
            None if stage >= 3 || (stage == 2 && column.is_constrained) => column.max,
            _ => column.min,
        };
        columns.iter().map(size).collect()
    };
    let mut widths = guess(0);
    for stage in 1..=3 {
        let wider = guess(stage);
        let used: f32 = widths.iter().sum();
        if wider.iter().sum::<f32>() >= width {
            let growth: Vec<f32> = wider.iter().zip(&widths).map(|(wider, width)| wider - width).collect();
            share(&mut widths, (width - used).max(0.0), |index| Some(growth[index]));
            return widths;
        }
        widths = wider;
    }
    share_excess(columns, &mut widths, width);
    widths
}

fn distribute_fixed(columns: &[Column], width: f32) -> Vec<f32> {
    let room = (width - columns.iter().map(|column| column.max).sum::<f32>()).max(0.0);
    let wanted = width * columns.iter().filter_map(|column| column.percentage).sum::<f32>();
    let scale = if wanted > room { room / wanted } else { 1.0 };
    let mut widths: Vec<f32> =
        columns.iter().map(|column| column.percentage.map_or(column.max, |part| part * width * scale)).collect();
    share_excess(columns, &mut widths, width);
    widths
}

/// <https://drafts.csswg.org/css-tables/#distributing-width-to-columns>
fn share_excess(columns: &[Column], widths: &mut [f32], width: f32) {
    let excess = (width - widths.iter().sum::<f32>()).max(0.0);
    let _ = share(widths, excess, |index| columns[index].is_auto().then_some(columns[index].max))
        || share(widths, excess, |index| columns[index].percentage.is_none().then_some(columns[index].max))
        || share(widths, excess, |index| columns[index].percentage);
}

/// Shares `amount` among the tracks that have a weight; evenly if all weigh nothing. False if none has one.
pub(super) fn share(sizes: &mut [f32], amount: f32, weight: impl Fn(usize) -> Option<f32>) -> bool {
    let (count, total) =
        (0..sizes.len()).filter_map(&weight).fold((0.0, 0.0), |(count, total), weight| (count + 1.0, total + weight));
    for (index, size) in sizes.iter_mut().enumerate() {
        if let Some(weight) = weight(index) {
            *size += amount * if total > 0.0 { weight / total } else { 1.0 / count };
        }
    }
    count > 0.0
}
