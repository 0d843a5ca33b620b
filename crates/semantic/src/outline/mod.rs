//! A tab's rendered elements and text in reading order, through shadow trees and frames.
//!
//! An element's descendants are the entries straight after it, so containment is a comparison and a scope is a range.

mod lookup;
mod read;
mod refresh;

use std::ops::Range;

use rustc_hash::FxHashMap;
use surefoot_dom::NodeId;

use crate::aria::Role;
use crate::rendering::Look;

pub(crate) type Index = usize;
/// Each element that `aria-owns` moves, with the first that claims it.
pub(crate) type Owners = FxHashMap<NodeId, NodeId>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub node: NodeId,
    pub parent: Option<Index>,
    /// One past its last descendant.
    pub end: Index,
    pub role: Role,
    pub look: Look,
    /// Its own opacity times that of all around it.
    pub opacity: f32,
    pub aria_hidden: bool,
    pub inert: bool,
    /// Its part of [`Outline::text`].
    pub text: Range<usize>,
    /// Its part of [`Outline::runs`].
    pub runs: Range<usize>,
    /// Its name, value or identity is made from its contents, or they are read by a rule of its own.
    is_indivisible: bool,
    /// Whether a block's edge had come since the last text, as it was entered and as it was left.
    breaks: (bool, bool),
}

/// One stretch of text that is neither `display: none` nor `visibility: hidden`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Run {
    /// A text node, or a control that shows a text of its own.
    pub node: NodeId,
    pub parent: Index,
    pub text: Range<usize>,
    pub starts_block: bool,
}

#[derive(Default)]
pub(crate) struct Outline {
    pub entries: Vec<Entry>,
    pub runs: Vec<Run>,
    pub owners: Owners,
    /// All the runs, folded for matching.
    pub text: String,
    /// Some role or owner in it is decided by an id, which may be anywhere.
    follows_ids: bool,
    lookup: lookup::Lookup,
}

impl Outline {
    pub fn all(&self) -> Range<Index> {
        0..self.entries.len()
    }

    pub fn subtree(&self, index: Index) -> Range<Index> {
        index..self.entries[index].end
    }

    pub fn inside(&self, index: Index) -> Range<Index> {
        index + 1..self.entries[index].end
    }

    pub fn contains(&self, outer: Index, inner: Index) -> bool {
        self.subtree(outer).contains(&inner)
    }

    /// The entry and those around it, innermost first.
    pub fn lineage(&self, index: Index) -> impl Iterator<Item = Index> + '_ {
        std::iter::successors(Some(index), |&inner| self.entries[inner].parent)
    }

    pub fn common_ancestor(&self, a: Index, b: Index) -> Index {
        self.lineage(a).find(|&outer| self.contains(outer, b)).unwrap_or(0)
    }

    /// The runs that make up a part of the text.
    pub fn runs_in(&self, text: &Range<usize>) -> &[Run] {
        let first = self.runs.partition_point(|run| run.text.end <= text.start);
        let end = self.runs.partition_point(|run| run.text.start < text.end);
        &self.runs[first..end.max(first)]
    }

    pub fn folded_text(&self, index: Index) -> &str {
        &self.text[self.entries[index].text.clone()]
    }

    pub fn is_blank(&self, text: &Range<usize>) -> bool {
        self.text[text.clone()].bytes().all(|byte| byte <= b' ')
    }
}
