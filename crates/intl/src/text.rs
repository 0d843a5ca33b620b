//! Lists, segments and letter case.

use icu_casemap::CaseMapper;
use icu_list::ListFormatter;
use icu_list::options::{ListFormatterOptions, ListLength};
use icu_segmenter::{GraphemeClusterSegmenter, SentenceSegmenter, WordSegmenter};

use crate::data::parse;

/// `kind` and `width` are values of ECMA-402's `type` and `style` options.
pub fn join(tag: &str, kind: &str, width: &str, items: &[String]) -> Option<String> {
    let options = ListFormatterOptions::default().with_length(match width {
        "short" => ListLength::Short,
        "narrow" => ListLength::Narrow,
        _ => ListLength::Wide,
    });
    let preferences = (&parse(tag)).into();
    let formatter = match kind {
        "disjunction" => ListFormatter::try_new_or(preferences, options),
        "unit" => ListFormatter::try_new_unit(preferences, options),
        _ => ListFormatter::try_new_and(preferences, options),
    };
    Some(formatter.ok()?.format(items.iter()).to_string())
}

/// Where each segment ends, in UTF-16 code units, and whether it is like a word.
pub fn segment(text: &str, granularity: &str) -> Vec<(usize, bool)> {
    let units: Vec<u16> = text.encode_utf16().collect();
    match granularity {
        "word" => {
            let breaks = WordSegmenter::new_auto(Default::default()).segment_utf16(&units).iter_with_word_type();
            breaks.skip(1).map(|(end, kind)| (end, kind.is_word_like())).collect()
        }
        "sentence" => {
            SentenceSegmenter::new(Default::default()).segment_utf16(&units).skip(1).map(|end| (end, false)).collect()
        }
        _ => GraphemeClusterSegmenter::new().segment_utf16(&units).skip(1).map(|end| (end, false)).collect(),
    }
}

pub fn change_case(tag: &str, text: &str, upper: bool) -> String {
    let (mapper, language) = (CaseMapper::new(), parse(tag).id);
    if upper { mapper.uppercase_to_string(text, &language) } else { mapper.lowercase_to_string(text, &language) }
        .into_owned()
}
