//! Every rendered element with its place in the tree, so that another browser's view can be laid beside it.

use surefoot_dom::{Dom, ElementState, NodeId};
use surefoot_protocol::Surveyed;

use crate::Page;
use crate::outline::Index;

impl Page<'_> {
    pub fn survey(&self) -> Vec<Surveyed> {
        let is_modal = |&index: &Index| self.dom.has_state(self.node(index), ElementState::MODAL);
        let modal = self.outline.all().rfind(is_modal);
        let survey = |index| {
            let entry = self.entry(index);
            let is_inert = entry.inert || modal.is_some_and(|modal| !self.outline.contains(modal, index));
            Surveyed {
                path: path(self.dom, entry.node),
                role: entry.role.keyword(),
                name: self.name(index).text.clone(),
                sight: self.sight(index).explanation().into(),
                exposed: entry.look.visible && !entry.aria_hidden && !is_inert,
            }
        };
        self.outline.all().map(survey).collect()
    }
}

fn path(dom: &Dom, element: NodeId) -> String {
    let mut parts = Vec::new();
    let mut next = Some(element);
    while let Some(node) = next {
        let tag = dom.local_name(node);
        let earlier = std::iter::successors(Some(node), |&later| dom.previous_element_sibling(later));
        parts.push(match (tag, earlier.filter(|&sibling| dom.local_name(sibling) == tag).count()) {
            (Some(tag), 1) => format!("/{tag}"),
            (Some(tag), position) => format!("/{tag}[{position}]"),
            (None, _) if dom.host(node).is_some() => "/#shadow".into(),
            (None, _) => String::new(),
        });
        next = dom.parent(node).or_else(|| dom.host(node)).or_else(|| dom.frame_owner(node));
    }
    parts.into_iter().rev().collect()
}
