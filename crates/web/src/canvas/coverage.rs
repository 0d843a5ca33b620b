//! How much of each pixel a shape covers.

use std::ops::Range;

use super::shape::{Shape, crossing, edges};

/// Each row of pixels is sampled along this many lines; across a line, coverage is exact.
const LINES_PER_ROW: usize = 4;

pub(super) struct Coverage {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    amounts: Vec<f32>,
}

impl Coverage {
    pub fn of(shape: &Shape, (width, height): (usize, usize)) -> Self {
        let edges = edges(&shape.outline());
        let columns = pixel_span(edges.iter().flatten().map(|point| point.x), width);
        let rows = pixel_span(edges.iter().flatten().map(|point| point.y), height);
        let mut coverage = Self { amounts: vec![0.0; columns.len() * rows.len()], columns, rows: rows.clone() };

        let mut edges_by_row = vec![Vec::new(); rows.len()];
        for edge in &edges {
            for row in pixel_span(edge.iter().map(|point| point.y), height) {
                edges_by_row[row - rows.start].push(edge);
            }
        }
        for (row, edges) in rows.zip(edges_by_row) {
            for line in 0..LINES_PER_ROW {
                let y = row as f64 + (line as f64 + 0.5) / LINES_PER_ROW as f64;
                let mut crossings: Vec<_> = edges.iter().filter_map(|edge| crossing(edge, y)).collect();
                crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
                let mut winding = 0;
                for pair in crossings.windows(2) {
                    winding += pair[0].1;
                    if shape.encloses(winding) {
                        coverage.add_span(row, pair[0].0, pair[1].0);
                    }
                }
            }
        }
        coverage
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        if self.columns.contains(&x) && self.rows.contains(&y) { self.amounts[self.index(x, y)].min(1.0) } else { 0.0 }
    }

    fn add_span(&mut self, row: usize, left: f64, right: f64) {
        let span = pixel_span([left, right].into_iter(), self.columns.end);
        for x in span.start.max(self.columns.start)..span.end {
            let index = self.index(x, row);
            self.amounts[index] += (right.min(x as f64 + 1.0) - left.max(x as f64)) as f32 / LINES_PER_ROW as f32;
        }
    }

    fn index(&self, x: usize, y: usize) -> usize {
        (y - self.rows.start) * self.columns.len() + x - self.columns.start
    }
}

/// The pixels under `limit` that these coordinates reach over.
fn pixel_span(coordinates: impl Iterator<Item = f64>, limit: usize) -> Range<usize> {
    let (low, high) = coordinates.fold((f64::MAX, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let end = (high.ceil() as usize).min(limit);
    (low as usize).min(end)..end
}
