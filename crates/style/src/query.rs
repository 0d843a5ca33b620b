//! Matching selectors for script and for targets: <https://dom.spec.whatwg.org/#selectors>.

use selectors::matching::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
    matches_selector_list,
};
use selectors::parser::{Component, ParseRelative};
use selectors::{Element, SelectorList};
use style::selector_parser::SelectorImpl;
use surefoot_dom::{Atom, Dom, NodeId};

use crate::device::quirks_mode;
use crate::syntax::{self, Source};
use crate::tree::{Node, enter};

/// A parsed selector list. It works on any tree, whether rendered or not.
#[derive(Clone)]
pub struct Selectors {
    list: SelectorList<SelectorImpl>,
    /// What every match must have, which is far cheaper to test than the whole selector.
    id: Option<Atom>,
    class: Option<Atom>,
}

impl Selectors {
    pub fn parse(text: &str) -> Option<Self> {
        let list = syntax::selectors::parse(text, &Source::blank().context(), ParseRelative::No)?;
        let (mut id, mut class) = (None, None);
        if let [selector] = list.slice() {
            for component in selector.iter() {
                match component {
                    Component::ID(name) => id = Some(name.0.clone()),
                    Component::Class(name) => class = Some(name.0.clone()),
                    _ => {}
                }
            }
        }
        Some(Self { list, id, class })
    }

    pub fn matches(&self, dom: &Dom, element: NodeId) -> bool {
        self.with_matcher(dom, element, |matches| matches(element))
    }

    pub fn closest(&self, dom: &Dom, element: NodeId) -> Option<NodeId> {
        self.with_matcher(dom, element, |matches| dom.inclusive_ancestors(element).find(|&node| matches(node)))
    }

    /// The first matching descendant of `root`.
    pub fn first(&self, dom: &Dom, root: NodeId) -> Option<NodeId> {
        self.with_matcher(dom, root, |matches| match self.candidates_by_id(dom, root) {
            Some(candidates) => candidates.into_iter().find(|&node| matches(node)),
            None => dom.descendants(root).find(|&node| matches(node)),
        })
    }

    /// The matching descendants of `root`, in tree order.
    pub fn all(&self, dom: &Dom, root: NodeId) -> Vec<NodeId> {
        self.with_matcher(dom, root, |matches| match self.candidates_by_id(dom, root) {
            Some(candidates) => candidates.into_iter().filter(|&node| matches(node)).collect(),
            None => dom.descendants(root).filter(|&node| matches(node)).collect(),
        })
    }

    fn candidates_by_id(&self, dom: &Dom, root: NodeId) -> Option<Vec<NodeId>> {
        let id = self.id.as_ref().filter(|_| dom.is_connected(root) && quirks_mode(dom, root) != QuirksMode::Quirks)?;
        let mut candidates = dom.elements_with_id(dom.root(root), id).to_vec();
        candidates.retain(|&element| element != root && dom.contains(root, element));
        candidates.sort_by(|&a, &b| dom.tree_order(a, b));
        Some(candidates)
    }

    fn with_matcher<R>(&self, dom: &Dom, scope: NodeId, search: impl FnOnce(&mut dyn FnMut(NodeId) -> bool) -> R) -> R {
        let quirks = quirks_mode(dom, scope);
        let class = self.class.as_ref().filter(|_| quirks != QuirksMode::Quirks);
        let mut caches = SelectorCaches::default();
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut caches,
            quirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        context.scope_element = dom.is_element(scope).then(|| Node(scope).opaque());
        let host = dom.host(scope).or_else(|| dom.host(dom.containing_shadow_root(scope)?));
        context.current_host = host.map(|host| Node(host).opaque());
        enter(dom, None, || {
            search(&mut |node| {
                dom.element(node).is_some_and(|element| class.is_none_or(|class| element.classes().contains(class)))
                    && matches_selector_list(&self.list, &Node(node), &mut context)
            })
        })
    }
}
