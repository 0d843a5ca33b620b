//! The forms of what can be expected of a page's look.

use surefoot_protocol::{Locator, Target};

use super::pattern::Reading;
use crate::{Expectation, Visual};

pub(super) fn overlaps(reading: &Reading, wanted: bool) -> Option<Expectation> {
    Some(Expectation::Visual(Visual::Overlaps { target: reading.target()?, other: reading.targets().nth(1)?, wanted }))
}

pub(super) fn clipped(reading: &Reading, wanted: bool) -> Option<Expectation> {
    Some(Expectation::Visual(Visual::Clipped { target: reading.target()?, wanted }))
}

/// Without a target, the sentence said `the canvas`.
pub(super) fn shows(reading: &Reading, wanted: bool) -> Option<Expectation> {
    let (position, scopes) = (reading.positions().next(), reading.scopes().collect());
    let canvas = Target { locator: Locator::Css("canvas".into()), kind: None, position, scopes };
    let text = reading.text().filter(|text| !text.trim().is_empty())?;
    Some(Expectation::Visual(Visual::Shows { target: reading.target().unwrap_or(canvas), text, wanted }))
}

pub(super) fn matches(reading: &Reading) -> Option<Expectation> {
    let file = reading.text().filter(|file| file.to_lowercase().ends_with(".png"))?;
    let per_cent = |text: String| text.replace(',', ".").parse().ok().filter(|share| (0.0..100.0).contains(share));
    let tolerance = reading.texts().nth(1).map_or(Some(0.0), per_cent)?;
    Some(Expectation::Visual(Visual::Matches { target: reading.target(), path: file.clone().into(), file, tolerance }))
}
