//! What the page shows, a line for each node, without ids and positions. It follows the page by splices.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Lines {
    texts: Vec<Arc<str>>,
    /// One for each text, so that all can be summed without reading any.
    hashes: Vec<u64>,
    /// Each text's hash, and how many lines have it.
    known: HashMap<Arc<str>, (u64, usize)>,
}

/// The texts that no line had before, and those that no line has any longer.
#[derive(Debug, Default)]
pub(crate) struct Turnover {
    pub came: Vec<Arc<str>>,
    pub went: Vec<Arc<str>>,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// The ranges are of the present lines, in order and apart.
    pub fn splice(&mut self, splices: Vec<(Range<usize>, Vec<String>)>, hash: impl Fn(&str) -> u64) -> Turnover {
        let mut turnover = Turnover::default();
        let mut placed = Vec::new();
        for (range, texts) in splices {
            let lines: (Vec<_>, Vec<_>) = texts.into_iter().map(|text| self.count(text, &hash, &mut turnover)).unzip();
            placed.push((range.start.min(self.texts.len())..range.end.min(self.texts.len()), lines));
        }
        for text in placed.iter().flat_map(|(range, _)| &self.texts[range.clone()]) {
            match self.known.get_mut(text) {
                Some((_, count @ 2..)) => *count -= 1,
                _ => turnover.went.extend(self.known.remove(text).map(|_| text.clone())),
            }
        }
        for (range, (texts, hashes)) in placed.into_iter().rev() {
            self.texts.splice(range.clone(), texts);
            self.hashes.splice(range, hashes);
        }
        turnover
    }

    fn count(&mut self, text: String, hash: impl Fn(&str) -> u64, turnover: &mut Turnover) -> (Arc<str>, u64) {
        let text: Arc<str> = text.into();
        let (hash, count) = self.known.entry(text.clone()).or_insert_with(|| {
            turnover.came.push(text.clone());
            (hash(&text), 0)
        });
        *count += 1;
        (text, *hash)
    }

    /// Depends on the lines' hashes and their order, and not on the splices that led to them.
    pub fn hash(&self) -> u64 {
        let weighed = self.hashes.iter().zip((1_u64..).step_by(2)).map(|(hash, place)| hash.wrapping_mul(place));
        weighed.fold(0, |sum, term| sum.wrapping_add(term ^ (term >> 29)))
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

    use super::*;

    fn splice(lines: &mut Lines, splices: &[(Range<usize>, &str)]) -> (String, String) {
        let splices = splices.iter().map(|(range, texts)| (range.clone(), texts.chars().map(String::from).collect()));
        let turnover =
            lines.splice(splices.collect(), |text| BuildHasherDefault::<DefaultHasher>::new().hash_one(text));
        (turnover.came.concat(), turnover.went.concat())
    }

    #[test]
    fn splices_give_the_hash_of_the_whole() {
        let [mut spliced, mut whole, mut reordered] = [(); 3].map(|()| Lines::default());
        assert_eq!(splice(&mut spliced, &[(0..usize::MAX, "abcab")]), ("abc".into(), "".into()));
        assert_eq!(splice(&mut spliced, &[(0..1, "xy"), (2..3, "")]), ("xy".into(), "c".into()));
        splice(&mut whole, &[(0..0, "xybab")]);
        splice(&mut reordered, &[(0..0, "xyabb")]);
        assert_eq!(spliced.hash(), whole.hash());
        assert_ne!(spliced.hash(), reordered.hash());
    }
}
