//! The interpreter keeps a copy of each function's text for `toString`, so nested functions make bytecode several
//! times the size of its script. This puts in each copy's place a note of where the text stands in the script.
//!
//! The copies are found without knowing the format: they are all that differs between code written with and without them.

use std::ops::Range;

/// No function's text begins with this.
const MARK: char = '\u{1}';
/// A shorter text takes no more room than its note.
const SHORTEST: usize = 40;

/// A function's text, as a part of the script that the embedder knows by this number.
#[derive(Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub script: u64,
    pub bytes: Range<usize>,
}

impl Excerpt {
    /// Reads what the interpreter's `toString` gave, if that is a note.
    pub fn from_note(note: &str) -> Option<Excerpt> {
        let mut numbers = note.strip_prefix(MARK)?.split(' ').map(|digits| u64::from_str_radix(digits, 16).ok());
        let (script, start, end) = (numbers.next()??, numbers.next()??, numbers.next()??);
        Some(Excerpt { script, bytes: start as usize..end as usize })
    }

    fn note(&self) -> String {
        format!("{MARK}{:x} {:x} {:x}", self.script, self.bytes.start, self.bytes.end)
    }
}

/// Gives `whole` with notes for its copies. Where `bare` has a length of 0, `whole` has a length and that much text.
pub(crate) fn with_notes(mut whole: &[u8], mut bare: &[u8], text: &[u8], script: u64) -> Option<Vec<u8>> {
    let mut code = Vec::with_capacity(bare.len() + bare.len() / 4);
    let mut latest = 0;
    loop {
        let same = whole.iter().zip(bare).take_while(|(ours, theirs)| ours == theirs).count();
        code.extend_from_slice(&whole[..same]);
        (whole, bare) = (&whole[same..], &bare[same..]);
        if bare.is_empty() {
            return whole.is_empty().then_some(code);
        }
        bare = bare.strip_prefix(&[0])?;
        let (copy, rest) = counted(whole)?;
        if copy.len() < SHORTEST {
            code.extend_from_slice(&whole[..whole.len() - rest.len()]);
        } else {
            latest = find_near(text, copy, latest)?;
            let note = Excerpt { script, bytes: latest..latest + copy.len() }.note();
            code.push(note.len() as u8);
            code.extend_from_slice(note.as_bytes());
        }
        whole = rest;
    }
}

/// Splits off as many bytes as the LEB128 number in front of them says.
fn counted(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (digits, rest) = bytes.split_at(bytes.iter().take(5).position(|byte| *byte < 0x80)? + 1);
    rest.split_at_checked(digits.iter().rev().fold(0, |length, digit| length << 7 | usize::from(digit & 0x7f)))
}

/// Functions are written roughly in the order of the text, so each is close to the one before.
fn find_near(text: &[u8], part: &[u8], place: usize) -> Option<usize> {
    let finder = memchr::memmem::Finder::new(part);
    let mut reach = part.len() + 256;
    loop {
        let (start, end) = (place.saturating_sub(reach), text.len().min(place + reach));
        match finder.find(&text[start..end]) {
            None if end - start < text.len() => reach *= 4,
            found => return found.map(|offset| start + offset),
        }
    }
}
