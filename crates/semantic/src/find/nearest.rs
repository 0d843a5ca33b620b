//! What comes closest to a target that is missing, and what rules each out.

use surefoot_dom::NodeId;
use surefoot_protocol::{Locator, Purpose};

use super::Search;
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::{Phrase, excerpt, tidy};

const MAX_NEAREST: usize = 5;
const LEAST_LIKENESS: f32 = 0.45;
/// Longer text, in bytes, is prose rather than a name that was misspelt.
const LONGEST_NAME: usize = 120;

impl Search<'_, '_> {
    pub(super) fn nearest(&self) -> Vec<String> {
        let mut nearest = match &self.target.locator {
            Locator::Css(selector) => self.hidden_selected(selector),
            Locator::Name(words) | Locator::NextTo(words) => {
                let phrase = Phrase::new(words);
                let mut nearest = self.ruled_out(&phrase);
                nearest.extend(self.unrendered_text(&phrase));
                if nearest.is_empty() { self.alike(&phrase) } else { nearest }
            }
        };
        nearest.dedup();
        nearest.truncate(MAX_NEAREST);
        nearest
    }

    fn hidden_selected(&self, selector: &str) -> Vec<String> {
        let page = self.page;
        let Some(matches) = page.rendering.selector(selector) else { return Vec::new() };
        let selected = page.dom.descendants(page.document).filter(|&node| page.dom.is_element(node) && matches(node));
        let explain = |node| match page.index_of(node) {
            Some(index) => self.explain(index, page.sight(index)),
            None => format!("an element matches, but {}", Sight::NotRendered.explanation()),
        };
        selected.take(MAX_NEAREST).map(explain).collect()
    }

    /// Elements that have the words and still do not count.
    fn ruled_out(&self, phrase: &Phrase) -> Vec<String> {
        let page = self.page;
        let is_named = |&index: &Index| self.is_nameable(index) && phrase.fit(&page.name(index).folded).is_some();
        let mut found: Vec<_> =
            page.outline.all().filter(is_named).take(MAX_NEAREST).map(|index| (index, page.sight(index))).collect();
        for text in page.occurrences(phrase).take(MAX_NEAREST) {
            if !found.iter().any(|&(index, _)| page.outline.contains(index, text.holder)) {
                found.push((text.holder, text.sight));
            }
        }
        found.into_iter().map(|(index, sight)| self.explain(index, sight)).collect()
    }

    fn is_nameable(&self, index: Index) -> bool {
        self.page.role(index).is_control() || self.is_wanted(index)
    }

    fn explain(&self, index: Index, sight: Sight) -> String {
        let page = self.page;
        let wants_control =
            self.target.kind.is_some() || !matches!(self.purpose, Purpose::See | Purpose::Read | Purpose::Click);
        let why = match self.target.locator {
            _ if sight != Sight::Seen && page.stand_ins(index).is_empty() => sight.explanation(),
            _ if !self.region.contains(index) => "it is outside the scope",
            Locator::NextTo(_) => "no control of that kind is near it",
            Locator::Name(_) if wants_control && !self.is_wanted(index) => "it is not that kind of element",
            Locator::Name(_) if wants_control && page.entry(index).aria_hidden => "aria-hidden takes its role away",
            _ if self.target.position.is_some() => "there are not that many",
            _ => "the words are its name and not its visible text; say what kind of element it is",
        };
        format!("{}: {why}", format!("{} {}", page.mention(index), page.place(index)).trim_end())
    }

    /// Text that has the words and is not displayed at all.
    fn unrendered_text(&self, phrase: &Phrase) -> Option<String> {
        let (page, dom) = (self.page, self.page.dom);
        let explain = |node: NodeId| {
            let text =
                dom.text(node).filter(|text| text.len() <= LONGEST_NAME && phrase.fit_unfolded(text).is_some())?;
            let parent = dom.flat_parent(node).filter(|&parent| {
                dom.local_name(parent).is_some_and(|tag| !matches!(&**tag, "script" | "style" | "title"))
            })?;
            let sight = match page.index_of(parent) {
                None => Sight::NotRendered,
                Some(index) if !page.entry(index).look.visible && !self.is_nameable(index) => Sight::Invisible,
                Some(_) => return None,
            };
            Some(format!("the text \"{}\": {}", excerpt(&tidy(text)), sight.explanation()))
        };
        dom.shadow_including_descendants(page.document).find_map(explain)
    }

    /// Visible things with similar words, most alike first.
    fn alike(&self, phrase: &Phrase) -> Vec<String> {
        let page = self.page;
        let named = page
            .outline
            .all()
            .filter(|&index| self.is_nameable(index))
            .map(|index| (index, page.name(index).folded.as_str()));
        let loose = page
            .outline
            .runs
            .iter()
            .filter(|run| !page.outline.lineage(run.parent).any(|outer| self.is_nameable(outer)));
        let texts = loose.map(|run| (run.parent, page.outline.text[run.text.clone()].trim()));
        let short = named.chain(texts).filter(|(_, words)| !words.is_empty() && words.len() <= LONGEST_NAME);
        let mut alike: Vec<_> = short.map(|(index, words)| (phrase.likeness(words), index)).collect();
        alike.retain(|&(likeness, index)| likeness >= LEAST_LIKENESS && page.is_shown(index));
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        alike
            .into_iter()
            .take(MAX_NEAREST)
            .map(|(_, index)| format!("{}: its words differ", page.mention(index)))
            .collect()
    }
}
