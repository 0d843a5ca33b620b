//! Results of laying out or measuring a box, by the constraints that gave them.
//!
//! Taffy's own cache drops measurements that have margins, and empties itself when the sizing mode changes.

use taffy::{LayoutInput, LayoutOutput, RunMode};

const MAX_MEASUREMENTS: usize = 12;

#[derive(Default)]
pub(crate) struct Cache {
    /// The layout that the box's descendants hold now.
    laid_out: Option<(LayoutInput, LayoutOutput)>,
    measured: Vec<(LayoutInput, LayoutOutput)>,
    /// It has dropped a measurement, on which an ancestor may still rely.
    is_partial: bool,
}

impl Cache {
    pub fn get(&self, input: &LayoutInput) -> Option<&LayoutOutput> {
        let entries = match input.run_mode {
            RunMode::PerformLayout => self.laid_out.as_slice(),
            _ => &self.measured,
        };
        entries.iter().find(|entry| entry.0 == *input).map(|entry| &entry.1)
    }

    pub fn store(&mut self, input: LayoutInput, output: LayoutOutput) {
        if input.run_mode == RunMode::PerformLayout {
            self.laid_out = Some((input, output));
            return;
        }
        if self.measured.len() == MAX_MEASUREMENTS {
            self.measured.remove(0);
            self.is_partial = true;
        }
        self.measured.reserve_exact(1);
        self.measured.push((input, output));
    }

    pub fn forget_layout(&mut self) {
        self.laid_out = None;
    }

    pub fn has_layout(&self) -> bool {
        self.laid_out.is_some()
    }

    /// Empties the cache, and returns every result that it has given, the layout last. None if some are lost.
    pub fn take_all(&mut self) -> Option<Vec<(LayoutInput, LayoutOutput)>> {
        let Self { laid_out, mut measured, is_partial } = std::mem::take(self);
        measured.push(laid_out.filter(|_| !is_partial)?);
        Some(measured)
    }

    pub fn clear(&mut self) {
        (self.laid_out, self.is_partial) = (None, false);
        self.measured.clear();
    }
}
