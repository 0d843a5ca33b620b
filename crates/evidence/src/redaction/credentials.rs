//! Credentials that nobody declared, known by the name beside them or by their form.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// How the name of a header, parameter or field ends if it holds a credential.
const NAME: &str = r"(?:pass(?:word|wd|phrase|code)(?:_?confirm(?:ation)?|[12])?|secret|token|authorization|credentials?|cookie|signature|(?:api|access|private|secret|auth|subscription)[_-]?key|sess(?:ion)?[_-]?(?:id|key)|code_verifier|client_assertion|samlresponse|card[_-]?number|jwt|csrf|xsrf|\b(?:pass|pwd|sid|sig|otp|totp|pin|auth|session|cvv|cvc))";

fn compile(pattern: &str) -> Regex {
    Regex::new(&format!("(?i-u){pattern}")).expect("the pattern is valid")
}

static WHOLE_NAME: LazyLock<Regex> = LazyLock::new(|| compile(&format!(r"{NAME}\]?$")));

/// Each branch ends where a value starts. Quotes may be escaped, as in JSON inside JSON.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    let branches = [
        format!(r#"{NAME}(?:\]|%5D)?(?:=(?:\\*["'])?|(?:\\*["'])?\s?:\s*\\*["'])"#),
        format!(r#"{NAME}\]?\\*["'](?:(?:\r\n|\\r\\n){{2}}|[^<>]{{0,80}}?\s(?:value|content)=\\*["'])"#),
        r"\b(?:bearer|basic) |[?&#](?:code|key)=|://[^/\s:@\x22]+:|\beyJ".into(),
    ];
    compile(&branches.join("|"))
});

pub(super) fn is_name(name: &str) -> bool {
    WHOLE_NAME.is_match(name.as_bytes())
}

/// Long and mixed enough that it will not turn up as ordinary text.
pub(super) fn is_token(value: &[u8]) -> bool {
    let has = |kind: fn(&u8) -> bool| value.iter().any(kind);
    let capitals = value.iter().filter(|byte| byte.is_ascii_uppercase()).count();
    let is_mixed = has(u8::is_ascii_digit) || (capitals * 4 > value.len() && has(u8::is_ascii_lowercase));
    (12..4096).contains(&value.len())
        && (is_mixed || value.len() >= 18)
        && has(u8::is_ascii_alphabetic)
        && value.iter().all(|byte| is_token_byte(byte) || b"%:|!$*".contains(byte))
}

fn is_token_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.~+/=".contains(byte)
}

/// Where the values of credentials are.
pub(super) fn find(content: &[u8]) -> Vec<Range<usize>> {
    let (mut values, mut at) = (Vec::new(), 0);
    while let Some(lead) = LEAD.find_at(content, at) {
        let value = value_after(content, lead.range()).filter(|value| !value.is_empty());
        at = value.as_ref().map_or(lead.end(), |value| value.end.max(lead.end()));
        values.extend(value);
    }
    values
}

fn value_after(content: &[u8], place: Range<usize>) -> Option<Range<usize>> {
    let (lead, rest) = (&content[place.clone()], &content[place.end..]);
    let run = |holds: &dyn Fn(&u8) -> bool| &rest[..rest.iter().take_while(|byte| holds(byte)).count()];
    let bare = || run(&|byte| !byte.is_ascii_whitespace() && !b"&#\"'<>\\;,)".contains(byte));
    let value = match lead {
        b"eyJ" => {
            let token = run(&|byte| is_token_byte(byte) && *byte != b'/');
            let is_jwt = token.len() > 20 && token.iter().filter(|byte| **byte == b'.').count() >= 2;
            return is_jwt.then_some(place.start..place.end + token.len());
        }
        [b':', ..] => Some(run(&|byte| !b"@/\" \n".contains(byte))).filter(|it| rest.get(it.len()) == Some(&b'@'))?,
        [b'?' | b'&' | b'#', ..] => Some(bare()).filter(|value| is_token(value))?,
        [.., b' '] => Some(run(&is_token_byte)).filter(|value| is_token(value))?,
        [.., b'='] => Some(bare()).filter(|value| !value.starts_with(b"="))?,
        [.., b'\n'] => run(&|byte| *byte != b'\r'),
        [.., b'n'] => run(&|byte| *byte != b'\\'),
        [.., b'"' | b'\''] if is_prose(&content[..place.start], lead) => return None,
        [start @ .., quote @ (b'"' | b'\'')] => {
            quoted(rest, *quote, start.iter().rev().take_while(|byte| **byte == b'\\').count())
        }
        _ => return None,
    };
    Some(place.end..place.end + value.len())
}

/// As in `unexpected token: '<'`, where the name is a word of a sentence and not a key.
fn is_prose(before: &[u8], lead: &[u8]) -> bool {
    let quotes = lead.iter().filter(|byte| b"\"'".contains(byte)).count();
    quotes == 1 && lead.contains(&b':') && matches!(before, [.., letter, b' '] if letter.is_ascii_alphabetic())
}

/// Up to the quote that is escaped as deeply as the one that opened it.
fn quoted(rest: &[u8], quote: u8, depth: usize) -> &[u8] {
    let mut slashes = 0;
    for (at, byte) in rest.iter().enumerate() {
        if *byte == quote && slashes % (2 * depth + 2) == depth {
            return &rest[..at - depth];
        }
        slashes = if *byte == b'\\' { slashes + 1 } else { 0 };
    }
    rest
}

/// Where `word` is all of a quoted value, a parameter or a part of a form.
pub(super) fn whole_values(content: &[u8], word: &str) -> impl Iterator<Item = Range<usize>> {
    let places = content.windows(word.len()).enumerate().filter(move |(_, window)| *window == word.as_bytes());
    places.map(move |(start, _)| start..start + word.len()).filter(move |place| {
        let (before, after) = (&content[..place.start], &content[place.end..]);
        let after = &after[after.iter().take_while(|byte| **byte == b'\\').count()..];
        match (before, after) {
            ([], []) => true,
            // A key is no value.
            (_, [b'"', b':', b'"' | b'\\' | b'0'..=b'9' | b'[' | b'{', ..]) => false,
            ([.., b'"' | b'\'' | b'`'], [b'"' | b'\'' | b'`', ..]) => true,
            ([.., b'='], [] | [b'&' | b'"' | b' ' | b'\n', ..]) => true,
            _ => before.ends_with("“".as_bytes()) || (before.ends_with(b"\r\n\r\n") && after.starts_with(b"\r\n")),
        }
    })
}
