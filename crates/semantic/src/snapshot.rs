//! The graph of all that a person could see in a tab.

use std::ops::Range;

use surefoot_protocol::{Actionability, MAX_SNAPSHOT_NODES, Rect, SemanticId, SemanticNode, Snapshot};

use crate::aria::Role;
use crate::outline::{Index, Run};
use crate::rendering::Display;
use crate::sight::Sight;
use crate::{Aim, Page};

impl Page<'_> {
    pub fn snapshot(&self, scored: bool) -> Snapshot {
        let nodes =
            self.nodes_in(self.outline.all(), None).take(MAX_SNAPSHOT_NODES).map(|(index, node)| SemanticNode {
                bounds: self.bounds(index),
                actionability: (scored && self.is_offered(index)).then(|| self.actionability(index)),
                ..node
            });
        let (url, title) = self.heading();
        Snapshot { url, title, nodes: nodes.collect() }
    }

    pub(crate) fn heading(&self) -> (String, String) {
        (self.dom.document(self.document).url.to_string(), self.dom.title(self.document))
    }

    /// The nodes of a subtree that holds its own text, without bounds. `outer` is the nearest node around it.
    pub(crate) fn nodes_in(
        &self,
        subtree: Range<Index>,
        outer: Option<SemanticId>,
    ) -> impl Iterator<Item = (Index, SemanticNode)> {
        // For each entry, the id of the nearest node that is it or holds it.
        let mut holders: Vec<Option<SemanticId>> = Vec::with_capacity(subtree.len());
        let first = subtree.start;
        self.loose_runs(subtree.clone()).into_iter().zip(subtree).filter_map(move |(runs, index)| {
            let inner_parent = self.entry(index).parent.and_then(|parent| parent.checked_sub(first));
            let parent = inner_parent.map_or(outer, |parent| holders[parent]);
            let node = self.semantic_node(index, parent, &runs);
            holders.push(node.as_ref().map(|node| node.id).or(parent));
            Some((index, node?))
        })
    }

    /// For each entry, the visible text that it holds as a block and that no name or value already tells.
    fn loose_runs(&self, subtree: Range<Index>) -> Vec<Vec<&Run>> {
        let mut held = vec![Vec::new(); subtree.len()];
        let tells_content = |outer| {
            let role = self.role(outer);
            !self.entry(outer).aria_hidden
                && ((role.is_named_by_content() && role != Role::Row) || role == Role::TextBox)
        };
        let holds = |&outer: &Index| self.entry(outer).look.display == Display::Block || self.is_interactive(outer);
        for run in subtree.clone().take(1).flat_map(|root| &self.outline.runs[self.entry(root).runs.clone()]) {
            if !self.outline.lineage(run.parent).any(tells_content)
                && (self.outline.is_blank(&run.text) || self.is_run_seen(run))
                && let Some(holder) = self.outline.lineage(run.parent).find(holds)
            {
                held[holder - subtree.start].push(run);
            }
        }
        held
    }

    fn is_offered(&self, index: Index) -> bool {
        !self.entry(index).aria_hidden && self.is_interactive(index)
    }

    /// Whether the element is a node for what it is, even without text.
    pub(crate) fn is_node_itself(&self, index: Index) -> bool {
        let entry = self.entry(index);
        !entry.aria_hidden && (!(entry.role.is_plain() || entry.role == Role::RowGroup) || self.is_interactive(index))
    }

    fn semantic_node(&self, index: Index, parent: Option<SemanticId>, runs: &[&Run]) -> Option<SemanticNode> {
        let entry = self.entry(index);
        let role = if entry.aria_hidden { Role::Generic } else { entry.role };
        let (is_node_itself, text) = (self.is_node_itself(index), self.join(runs.iter().copied()));
        if (!is_node_itself && text.is_empty())
            || !(self.is_shown(index) || (role.is_control() && self.sight(index) == Sight::Transparent))
        {
            return None;
        }
        let name = &self.name(index).text;
        let is_secret = self.sensitivity(index).is_some();
        Some(SemanticNode {
            id: self.identify(index),
            parent,
            role: if is_node_itself { role.keyword() } else { "text".to_owned() },
            name: if name.is_empty() || (role.is_plain() && !text.is_empty()) { text } else { name.clone() },
            value: self
                .value(index)
                .filter(|_| !role.is_control() || role.is_field())
                .map(|value| if is_secret { "•".repeat(value.chars().count()) } else { value }),
            states: self.states(index),
            bounds: Rect::default(),
            actionability: None,
        })
    }

    fn actionability(&self, index: Index) -> Actionability {
        let mut findings: Vec<(u8, String)> = Vec::new();
        let mut note =
            |applies: bool, ceiling, reason: &str| findings.extend(applies.then(|| (ceiling, reason.to_owned())));
        let (sight, shown) = (self.sight(index), self.is_shown(index));
        note(self.is_disabled(index), 0, "it is disabled");
        note(!shown, 40, "it is transparent, unless the pointer reveals it");
        note(shown && sight != Sight::Seen, 90, "it is worked through its label or wrapper");
        note(
            self.role(index).is_plain(),
            70,
            "it has no role, and only a listener, its cursor or its tag says that it is a control",
        );
        note(self.role(index).is_control() && self.name(index).text.is_empty(), 80, "it has no name");
        match self.is_in_view(index).then(|| self.aim_at(index)) {
            Some(Aim::Blocked { reason, .. } | Aim::Refused(reason)) => note(shown, 0, &reason),
            Some(_) => {}
            None if self.dialog_over(index).is_some_and(|dialog| self.is_modal(dialog)) => {
                note(true, 0, "it is behind a dialog")
            }
            None => note(sight == Sight::Seen, 90, "it has to be scrolled into view"),
        }
        findings.sort_by_key(|&(ceiling, _)| ceiling);
        let score = findings.first().map_or(100, |&(ceiling, _)| ceiling);
        Actionability { score, reasons: findings.into_iter().map(|(_, reason)| reason).collect() }
    }
}
