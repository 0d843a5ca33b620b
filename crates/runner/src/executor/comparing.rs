//! How what a journey says is compared with what a page shows.

use icu_normalizer::ComposingNormalizerBorrowed;
use surefoot_journey::Part;
use surefoot_protocol::{Element, Locator, Target};

/// Languages that write one and a half as `1,5`.
const DECIMAL_COMMA: &str =
    "af bg ca cs da de el es et fi fr hr hu id it lt lv nb nl nn no pl pt ro ru sk sl sr sv tr uk vi";

/// The zeros of Arabic, Persian, Devanagari, Bengali, Thai, Myanmar and full-width digits.
const ZEROS: [char; 7] = ['٠', '۰', '०', '০', '๐', '၀', '０'];

/// With each run of white space as one space, and marks joined to their letters.
pub(super) fn spaced(text: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn folded(text: &str) -> String {
    spaced(text).to_lowercase().replace('ς', "σ")
}

/// An element's text or value. Each stands in where the element lacks the other.
pub(super) fn shown(element: &Element, part: Part) -> &str {
    match (part, &element.value, element.chosen.first()) {
        (Part::Text, _, Some(label)) => label,
        (Part::Text, Some(value), _) if element.text.is_empty() || element.tag == "textarea" => value,
        (Part::Value, Some(value), _) => value,
        _ => &element.text,
    }
}

/// A text is compared as names are. A field's value must be exact; a `<select>` also goes by its chosen labels.
pub(super) fn has(element: &Element, part: Part, expected: &str) -> bool {
    let shown = shown(element, part);
    let is_chosen =
        || element.chosen.iter().chain([&element.chosen.join(", ")]).any(|label| spaced(label) == spaced(expected));
    match (part, element.tag.as_str()) {
        (Part::Text, _) => folded(shown) == folded(expected),
        (Part::Value, "input" | "textarea") => shown == expected,
        (Part::Value, _) => spaced(shown) == spaced(expected) || (!element.chosen.is_empty() && is_chosen()),
    }
}

/// The number that a target shows. Digits in its name, as in `Q1 sales: 40`, are not that number.
pub(super) fn amount(text: &str, target: &Target, locale: &str) -> Option<f64> {
    let beside_name = match &target.locator {
        Locator::Name(name) if name.contains(char::is_alphabetic) => {
            number_in(&folded(text).replacen(&folded(name), " ", 1), locale)
        }
        _ => None,
    };
    beside_name.or_else(|| number_in(text, locale))
}

/// The first number, as in `-$1,234.50` or `1.234,5 kg`. The locale decides only what could be either: `1,234`.
pub(super) fn number_in(text: &str, locale: &str) -> Option<f64> {
    let text: String = text.chars().map(in_latin_digits).collect();
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let characters: Vec<char> = text[start..].chars().collect();
    let digits_after = |index: usize| characters[index + 1..].iter().take_while(|c| c.is_ascii_digit()).count();
    let mut number = String::new();
    for (index, c) in characters.iter().enumerate() {
        match c {
            '0'..='9' => number.push(*c),
            '.' | ',' if digits_after(index) > 0 => number.push(*c),
            '٫' if digits_after(index) > 0 => number.push('.'),
            ' ' | '٬' | '\u{a0}' | '\u{202f}' | '\'' | '’' if digits_after(index) == 3 => {}
            _ => break,
        }
    }
    let language = locale.split('-').next().unwrap_or_default();
    let local_point = if DECIMAL_COMMA.split(' ').any(|known| known == language) { "," } else { "." };
    let point = number.rfind(['.', ',']).filter(|at| {
        let (whole, mark, fraction) = (&number[..*at], &number[*at..=*at], &number[at + 1..]);
        let could_group = fraction.len() == 3 && whole.len() <= 3 && whole != "0";
        !whole.contains(mark) && (!could_group || mark == local_point)
    });
    let (whole, fraction) = point.map_or((number.as_str(), ""), |at| (&number[..at], &number[at + 1..]));
    let magnitude: f64 = format!("{}.{fraction}", whole.replace(['.', ','], "")).parse().ok()?;
    // A hyphen that joins, as in `INV-12`, is no minus sign.
    let signed = text[..start].trim_end_matches(['$', '€', '£', '¥', '₹']).strip_suffix(['-', '−']);
    Some(if signed.is_some_and(|before| !before.ends_with(char::is_alphanumeric)) { -magnitude } else { magnitude })
}

fn in_latin_digits(character: char) -> char {
    let digit = |zero: &char| char::from_digit(u32::from(character).checked_sub(u32::from(*zero))?, 10);
    ZEROS.iter().find_map(digit).unwrap_or(character)
}

/// Whether the address holds `part`, either as it is or with its escapes decoded.
pub(super) fn address_contains(address: &str, part: &str) -> bool {
    let decoded = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().contains(part);
    address.contains(part) || decoded(address) || decoded(&address.replace('+', " "))
}

/// `*` in the pattern matches anything.
pub(super) fn name_matches(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let (Some(rest), last) = (parts.next().and_then(|first| name.strip_prefix(first)), parts.next_back()) else {
        return false;
    };
    let rest = parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1));
    rest.is_some_and(|rest| last.map_or(rest.is_empty(), |last| rest.ends_with(last)))
}

/// Line endings do not matter, nor does the encoding.
pub(super) fn file_contains(content: &[u8], text: &str) -> bool {
    encoding_rs::UTF_8.decode(content).0.replace("\r\n", "\n").contains(text)
        || surefoot_files::decode(content).is_ok_and(|decoded| decoded.text.contains(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_as_pages_show_them() {
        for (text, locale, number) in [
            ("Total: $1,234.50.", "en-US", 1234.5),
            ("1,234 rows", "en-US", 1234.0),
            ("1,234", "de-DE", 1.234),
            ("1.234,5 kg", "en-US", 1234.5),
            ("1.000.000", "en-US", 1e6),
            ("12\u{202f}500 €", "fr-FR", 12500.0),
            ("-$5", "en-US", -5.0),
            ("١٬٢٣٤٫٥ ر.س", "ar-EG", 1234.5),
            ("合計１２０円", "ja-JP", 120.0),
            ("INV-12", "en-US", 12.0),
            ("3 of 120", "en-US", 3.0),
        ] {
            assert_eq!(number_in(text, locale), Some(number), "{text}");
        }
        assert_eq!(number_in("NaN", "en-US"), None);
    }

    #[test]
    fn a_star_matches_anything_in_a_name() {
        for (pattern, matches) in
            [("a-1.csv", true), ("a-*.csv", true), ("*", true), ("*1*", true), ("a", false), ("a*v*v", false)]
        {
            assert_eq!(name_matches(pattern, "a-1.csv"), matches, "{pattern}");
        }
    }

    #[test]
    fn a_download_is_also_read_in_a_legacy_encoding() {
        let file = encoding_rs::SHIFT_JIS.encode("名前,状態\r\n注文,保存しました\r\n").0;
        assert!(file_contains(&file, "状態\n注文") && !file_contains(&file, "削除"));
    }

    #[test]
    fn an_address_is_also_read_decoded() {
        assert!(address_contains("http://a.test/caf%C3%A9?q=a+b", "/café?q=a b"));
        assert!(!address_contains("http://a.test/a", "/b"));
    }
}
