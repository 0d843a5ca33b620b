//! Each target on its seeds, and on seeded changes to them. No coverage guides these, so they are the same each time.

use std::panic::catch_unwind;

use fastrand::Rng;

use crate::TARGETS;

const CHANGED_INPUTS: usize = 600;
const WORDS: [&str; 12] = ["\"", "`", "\n", "{{", "é", "“", "-", "0", "4294967295", "[", "\\", "\u{ffff}"];

fn change(input: &mut Vec<u8>, other: &[u8], chance: &mut Rng) {
    let mut span = |length: usize| {
        let start = chance.usize(..=length);
        start..length.min(start + chance.usize(..40))
    };
    let (place, part) = (span(input.len()), span(other.len()));
    let (start, next) = (place.start, place.end.min(place.start + 1));
    let (place, new) = match chance.u8(..4) {
        0 => (start..next, vec![chance.u8(..)]),
        1 => (start..start, WORDS[chance.usize(..WORDS.len())].into()),
        2 => (place, Vec::new()),
        _ => (place, other[part].into()),
    };
    input.splice(place, new);
}

#[test]
fn no_target_has_a_finding_near_its_seeds() {
    for target in &TARGETS {
        let (folder, seeds, mut chance) = (tempfile::tempdir().unwrap(), (target.seeds)(), Rng::with_seed(1));
        let is_accepted = |input: &[u8]| {
            let outcome = catch_unwind(|| (target.run)(input, folder.path()));
            outcome.unwrap_or_else(|_| panic!("{} on b\"{}\"", target.name, input.escape_ascii()))
        };
        let sound = seeds.iter().filter(|seed| is_accepted(seed)).count();
        assert!(sound * 3 > seeds.len(), "{} accepts only {sound} of its {} seeds", target.name, seeds.len());
        let accepted = (0..CHANGED_INPUTS).filter(|_| {
            let [seed, other] = [(); 2].map(|()| &seeds[chance.usize(..seeds.len())]);
            let mut input = seed.clone();
            (0..chance.u8(1..4)).for_each(|_| change(&mut input, other, &mut chance));
            is_accepted(&input)
        });
        assert!((1..CHANGED_INPUTS).contains(&accepted.count()), "{} accepts all changes, or none", target.name);
    }
}
