//! Reading ICU4X's compiled data.

use std::collections::BTreeMap;

use icu_locale::Locale;
use icu_pattern::{DoublePlaceholderPattern, SinglePlaceholderPattern};
use icu_plurals::provider::PluralElementsPackedULE;
use icu_provider::prelude::*;
use zerovec::ule::VarULE;

use crate::plurals;

/// A text for each plural category, and for exactly one under the key `1`.
pub type PluralForms = BTreeMap<&'static str, String>;

/// The root locale stands in for a malformed tag.
pub(crate) fn parse(tag: &str) -> Locale {
    tag.parse().unwrap_or(Locale::UNKNOWN)
}

/// The data of a locale or its nearest parent. `attributes` choose among a marker's entries.
pub(crate) fn load<M: DataMarker>(
    provider: &impl DataProvider<M>,
    tag: &str,
    attributes: &str,
) -> Option<DataPayload<M>> {
    let locale = M::INFO.make_locale((&parse(tag)).into());
    let attributes = DataMarkerAttributes::try_from_str(attributes).ok()?;
    let id = DataIdentifierBorrowed::for_marker_attributes_and_locale(attributes, &locale);
    provider.load(DataRequest { id, ..DataRequest::default() }).ok().map(|response| response.payload)
}

/// ICU4X gives the forms out only by number, so each category is reached through a number that belongs to it.
pub(crate) fn forms<T: VarULE + ?Sized>(
    tag: &str,
    elements: &PluralElementsPackedULE<T>,
    text: impl Fn(&T) -> String,
) -> PluralForms {
    // Zero and one come last because they may have forms of their own.
    const SAMPLES: [u32; 14] = [2, 3, 4, 5, 6, 7, 10, 11, 20, 21, 100, 1_000_000, 0, 1];
    let mut forms = PluralForms::from([("other", text(elements.get_default().1))]);
    let Some(rules) = plurals::rules(tag, false) else { return forms };
    let form = |number: u32| text(elements.get(number.into(), &rules).1);
    for number in SAMPLES {
        forms.entry(plurals::name(rules.category_for(number))).or_insert_with(|| form(number));
    }
    forms.insert("1", form(1));
    forms
}

pub(crate) fn single(pattern: &SinglePlaceholderPattern) -> String {
    pattern.interpolate(["{0}"]).to_string()
}

pub(crate) fn double(pattern: &DoublePlaceholderPattern) -> String {
    pattern.interpolate(["{0}", "{1}"]).to_string()
}
