//! Reads the YAML block at the top of a journey.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use serde_json::Value;

use crate::error::{Mistakes, Source, nearest};
use crate::{Settings, parse_duration, sentence, yaml};

const KEYS: [&str; 13] = [
    "actor",
    "entrypoint",
    "environment",
    "policy",
    "fixtures",
    "tags",
    "viewport",
    "locale",
    "timezone",
    "clock",
    "timeout",
    "strict",
    "volatile",
];
const LARGEST_VIEWPORT_SIDE: u32 = 16_384;

/// The settings, and the offset at which the Markdown starts.
pub(crate) fn read(source: &Source, mistakes: &mut Mistakes) -> (Settings, usize) {
    let mut settings = Settings::default();
    let mut lines = source.lines().skip_while(|(_, line)| line.trim().is_empty());
    let Some((opening, _)) = lines.next().filter(|(_, line)| line.trim() == "---") else { return (settings, 0) };
    let Some((closing, _)) = lines.find(|(_, line)| matches!(line.trim_end(), "---" | "...")) else {
        mistakes.push(source.mistake_at(1, "the front matter never ends").help("close it with a line of `---`"));
        return (settings, source.text().len());
    };
    // Blank lines stand in for the opening, so that YAML's line numbers are the file's.
    let padding = "\n".repeat(source.text()[..opening.end].matches('\n').count());
    let text = padding + &straightened(&source.text()[opening.end..closing.start]);
    match yaml::parse(&text) {
        Ok(Value::Object(entries)) => apply_all(entries, &mut settings, source, mistakes),
        Ok(Value::Null) => {}
        Ok(_) => mistakes.push(source.mistake_at(2, "front matter is a list of `key: value` lines")),
        Err(error) => {
            let line = error.location().map_or(1, |location| location.line() as usize);
            let message = format!("the front matter is not valid YAML: {}", error.without_snippet());
            mistakes.push(source.mistake_at(line, message).help("a value that holds `{{`, `:` or `#` needs quotes"));
        }
    }
    (settings, closing.end)
}

/// Undoes what a word processor does to YAML: curly quotes around a value, no-break spaces and tabs for indents.
fn straightened(text: &str) -> String {
    let straighten = |line: &str| {
        let body = line.trim_start();
        let mut result = line[..line.len() - body.len()].replace('\t', "  ").replace('\u{a0}', " ");
        let mut quote = None;
        for (at, c) in body.char_indices() {
            let rest = body[at + c.len_utf8()..].trim_start();
            let (starts_value, ends_value) = (
                result.trim_end().ends_with([':', '[', ',', '-']),
                rest.is_empty() || rest.starts_with([',', ']', '}']),
            );
            match (quote, c) {
                (None, '“' | '‘' | '"' | '\'') if starts_value => {
                    quote = Some(c);
                    result.push(if c.is_ascii() { c } else { '"' });
                }
                (Some('“'), '”') | (Some('‘'), '’') | (Some('"'), '"') | (Some('\''), '\'') if ends_value => {
                    quote = None;
                    result.push(if c.is_ascii() { c } else { '"' });
                }
                (None, '\u{a0}') => result.push(' '),
                _ => result.push(c),
            }
        }
        result
    };
    text.split('\n').map(straighten).collect::<Vec<_>>().join("\n")
}

/// The line on which `key` is set.
pub(crate) fn line_of(source: &Source, key: &str) -> usize {
    let sets_key = |line: &str| line.split(':').next().is_some_and(|name| name.trim().eq_ignore_ascii_case(key));
    source.lines().position(|(_, line)| sets_key(line)).map_or(1, |index| index + 1)
}

fn apply_all(entries: serde_json::Map<String, Value>, settings: &mut Settings, source: &Source, out: &mut Mistakes) {
    let mut entries: Vec<_> = entries.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect();
    // A clock without an offset is read in the journey's time zone.
    entries.sort_by_key(|(key, _)| key == "clock");
    for (key, value) in entries.into_iter().filter(|(_, value)| !value.is_null()) {
        let line = line_of(source, &key);
        if KEYS.contains(&key.as_str()) {
            if let Err(wanted) = apply(&key, &value, settings) {
                out.push(source.mistake_at(line, format!("`{key}` cannot be {value}")).help(format!("write {wanted}")));
            }
        } else if let Some(known) = nearest(&key, KEYS) {
            // Other keys are left to other tools, but a slip must not silently drop a setting.
            out.push(source.mistake_at(line, format!("unknown key `{key}`")).help(format!("did you mean `{known}`?")));
        }
    }
}

