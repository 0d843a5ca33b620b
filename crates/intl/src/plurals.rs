//! Plural categories: <https://unicode.org/reports/tr35/tr35-numbers.html#Language_Plural_Rules>

use fixed_decimal::Decimal;
use icu_plurals::{PluralCategory, PluralRules, PluralRulesWithRanges};

use crate::data::parse;

pub(crate) fn rules(tag: &str, ordinal: bool) -> Option<PluralRules> {
    let preferences = (&parse(tag)).into();
    if ordinal { PluralRules::try_new_ordinal(preferences) } else { PluralRules::try_new_cardinal(preferences) }.ok()
}

pub(crate) fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

/// `number` is written as it will be shown, because "1" and "1.0" differ.
pub fn category(tag: &str, ordinal: bool, number: &str) -> Option<&'static str> {
    Some(name(rules(tag, ordinal)?.category_for(&number.parse::<Decimal>().ok()?)))
}

pub fn categories(tag: &str, ordinal: bool) -> Vec<&'static str> {
    rules(tag, ordinal).map(|rules| rules.categories().map(name).collect()).unwrap_or_default()
}

/// The category of a range, given those of its ends.
pub fn range_category(tag: &str, start: &str, end: &str) -> Option<&'static str> {
    let rules = PluralRulesWithRanges::try_new_cardinal((&parse(tag)).into()).ok()?;
    let (start, end) = (PluralCategory::get_for_cldr_string(start)?, PluralCategory::get_for_cldr_string(end)?);
    Some(name(rules.resolve_range(start, end)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visible_zeros_count() {
        assert_eq!(category("en", false, "1"), Some("one"));
        assert_eq!(category("en", false, "1.0"), Some("other"));
        assert_eq!(category("en", true, "23"), Some("few"));
    }
}
