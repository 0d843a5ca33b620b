//! Names and patterns of the Gregorian calendar: <https://unicode.org/reports/tr35/tr35-dates.html>
//!
//! A `width` is ICU4X's: `3` abbreviated, `4` narrow or `5` wide, followed by `s` for the stand-alone form.

use icu_datetime::provider::Baked;
use icu_datetime::provider::names::{
    DatetimeNamesDayperiodV1, DatetimeNamesMonthGregorianV1, DatetimeNamesWeekdayV1, DatetimeNamesYearGregorianV1,
    MonthNames, YearNames,
};
use icu_datetime::provider::packed_pattern::PackedPatterns;
use icu_datetime::provider::range_patterns::{
    DateGreatestDifferenceField as DateField, DatetimePatternsRangeDateGregorianV1, DatetimePatternsRangeGlueV1,
    DatetimePatternsRangeTimeV1, RangePatternInfo, RangePatternInfoBorrowed, TimeGreatestDifferenceField as TimeField,
};
use icu_datetime::provider::semantic_skeletons::{
    DatetimePatternsDateGregorianV1, DatetimePatternsGlueV1, DatetimePatternsTimeV1,
};
use icu_time::Hour;

use crate::data::load;

/// Patterns by variant, then by length (long, medium, short). A date's variants are plain, with the century and
/// with the era; a time's end at the hour, the minute and the second.
pub type Patterns = [[String; 3]; 3];

/// Patterns for a range by the greatest field that differs: day, month and year, or minute, hour and day period.
pub type RangePatterns = [Option<String>; 3];

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(str::to_owned).collect()
}

pub fn months(tag: &str, width: &str) -> Option<Vec<String>> {
    match load::<DatetimeNamesMonthGregorianV1>(&Baked, tag, width)?.get() {
        MonthNames::Linear(names) => Some(owned(names.iter())),
        _ => None,
    }
}

/// From Sunday.
pub fn weekdays(tag: &str, width: &str) -> Option<Vec<String>> {
    Some(owned(load::<DatetimeNamesWeekdayV1>(&Baked, tag, width)?.get().names.iter()))
}

/// Before the common era, then during it.
pub fn eras(tag: &str, width: &str) -> Option<Vec<String>> {
    match load::<DatetimeNamesYearGregorianV1>(&Baked, tag, width)?.get() {
        YearNames::FixedEras(names) => Some(owned(names.iter())),
        _ => None,
    }
}

/// AM, PM, noon and midnight (empty where the locale has no such word), then the period of each hour of the day.
pub fn day_periods(tag: &str, width: &str) -> Option<Vec<String>> {
    const FIXED: usize = 4;
    // The first flexible name is stored behind the encoded rules.
    const RULES_LENGTH: usize = 4;
    let payload = load::<DatetimeNamesDayperiodV1>(&Baked, tag, width)?;
    let data = payload.get();
    let rules = data.day_period_rules();
    let flexible = (0..24_u8).map(|hour| match (rules, Hour::try_from(hour)) {
        (Some(rules), Ok(hour)) => FIXED + rules.name_offset(hour),
        _ => usize::from(hour / 12),
    });
    let name = |index| data.names.get(index)?.get(if index == FIXED { RULES_LENGTH } else { 0 }..);
    Some(owned((0..FIXED).chain(flexible).map(|index| name(index).unwrap_or_default())))
}

fn unpack(packed: &PackedPatterns) -> Patterns {
    let all = packed.to_builder();
    [Some(&all.standard), all.variant0.as_ref(), all.variant1.as_ref()].map(|variant| {
        let lengths = variant.unwrap_or(&all.standard);
        [&lengths.long, &lengths.medium, &lengths.short].map(|pattern| pattern.other().to_string())
    })
}

/// `fields` is one of ICU4X's field sets, such as `ym0d` for a date or `j` for a time.
pub fn patterns(tag: &str, fields: &str) -> Option<Patterns> {
    load::<DatetimePatternsDateGregorianV1>(&Baked, tag, fields)
        .map(|date| unpack(date.get()))
        .or_else(|| load::<DatetimePatternsTimeV1>(&Baked, tag, fields).map(|time| unpack(time.get())))
}

/// Every form of range that the locale has for a field set.
pub fn range_patterns(tag: &str, fields: &str) -> Vec<RangePatterns> {
    let text = |info: Option<RangePatternInfoBorrowed>| Some(RangePatternInfo::from(info?).pattern().to_string());
    if let Some(dates) = load::<DatetimePatternsRangeDateGregorianV1>(&Baked, tag, fields) {
        let differences = [DateField::Day, DateField::Month, DateField::Year];
        return dates
            .get()
            .elements
            .iter()
            .map(|form| differences.map(|field| text(form.get_date_pattern(field))))
            .collect();
    }
    let Some(times) = load::<DatetimePatternsRangeTimeV1>(&Baked, tag, fields) else { return Vec::new() };
    let differences = [TimeField::Minute, TimeField::Hour, TimeField::DayPeriodA];
    times.get().elements.iter().map(|form| differences.map(|field| text(form.get_time_pattern(field)))).collect()
}

/// The pattern that joins two others: `ldt`, `mdt` or `sdt` for a date and time, `mtz` for a time and zone, and so on.
pub fn glue(tag: &str, kind: &str) -> Option<String> {
    Some(load::<DatetimePatternsGlueV1>(&Baked, tag, kind)?.get().pattern.to_string())
}

/// The pattern that joins the two ends of a range when nothing shorter fits.
pub fn range_glue(tag: &str) -> Option<String> {
    Some(load::<DatetimePatternsRangeGlueV1>(&Baked, tag, "")?.get().pattern.to_string())
}
