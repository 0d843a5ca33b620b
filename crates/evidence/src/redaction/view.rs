//! Text with its escapes undone and its case and spacing folded, in which one search finds every spelling.

use std::ops::Range;

/// How many layers of escapes are undone, as in a URL in JSON in JSON.
const LAYERS: usize = 4;
const ENTITIES: [(&str, char); 7] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", ' '), ("commat", '@')];
/// The named references from U+00A1 to U+00FF.
const LATIN_ENTITIES: &str = "iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn \
    sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde \
    Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde \
    Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil \
    egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave \
    uacute ucirc uuml yacute thorn yuml";

pub(super) struct View {
    pub bytes: Vec<u8>,
    /// What each byte was in the original. Most content holds no secret, so it is first read without them.
    origins: Option<Vec<Range<u32>>>,
}

impl View {
    /// The content folded, and the same after each layer of escapes. All are searched, as a secret may look escaped.
    pub fn readings(content: &[u8]) -> impl Iterator<Item = View> {
        Self::layers(content, None)
    }

    /// The same, able to say where each part came from.
    pub fn traced_readings(content: &[u8]) -> impl Iterator<Item = View> {
        Self::layers(content, Some((0..content.len() as u32).map(|index| index..index + 1).collect()))
    }

    fn layers(content: &[u8], origins: Option<Vec<Range<u32>>>) -> impl Iterator<Item = View> {
        let layers = std::iter::successors(Some(View { bytes: content.into(), origins }), View::unescaped);
        layers.take(LAYERS + 1).map(|layer| layer.folded())
    }

    pub fn origin(&self, range: Range<usize>) -> Option<Range<u32>> {
        self.origins.as_ref().map(|origins| origins[range.start].start..origins[range.end - 1].end)
    }

    fn empty(&self) -> Self {
        let capacity = self.bytes.len();
        Self {
            bytes: Vec::with_capacity(capacity),
            origins: self.origins.as_ref().map(|_| Vec::with_capacity(capacity)),
        }
    }

    /// Adds `bytes` as the reading of a part of `source`.
    fn push(&mut self, bytes: &[u8], source: &View, part: Range<usize>) {
        self.bytes.extend_from_slice(bytes);
        if let Some((origins, origin)) = self.origins.as_mut().zip(source.origin(part)) {
            origins.resize(self.bytes.len(), origin);
        }
    }

    /// Adds the bytes of `source` from `at` for as long as they are `plain`. Returns where that ends.
    fn copy(&mut self, source: &View, at: usize, plain: impl Fn(&u8) -> bool) -> usize {
        let end = at + source.bytes[at..].iter().take_while(|byte| plain(byte)).count();
        self.bytes.extend_from_slice(&source.bytes[at..end]);
        if let Some((ours, theirs)) = self.origins.as_mut().zip(source.origins.as_ref()) {
            ours.extend_from_slice(&theirs[at..end]);
        }
        end
    }

    /// In lower case, with one space for any run of spaces or `+`. Line ends go, as encoders wrap lines, and so do
    /// zero bytes, which makes ASCII of UTF-16.
    fn folded(&self) -> View {
        let (mut folded, mut at) = (self.empty(), 0);
        loop {
            at = folded.copy(self, at, |byte| byte.is_ascii_graphic() && *byte != b'+');
            let Some(&byte) = self.bytes.get(at) else { break };
            let wide = (byte >= 0xc2).then(|| first_character(&self.bytes[at..])).flatten();
            let part = at..at + wide.map_or(1, char::len_utf8);
            at = part.end;
            match (byte, wide) {
                (0 | b'\r' | b'\n', _) => {}
                (b' ' | b'\t' | b'+', _) | (_, Some('\u{a0}')) if folded.bytes.last() == Some(&b' ') => {}
                (b' ' | b'\t' | b'+', _) | (_, Some('\u{a0}')) => folded.push(b" ", self, part),
                // By way of capitals, so that `ß` and `SS` agree.
                (_, Some(wide)) => wide.to_uppercase().flat_map(char::to_lowercase).for_each(|lower| {
                    folded.push(lower.encode_utf8(&mut [0; 4]).as_bytes(), self, part.clone());
                }),
                (_, None) => folded.push(&[byte], self, part),
            }
        }
        folded.bytes.make_ascii_lowercase();
        folded
    }

    /// None if it has no escapes.
    fn unescaped(&self) -> Option<View> {
        let is_plain = |byte: &u8| !matches!(byte, b'%' | b'\\' | b'&');
        (0..self.bytes.len()).find(|&at| !is_plain(&self.bytes[at]) && escape(&self.bytes[at..]).is_some())?;
        let (mut plain, mut at) = (self.empty(), 0);
        loop {
            at = plain.copy(self, at, is_plain);
            if at == self.bytes.len() {
                break;
            }
            let (meaning, length) = escape(&self.bytes[at..]).unwrap_or((Meaning::Byte(self.bytes[at]), 1));
            match meaning {
                Meaning::Byte(byte) => plain.push(&[byte], self, at..at + length),
                Meaning::Character(it) => plain.push(it.encode_utf8(&mut [0; 4]).as_bytes(), self, at..at + length),
            }
            at += length;
        }
        Some(plain)
    }
}

enum Meaning {
    Byte(u8),
    Character(char),
}

fn first_character(bytes: &[u8]) -> Option<char> {
    bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

fn number(digits: &[u8], radix: u32) -> Option<u32> {
    let next = |sum: u32, digit: &u8| sum.checked_mul(radix)?.checked_add(char::from(*digit).to_digit(radix)?);
    digits.iter().try_fold(0, next).filter(|_| !digits.is_empty())
}

/// The escape at the start of `bytes`, as URLs, JSON, JavaScript or HTML write it, and its length.
fn escape(bytes: &[u8]) -> Option<(Meaning, usize)> {
    let hex = |range: Range<usize>| number(bytes.get(range)?, 16);
    let character = |code: u32, length| Some((Meaning::Character(char::from_u32(code)?), length));
    match bytes {
        [b'%' | b'\\', b'u', ..] => match (hex(2..6)?, hex(8..12)) {
            (high @ 0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) => {
                character(0x10000 + ((high - 0xd800) << 10) + low - 0xdc00, 12)
            }
            (unit, _) => character(unit, 6),
        },
        [b'%', ..] => Some((Meaning::Byte(hex(1..3)? as u8), 3)),
        [b'\\', b'x', ..] => character(hex(2..4)?, 4),
        [b'\\', b'n' | b'r', ..] => Some((Meaning::Byte(b'\n'), 2)),
        [b'\\', b't', ..] => Some((Meaning::Byte(b'\t'), 2)),
        [b'\\', other, ..] if other.is_ascii_punctuation() => Some((Meaning::Byte(*other), 2)),
        [b'&', rest @ ..] => {
            let name = &rest[..rest.iter().take(10).position(|byte| *byte == b';')?];
            let code = match name {
                [b'#', b'x' | b'X', digits @ ..] => number(digits, 16)?,
                [b'#', digits @ ..] => number(digits, 10)?,
                _ => {
                    let basic = ENTITIES.iter().map(|(known, character)| (*known, u32::from(*character)));
                    basic.chain(LATIN_ENTITIES.split(' ').zip(0xa1..)).find(|(known, _)| known.as_bytes() == name)?.1
                }
            };
            character(code, name.len() + 2)
        }
        _ => None,
    }
}
