//! Which node of a scene tells each text.

use surefoot_protocol::ScenePart;

use crate::Page;
use crate::aria::Role;
use crate::outline::{Index, Run};
use crate::rendering::Display;

impl Page<'_> {
    /// For each entry, whether all that it does is to name a control.
    pub(super) fn labels_among(&self, parts: &[Option<ScenePart>]) -> Vec<bool> {
        let mut is_label = vec![false; parts.len()];
        for control in self.outline.all().filter(|&index| parts[index] == Some(ScenePart::Control)) {
            let cited = self.dom.referenced(self.node(control), "aria-labelledby");
            let cited = cited.into_iter().filter_map(|label| self.index_of(label)).filter(|&label| {
                let is_plain = self.role(label).is_plain() || self.role(label) == Role::Paragraph;
                is_plain && self.takes_value(control) && !self.outline.contains(label, control)
            });
            self.label_indexes(control).chain(cited).for_each(|label| is_label[label] = true);
        }
        is_label
    }

    fn inline_link(&self, run: &Run) -> Option<Index> {
        let mut inline =
            self.outline.lineage(run.parent).take_while(|&it| self.entry(it).look.display == Display::Inline);
        inline.find(|&outer| self.role(outer) == Role::Link)
    }

    /// A line of links, with nothing but marks between them, is told by the links alone.
    pub(super) fn is_more_than_links(&self, runs: &[&Run]) -> bool {
        let texts = runs.iter().filter(|run| !self.outline.is_blank(&run.text));
        let (linked, own): (Vec<&&Run>, Vec<_>) = texts.partition(|run| self.inline_link(run).is_some());
        own.iter().any(|run| linked.is_empty() || self.outline.text[run.text.clone()].contains(char::is_alphanumeric))
    }

    /// For each entry, the legible text that it tells: as a control, or as a block. A label's is told by its control,
    /// and that of a link in a sentence by both.
    pub(super) fn told_runs(&self, parts: &[Option<ScenePart>], is_label: &[bool]) -> Vec<Vec<&Run>> {
        let is_control = |index: Index| parts[index] == Some(ScenePart::Control);
        let is_block = |&outer: &Index| self.entry(outer).look.display == Display::Block || parts[outer].is_some();
        let teller =
            |inner: Index| match self.outline.lineage(inner).find(|&outer| is_control(outer) || is_label[outer]) {
                Some(outer) => Some(outer).filter(|&outer| is_control(outer)),
                None => self.outline.lineage(inner).find(is_block).filter(|_| !self.entry(inner).look.icon_font),
            };
        let mut told = vec![Vec::new(); parts.len()];
        for run in self.outline.runs.iter().filter(|run| self.outline.is_blank(&run.text) || self.is_legible(run)) {
            let link = self.inline_link(run).filter(|&link| is_control(link));
            let sentence = link.and_then(|link| teller(self.entry(link).parent?)).filter(|&block| !is_control(block));
            teller(run.parent).into_iter().chain(sentence).for_each(|teller| told[teller].push(run));
        }
        told
    }
}
