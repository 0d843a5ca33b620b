//! Locale data for `Intl`: <https://tc39.es/ecma402/>

use surefoot_bindings::{Api, Cx, Json};
use surefoot_intl::collation::{Collators, Settings};
use surefoot_intl::{dates, locale, names, numbers, plurals, text, units, zones};

pub fn register(api: &mut Api) {
    register_locales(api);
    register_numbers(api);
    register_dates(api);
    register_text(api);
}

fn register_locales(api: &mut Api) {
    api.function("intlCanonicalize", |_: &Cx, tag: String| locale::canonicalize(&tag))
        .function("intlMaximize", |_: &Cx, tag: String| locale::maximize(&tag))
        .function("intlMinimize", |_: &Cx, tag: String| locale::minimize(&tag))
        .function("intlIsSupported", |_: &Cx, tag: String| locale::is_supported(&tag))
        .function("intlIsRightToLeft", |_: &Cx, tag: String| locale::is_right_to_left(&tag))
        .function("intlWeekInfo", |_: &Cx, tag: String| Json(locale::week_info(&tag)))
        .function("intlDisplayName", |_: &Cx, tag: String, kind: String, short: bool, code: String| {
            names::display_name(&tag, &kind, short, &code)
        });
}

fn register_numbers(api: &mut Api) {
    api.function("intlSymbols", |_: &Cx, tag: String, system: String| Json(numbers::symbols(&tag, &system)))
        .function("intlCurrency", |_: &Cx, tag: String, code: String| Json(numbers::currency(&tag, &code)))
        .function("intlCurrencies", |_: &Cx| numbers::currencies())
        .function("intlCompact", |_: &Cx, tag: String, long: bool| Json(numbers::compact(&tag, long)))
        .function("intlUnit", |_: &Cx, tag: String, unit: String, width: String| {
            Json(units::patterns(&tag, &unit, &width))
        })
        .function("intlPerUnit", |_: &Cx, tag: String, width: String| units::per_pattern(&tag, &width))
        .function("intlRelativeTime", |_: &Cx, tag: String, unit: String, width: String| {
            Json(units::relative_time(&tag, &unit, &width))
        })
        .function("intlPlural", |_: &Cx, tag: String, ordinal: bool, number: String| {
            plurals::category(&tag, ordinal, &number)
        })
        .function("intlPluralCategories", |_: &Cx, tag: String, ordinal: bool| plurals::categories(&tag, ordinal))
        .function("intlPluralRange", |_: &Cx, tag: String, start: String, end: String| {
            plurals::range_category(&tag, &start, &end)
        });
}

fn register_dates(api: &mut Api) {
    api.function("intlMonths", |_: &Cx, tag: String, width: String| dates::months(&tag, &width))
        .function("intlWeekdays", |_: &Cx, tag: String, width: String| dates::weekdays(&tag, &width))
        .function("intlEras", |_: &Cx, tag: String, width: String| dates::eras(&tag, &width))
        .function("intlDayPeriods", |_: &Cx, tag: String, width: String| dates::day_periods(&tag, &width))
        .function("intlPatterns", |_: &Cx, tag: String, fields: String| Json(dates::patterns(&tag, &fields)))
        .function("intlRangePatterns", |_: &Cx, tag: String, fields: String| Json(dates::range_patterns(&tag, &fields)))
        .function("intlGlue", |_: &Cx, tag: String, kind: String| dates::glue(&tag, &kind))
        .function("intlRangeGlue", |_: &Cx, tag: String| dates::range_glue(&tag))
        .function("intlZone", |_: &Cx, id: String| zones::normalize(&id))
        .function("intlZones", |_: &Cx| zones::identifiers())
        .function("intlZoneOffset", |_: &Cx, id: String, seconds: f64| zones::offset(&id, seconds as i64))
        .function("intlZoneName", |_: &Cx, tag: String, id: String, style: String, seconds: f64, offset: i32| {
            zones::name(&tag, &id, &style, seconds as i64, offset)
        });
}

fn register_text(api: &mut Api) {
    api.function("intlCollator", |cx: &Cx, settings: Json<Settings>| cx.state::<Collators>().find(settings.0))
        .function("intlCompare", |cx: &Cx, collator: u32, left: String, right: String| {
            cx.state::<Collators>().compare(collator as usize, &left, &right).map(|order| order as i32)
        })
        .function("intlJoin", |_: &Cx, tag: String, kind: String, width: String, items: Vec<String>| {
            text::join(&tag, &kind, &width, &items)
        })
        .function("intlSegment", |_: &Cx, text: String, granularity: String| text::segment(&text, &granularity))
        .function("intlChangeCase", |_: &Cx, tag: String, text: String, upper: bool| {
            text::change_case(&tag, &text, upper)
        });
}
