//! Playwright's selectors, which are more than CSS. <https://playwright.dev/docs/other-locators>

use super::{By, Place, readable};
use crate::Result;
use crate::words::Wanted;

/// Pseudo-classes that only Playwright has.
const OWN: [&str; 13] = [
    ":has-text(",
    ":text(",
    ":text-is(",
    ":text-matches(",
    ":visible",
    ":nth-match(",
    ":light(",
    ":scope",
    ":near(",
    ":above(",
    ":below(",
    ":left-of(",
    ":right-of(",
];

pub(super) fn select(outer: &Place, selector: &str) -> Result<Place> {
    selector.split(" >> ").try_fold(outer.clone(), |place, part| {
        let part = part.trim();
        let is_engine = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || "-_:".contains(c));
        match part.split_once('=').filter(|(engine, _)| is_engine(engine)) {
            Some(("css", rest)) => css(place, rest),
            Some(("text", text)) => match text.strip_prefix('/').and_then(|regex| regex.rsplit_once('/')) {
                Some((regex, _)) => place.inner(By::Text(readable(&Wanted::from_regex(regex)?.text)?)),
                None => place.inner(By::Text(readable(unquoted(text).unwrap_or(text))?)),
            },
            Some(("nth", index)) => place.at(index.parse().map_err(|_| "the position is no number")?),
            Some((name @ ("id" | "data-testid" | "data-test-id" | "data-test"), value)) => {
                place.inner(By::Css(attribute(name, unquoted(value).unwrap_or(value))))
            }
            Some((engine, _)) => Err(format!("a journey has no {engine} selectors")),
            None if part.trim_start_matches('(').starts_with('/') || part.starts_with("..") => {
                Err("a journey has no xpath selectors".into())
            }
            None => match unquoted(part) {
                Some(text) => place.inner(By::Text(readable(text)?)),
                None => css(place, part),
            },
        }
    })
}

fn css(outer: Place, selector: &str) -> Result<Place> {
    let selector = selector.strip_suffix(":visible").unwrap_or(selector);
    let filter = selector.strip_suffix(')').and_then(|rest| rest.rsplit_once(":has-text("));
    let (selector, text) = match filter.and_then(|(before, text)| Some((before, unquoted(text)?))) {
        Some((before, text)) if !before.contains(',') => (before, Some(text)),
        _ => (selector, None),
    };
    if let Some(own) = OWN.iter().find(|own| selector.contains(**own)) {
        return Err(format!("CSS has no {}", own.trim_end_matches('(')));
    } else if selector.is_empty() || selector.ends_with(' ') {
        return Err("the selector is not whole".into());
    }
    let place = outer.inner(By::Css(selector.replace('\n', " ")))?;
    match text {
        Some(text) => place.containing(Wanted { text: text.into(), is_whole: false }),
        None => Ok(place),
    }
}

fn unquoted(text: &str) -> Option<&str> {
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains([quote, '\\']));
    inside('"').or_else(|| inside('\''))
}

fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(super) fn attribute(name: &str, value: &str) -> String {
    format!("[{name}={}]", string(value))
}

pub(super) fn attribute_holding(name: &str, part: &str) -> String {
    format!("[{name}*={} i]", string(part))
}

pub(super) fn descendant(outer: &str, inner: &str) -> String {
    let grouped = |selector: &str| if selector.contains(',') { format!(":is({selector})") } else { selector.into() };
    format!("{} {}", grouped(outer), grouped(inner))
}

/// The title or name by which `iframe[title="Payment"]` finds a frame.
pub(super) fn frame_name(selector: &str) -> Option<&str> {
    let test = selector.strip_prefix("iframe[")?.strip_suffix(']')?;
    unquoted(test.strip_prefix("title=").or_else(|| test.strip_prefix("name="))?)
}
