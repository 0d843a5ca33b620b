//! The control nearest to a text that is not tied to it.

use surefoot_protocol::Rect;

use super::text::Occurrence;
use super::{Match, Search};
use crate::geometry::Area;
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::{Fit, Phrase};

/// How much farther, in pixels, a control counts for being on the side of its label where it seldom is.
const UNUSUAL_SIDE: f32 = 48.0;
/// Along a line the eye travels more easily than across lines.
const ALONG_LINE: f32 = 0.2;
/// Controls whose distances differ by less than this are equally near.
const TOLERANCE: f32 = 0.1;

/// How far a control is from a label. A checkbox usually leads its label; other controls follow theirs.
fn distance(label: &Rect, control: &Rect, leads: bool) -> f32 {
    let across = (control.x - label.right()).max(label.x - control.right()).max(0.0);
    let down = (control.y - label.bottom()).max(label.y - control.bottom());
    let (from, to) = (label.at(0.5, 0.5), control.at(0.5, 0.5));
    let on_line = (control.y..control.bottom()).contains(&from.y) || (label.y..label.bottom()).contains(&to.y);
    let is_beneath = (control.x..control.right()).contains(&from.x);
    let usual = if on_line { is_beneath || (to.x < from.x) == leads } else { to.y > from.y && !leads };
    let gap = if on_line { across * ALONG_LINE } else { across + down.max(0.0) + label.height };
    if usual { gap } else { gap + if on_line && leads { label.height / 2.0 } else { UNUSUAL_SIDE } }
}

impl Search<'_, '_> {
    /// Two tiers: the controls by texts that are the whole phrase, and by any that hold it.
    pub(super) fn next_to(&self, phrase: &Phrase) -> [Vec<Match>; 2] {
        let page = self.page;
        let as_match = |index, fit| Match { index, fit, sight: None };
        let is_candidate = |&index: &Index| {
            self.is_wanted(index) && !page.entry(index).aria_hidden && self.counts(&as_match(index, Fit::Exact))
        };
        let controls: Vec<_> = self.region.indexes().filter(is_candidate).collect();
        let labels =
            page.occurrences(phrase).filter(|label| label.sight == Sight::Seen && self.region.contains(label.holder));
        let mut all = Vec::new();
        for label in labels {
            let fit = page.fit_in_runs(&label);
            all.extend(self.nearest_controls(&label, &controls).into_iter().map(|index| as_match(index, fit)));
        }
        [all.iter().filter(|found| found.fit < Fit::Partial).copied().collect(), all]
    }

    /// The nearest of the controls that share the smallest part of the page with the label.
    fn nearest_controls(&self, label: &Occurrence, controls: &[Index]) -> Vec<Index> {
        let (page, outline) = (self.page, &self.page.outline);
        let rects = outline.runs_in(&label.text).iter().flat_map(|run| page.rects(run.node));
        let text = rects.reduce(|a, b| a.union(&b)).unwrap_or_else(|| page.bounds(label.holder));
        let others = || controls.iter().copied().filter(|&control| !outline.contains(control, label.holder));
        let Some(group) =
            outline.lineage(label.holder).find(|&outer| others().any(|control| outline.contains(outer, control)))
        else {
            return Vec::new();
        };
        let measure = |control: Index| {
            let surface = page.stand_ins(control).last().copied().unwrap_or(control);
            (control, distance(&text, &page.bounds(surface), page.role(control).is_toggle()))
        };
        let measured: Vec<_> = others().filter(|&control| outline.contains(group, control)).map(measure).collect();
        let least = measured.iter().map(|&(_, distance)| distance).fold(f32::INFINITY, f32::min);
        measured.into_iter().filter(|&(_, distance)| distance < least + TOLERANCE).map(|(control, _)| control).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LABEL: Rect = Rect { x: 200.0, y: 100.0, width: 60.0, height: 18.0 };

    fn control(x: f32, y: f32) -> Rect {
        Rect { x, y, width: 150.0, height: 21.0 }
    }

    #[test]
    fn a_field_follows_its_label() {
        let [before, after, above, below] = [(46.0, 99.0), (300.0, 99.0), (200.0, 79.0), (200.0, 122.0)]
            .map(|(x, y)| distance(&LABEL, &control(x, y), false));
        assert!(after < before && below < above && below < before);
    }

    #[test]
    fn a_checkbox_leads_its_label() {
        assert!(distance(&LABEL, &control(46.0, 99.0), true) < distance(&LABEL, &control(264.0, 99.0), true));
    }
}
