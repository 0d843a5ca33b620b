//! Comparing strings: <https://unicode.org/reports/tr10/>

use std::cmp::Ordering;

use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::{Collator, CollatorBorrowed};
use serde::Deserialize;

use crate::data::parse;

/// The tag carries the collation, numeric ordering and which case is first, as Unicode extensions.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub tag: String,
    pub sensitivity: String,
    pub ignore_punctuation: bool,
}

/// One collator for each distinct setting, kept so that a sort does not look its data up for every pair.
#[derive(Default)]
pub struct Collators(Vec<(Settings, CollatorBorrowed<'static>)>);

impl Collators {
    const LIMIT: usize = 4096;

    /// The number by which to compare. `None` once there are too many different settings.
    pub fn find(&mut self, settings: Settings) -> Option<usize> {
        if let Some(index) = self.0.iter().position(|(known, _)| *known == settings) {
            return Some(index);
        }
        if self.0.len() == Self::LIMIT {
            return None;
        }
        let mut options = CollatorOptions::default();
        options.strength = Some(match settings.sensitivity.as_str() {
            "base" | "case" => Strength::Primary,
            "accent" => Strength::Secondary,
            _ => Strength::Tertiary,
        });
        options.case_level = (settings.sensitivity == "case").then_some(CaseLevel::On);
        options.alternate_handling = settings.ignore_punctuation.then_some(AlternateHandling::Shifted);
        let collator = Collator::try_new((&parse(&settings.tag)).into(), options).ok()?;
        self.0.push((settings, collator));
        Some(self.0.len() - 1)
    }

    pub fn compare(&self, index: usize, left: &str, right: &str) -> Option<Ordering> {
        Some(self.0.get(index)?.1.compare(left, right))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_reach_the_collator() {
        let mut collators = Collators::default();
        let mut compare = |tag: &str| {
            let settings = Settings { tag: tag.into(), sensitivity: "variant".into(), ignore_punctuation: false };
            let index = collators.find(settings)?;
            collators.compare(index, "item 10", "item 9")
        };
        assert_eq!(compare("en"), Some(Ordering::Less));
        assert_eq!(compare("en-u-kn"), Some(Ordering::Greater));
    }
}
