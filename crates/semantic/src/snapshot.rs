//! The graph of all that a person could see in a tab.

use surefoot_protocol::{Actionability, SemanticId, SemanticNode, Snapshot};

use crate::aria::Role;
use crate::outline::{Index, Run};
use crate::rendering::Display;
use crate::sight::Sight;
use crate::{Aim, Page};

/// A snapshot lists no more nodes than this.
const MAX_NODES: usize = 20_000;

impl Page<'_> {
    pub fn snapshot(&self, scored: bool) -> Snapshot {
        let mut nodes = Vec::new();
        // For each entry, the id of the nearest node that is it or holds it.
        let mut holders: Vec<Option<SemanticId>> = Vec::with_capacity(self.outline.entries.len());
        for (index, runs) in self.loose_runs().into_iter().enumerate() {
            let parent = self.entry(index).parent.and_then(|parent| holders[parent]);
            let node = if nodes.len() < MAX_NODES { self.semantic_node(index, parent, &runs, scored) } else { None };
            holders.push(node.as_ref().map(|node| node.id).or(parent));
            nodes.extend(node);
        }
        Snapshot { url: self.dom.document(self.document).url.to_string(), title: self.dom.title(self.document), nodes }
    }

    /// For each entry, the visible text that it holds as a block and that no name or value already tells.
    fn loose_runs(&self) -> Vec<Vec<&Run>> {
        let mut held = vec![Vec::new(); self.outline.entries.len()];
        let tells_content = |outer| {
            let role = self.role(outer);
            !self.entry(outer).aria_hidden
                && ((role.is_named_by_content() && role != Role::Row) || role == Role::TextBox)
        };
        let holds = |&outer: &Index| self.entry(outer).look.display == Display::Block || self.is_interactive(outer);
        for run in &self.outline.runs {
            let counts = !self.outline.lineage(run.parent).any(tells_content)
                && (self.outline.is_blank(&run.text) || self.is_run_seen(run));
            if let Some(holder) = self.outline.lineage(run.parent).find(holds).filter(|_| counts) {
                held[holder].push(run);
            }
        }
        held
    }

    fn semantic_node(
        &self,
        index: Index,
        parent: Option<SemanticId>,
        runs: &[&Run],
        scored: bool,
    ) -> Option<SemanticNode> {
        let entry = self.entry(index);
        let role = if entry.aria_hidden { Role::Generic } else { entry.role };
        let interactive = !entry.aria_hidden && self.is_interactive(index);
        let text = self.join(runs.iter().copied());
        let is_structure = !role.is_plain() && role != Role::RowGroup;
        if (!is_structure && !interactive && text.is_empty())
            || !(self.is_shown(index) || (role.is_control() && self.sight(index) == Sight::Transparent))
        {
            return None;
        }
        let name = &self.name(index).text;
        let is_secret = self.sensitivity(index).is_some();
        Some(SemanticNode {
            id: self.identify(index),
            parent,
            role: if is_structure || interactive { role.keyword() } else { "text".to_owned() },
            name: if name.is_empty() || (role.is_plain() && !text.is_empty()) { text } else { name.clone() },
            value: self
                .value(index)
                .filter(|_| !role.is_control() || role.is_field())
                .map(|value| if is_secret { "•".repeat(value.chars().count()) } else { value }),
            states: self.states(index),
            bounds: self.bounds(index),
            actionability: (scored && interactive).then(|| self.actionability(index)),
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
