//! Reads a part of an outline again. It must keep its number of elements and their roles, so that no index moves.

use std::ops::Range;

use surefoot_dom::{Dom, NodeId};

use super::{Entry, Index, Outline, Run};
use crate::Rendering;
use crate::aria::Role;
use crate::names::Names;
use crate::rendering::Display;

impl Entry {
    /// Whether its text is its own, and no part of what is told of an element around it.
    fn stands_alone(&self) -> bool {
        match self.look.display {
            Display::None => false,
            Display::Block => self.role != Role::Iframe,
            _ => self.role.is_control(),
        }
    }
}

fn moved(range: &Range<usize>, from: usize, to: usize) -> Range<usize> {
    range.start + to - from..range.end + to - from
}

impl Outline {
    /// The roots of the smallest subtrees that hold these nodes and can be read alone, in order. None if only all will do.
    pub fn parts_with(&self, dom: &Dom, nodes: impl Iterator<Item = NodeId>) -> Option<Vec<Index>> {
        let mut parts = Vec::new();
        // Whatever has left the page was taken from something that is still in it.
        for node in nodes.filter(|&node| dom.is_alive(node) && dom.is_in_active_document(node)) {
            parts.push(dom.shadow_including_ancestors(node).find_map(|outer| self.index_of(outer))?);
        }
        self.parts_around(parts)
    }

    /// The same for entries.
    pub fn parts_around(&self, mut parts: Vec<Index>) -> Option<Vec<Index>> {
        for part in &mut parts {
            let whole = self.lineage(*part).filter(|&outer| self.entries[outer].is_indivisible).last();
            *part = self.lineage(whole.unwrap_or(*part)).find(|&outer| self.entries[outer].stands_alone())?;
        }
        parts.sort_unstable();
        parts.dedup_by(|inner, outer| self.contains(*outer, *inner));
        let size: usize = parts.iter().map(|&part| self.subtree(part).len()).sum();
        (2 * size <= self.entries.len()).then_some(parts)
    }

    /// None if the part has another shape now. The outline is then of no further use.
    pub fn refresh(&mut self, rendering: &Rendering, root: Index, names: &mut Names) -> Option<()> {
        let (dom, old) = (rendering.dom, self.entries[root].clone());
        if self.follows_ids || !dom.is_alive(old.node) {
            return None;
        }
        // The reader needs the parent, and to know whether white space came last.
        let lead = if self.text[..old.text.start].ends_with(' ') { " " } else { "." };
        let around = Self { entries: vec![self.entries[old.parent?].clone()], text: lead.into(), ..Self::default() };
        let part = around.extended(rendering, (old.node, Some(0)), old.breaks.0, names);
        let new = part.entries.get(1)?;
        let keeps_seam = new.breaks.1 == old.breaks.1
            && (new.breaks.1 || part.text.ends_with(' ') == self.text[..old.text.end].ends_with(' '));
        let roles = |entries: &[Entry]| entries.iter().map(|entry| entry.role).collect::<Vec<_>>();
        let keeps_shape = (new.node, new.text.end, new.end) == (old.node, part.text.len(), part.entries.len())
            && roles(&part.entries[1..]) == roles(&self.entries[self.subtree(root)]);
        (keeps_seam && keeps_shape && new.stands_alone() && !part.follows_ids).then(|| self.splice(dom, root, part))
    }

    /// `part` begins with one entry and one character that are not its own.
    fn splice(&mut self, dom: &Dom, root: Index, part: Self) {
        let old = self.entries[root].clone();
        let (text_end, runs_end) = (old.text.start + part.text.len() - 1, old.runs.start + part.runs.len());
        if (text_end, runs_end) != (old.text.end, old.runs.end) {
            for entry in &mut self.entries[old.end..] {
                entry.text = moved(&entry.text, old.text.end, text_end);
                entry.runs = moved(&entry.runs, old.runs.end, runs_end);
            }
            for outer in self.lineage(root).skip(1).collect::<Vec<_>>() {
                let Entry { text, runs, .. } = &mut self.entries[outer];
                (text.end, runs.end) = (text.end + text_end - old.text.end, runs.end + runs_end - old.runs.end);
            }
            self.runs[old.runs.end..].iter_mut().for_each(|run| run.text = moved(&run.text, old.text.end, text_end));
        }
        self.text.replace_range(old.text.clone(), &part.text[1..]);
        let placed = |run: Run| Run { parent: run.parent + root - 1, text: moved(&run.text, 1, old.text.start), ..run };
        self.runs.splice(old.runs.clone(), part.runs.into_iter().map(placed));
        for (index, entry) in (root..).zip(part.entries.into_iter().skip(1)) {
            let entry = Entry {
                parent: if index == root { old.parent } else { entry.parent.map(|parent| parent + root - 1) },
                end: entry.end + root - 1,
                text: moved(&entry.text, 1, old.text.start),
                runs: moved(&entry.runs, 0, old.runs.start),
                ..entry
            };
            self.replace(dom, index, entry);
        }
    }

    /// The first way in which it differs from one that was read whole.
    pub fn departure(&self, fresh: &Self) -> Option<String> {
        let entries = self.entries.iter().zip(&fresh.entries).find(|(ours, theirs)| ours != theirs);
        let is_alike =
            self.entries.len() == fresh.entries.len() && (&self.text, &self.runs) == (&fresh.text, &fresh.runs);
        entries
            .map(|pair| format!("{pair:?}"))
            .or_else(|| (!is_alike).then(|| format!("{:?}", (&self.text, &fresh.text))))
    }
}
