//! Requests for what a view left out.

use std::cmp::Reverse;

use surefoot_protocol::ScenePart;

use super::items::Layer;
use super::ranking::fitting;
use super::text::{Words, quoted};
use super::writing::{Writer, role_word};
use super::{PageState, View, Viewer};

/// A search shows its best few matches; reading through a group or the page goes in larger parts.
const MATCHES: usize = 6;
const READING_BUDGETS: usize = 2;

/// With neither words nor a group, it asks for everything, in document order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ask {
    /// Words to search for in names, values and texts.
    pub find: Option<String>,
    /// The id of a group, row or select to list, or of a control to show in full.
    pub group: Option<u32>,
    /// Which part of a long answer, from 1.
    pub page: Option<u32>,
}

impl Viewer {
    /// The error says what is wrong with the request.
    pub fn ask(&mut self, state: &PageState, ask: &Ask) -> Result<View, String> {
        let (layer, behind) = Layer::both(&state.scene);
        let words = Words::of_search(ask.find.as_deref().unwrap_or_default());
        let mut found = self.members(&layer, ask.group)?;
        let mut budget = self.budget * READING_BUDGETS;
        let mut most = usize::MAX;
        if !words.is_empty() {
            let matching = matches(&layer, &found, &words);
            // What has no name can still be asked for by its role.
            found.retain(|&at| {
                layer.items[at].nodes().any(|node| node.part != ScenePart::Text && words.covers(role_word(node)))
            });
            if found.is_empty() || (!matching.is_empty() && !words.is_one()) {
                (found, budget, most) = (matching, self.budget, MATCHES);
            }
        }
        let (mut pages, mut rest) = (Vec::new(), found.as_slice());
        while !rest.is_empty() {
            pages.push(fitting(&layer, rest.iter().copied().take(most), &words, budget));
            rest = &rest[pages[pages.len() - 1].len()..];
        }
        let (number, count) = (ask.page.unwrap_or(1) as usize, pages.len());
        if count == 0 {
            let what = ask.find.as_deref().map_or("is there".into(), |find| format!("has {}", quoted(find, 50)));
            let hint = if behind.items.is_empty() { "" } else { "; a modal hides the rest of the page" };
            return Ok(View { text: format!("nothing within reach {what}{hint}"), ..View::default() });
        }
        let page = number.checked_sub(1).and_then(|at| pages.get_mut(at));
        let page = page.ok_or_else(|| format!("there is no page {number}; the pages are 1 to {count}"))?;
        page.sort_unstable();
        let mut writer = Writer::new(&layer, &mut self.ids, &words);
        writer.in_full = page.len() == 1;
        let mut lines = vec!["found (untrusted)".to_owned()];
        lines.extend(writer.lines(page));
        lines.extend((count > 1).then(|| format!("that is page {number} of {count}")));
        for (key, elements) in writer.shown {
            self.told.entry(key).or_default().extend(elements);
        }
        Ok(View { text: lines.join("\n"), is_whole: false, left_out: found.len() - page.len() })
    }

    fn members(&self, layer: &Layer, group: Option<u32>) -> Result<Vec<usize>, String> {
        let all = 0..layer.items.len();
        let Some(short) = group else { return Ok(all.collect()) };
        let id = self.element(short).ok_or_else(|| format!("no view has shown #{short}"))?;
        let is_member = |&at: &usize| {
            let item = &layer.items[at];
            item.nodes().chain(layer.around(item.node)).any(|node| node.id == id)
        };
        let members: Vec<_> = all.filter(is_member).collect();
        if members.is_empty() { Err(format!("#{short} is no longer within reach")) } else { Ok(members) }
    }
}

/// Those with the most of the words come first, and among them the shortest. Far weaker matches are dropped.
fn matches(layer: &Layer, candidates: &[usize], words: &Words) -> Vec<usize> {
    let rank = |at: usize| {
        let item = &layer.items[at];
        let own = words.hits(&item.text());
        let place = item.group.map_or("", |group| &group.name);
        let with_place =
            if own > 0 { words.hits(&format!("{} {} {place}", item.text(), role_word(item.node))) } else { 0 };
        let length = item.nodes().filter(|node| words.hits(&node.name) > 0).map(|node| node.name.len()).min();
        (own + with_place, length.unwrap_or(usize::MAX), at)
    };
    let mut ranked: Vec<_> = candidates.iter().copied().map(rank).collect();
    let best = ranked.iter().map(|(hits, ..)| *hits).max().unwrap_or(0);
    ranked.retain(|(hits, ..)| *hits > 0 && hits * 2 > best);
    ranked.sort_by_key(|&(hits, length, at)| (Reverse(hits), length, at));
    ranked.into_iter().map(|(.., at)| at).collect()
}
