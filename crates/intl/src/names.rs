//! What languages, regions and scripts are called.

use icu_experimental::displaynames::multi::{LocaleDisplayNamesFormatter, RegionDisplayNames, ScriptDisplayNames};
use icu_experimental::displaynames::{DisplayNamesOptions, LanguageDisplay, Style};

use crate::data::parse;

/// `kind` is `region`, `script`, or for a language `dialect` or `standard`. An unknown language gives its own code.
pub fn display_name(tag: &str, kind: &str, short: bool, code: &str) -> Option<String> {
    let preferences = (&parse(tag)).into();
    let mut options = DisplayNamesOptions::default();
    options.style = short.then_some(Style::Short);
    options.language_display = if kind == "standard" { LanguageDisplay::Standard } else { LanguageDisplay::Dialect };
    Some(match kind {
        "region" => RegionDisplayNames::try_new(preferences, options).ok()?.of(code.parse().ok()?)?.to_owned(),
        "script" => ScriptDisplayNames::try_new(preferences, options).ok()?.of(code.parse().ok()?)?.to_owned(),
        _ => LocaleDisplayNamesFormatter::try_new(preferences, options).ok()?.of(&parse(code)).into_owned(),
    })
}
