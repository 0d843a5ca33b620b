//! The snapshot as a change from the one that was last reported, so that a small change to a large page costs little.

use std::collections::BTreeSet;
use std::ops::Range;

use surefoot_protocol::{MAX_SNAPSHOT_NODES, SemanticId, SemanticNode, SnapshotChange, Splice};

use crate::Page;
use crate::outline::Index;
use crate::sight::Sight;

#[derive(Default)]
pub(crate) struct Reported {
    number: u32,
    /// None once the outline has been read anew.
    latest: Option<Listing>,
}

#[derive(Default)]
struct Listing {
    nodes: Vec<(Index, SemanticId)>,
    /// The parts that have been read again since.
    outdated: BTreeSet<Index>,
    /// Unseen inputs, which are listed or not by how other elements look.
    unseen_inputs: BTreeSet<Index>,
    /// How far layout's moves have been followed.
    moved_to: usize,
}

impl Reported {
    pub fn forget(&mut self) {
        self.latest = None;
    }

    pub fn outdate(&mut self, parts: &[Index]) {
        self.latest.iter_mut().for_each(|listing| listing.outdated.extend(parts));
    }
}

impl Listing {
    fn places_of(&self, entries: Range<Index>) -> Range<usize> {
        let place = |index| self.nodes.partition_point(|&(listed, _)| listed < index);
        place(entries.start)..place(entries.end)
    }

    fn id_of(&self, index: Index) -> Option<SemanticId> {
        self.nodes[self.places_of(index..index + 1)].first().map(|&(_, id)| id)
    }
}

impl Page<'_> {
    pub fn changes(&self, since: Option<u32>) -> SnapshotChange {
        let Reported { number, latest } = std::mem::take(&mut self.cache.borrow_mut().reported);
        let is_known = since == Some(number);
        let followed = latest.filter(|_| is_known).and_then(|mut listing| Some((self.follow(&mut listing)?, listing)));
        let (splices, mut listing) = followed.unwrap_or_else(|| {
            let mut listing = Listing::default();
            (vec![Splice::of_all(self.list(&mut listing, self.outline.all(), MAX_SNAPSHOT_NODES))], listing)
        });
        listing.moved_to = self.rendering.layouts.moved().end();
        self.cache.borrow_mut().reported = Reported { number: number + 1, latest: Some(listing) };
        let (url, title) = self.heading();
        SnapshotChange { number: number + 1, url, title, splices }
    }

    /// None if too much may have changed.
    fn follow(&self, listing: &mut Listing) -> Option<Vec<Splice>> {
        let moved = self.rendering.layouts.moved().since(listing.moved_to)?;
        let mut parts = self.outline.parts_with(self.dom, moved.iter().copied())?;
        parts.extend(std::mem::take(&mut listing.outdated));
        if !parts.is_empty() {
            parts.extend(&listing.unseen_inputs);
        }
        let last_of_many = listing.nodes.get(MAX_SNAPSHOT_NODES - 1).map(|&(index, _)| index);
        let mut splices = Vec::new();
        // From the last, so that the places of those still to come stay as they were.
        for part in self.outline.parts_around(parts)?.into_iter().rev() {
            let around = || self.outline.lineage(part).skip(1);
            // What has no size itself is seen or not by what it holds.
            if around().any(|outer| self.own_sight(outer) == Sight::Empty && self.is_node_itself(outer)) {
                return None;
            }
            if last_of_many.is_some_and(|last| part > last) {
                continue;
            }
            let places = listing.places_of(self.outline.subtree(part));
            let nodes = self.list(listing, self.outline.subtree(part), usize::MAX);
            if listing.nodes.len() > MAX_SNAPSHOT_NODES || (last_of_many.is_some() && nodes.len() != places.len()) {
                return None;
            }
            splices.push(Splice { start: places.start as u32, end: places.end as u32, nodes });
        }
        splices.reverse();
        Some(splices)
    }

    fn list(&self, listing: &mut Listing, subtree: Range<Index>, most: usize) -> Vec<SemanticNode> {
        let mut around = subtree.clone().take(1).flat_map(|root| self.outline.lineage(root).skip(1));
        let outer = around.find_map(|outer| listing.id_of(outer));
        let (indexes, nodes): (Vec<_>, Vec<_>) = self.nodes_in(subtree.clone(), outer).take(most).unzip();
        let end = indexes.get(most - 1).map_or(subtree.end, |last| last + 1);
        for index in subtree.start..end {
            if self.may_have_stand_ins(index) {
                listing.unseen_inputs.insert(index);
            } else {
                listing.unseen_inputs.remove(&index);
            }
        }
        let listed = indexes.into_iter().zip(nodes.iter().map(|node| node.id));
        listing.nodes.splice(listing.places_of(subtree), listed);
        nodes
    }
}
