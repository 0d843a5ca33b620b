//! Bytes to text, whichever editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::ReadError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Text {
    /// Without a byte order mark, and with a line feed for every line end.
    pub text: String,
    /// The name of a legacy encoding. Nothing in a file states one, so a user should hear of the guess.
    pub guessed: Option<&'static str>,
}

/// Reads UTF-8 and UTF-16, with or without a byte order mark, and guesses at the legacy encodings of the web.
pub fn decode(bytes: &[u8]) -> Result<Text, ReadError> {
    let stated = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unicode_form(bytes));
    let encoding = stated.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    // A tool that adds a mark without looking leaves two.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        Err(ReadError::NotText)
    } else if is_damaged {
        let line = text.split('\n').take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        Err(ReadError::Damaged { encoding: encoding.name(), line })
    } else {
        Ok(Text { text, guessed: stated.is_none().then(|| encoding.name()) })
    }
}

fn unicode_form(bytes: &[u8]) -> Option<&'static Encoding> {
    // Every format read here has ASCII punctuation or line ends, whose other byte in UTF-16 is zero.
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even + odd > 0 {
        let is_utf16 = bytes.len().is_multiple_of(2) && even.max(odd) * 40 > bytes.len();
        return Some(if !is_utf16 {
            UTF_8
        } else if even > odd {
            UTF_16BE
        } else {
            UTF_16LE
        });
    }
    // UTF-8 with a stray byte is damaged. As a legacy encoding, all its other letters would turn out wrong.
    let (sound, stray) = bytes.utf8_chunks().fold((0, 0), |(sound, stray), chunk| {
        (sound + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), stray + chunk.invalid().len())
    });
    (sound >= stray).then_some(UTF_8)
}

/// `text`, cut short if it is long.
pub fn shortened(text: &str, most_characters: usize) -> String {
    text.char_indices().nth(most_characters).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_unicode_form_and_line_end_gives_the_same_text() {
        for clean in ["# Café 😀\n\n1. Click \"Save\"\n", "名前,値\n一,二\n", ""] {
            for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r"), ("\u{feff}\u{feff}", "\n")] {
                let saved = format!("{mark}{}", clean.replace('\n', end));
                let little = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [little, big, saved.into_bytes()] {
                    assert_eq!(decode(&bytes).unwrap(), Text { text: clean.into(), guessed: None }, "{bytes:?}");
                }
            }
        }
    }

    #[test]
    fn a_legacy_encoding_is_guessed_and_named() {
        for (encoding, words) in [
            (WINDOWS_1252, "Café crème “brûlée”"),
            (WINDOWS_1252, "Löschen"),
            (WINDOWS_1251, "Сохранить изменения"),
            (SHIFT_JIS, "変更を保存する"),
            (GBK, "保存更改并继续编辑"),
            (EUC_KR, "변경 사항을 저장합니다"),
        ] {
            let text = format!("1. Click \"{words}\"\n");
            let decoded = decode(&encoding.encode(&text).0).unwrap();
            assert_eq!(decoded, Text { text, guessed: Some(encoding.name()) });
        }
    }

    #[test]
    fn damage_and_other_content_are_refused() {
        let refusal = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        let mixed = ["é\r\nü\r\n".as_bytes(), b"caf\xe9\n"].concat();
        assert!(refusal(&mixed).starts_with("has bytes on line 3 that are not UTF-8"));
        assert!(refusal(b"\xff\xfea\0b").starts_with("has bytes on line 1 that are not UTF-16LE"));
        assert!(refusal(b"PK\x03\x04\x14\0\0\0\x08\0").starts_with("is not text"));
        assert!(refusal(b"\xff\xfe\0\0a\0\0\0").starts_with("is not text"));
        assert!(refusal(b"1. Go to \"/\" and on to the second page\0\n").starts_with("is not text"));
    }
}
