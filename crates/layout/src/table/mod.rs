//! Table layout. <https://drafts.csswg.org/css-tables/>
//!
//! The table box also holds the captions, so it is the specification's wrapper and grid box in one.

mod borders;
mod columns;
mod grid;
mod in_place;
mod rows;

pub(crate) use grid::TableGrid;
use style::values::computed::table::CaptionSide;
use taffy::{
    AvailableSpace, Baselines, Layout, LayoutInput, LayoutOutput, MaybeMath, OofCandidates, Point, RequestedAxis,
    RunMode, Size,
};

use crate::boxes::BoxId;
use crate::flow::{Edges, Flow, Sizes, in_width};
use rows::Rows;

/// The positions of columns or rows, with the spacing between them.
struct Tracks {
    starts: Vec<f32>,
    sizes: Vec<f32>,
}

impl Tracks {
    fn new(sizes: Vec<f32>, spacing: f32) -> Self {
        let starts = sizes.iter().scan(0.0, |next, size| Some(std::mem::replace(next, *next + size + spacing)));
        Self { starts: starts.collect(), sizes }
    }

    /// The start and the length of a run of tracks.
    fn span(&self, tracks: &std::ops::Range<usize>) -> (f32, f32) {
        let end_of = |index: usize| self.starts[index] + self.sizes[index];
        if tracks.is_empty() {
            return (tracks.start.checked_sub(1).map_or(0.0, end_of), 0.0);
        }
        (self.starts[tracks.start], end_of(tracks.end - 1) - self.starts[tracks.start])
    }

    fn length(&self) -> f32 {
        self.span(&(0..self.sizes.len())).1
    }
}

/// The spacing before, between and after `count` tracks.
fn total_spacing(spacing: f32, count: usize) -> f32 {
    if count == 0 { 0.0 } else { spacing * (count + 1) as f32 }
}

