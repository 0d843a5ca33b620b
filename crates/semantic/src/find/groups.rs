//! Sections, forms, tables, menus and frames, by their name or their heading.

use std::ops::Range;

use surefoot_protocol::GroupKind;

use super::scopes::Region;
use crate::Page;
use crate::aria::Role;
use crate::outline::Index;
use crate::sight::Sight;
use crate::words::{Fit, Phrase};

impl Page<'_> {
    fn is_group_of_kind(&self, index: Index, kind: GroupKind) -> bool {
        let role = self.role(index);
        match kind {
            GroupKind::Section => role == Role::Region || matches!(self.tag(index), "section" | "fieldset"),
            GroupKind::Form => role == Role::Form || self.tag(index) == "form",
            GroupKind::Table => role.is_table(),
            GroupKind::Menu => matches!(role, Role::Menu | Role::MenuBar | Role::Navigation),
            GroupKind::Frame => role == Role::Iframe,
        }
    }

    pub(super) fn named_groups(&self, phrase: &Phrase, kind: GroupKind, region: &Region) -> Vec<Range<Index>> {
        // Each with its rank: whether it is partial, only what follows a heading, or of another kind.
        let mut groups: Vec<((bool, bool, bool), Range<Index>)> = Vec::new();
        let mut offer = |group: Index, fit: Option<Fit>| {
            if let Some(fit) = fit.filter(|_| region.contains(group) && self.sight(group) == Sight::Seen) {
                groups.push((
                    (fit == Fit::Partial, false, !self.is_group_of_kind(group, kind)),
                    self.outline.subtree(group),
                ));
            }
        };
        let mut loose = Vec::new();
        for index in region.indexes() {
            let role = self.role(index);
            if role == Role::Iframe {
                offer(index, self.attribute(index, "name").and_then(|name| phrase.fit_unfolded(name)));
                offer(
                    index,
                    self.dom
                        .content_document(self.node(index))
                        .and_then(|inner| phrase.fit_unfolded(&self.dom.title(inner)))
                        .filter(|_| kind == GroupKind::Frame),
                );
            }
            if role == Role::Iframe || (kind != GroupKind::Frame && (role.is_group() || role == Role::ListBox)) {
                offer(index, phrase.fit(&self.name(index).folded));
            } else if kind != GroupKind::Frame && (role == Role::Heading || self.tag(index) == "summary") {
                let Some(fit) = phrase.fit(&self.name(index).folded).filter(|_| self.sight(index) == Sight::Seen)
                else {
                    continue;
                };
                match self.group_headed_by(index) {
                    Some(group) => offer(group, Some(fit)),
                    None => loose.push(((fit == Fit::Partial, true, true), self.part_under(index))),
                }
            }
        }
        groups.extend(loose);
        let best = groups.iter().map(|(rank, _)| *rank).min();
        groups.retain(|(rank, _)| Some(*rank) == best);
        let spans: Vec<_> = groups.into_iter().map(|(_, span)| span).collect();
        let holds_another =
            |span: &Range<Index>| spans.iter().any(|other| other.start > span.start && span.contains(&other.start));
        spans.iter().filter(|span| !holds_another(span)).cloned().collect()
    }

    fn heading_level(&self, heading: Index) -> u32 {
        let level = self.dom.aria(self.node(heading), "aria-level").or_else(|| self.tag(heading).strip_prefix('h'));
        level.and_then(|level| level.parse().ok()).unwrap_or(2)
    }

    /// The sectioning element around a heading, unless that has other headings as high.
    fn group_headed_by(&self, heading: Index) -> Option<Index> {
        let is_section = |&outer: &Index| {
            self.role(outer).is_dialog()
                || matches!(self.tag(outer), "section" | "form" | "article" | "aside" | "nav" | "details" | "fieldset")
        };
        let group = self.outline.lineage(heading).find(is_section)?;
        let is_rival = |other: Index| {
            other != heading
                && self.heading_level(other) <= self.heading_level(heading)
                && self.outline.lineage(other).find(is_section) == Some(group)
        };
        (self.tag(heading) == "summary" || !self.headings_in(group).any(is_rival)).then_some(group)
    }

    /// What a heading stands over: the largest element in which it has no rival, or else all up to the next rival.
    fn part_under(&self, heading: Index) -> Range<Index> {
        let level = self.heading_level(heading);
        let is_rival = |&other: &Index| {
            other != heading && self.role(other) == Role::Heading && self.heading_level(other) <= level
        };
        let (previous, next) = ((0..heading).rfind(is_rival), self.outline.all().skip(heading).find(is_rival));
        let is_alone_in = |&outer: &Index| {
            let earlier_text = self.entry(outer).text.start..self.entry(heading).text.start;
            self.tag(outer) != "body"
                && self.outline.is_blank(&earlier_text)
                && !previous.into_iter().chain(next).any(|rival| self.outline.contains(outer, rival))
        };
        let card = self.outline.lineage(heading).take_while(is_alone_in).last().unwrap_or(heading);
        let parent_end = self.entry(card).parent.map_or(self.entry(card).end, |parent| self.entry(parent).end);
        let after_heading = self.entry(heading).text.end..self.entry(card).text.end;
        let has_body = !self.outline.is_blank(&after_heading)
            || (self.entry(heading).end..self.entry(card).end).any(|inner| self.role(inner).is_field());
        if has_body { self.outline.subtree(card) } else { card..next.unwrap_or(parent_end).min(parent_end) }
    }
}
