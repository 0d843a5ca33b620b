//! A journey's CSS selector, in which a descendant combinator also reaches into shadow trees.

use surefoot_dom::{Dom, NodeId};
use surefoot_style::Selectors;

pub(crate) struct Piercing {
    whole: Selectors,
    /// For each descendant combinator: what lies before it, as written, and after it.
    halves: Vec<(String, Selectors)>,
}

impl Piercing {
    pub fn parse(text: &str) -> Option<Self> {
        let alternatives = std::iter::once(0).chain(outermost(text, ',').map(|comma| comma + 1));
        let ends = outermost(text, ',').chain([text.len()]);
        let halves = alternatives.zip(ends).flat_map(|(start, end)| {
            let part = text[start..end].trim();
            outermost(part, ' ').filter_map(|at| Some((part[..at].to_owned(), Selectors::parse(&part[at..])?)))
        });
        Some(Self { whole: Selectors::parse(text)?, halves: halves.collect() })
    }

    pub fn matches(&self, dom: &Dom, element: NodeId) -> bool {
        if self.whole.matches(dom, element) {
            return true;
        }
        let Some(host) = dom.containing_shadow_root(element).and_then(|root| dom.host(root)) else { return false };
        let inside = self.halves.iter().filter(|(_, after)| after.matches(dom, element));
        inside.filter_map(|(before, _)| Self::parse(before)).any(|before| {
            let around = std::iter::once(host).chain(dom.shadow_including_ancestors(host));
            around.filter(|node| dom.is_element(*node)).any(|node| before.matches(dom, node))
        })
    }
}

/// Where `wanted` stands outside brackets and quotes.
fn outermost(text: &str, wanted: char) -> impl Iterator<Item = usize> {
    let (mut depth, mut quote) = (0, None);
    text.char_indices().filter_map(move |(at, character)| {
        match (character, quote) {
            (_, Some(open)) => quote = Some(open).filter(|open| *open != character),
            ('"' | '\'', None) => quote = Some(character),
            ('(' | '[', None) => depth += 1,
            (')' | ']', None) => depth -= 1,
            _ if character == wanted && depth == 0 => return Some(at),
            _ => {}
        }
        None
    })
}
