//! Reads the YAML block at the top of a journey.

use jiff::tz::TimeZone;
use serde_json::Value;

use crate::error::{Mistakes, Source, nearest};
use crate::{Settings, fixtures, parse_duration, sentence, yaml};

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
/// Released journeys may have keys that resemble these, so a slip for one is only a warning.
const LATER_KEYS: [&str; 6] = ["device", "touch", "rows", "pace", "exclusive", "quarantine"];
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
    let text = padding + &yaml::straightened(&source.text()[opening.end..closing.start]);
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
        if key == "rows" || (key == "fixtures" && !value.is_object()) {
            out.extend(apply_rows(&value, settings).err().map(|problem| source.mistake_at(line, problem)));
        } else if known_keys().any(|known| known == key) {
            if let Err(wanted) = apply(&key, &value, settings) {
                out.push(source.mistake_at(line, format!("`{key}` cannot be {value}")).help(format!("write {wanted}")));
            }
        } else if let Some(known) = nearest(&key, known_keys()) {
            // Other keys are left to other tools, but a slip must not silently drop a setting.
            let (slip, question) =
                (source.mistake_at(line, format!("unknown key `{key}`")), format!("did you mean `{known}`?"));
            match KEYS.contains(&known) && key.len().abs_diff(known.len()) <= 2 {
                true => out.push(slip.help(question)),
                false => settings.warnings.push(format!("{slip} is ignored; {question}")),
            }
        }
    }
}

fn known_keys() -> impl Iterator<Item = &'static str> {
    KEYS.into_iter().chain(LATER_KEYS)
}

/// The compiler reads a file of rows, since only it knows which files may be touched.
fn apply_rows(value: &Value, settings: &mut Settings) -> Result<(), String> {
    if settings.rows_file.is_some() || !settings.rows.is_empty() {
        return Err("`fixtures` gives the rows already".into());
    }
    match value.as_str() {
        Some(file) => settings.rows_file = Some(file.trim().into()),
        None => settings.rows = fixtures::from_json(value)?,
    }
    Ok(())
}

/// The error says what the key takes.
fn apply(key: &str, value: &Value, settings: &mut Settings) -> Result<(), &'static str> {
    let text = || value.as_str().map(|text| text.trim().to_owned()).ok_or("a line of text");
    match key {
        "actor" => settings.actor = Some(text()?),
        "entrypoint" => settings.entrypoint = Some(text()?),
        "environment" => settings.environment = Some(text()?),
        "policy" => settings.policy = Some(text()?),
        "fixtures" => settings.fixtures.extend(fixtures::flatten(value)),
        "tags" => settings.tags = words(value).ok_or("a list, such as `[smoke, billing]`")?,
        "pace" => settings.pace = text()?.parse()?,
        "exclusive" if value.as_str().and_then(switch) == Some(false) => {}
        "exclusive" => {
            let is_name = |name: &String| !name.is_empty() && switch(name).is_none();
            let names = words(value).filter(|names| names.iter().all(is_name));
            let names = names.ok_or("the name of what the journeys take turns with, such as `mailbox`")?;
            settings.exclusive = names.iter().map(|name| name.to_lowercase()).collect();
        }
        "quarantine" => match text().ok().filter(|reason| !reason.is_empty() && switch(reason) != Some(true)) {
            Some(reason) => settings.quarantine = switch(&reason).is_none().then_some(reason),
            None => return Err("the reason, such as `\"the search index lags\"`"),
        },
        "viewport" if text().is_ok_and(|text| text.eq_ignore_ascii_case("phone")) => settings.use_phone(),
        "device" => match text()?.to_lowercase().as_str() {
            "phone" | "mobile" => settings.use_phone(),
            "desktop" => {}
            _ => return Err("`phone` or `desktop`"),
        },
        "touch" => settings.touch = switch(&text()?).ok_or("`true` or `false`")?,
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
        "strict" => settings.strict = switch(&text()?).ok_or("`true` or `false`")?,
        _ => {
            settings.volatile =
                list(value).ok_or("a list of targets")?.into_iter().map(sentence::loose_target).collect()
        }
    }
    Ok(())
}

fn switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// A list, or a text with commas.
fn words(value: &Value) -> Option<Vec<String>> {
    Some(list(value)?.iter().flat_map(|item| item.split(',')).map(|word| word.trim().into()).collect())
}

fn list(value: &Value) -> Option<Vec<&str>> {
    match value {
        Value::Array(items) => items.iter().map(Value::as_str).collect(),
        other => Some(vec![other.as_str()?]),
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
