//! Time zones: their identifiers, offsets and localized names.

use icu_datetime::NoCalendarFormatter;
use icu_datetime::fieldsets::enums::ZoneFieldSet;
use icu_datetime::fieldsets::zone;
use icu_time::zone::iana::IanaParserExtended;
use icu_time::zone::{UtcOffset, ZoneNameTimestamp};
use jiff::Timestamp;

use crate::data::parse;

/// The identifier in its usual spelling; `None` if there is no such zone.
pub fn normalize(id: &str) -> Option<String> {
    let zone = IanaParserExtended::new().parse(id);
    (!zone.time_zone.is_unknown()).then(|| zone.canonical.to_owned())
}

pub fn identifiers() -> Vec<String> {
    let mut all: Vec<_> = IanaParserExtended::new().iter().map(|zone| zone.canonical.to_owned()).collect();
    all.retain(|id| id.contains('/') && !id.starts_with("Etc/"));
    all.sort_unstable();
    all
}

/// Seconds east of UTC at a moment given in seconds since the epoch.
pub fn offset(id: &str, seconds: i64) -> Option<i32> {
    let seconds = seconds.clamp(Timestamp::MIN.as_second(), Timestamp::MAX.as_second());
    Some(jiff::tz::db().get(id).ok()?.to_offset(Timestamp::from_second(seconds).ok()?).seconds())
}

/// `style` is a value of ECMA-402's `timeZoneName` option.
pub fn name(tag: &str, id: &str, style: &str, seconds: i64, offset: i32) -> Option<String> {
    let fields = match style {
        "long" => ZoneFieldSet::SpecificLong(zone::SpecificLong),
        "shortOffset" => ZoneFieldSet::LocalizedOffsetShort(zone::LocalizedOffsetShort),
        "longOffset" => ZoneFieldSet::LocalizedOffsetLong(zone::LocalizedOffsetLong),
        "shortGeneric" => ZoneFieldSet::GenericShort(zone::GenericShort),
        "longGeneric" => ZoneFieldSet::GenericLong(zone::GenericLong),
        _ => ZoneFieldSet::SpecificShort(zone::SpecificShort),
    };
    let zone = IanaParserExtended::new()
        .parse(id)
        .time_zone
        .with_offset(UtcOffset::try_from_seconds(offset).ok())
        .with_zone_name_timestamp(ZoneNameTimestamp::from_epoch_seconds(seconds));
    Some(NoCalendarFormatter::try_new((&parse(tag)).into(), fields).ok()?.format(&zone).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    const JULY_2024: i64 = 1_720_000_000;

    #[test]
    fn summer_time_has_its_own_offset_and_name() {
        assert_eq!(offset("America/New_York", JULY_2024), Some(-4 * 3600));
        assert_eq!(name("en", "America/New_York", "short", JULY_2024, -4 * 3600).as_deref(), Some("EDT"));
    }

    #[test]
    fn identifiers_ignore_case() {
        assert_eq!(normalize("europe/PARIS").as_deref(), Some("Europe/Paris"));
        assert_eq!(normalize("Mars/Olympus"), None);
    }
}
