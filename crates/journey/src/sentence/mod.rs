//! Turns the sentence of a step into an [`Intent`].

mod actions;
mod api;
mod expectations;
mod goals;
mod mail;
mod network;
mod pattern;
mod people;
mod quotes;
mod scripts;
mod slots;
mod start;
#[cfg(test)]
mod tests;
mod visual;
pub(crate) mod vocabulary;

use surefoot_protocol::{Locator, Target};

pub(crate) use self::goals::goal;
use self::pattern::Reading;
use crate::{Action, Expectation, Intent, Part};

/// Longer steps are refused, which bounds how deep scopes, lists and conditions can nest.
pub(crate) const MAX_QUOTES: usize = 400;

/// An example to show, the pattern, and what a match means.
struct Form<T>(&'static str, &'static str, fn(&Reading) -> Option<T>);

const EXPECT: &str = "(expect|verify|check|ensure|assert|make sure|wait until|wait for|wait) [that]";

const OTHER_FORMS: &[Form<Intent>] = &[
    Form(
        "Remember the text of \"name\" as name",
        "remember [the] text (of|in) {target} as ({quoted}|{name}|{digits})",
        |r| remember(r, Part::Text),
    ),
    Form(
        "Remember the value of \"name\" as name",
        "remember [the] value (of|in) {target} as ({quoted}|{name}|{digits})",
        |r| remember(r, Part::Value),
    ),
    Form("If \"text\" is visible, click \"name\"", "(if|when|whenever)", branch),
    Form("Ideally, expect to see \"text\"", "ideally [,|:]", |r| {
        Some(Intent::Ideally(Box::new(parse(r.rest, r.block)?)))
    }),
    Form("As \"reviewer\", click \"name\"", "as", |r| people::prefixed(r, |after| parse(after.rest, after.block))),
];

/// `block` is the fenced block under the step, which can stand for one of its texts.
pub(crate) fn parse(sentence: &str, block: Option<&str>) -> Option<Intent> {
    let start = Reading::new(sentence, block);
    let (whole_forms, prefixes) = OTHER_FORMS.split_at(2);
    // Actions go first: `Check "x"` ticks a box, and `Wait 2 seconds` expects nothing.
    (whole(&start, actions::FORMS).map(Intent::Act))
        .or_else(|| whole(&start, network::FORMS).map(Action::Network).map(Intent::Act))
        .or_else(|| start.read(EXPECT).iter().find_map(|rest| whole(rest, expectations::FORMS)).map(Intent::Expect))
        .or_else(|| whole(&start, whole_forms))
        .or_else(|| api::parse(&start).map(Intent::Api))
        .or_else(|| [start::FORMS, scripts::FORMS, people::FORMS].iter().find_map(|forms| whole(&start, forms)))
        .or_else(|| mail::parse(&start).map(Intent::Mail))
        .or_else(|| prefixes.iter().find_map(|Form(_, pattern, build)| start.read(pattern).iter().find_map(build)))
}

fn whole<T>(start: &Reading, forms: &[Form<T>]) -> Option<T> {
    forms.iter().find_map(|Form(_, pattern, build)| start.read(pattern).iter().filter(|r| r.is_whole()).find_map(build))
}

fn remember(reading: &Reading, part: Part) -> Option<Intent> {
    Some(Intent::Remember { target: reading.target()?, part, name: variable_name(&reading.text()?)? })
}

fn variable_name(written: &str) -> Option<String> {
    let name = written.trim_matches(['{', '}', ' ']).to_lowercase();
    (!name.is_empty() && name.chars().all(crate::variables::is_name_character)).then_some(name)
}

fn branch(after_if: &Reading) -> Option<Intent> {
    let with_consequence = |condition: Expectation, reading: &Reading| {
        // A stored picture is no condition: updating it would make it hold.
        (!matches!(&condition, Expectation::Visual(visual) if !visual.files().is_empty())).then_some(())?;
        let then = reading.read("[,|:] [then]").iter().find_map(|rest| parse(rest.rest, after_if.block))?;
        Some(Intent::If { condition, then: Box::new(then) })
    };
    expectations::FORMS.iter().find_map(|Form(_, pattern, build)| {
        let readings = Reading::new(after_if.rest, None).read(pattern);
        readings.iter().find_map(|reading| with_consequence(build(reading)?, reading))
    })
}

/// A target in front matter, where YAML has already taken the quotes off a bare name.
pub fn loose_target(text: &str) -> Target {
    let readings = Reading::new(text, None).read("{target}");
    readings.iter().filter(|reading| reading.is_whole()).find_map(Reading::target).unwrap_or_else(|| {
        let locator = if text.starts_with(['#', '.', '[']) { Locator::Css } else { Locator::Name };
        Target { locator: locator(text.into()), kind: None, position: None, scopes: Vec::new() }
    })
}

/// An example of the form that `sentence` most resembles.
pub(crate) fn nearest_form(sentence: &str) -> &'static str {
    let mut written = skeleton(sentence);
    let reworded =
        |(said, meant): &(&str, &str)| Some(format!("{meant} {}", written.strip_prefix(said)?).trim().to_owned());
    written = OTHER_OPENINGS.iter().find_map(reworded).unwrap_or(written);
    let likeness = |example: &str| {
        let example = skeleton(example);
        let verb = |text: &str| text.split(' ').next().unwrap_or_default().to_owned();
        strsim::normalized_damerau_levenshtein(&written, &example)
            + strsim::normalized_damerau_levenshtein(&verb(&written), &verb(&example))
    };
    let examples = (actions::FORMS.iter().map(|form| form.0))
        .chain(expectations::FORMS.iter().map(|form| form.0))
        .chain(network::FORMS.iter().map(|form| form.0))
        .chain(start::FORMS.iter().chain(scripts::FORMS).chain(people::FORMS).map(|form| form.0))
        .chain(mail::FORMS.iter().map(|form| form.0))
        .chain(api::FORMS.iter().chain(api::CHECKS).map(|form| form.0))
        .chain(OTHER_FORMS.iter().map(|form| form.0));
    examples.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

/// Openings that people write and that look nothing like the form's. They only guide the suggestion.
const OTHER_OPENINGS: [(&str, &str); 9] = [
    ("i should see ", "expect to see"),
    ("i should not see ", "expect not to see"),
    ("i see ", "expect to see"),
    ("verify ", "expect to see"),
    ("assert ", "expect to see"),
    ("make sure ", "expect to see"),
    ("choose ", "click"),
    ("pick ", "click"),
    ("i ", ""),
];

/// The words outside quotes, in lower case.
fn skeleton(sentence: &str) -> String {
    sentence.split(['"', '“', '”', '`']).step_by(2).collect::<Vec<_>>().join("\"").to_lowercase()
}
