//! Tells of journeys whose encoding had to be guessed, as a wrong guess would change the names in their steps.

use std::collections::BTreeSet;
use std::path::Path;

use surefoot_journey::{Journey, MAX_FILE_BYTES};

use crate::output;

pub fn warn(journeys: &[Journey]) {
    let mut files = BTreeSet::new();
    journeys.iter().for_each(|journey| collect(journey, &mut files));
    for file in files {
        if let Some(encoding) = surefoot_files::read_text(file, MAX_FILE_BYTES).ok().and_then(|text| text.guessed) {
            output::note(&format!("warning: {} is not UTF-8, and is read as {encoding}", file.display()));
        }
    }
}

fn collect<'a>(journey: &'a Journey, files: &mut BTreeSet<&'a Path>) {
    files.insert(&journey.path);
    journey.steps.iter().filter_map(|step| step.intent.included()).for_each(|part| collect(part, files));
}