impl Flow<'_> {
    pub(crate) fn lay_out_table(&mut self, id: BoxId, input: LayoutInput) -> LayoutOutput {
        let grid = self.table_grid(id);
        let style = &self.tree[id].style.taffy;
        let edges = Edges::of(style, input.parent_size.width);
        let sizes = Sizes::of(style, &input);
        let around = Size {
            width: total_spacing(grid.spacing.width, grid.columns.len()),
            height: total_spacing(grid.spacing.height, grid.rows.len()),
        } + edges.inset_size();

        let width = self.table_width(&grid, &input, &sizes, around.width);
        if input.run_mode == RunMode::ComputeSize && input.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }
        let columns = Tracks::new(columns::distribute(&grid, width - around.width), grid.spacing.width);

        let mut candidates = OofCandidates::new();
        let top = self.lay_out_captions(&grid, CaptionSide::Top, width, 0.0, input.run_mode, &mut candidates);
        let captions_below =
            self.lay_out_captions(&grid, CaptionSide::Bottom, width, 0.0, RunMode::ComputeSize, &mut candidates);
        let wanted = input.known_dimensions.height.maybe_sub(top + captions_below).or(sizes.preferred.height);
        let wanted = wanted.unwrap_or(0.0).maybe_clamp(sizes.min.height, sizes.max.height);
        let rows = self.size_rows(&grid, &columns, wanted - around.height);
        let bottom = top + wanted.max(rows.tracks.sizes.iter().sum::<f32>() + around.height);

        let origin = Point {
            x: edges.inset().left + if grid.columns.is_empty() { 0.0 } else { grid.spacing.width },
            y: top + edges.inset().top + if grid.rows.is_empty() { 0.0 } else { grid.spacing.height },
        };
        let mut output = LayoutOutput::from_outer_size(Size { width, height: bottom + captions_below });
        output.baselines = Baselines::from_first(rows.first_baseline().map(|baseline| origin.y + baseline));
        if input.run_mode == RunMode::PerformLayout {
            let row_width = if grid.columns.is_empty() { width - around.width } else { columns.length() };
            self.place_sections(&grid, &columns, &rows, row_width, origin, &mut candidates);
            self.place_columns(&grid, &columns, rows.tracks.length(), origin);
            self.lay_out_captions(&grid, CaptionSide::Bottom, width, bottom, input.run_mode, &mut candidates);
            output.oof_candidates = candidates;
            output.oof_positioning_area = Some(edges.padding_area(output.size));
        }
        output
    }

    /// <https://drafts.csswg.org/css-tables/#computing-the-table-width>
    fn table_width(&mut self, grid: &TableGrid, input: &LayoutInput, sizes: &Sizes, around: f32) -> f32 {
        let mut min = grid.columns.iter().map(|column| column.min).sum::<f32>() + around;
        for &caption in &grid.captions {
            min = min.max(self.contribution(caption, true, None));
        }
        let automatic = match input.available_space.width {
            AvailableSpace::MinContent => min,
            AvailableSpace::MaxContent => grid.columns.iter().map(|column| column.max).sum::<f32>() + around,
            AvailableSpace::Definite(room) => room.min(columns::width_for_percentages(&grid.columns) + around),
        };
        let styled = sizes.preferred.width.unwrap_or(automatic).maybe_clamp(sizes.min.width, sizes.max.width);
        input.known_dimensions.width.unwrap_or(styled).max(min)
    }

    /// Stacks the captions of one side from `top`, and returns their height.
    fn lay_out_captions(
        &mut self,
        grid: &TableGrid,
        side: CaptionSide,
        width: f32,
        top: f32,
        run_mode: RunMode,
        candidates: &mut OofCandidates,
    ) -> f32 {
        let parent = Size { width: Some(width), height: None };
        let mut y = top;
        for &caption in &grid.captions {
            let style = &self.tree[caption].style;
            if style.table.caption_side != side {
                continue;
            }
            let margin = Edges::of(&style.taffy, parent.width).margin;
            let room = width - margin.horizontal_axis_sum();
            let mut input = LayoutInput { run_mode, ..in_width(room, parent) };
            input.known_dimensions.width = Sizes::of(&style.taffy, &input).preferred.width.or(Some(room));
            let mut output = self.compute(caption, input, None);
            if run_mode == RunMode::PerformLayout {
                self.place_child(caption, Point { x: margin.left, y: y + margin.top }, parent, &mut output, candidates);
            }
            y += output.size.height + margin.vertical_axis_sum();
        }
        y - top
    }

    fn place_sections(
        &mut self,
        grid: &TableGrid,
        columns: &Tracks,
        rows: &Rows,
        width: f32,
        origin: Point<f32>,
        candidates: &mut OofCandidates,
    ) {
        for section in &grid.sections {
            let (section_top, height) = rows.tracks.span(&section.span);
            let mut in_section = OofCandidates::new();
            for index in section.span.clone() {
                let in_row = self.place_cells(grid, index, columns, rows);
                let at = Point { x: 0.0, y: rows.tracks.starts[index] - section_top };
                let size = Size { width, height: rows.tracks.sizes[index] };
                self.place_part(grid.rows[index].id, at, size, in_row, &mut in_section);
            }
            let at = Point { x: origin.x, y: origin.y + section_top };
            self.place_part(section.id, at, Size { width, height }, in_section, candidates);
        }
    }

    /// Places a row or a section, which has no edges of its own but can be a containing block.
    fn place_part(
        &mut self,
        id: BoxId,
        at: Point<f32>,
        size: Size<f32>,
        mut inside: OofCandidates,
        outside: &mut OofCandidates,
    ) {
        self.claim_out_of_flow(id, taffy::OofPositioningArea { size, offset: Point::ZERO }, &mut inside);
        let location = at + self.tree[id].style.relative_offset(Size::NONE);
        self.place(id, Layout { location, size, ..Layout::new() });
        self.tree[id].extent.set(None);
        inside.translate(location);
        outside.append(&mut inside);
    }

    fn place_columns(&mut self, grid: &TableGrid, columns: &Tracks, height: f32, origin: Point<f32>) {
        for column in &grid.column_boxes {
            let count = grid.columns.len();
            let (x, width) = columns.span(&(column.span.start.min(count)..column.span.end.min(count)));
            let mut location = Point { x: origin.x + x, y: origin.y };
            let parent = self.tree[column.id].parent.map(|parent| &self.tree[parent]);
            if let Some(group) = parent.filter(|parent| parent.kind.is_table_part()) {
                location = Point { x: location.x - group.layout.location.x, y: 0.0 };
            }
            self.place(column.id, Layout { location, size: Size { width, height }, ..Layout::new() });
            self.tree[column.id].extent.set(None);
        }
    }
}
