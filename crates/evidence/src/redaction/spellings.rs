//! What to search a [`View`] for, to find a secret.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

use super::view::View;

/// A shorter run of base64 or hex would often be met by chance.
const SHORTEST_ENCODED: usize = 5;

/// The secret as text, with any escapes and spacing.
fn escaped(secret: &str) -> Vec<Vec<u8>> {
    let words: Vec<_> = secret.split_whitespace().collect();
    needles([secret.into(), words.join(" ").into(), words.concat().into()])
}

/// A run may meet many long tokens, so they get the likeliest spellings: as text and, if short, in base64 and hex.
pub(super) fn of_a_token(token: &str) -> Vec<Vec<u8>> {
    let encoded = base64(token.as_bytes()).chain([hex::encode(token)]).filter(|_| token.len() <= 100);
    needles(encoded.chain([token.into()]).map(String::into_bytes))
}

/// The secret as text, and its UTF-8, UTF-16 and Latin-1 as they are, in hex and in base64.
pub(super) fn all(secret: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| secret.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let latin: Option<Vec<u8>> = secret.chars().map(|character| u8::try_from(character).ok()).collect();
    let mut forms = vec![secret.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    forms.extend(latin.filter(|_| !secret.is_ascii()));
    let encoded = forms.iter().flat_map(|form| base64(form).chain([hex::encode(form)]));
    let encoded: Vec<_> = encoded.filter(|text| text.len() >= SHORTEST_ENCODED).map(String::into_bytes).collect();
    needles(escaped(secret).into_iter().chain(encoded).chain(forms))
}

/// At each of the three places where `bytes` can start in a group: the characters that depend on them alone, and the
/// same with the last one, for when nothing follows.
fn base64(bytes: &[u8]) -> impl Iterator<Item = String> {
    [STANDARD_NO_PAD, URL_SAFE_NO_PAD].into_iter().flat_map(move |alphabet| {
        (0..3usize).flat_map(move |shift| {
            let text = alphabet.encode([&[0; 2][..shift], bytes].concat());
            let (first, end) = ((shift * 8).div_ceil(6), (shift + bytes.len()) * 8 / 6);
            [text[first..end.max(first)].to_owned(), text[first..].to_owned()]
        })
    })
}

fn needles(forms: impl IntoIterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
    let mut needles = Vec::new();
    for form in forms {
        needles.extend(View::readings(&form).map(|view| view.bytes).filter(|needle| !needle.trim_ascii().is_empty()));
    }
    needles.sort();
    needles.dedup();
    needles
}
