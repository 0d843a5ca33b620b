//! Text encodings and base64: <https://encoding.spec.whatwg.org/>

use base64::{Engine, engine::general_purpose::STANDARD};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};
use surefoot_bindings::{Api, Bytes, Cx};

pub fn register(api: &mut Api) {
    api.function("encodingName", |_: &Cx, label: String| {
        Encoding::for_label_no_replacement(label.as_bytes()).map(|encoding| encoding.name().to_owned())
    });
    api.function("guessEncoding", |_: &Cx, bytes: Bytes| guess(&bytes.0).name().to_owned());
    api.function("encodeAs", |_: &Cx, text: String, name: String| Bytes(named(&name).encode(&text).0.into_owned()));
    api.function("decodeAs", |_: &Cx, bytes: Bytes, name: String, fatal: bool| decode(&bytes.0, named(&name), fatal));
    api.function("incompleteTail", |_: &Cx, bytes: Bytes, name: String| incomplete_tail(&bytes.0, named(&name)));
    api.function("atob", |_: &Cx, text: String| {
        let bytes = data_url::forgiving_base64::decode_to_vec(text.as_bytes()).ok()?;
        Some(bytes.into_iter().map(char::from).collect::<String>())
    });
    api.function("btoa", |_: &Cx, text: String| {
        let bytes = text.chars().map(|c| u8::try_from(c).ok()).collect::<Option<Vec<u8>>>()?;
        Some(STANDARD.encode(bytes))
    });
    api.function("toBase64", |_: &Cx, bytes: Bytes| STANDARD.encode(&bytes.0));
}

pub fn named(name: &str) -> &'static Encoding {
    Encoding::for_label(name.as_bytes()).unwrap_or(UTF_8)
}

/// For a document that states no encoding. Chromium never guesses UTF-8, so that no page comes to rely on it.
fn guess(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE_BYTES: usize = 16 << 10;
    if str::from_utf8(bytes).is_ok() {
        return WINDOWS_1252;
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

fn decode(bytes: &[u8], encoding: &'static Encoding, fatal: bool) -> Option<String> {
    let (text, malformed) = encoding.decode_without_bom_handling(bytes);
    (!(fatal && malformed)).then(|| text.into_owned())
}

/// Streaming keeps these bytes for the next chunk, so no decoder has to outlive a call.
fn incomplete_tail(bytes: &[u8], encoding: &'static Encoding) -> u32 {
    // UTF-8 synchronises itself, so only its last three bytes matter.
    let mut rest = if encoding == UTF_8 { &bytes[bytes.len().saturating_sub(3)..] } else { bytes };
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut scratch = [0; 1024];
    while !rest.is_empty() {
        let (_, read, ..) = decoder.decode_to_utf8(rest, &mut scratch, false);
        rest = &rest[read..];
    }
    match decoder.decode_to_utf8_without_replacement(&[], &mut scratch, true).0 {
        DecoderResult::Malformed(length, after) => u32::from(length + after),
        DecoderResult::InputEmpty | DecoderResult::OutputFull => 0,
    }
}
