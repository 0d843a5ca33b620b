//! Finding a phrase in the page's text, across inline elements.

use std::ops::Range;

use super::{Match, Search};
use crate::Page;
use crate::outline::Index;
use crate::rendering::Side;
use crate::sight::Sight;
use crate::words::{Fit, Phrase, fold};

/// One place where a phrase is.
pub(super) struct Occurrence {
    /// The smallest element that holds all of it.
    pub holder: Index,
    pub text: Range<usize>,
    pub fit: Fit,
    pub sight: Sight,
}

impl Page<'_> {
    pub(super) fn occurrences<'s>(&'s self, phrase: &'s Phrase) -> impl Iterator<Item = Occurrence> + 's {
        let outline = &self.outline;
        phrase.occurrences(&outline.text).filter_map(|text| {
            let runs = outline.runs_in(&text);
            let holder = outline.common_ancestor(runs.first()?.parent, runs.last()?.parent);
            let all = &self.entry(holder).text;
            let fit = Fit::between(outline.text.get(all.start..text.start)?, outline.text.get(text.end..all.end)?);
            let sight = runs.iter().filter(|run| !outline.is_blank(&run.text)).map(|run| self.run_sight(run)).max()?;
            Some(Occurrence { holder, text, fit, sight })
        })
    }

    /// The fit within its own text nodes. Bare text beside a control is as whole as text in an element of its own.
    pub(super) fn fit_in_runs(&self, found: &Occurrence) -> Fit {
        let (text, runs) = (&self.outline.text, self.outline.runs_in(&found.text));
        let before = runs.first().and_then(|first| text.get(first.text.start..found.text.start));
        let after = runs.last().and_then(|last| text.get(found.text.end..last.text.end));
        before.zip(after).map_or(found.fit, |(before, after)| Fit::between(before, after))
    }

    /// The fit of an element's text, with or without the words that an icon font draws as pictures.
    pub(super) fn text_fit(&self, index: Index, phrase: &Phrase) -> Option<Fit> {
        let fit = phrase.fit(self.outline.folded_text(index))?;
        let words =
            self.outline.runs_in(&self.entry(index).text).iter().filter(|run| !self.entry(run.parent).look.icon_font);
        Some(phrase.fit_unfolded(&self.join(words)).map_or(fit, |without_icons| fit.min(without_icons)))
    }

    pub(super) fn generated_text_fit(&self, index: Index, phrase: &Phrase) -> Option<Fit> {
        let entry = self.entry(index);
        if entry.look.generated == 0 {
            return None;
        }
        let [before, after] = [Side::Before, Side::After].map(|side| self.rendering.generated(entry.node, side));
        // What the element's own text holds has been judged already, by whether that text can be seen.
        if phrase.fit(self.outline.folded_text(index)).is_some() {
            return None;
        }
        phrase.fit(&fold(&format!("{before}{}{after}", self.text(index))))
    }
}

impl Search<'_, '_> {
    pub(super) fn text_matches(&self, phrase: &Phrase) -> Vec<Match> {
        let inside = self.page.occurrences(phrase).filter(|found| self.region.contains(found.holder));
        inside.map(|found| Match { index: found.holder, fit: found.fit, sight: Some(found.sight) }).collect()
    }
}
