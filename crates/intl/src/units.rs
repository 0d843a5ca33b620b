//! Patterns for measures and for relative times. A `width` is `long`, `short` or `narrow`.

use icu_experimental::dimension::provider::units::categorized_display_names::*;
use icu_experimental::dimension::provider::units::essentials::UnitsEssentialsV1;
use icu_experimental::provider::Baked;
use icu_experimental::relativetime::provider::*;
use serde::Serialize;

use crate::data::{PluralForms, forms, load, single};

#[derive(Serialize)]
pub struct RelativeTime {
    /// Words for the offsets from -2 to 2, such as "yesterday".
    pub words: [Option<String>; 5],
    pub past: PluralForms,
    pub future: PluralForms,
}

/// ICU4X has units of area, duration, length, mass and volume only.
pub fn patterns(tag: &str, unit: &str, width: &str) -> Option<PluralForms> {
    let key = format!("{width}-{unit}");
    macro_rules! first_of {
        ($($marker:ident)*) => {
            None$(.or_else(|| {
                Some(forms(tag, &load::<$marker>(&Baked, tag, &key)?.get().elements, single))
            }))*
        };
    }
    first_of!(
        UnitsNamesDurationCoreV1 UnitsNamesDurationExtendedV1 UnitsNamesDurationOutlierV1
        UnitsNamesLengthCoreV1 UnitsNamesLengthExtendedV1 UnitsNamesLengthOutlierV1
        UnitsNamesMassCoreV1 UnitsNamesMassExtendedV1 UnitsNamesMassOutlierV1
        UnitsNamesVolumeCoreV1 UnitsNamesVolumeExtendedV1 UnitsNamesVolumeOutlierV1
        UnitsNamesAreaCoreV1 UnitsNamesAreaExtendedV1 UnitsNamesAreaOutlierV1
    )
}

/// The pattern for one unit `{0}` per another `{1}`.
pub fn per_pattern(tag: &str, width: &str) -> Option<String> {
    Some(load::<UnitsEssentialsV1>(&Baked, tag, width)?.get().per.to_string())
}

pub fn relative_time(tag: &str, unit: &str, width: &str) -> Option<RelativeTime> {
    let describe = |data: &RelativeTimePatternData| RelativeTime {
        words: [-2, -1, 0, 1, 2].map(|offset| data.get_relative(offset).map(str::to_owned)),
        past: forms(tag, &data.past.elements, single),
        future: forms(tag, &data.future.elements, single),
    };
    macro_rules! by_unit {
        ($($unit:literal: $long:ident $short:ident $narrow:ident;)*) => {
            match (unit, width) {
                $(($unit, "long") => Some(describe(load::<$long>(&Baked, tag, "")?.get())),
                ($unit, "short") => Some(describe(load::<$short>(&Baked, tag, "")?.get())),
                ($unit, "narrow") => Some(describe(load::<$narrow>(&Baked, tag, "")?.get())),)*
                _ => None,
            }
        };
    }
    by_unit! {
        "second": DatetimeRelativeSecondLongV1 DatetimeRelativeSecondShortV1 DatetimeRelativeSecondNarrowV1;
        "minute": DatetimeRelativeMinuteLongV1 DatetimeRelativeMinuteShortV1 DatetimeRelativeMinuteNarrowV1;
        "hour": DatetimeRelativeHourLongV1 DatetimeRelativeHourShortV1 DatetimeRelativeHourNarrowV1;
        "day": DatetimeRelativeDayLongV1 DatetimeRelativeDayShortV1 DatetimeRelativeDayNarrowV1;
        "week": DatetimeRelativeWeekLongV1 DatetimeRelativeWeekShortV1 DatetimeRelativeWeekNarrowV1;
        "month": DatetimeRelativeMonthLongV1 DatetimeRelativeMonthShortV1 DatetimeRelativeMonthNarrowV1;
        "quarter": DatetimeRelativeQuarterLongV1 DatetimeRelativeQuarterShortV1 DatetimeRelativeQuarterNarrowV1;
        "year": DatetimeRelativeYearLongV1 DatetimeRelativeYearShortV1 DatetimeRelativeYearNarrowV1;
    }
}
