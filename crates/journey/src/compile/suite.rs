//! What a journey takes from other files for its place in a suite: its rows, and the turns that it has to take.

use std::path::Path;

use super::Compiler;
use crate::error::Source;
use crate::{Journey, Settings, fixtures, front_matter};

impl Compiler {
    pub(super) fn read_rows(&mut self, settings: &mut Settings, journey: &Path, source: &Source) {
        let Some(file) = &settings.rows_file else { return };
        let file = journey.parent().unwrap_or(Path::new("")).join(file);
        match self.fence.as_ref().map_or(Ok(()), |fence| fence(&file)).and_then(|()| fixtures::read(&file)) {
            Ok(sheet) => {
                settings.rows = sheet.rows;
                settings.warnings.extend(sheet.warnings);
            }
            Err(problem) => {
                let line = Some(front_matter::line_of(source, "rows")).filter(|line| *line > 1);
                let line = line.unwrap_or_else(|| front_matter::line_of(source, "fixtures"));
                self.mistakes.push(source.mistake_at(line, problem));
            }
        }
    }
}

impl Journey {
    /// An included journey runs once, with its first row as defaults.
    pub(super) fn into_part(self) -> Self {
        self.settings.rows.first().map(|row| self.with_values(&row.values)).unwrap_or(self)
    }

    /// It takes the turns that its parts have to take, and passes on their warnings.
    pub(super) fn with_needs_of_parts(mut self) -> Self {
        let Settings { exclusive, warnings, .. } = &mut self.settings;
        for part in self.steps.iter().filter_map(|step| step.intent.included()) {
            exclusive.extend_from_slice(&part.settings.exclusive);
            warnings.extend_from_slice(&part.settings.warnings);
        }
        for list in [exclusive, warnings] {
            list.sort();
            list.dedup();
        }
        self
    }
}
