//! Language tags: <https://unicode.org/reports/tr35/#Identifiers>

use icu_calendar::week::WeekInformation;
use icu_locale::{Locale, LocaleCanonicalizer, LocaleDirectionality, LocaleExpander};
use serde::Serialize;

use crate::data::parse;
use crate::dates;

/// Days count from Monday as 1.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WeekInfo {
    pub first_day: u8,
    pub weekend: Vec<u8>,
}

/// `None` if the tag is malformed.
pub fn canonicalize(tag: &str) -> Option<String> {
    let mut locale: Locale = tag.parse().ok()?;
    LocaleCanonicalizer::new_extended().canonicalize(&mut locale);
    Some(locale.to_string())
}

pub fn maximize(tag: &str) -> String {
    let mut locale = parse(tag);
    LocaleExpander::new_extended().maximize(&mut locale.id);
    locale.to_string()
}

pub fn minimize(tag: &str) -> String {
    let mut locale = parse(tag);
    LocaleExpander::new_extended().minimize(&mut locale.id);
    locale.to_string()
}

/// Whether there is data for the tag's language, rather than only the root locale's placeholders.
pub fn is_supported(tag: &str) -> bool {
    dates::months(tag, "5") != dates::months("und", "5")
}

pub fn is_right_to_left(tag: &str) -> bool {
    LocaleDirectionality::new_extended().is_right_to_left(&parse(tag).id)
}

pub fn week_info(tag: &str) -> Option<WeekInfo> {
    let week = WeekInformation::try_new((&parse(&maximize(tag))).into()).ok()?;
    let mut weekend: Vec<_> = week.weekend().map(|day| day as u8).collect();
    weekend.sort_unstable();
    Some(WeekInfo { first_day: week.first_weekday as u8, weekend })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_canonicalized_or_refused() {
        assert_eq!(canonicalize("IW-il").as_deref(), Some("he-IL"));
        assert_eq!(canonicalize("en_US"), None);
    }

    #[test]
    fn support_follows_the_language() {
        assert!(is_supported("en") && is_supported("de-XX") && is_supported("zh-TW"));
        assert!(!is_supported("xx") && !is_supported("und"));
    }
}
