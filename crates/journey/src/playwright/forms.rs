//! People, parameters, scripts, email and phones as JavaScript.

use surefoot_protocol::Position;

use super::indented;
use super::locators::{plain, text, variable};
use crate::variables::Piece;
use crate::{Evaluation, Journey, Link, Mail, MailUse, Program, Settings};

const PHONE_AGENT: &str =
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36";

/// More options for `test.use`.
pub(super) fn device(settings: &Settings) -> String {
    match (settings.phone, settings.has_touch()) {
        (true, _) => format!(", hasTouch: true, isMobile: true, userAgent: {}", plain(PHONE_AGENT)),
        (_, true) => ", hasTouch: true".into(),
        _ => String::new(),
    }
}

/// The helpers as they are for that device.
pub(super) fn with_taps(functions: String, settings: &Settings) -> String {
    if !settings.has_touch() {
        return functions;
    }
    functions.replace("drawn.click(", "drawn.tap(").replace("target.click(", "target.tap(")
}

/// Declares `as` and `continueAs` if `body` uses them. What `setup` does to the first context is done to each.
pub(super) fn people(body: &str, setup: &str, settings: &Settings) -> String {
    if !body.contains("await as(") && !body.contains("await continueAs(") {
        return String::new();
    }
    let is_own = |line: &&str| ["context.", "page.", "await page."].iter().any(|start| line.starts_with(start));
    let setup = indented(&setup.lines().filter(is_own).collect::<Vec<_>>().join("\n"));
    let actor = plain(&settings.actor.as_deref().unwrap_or_default().to_lowercase());
    format!(
        "const people = new Map();
let person = '';
const continueAs = async (name) => {{
  people.set(person, {{ context, page }});
  person = name.toLowerCase() === {actor} ? '' : name.toLowerCase();
  if (people.has(person)) return void ({{ context, page }} = people.get(person));
  const own = await context.browser().newContext();
  context.on('close', () => own.close().catch(() => {{}}));
  [context, page] = [own, await own.newPage()];
{setup}}};
const as = async (name, steps) => {{
  const outer = person;
  await continueAs(name);
  await steps().finally(() => continueAs(outer));
}};
"
    )
}

/// `person` is an expression.
pub(super) fn done_by(person: &str, code: &str) -> String {
    format!("await as({person}, async () => {{\n{}}});", indented(code))
}

/// `code` is that of the steps of `included`, which a step of `outer` does.
pub(super) fn included(code: String, with: &[(String, String)], included: &Journey, outer: &Journey) -> String {
    let code = if code.contains("await continueAs(") { done_by("person", &code) } else { code };
    if with.is_empty() {
        return code;
    }
    let own = fixtures(included).into_iter().filter(|name| !outer.settings.fixtures.contains_key(*name));
    let unset = own.filter(|name| with.iter().all(|(given, _)| given != *name)).map(|name| (name, "undefined".into()));
    let entries = with.iter().map(|(name, value)| (name, text(value))).chain(unset);
    let entries: Vec<_> = entries.map(|(name, value)| format!("{}: {value}", plain(name))).collect();
    format!("await withValues(values, {{ {} }}, async () => {{\n{}}});", entries.join(", "), indented(&code))
}

fn fixtures(journey: &Journey) -> Vec<&String> {
    let inner = journey.steps.iter().filter_map(|step| step.intent.included()).flat_map(fixtures);
    let mut names: Vec<_> = journey.settings.fixtures.keys().chain(inner).collect();
    names.sort();
    names.dedup();
    names
}

pub(super) fn evaluation(step: &Evaluation) -> String {
    let part = |(piece, is_quoted)| match piece {
        Piece::Text(text) => plain(text),
        Piece::Variable(name) => format!("literal({}, {is_quoted})", variable(&name)),
    };
    let parts: Vec<_> = step.pieces().into_iter().map(part).collect();
    let call = format!("await evaluate(page, {})", if parts.is_empty() { plain("") } else { parts.join(" + ") });
    match (&step.expected, &step.name) {
        (Some(expected), _) => format!("expect(equals({call}, {})).toBe(true);", text(expected)),
        (_, Some(name)) => format!("{} = asText({call});", variable(name)),
        _ => call + ";",
    }
}

pub(super) fn program(step: &Program, journey: &Journey) -> String {
    let arguments: Vec<_> = step.arguments.iter().map(|argument| text(argument)).collect();
    let (folder, file) = (plain(&journey.folder().display().to_string()), plain(&step.file));
    let call = format!("await runScript({folder}, {file}, [{}], values.unique);", arguments.join(", "));
    step.name.as_ref().map(|name| format!("{} = ", variable(name))).unwrap_or_default() + &call
}

pub(super) fn mail(step: &Mail) -> String {
    let optional = |value: &Option<String>| text(value.as_deref().unwrap_or_default());
    let which = format!("{{ to: {}, subject: {}, since: began }}", text(&step.to), optional(&step.subject));
    let link = |Link { name, position }: &Link| {
        format!("await emailLink(page, {which}, {}, {})", optional(name), index(*position))
    };
    match &step.purpose {
        MailUse::Open(wanted) => format!("await page.goto({});", link(wanted)),
        MailUse::RememberLink { link: wanted, name } => format!("{} = {};", variable(name), link(wanted)),
        MailUse::RememberCode { name } => format!("{} = await emailCode({which});", variable(name)),
        MailUse::ExpectAny { containing } => format!("await expectEmail({which}, {}, 20);", optional(containing)),
        MailUse::ExpectText(part) => format!("await expectEmail({which}, {}, 1);", text(part)),
    }
}

pub(super) fn index(position: Option<Position>) -> String {
    match position {
        Some(Position::Nth(index)) => index.to_string(),
        Some(Position::Last) => "-1".into(),
        None => "undefined".into(),
    }
}
