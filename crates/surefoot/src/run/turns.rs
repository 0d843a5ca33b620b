//! Which run begins next. Runs that share an `exclusive` name never overlap, and one that waits holds up no other.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

/// Run `index` belongs to plan `index / repeat`.
pub struct Turns<'a> {
    names: Vec<&'a [String]>,
    repeat: usize,
    /// For each plan that has any, the runs yet to begin.
    waiting: VecDeque<Range<usize>>,
    taken: BTreeSet<&'a String>,
}

impl<'a> Turns<'a> {
    /// `names` has those of each plan.
    pub fn new(names: impl Iterator<Item = &'a [String]>, repeat: usize) -> Self {
        let names: Vec<_> = names.collect();
        let waiting = (0..names.len()).map(|plan| plan * repeat..(plan + 1) * repeat).collect();
        Self { names, repeat, waiting, taken: BTreeSet::new() }
    }

    /// The first run that is free to begin.
    pub fn begin(&mut self) -> Option<usize> {
        let is_free = |runs: &Range<usize>| self.names_of(runs.start).iter().all(|name| !self.taken.contains(name));
        let place = self.waiting.iter().position(is_free)?;
        let index = self.waiting[place].next()?;
        if self.waiting[place].is_empty() {
            self.waiting.remove(place);
        }
        self.taken.extend(self.names_of(index));
        Some(index)
    }

    pub fn end(&mut self, index: usize) {
        for name in self.names_of(index) {
            self.taken.remove(name);
        }
    }

    fn names_of(&self, index: usize) -> &'a [String] {
        self.names[index / self.repeat]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_begins_once_and_waits_only_for_those_that_share_a_name() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut some = || ["a", "b", "c"].into_iter().filter(|_| random.u8(..4) == 0).map(String::from).collect();
            let names: Vec<Vec<String>> = (0..8).map(|_| some()).collect();
            let clash = |one: usize, other: &usize| names[one / 2].iter().any(|name| names[other / 2].contains(name));
            let mut turns = Turns::new(names.iter().map(Vec::as_slice), 2);
            let (mut waiting, mut running) = (BTreeSet::from_iter(0..16), Vec::new());
            while !waiting.is_empty() {
                while let Some(index) = turns.begin() {
                    assert!(waiting.remove(&index) && !running.iter().any(|other| clash(index, other)), "{seed}");
                    running.push(index);
                }
                assert!(waiting.iter().all(|index| running.iter().any(|other| clash(*index, other))), "{seed}");
                turns.end(running.swap_remove(random.usize(..running.len())));
            }
        }
    }
}
