//! Symbols and patterns for numbers and money: <https://unicode.org/reports/tr35/tr35-numbers.html>

use icu_decimal::provider::{
    Baked, CompactPatterns, DecimalCompactLongV1, DecimalCompactShortV1, DecimalDigitsV1, DecimalSymbolsV1,
};
use icu_experimental::dimension::currency::CurrencyType;
use icu_experimental::dimension::provider::currency::displayname::CurrencyDisplaynameV1;
use icu_experimental::dimension::provider::currency::essentials::CurrencyEssentialsV1;
use icu_experimental::dimension::provider::currency::extended::CurrencyExtendedDataV1;
use icu_experimental::dimension::provider::currency::fractions::CurrencyFractionsV1;
use icu_experimental::dimension::provider::currency::patterns::CurrencyPatternsDataV1;
use icu_experimental::dimension::provider::currency::symbols::CurrencySymbolsV1;
use icu_experimental::dimension::provider::percent::DecimalPercentV1;
use icu_experimental::provider::Baked as Experimental;
use icu_pattern::SinglePlaceholder;
use serde::Serialize;

use crate::data::{PluralForms, double, forms, load, single};

/// In patterns, `{0}` is the number and `{1}` its sign.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Symbols {
    pub numbering_system: String,
    pub digits: [char; 10],
    pub decimal: String,
    pub group: String,
    pub minus: String,
    pub plus: String,
    pub approximately: String,
    pub primary_group: u8,
    pub secondary_group: u8,
    pub minimum_grouping: u8,
    pub percent: String,
    pub signed_percent: String,
}

/// In patterns, `{0}` is the number and `{1}` the currency. Each pair is positive, then negative if it is special.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Currency {
    pub fraction_digits: u8,
    pub symbol: Option<String>,
    pub narrow_symbol: Option<String>,
    pub display_name: Option<String>,
    pub names: Option<PluralForms>,
    pub name_patterns: PluralForms,
    pub standard: (String, Option<String>),
    pub accounting: (String, Option<String>),
}

/// How numbers from ten to the power of `magnitude` are shortened.
#[derive(Serialize)]
pub struct Compact {
    pub magnitude: u8,
    pub exponent: u8,
    pub patterns: PluralForms,
}

/// `system` is a numbering system; the locale's own is used if it is empty or unknown.
pub fn symbols(tag: &str, system: &str) -> Option<Symbols> {
    let payload = load::<DecimalSymbolsV1>(&Baked, tag, system).or_else(|| load(&Baked, tag, ""))?;
    let symbols = payload.get();
    let (system, digits) = [system, symbols.numsys()]
        .into_iter()
        .find_map(|system| Some((system, load::<DecimalDigitsV1>(&Baked, "und", system)?)))?;
    let percent = load::<DecimalPercentV1>(&Experimental, tag, "")?;
    let percent = percent.get();
    Some(Symbols {
        numbering_system: system.into(),
        digits: *digits.get(),
        decimal: symbols.decimal_separator().into(),
        group: symbols.grouping_separator().into(),
        minus: symbols.minus_sign_prefix().into(),
        plus: symbols.plus_sign_prefix().into(),
        approximately: percent.approximately_sign.to_string(),
        primary_group: symbols.grouping_sizes.primary,
        secondary_group: symbols.grouping_sizes.secondary,
        minimum_grouping: symbols.grouping_sizes.min_grouping,
        percent: single(&percent.unsigned_pattern),
        signed_percent: double(&percent.signed_pattern),
    })
}

/// `code` is three capital letters.
pub fn currency(tag: &str, code: &str) -> Option<Currency> {
    let symbol = |key: &str| Some(load::<CurrencySymbolsV1>(&Experimental, tag, key)?.get().as_str().to_owned());
    let essentials = load::<CurrencyEssentialsV1>(&Experimental, tag, "")?;
    let patterns = essentials.get();
    let fractions = load::<CurrencyFractionsV1>(&Experimental, "und", "")?;
    let name_patterns = load::<CurrencyPatternsDataV1>(&Experimental, tag, "")?;
    Some(Currency {
        fraction_digits: fractions.get().resolve(CurrencyType::try_from_str(code).ok()?).digits,
        symbol: symbol(code),
        narrow_symbol: symbol(&format!("{code}n")),
        display_name: load::<CurrencyDisplaynameV1>(&Experimental, tag, code).map(|name| name.get().to_string()),
        names: load::<CurrencyExtendedDataV1>(&Experimental, tag, code)
            .map(|names| forms(tag, &names.get().elements, str::to_owned)),
        name_patterns: forms(tag, &name_patterns.get().elements, double),
        standard: (double(patterns.get_positive(false, false)), patterns.get_negative(false, false).map(double)),
        accounting: (
            double(patterns.get_positive_accounting(false, false)),
            patterns.get_negative_accounting(false, false).map(double),
        ),
    })
}

/// In rising order of magnitude.
pub fn compact(tag: &str, long: bool) -> Option<Vec<Compact>> {
    let steps = |patterns: &CompactPatterns<SinglePlaceholder>| {
        let steps = patterns.0.iter().map(|step| Compact {
            magnitude: step.sized,
            exponent: step.sized - step.variable.get_default().0.get(),
            patterns: forms(tag, &step.variable, single),
        });
        steps.collect()
    };
    Some(if long {
        steps(load::<DecimalCompactLongV1>(&Baked, tag, "")?.get())
    } else {
        steps(load::<DecimalCompactShortV1>(&Baked, tag, "")?.get())
    })
}

/// The codes that have a name in English. ICU4X cannot list them, so each one is tried.
pub fn currencies() -> Vec<String> {
    let letters = || 'A'..='Z';
    let codes =
        letters().flat_map(|a| letters().flat_map(move |b| letters().map(move |c| String::from_iter([a, b, c]))));
    codes.filter(|code| load::<CurrencyDisplaynameV1>(&Experimental, "en", code).is_some()).collect()
}