/// The error says what the key takes.
fn apply(key: &str, value: &Value, settings: &mut Settings) -> Result<(), &'static str> {
    let text = || value.as_str().map(|text| text.trim().to_owned()).ok_or("a line of text");
    match key {
        "actor" => settings.actor = Some(text()?),
        "entrypoint" => settings.entrypoint = Some(text()?),
        "environment" => settings.environment = Some(text()?),
        "policy" => settings.policy = Some(text()?),
        "fixtures" if value.is_object() => flatten("", value, &mut settings.fixtures),
        "fixtures" => return Err("names and values, such as `{ customer: \"Acme\" }`"),
        "tags" => {
            let items = list(value).ok_or("a list, such as `[smoke, billing]`")?;
            settings.tags = items.iter().flat_map(|item| item.split(',')).map(|tag| tag.trim().into()).collect();
        }
        "viewport" => settings.viewport = viewport(value).ok_or("a size such as `1280x720`")?,
        "locale" => settings.locale = locale(&text()?).ok_or("a language tag such as `de-DE`")?,
        "timezone" => {
            let zone = TimeZone::get(&text()?).ok().and_then(|zone| zone.iana_name().map(str::to_owned));
            settings.timezone = zone.ok_or("an IANA name such as `Europe/Paris`")?;
        }
        "clock" if text()?.eq_ignore_ascii_case("now") => {}
        "clock" => {
            settings.clock = Some(clock(&text()?, &settings.timezone).ok_or("a time such as `2030-12-31T22:10:00Z`")?)
        }
        "timeout" => settings.timeout = parse_duration(&text()?).ok_or("a duration such as `10s`")?,
        "strict" => {
            settings.strict = match text()?.to_lowercase().as_str() {
                "true" | "yes" | "on" => true,
                "false" | "no" | "off" => false,
                _ => return Err("`true` or `false`"),
            }
        }
        _ => {
            settings.volatile =
                list(value).ok_or("a list of targets")?.into_iter().map(sentence::loose_target).collect()
        }
    }
    Ok(())
}

fn list(value: &Value) -> Option<Vec<&str>> {
    match value {
        Value::Array(items) => items.iter().map(Value::as_str).collect(),
        other => Some(vec![other.as_str()?]),
    }
}

/// A nested fixture gets a dotted name.
fn flatten(name: &str, value: &Value, fixtures: &mut BTreeMap<String, String>) {
    let inner = |key: &str| if name.is_empty() { key.to_lowercase() } else { format!("{name}.{}", key.to_lowercase()) };
    match value {
        Value::Object(entries) => entries.iter().for_each(|(key, value)| flatten(&inner(key), value, fixtures)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, value)| flatten(&inner(&index.to_string()), value, fixtures));
        }
        scalar => drop(fixtures.insert(name.into(), scalar.as_str().unwrap_or_default().into())),
    }
}

fn viewport(value: &Value) -> Option<(u32, u32)> {
    let (width, height) = match value {
        Value::String(text) => text.split_once(['x', 'X', '×'])?,
        other => (other["width"].as_str()?, other["height"].as_str()?),
    };
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_VIEWPORT_SIDE).contains(side));
    Some((side(width)?, side(height)?))
}

/// In the usual letter case: `zh-Hant-TW`.
fn locale(text: &str) -> Option<String> {
    let subtag = |(index, part): (usize, &str)| {
        let longest = if index == 0 { 3 } else { 8 };
        let valid = (1..=longest).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
        valid.then(|| match (index, part.len()) {
            (1 | 2, 2) => part.to_uppercase(),
            (1, 4) => part[..1].to_uppercase() + &part[1..].to_lowercase(),
            _ => part.to_lowercase(),
        })
    };
    Some(text.split(['-', '_']).enumerate().map(subtag).collect::<Option<Vec<_>>>()?.join("-"))
}

fn clock(text: &str, timezone: &str) -> Option<i64> {
    let local = || Some(text.parse::<jiff::civil::DateTime>().ok()?.in_tz(timezone).ok()?.timestamp());
    text.parse::<jiff::Timestamp>().ok().or_else(local).map(|time| time.as_millisecond())
}
