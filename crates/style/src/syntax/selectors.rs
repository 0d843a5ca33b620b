//! Selectors. A pseudo-class or pseudo-element that Stylo lacks becomes a `:state()` that carries its text.

use std::borrow::Cow;
use std::fmt::Write;

use cssparser::{Parser, serialize_identifier};
use selectors::SelectorList;
use selectors::parser::ParseRelative;
use style::parser::ParserContext;
use style::selector_parser::{SelectorImpl, SelectorParser};

const MARKER: &str = "surefoot-pseudo";

/// Besides these, every `::-webkit-` and `::view-transition` pseudo-element is valid.
const MISSING: [&str; 33] = [
    "::checkmark",
    "::cue",
    "::first-line",
    "::grammar-error",
    "::highlight",
    "::picker",
    "::picker-icon",
    "::scroll-button",
    "::scroll-marker",
    "::scroll-marker-group",
    "::search-text",
    "::spelling-error",
    "::target-text",
    ":-webkit-autofill",
    ":-webkit-drag",
    ":-webkit-full-screen",
    ":active-view-transition",
    ":active-view-transition-type",
    ":corner-present",
    ":decrement",
    ":dir",
    ":double-button",
    ":end",
    ":first-line",
    ":horizontal",
    ":host-context",
    ":in-range",
    ":increment",
    ":no-button",
    ":single-button",
    ":start",
    ":vertical",
    ":window-inactive",
];

pub(crate) fn parse(
    text: &str,
    context: &ParserContext,
    relative: ParseRelative,
) -> Option<SelectorList<SelectorImpl>> {
    parse_strictly(text, context, relative, false)
}

/// With `unforgiving`, an invalid selector within `:is()` is an error, as `@supports` needs.
pub(super) fn parse_strictly(
    text: &str,
    context: &ParserContext,
    relative: ParseRelative,
    unforgiving: bool,
) -> Option<SelectorList<SelectorImpl>> {
    let parser = SelectorParser {
        stylesheet_origin: context.stylesheet_origin,
        namespaces: &context.namespaces,
        url_data: context.url_data,
        for_supports_rule: unforgiving,
    };
    SelectorList::parse(&parser, &mut Parser::new(&lower(text)), relative).ok()
}

/// The text of the pseudo-class that a custom state stands for.
pub(crate) fn lowered_pseudo(state: &str) -> Option<&str> {
    state.strip_prefix(MARKER)
}

fn lower(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let mut lowered = String::new();
    let (mut copied, mut index, mut quote) = (0, 0, None);
    while let Some(&byte) = bytes.get(index) {
        let start = index;
        index += 1;
        match byte {
            b'\\' => index += 1,
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            b':' if quote.is_none() => {
                index += usize::from(bytes.get(index) == Some(&b':'));
                index += bytes[index..].iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'-').count();
                let replacement = match &text[start..index] {
                    ":-webkit-any" => ":is".to_owned(),
                    ":-webkit-any-link" => ":any-link".to_owned(),
                    "::-webkit-input-placeholder" => "::placeholder".to_owned(),
                    name if is_missing(name) => {
                        index += arguments_length(&bytes[index..]);
                        as_state(&text[start..index])
                    }
                    _ => continue,
                };
                let _ = write!(lowered, "{}{replacement}", &text[copied..start]);
                copied = index;
            }
            _ => {}
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(lowered + &text[copied..]) }
}

fn is_missing(name: &str) -> bool {
    name.starts_with("::-webkit-") || name.starts_with("::view-transition") || MISSING.contains(&name)
}

fn arguments_length(bytes: &[u8]) -> usize {
    if bytes.first() != Some(&b'(') {
        return 0;
    }
    let mut depth = 0;
    let close = bytes.iter().position(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    close.map_or(bytes.len(), |close| close + 1)
}

fn as_state(pseudo: &str) -> String {
    let mut state = String::from(":state(");
    let _ = serialize_identifier(&format!("{MARKER}{pseudo}"), &mut state);
    state + ")"
}

pub(super) fn raise(mut text: String) -> String {
    let opening = format!(":state({MARKER}");
    while let Some(start) = text.find(&opening) {
        let name_start = start + ":state(".len();
        let mut input = Parser::new(&text[name_start..]);
        let Ok(name) = input.expect_ident().map(|name| name[MARKER.len()..].to_owned()) else { break };
        let end = name_start + input.position().byte_index();
        drop(input);
        let end = end + usize::from(text[end..].starts_with(')'));
        text.replace_range(start..end, &name);
    }
    text
}
