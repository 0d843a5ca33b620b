//! Divides a suite. Every machine works out the same division from the journeys alone.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use surefoot_evidence::bundle::manifest::Hashed;
use surefoot_journey::Journey;

const MOST_SHARDS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub number: usize,
    pub of: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        match numbers.ok_or("write a shard's number and how many there are, such as 2/8")? {
            (_, of) if !(1..=MOST_SHARDS).contains(&of) => Err(format!("a suite has 1 to {MOST_SHARDS} shards")),
            (number, of) if !(1..=of).contains(&number) => Err(format!("shards count from 1/{of} to {of}/{of}")),
            (number, of) => Ok(Self { number, of }),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl Shard {
    pub fn take(self, journeys: Vec<Journey>) -> Vec<Journey> {
        let shards = divide(&journeys.iter().map(Load::of).collect::<Vec<_>>(), self.of);
        journeys.into_iter().zip(shards).filter(|(_, shard)| shard + 1 == self.number).map(|(it, _)| it).collect()
    }
}

/// The same for all shards of one suite, wherever its files lie.
pub fn fingerprint(journeys: &[Journey]) -> String {
    let told: Vec<_> = journeys.iter().map(|journey| (&journey.title, Load::of(journey))).collect();
    let json = serde_json::to_vec(&told).unwrap_or_default();
    Hashed::of(json.as_slice()).map(|hashed| hashed.sha256).unwrap_or_default()
}

/// All that decides a journey's shard, besides its place in the suite.
#[derive(Serialize)]
struct Load<'a> {
    steps: usize,
    exclusive: &'a [String],
}

impl<'a> Load<'a> {
    fn of(journey: &'a Journey) -> Self {
        let steps = journey.steps.iter().map(|step| step.intent.included().map_or(1, |part| Load::of(part).steps));
        Self { steps: steps.sum(), exclusive: &journey.settings.exclusive }
    }
}

/// Journeys that go to one shard, because only there can they take turns.
#[derive(Default)]
struct Lot<'a> {
    members: Vec<usize>,
    steps: usize,
    names: Vec<&'a String>,
}

/// The shard of each, from 0. The largest lot goes first, and each goes to the shard with the fewest steps.
fn divide(loads: &[Load], count: usize) -> Vec<usize> {
    let (mut alone, mut linked) = (Vec::new(), Vec::<Lot>::new());
    for (index, load) in loads.iter().enumerate() {
        let mut lot = Lot { members: vec![index], steps: load.steps, names: load.exclusive.iter().collect() };
        for other in linked.extract_if(.., |other| other.names.iter().any(|name| load.exclusive.contains(name))) {
            lot.members.extend(other.members);
            lot.names.extend(other.names.into_iter().filter(|name| !load.exclusive.contains(name)));
            lot.steps += other.steps;
        }
        if lot.names.is_empty() { alone.push(lot) } else { linked.push(lot) }
    }
    linked.append(&mut alone);
    linked.sort_by_key(|lot| Reverse(lot.steps));
    let (mut steps, mut shards) = (vec![0; count], vec![0; loads.len()]);
    for lot in linked {
        let lightest = (0..count).min_by_key(|shard| steps[*shard]).unwrap_or_default();
        steps[lightest] += lot.steps;
        lot.members.into_iter().for_each(|member| shards[member] = lightest);
    }
    shards
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_that_share_a_name_share_a_shard_and_the_rest_are_balanced() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut some =
                || (0..6).filter(|_| seed % 2 == 0 && random.u8(..12) == 0).map(|it| it.to_string()).collect();
            let names: Vec<Vec<String>> = (0..30).map(|_| some()).collect();
            let loads: Vec<_> = names.iter().map(|exclusive| Load { steps: random.usize(1..=9), exclusive }).collect();
            let count = random.usize(1..8);
            let (shards, mut steps) = (divide(&loads, count), vec![0; count]);
            for (load, shard) in loads.iter().zip(&shards) {
                steps[*shard] += load.steps;
                let mut elsewhere = names.iter().zip(&shards).filter(|(_, other)| *other != shard);
                assert!(elsewhere.all(|(names, _)| names.iter().all(|name| !load.exclusive.contains(name))), "{seed}");
            }
            assert!(seed % 2 == 0 || steps.iter().max().unwrap() - steps.iter().min().unwrap() <= 9, "{steps:?}");
        }
    }
}
