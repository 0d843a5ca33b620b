//! A journey's CSS selector, in which a descendant combinator also reaches into shadow trees.

use std::cell::OnceCell;

use surefoot_dom::{Dom, NodeId};
use surefoot_style::Selectors;

pub(crate) struct Piercing {
    whole: Selectors,
    /// One for each descendant combinator.
    splits: Vec<Split>,
}

struct Split {
    before: String,
    /// `before`, parsed when first needed: all the splits of all the splits would be exponentially many.
    around: OnceCell<Option<Piercing>>,
    after: Selectors,
}

impl Split {
    fn at(selector: &str, at: usize) -> Option<Self> {
        Some(Self { before: selector[..at].into(), around: OnceCell::new(), after: Selectors::parse(&selector[at..])? })
    }

    fn around(&self) -> Option<&Piercing> {
        self.around.get_or_init(|| Piercing::parse(&self.before)).as_ref()
    }
}

impl Piercing {
    pub fn parse(text: &str) -> Option<Self> {
        let alternatives = std::iter::once(0).chain(outermost(text, ',').map(|comma| comma + 1));
        let ends = outermost(text, ',').chain([text.len()]);
        let splits = alternatives.zip(ends).flat_map(|(start, end)| {
            let part = text[start..end].trim();
            outermost(part, ' ').filter_map(|at| Split::at(part, at))
        });
        Some(Self { whole: Selectors::parse(text)?, splits: splits.collect() })
    }

    pub fn matches(&self, dom: &Dom, element: NodeId) -> bool {
        if self.whole.matches(dom, element) {
            return true;
        }
        let Some(host) = dom.containing_shadow_root(element).and_then(|root| dom.host(root)) else { return false };
        let inside = self.splits.iter().filter(|split| split.after.matches(dom, element));
        inside.filter_map(Split::around).any(|before| {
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
