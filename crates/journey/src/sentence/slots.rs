//! What each `{slot}` of a pattern accepts.

use surefoot_protocol::{Kind, Locator, Position, Scope, Target};

use super::pattern::{Capture, Reading};
use super::quotes;
use super::vocabulary::{GROUPS, KINDS, ORDINALS};
use crate::State;
use crate::duration::small_number;
use crate::variables::{is_name_character, variable_at};

const DIALOG_SELECTOR: &str = "dialog[open], [role=dialog], [role=alertdialog]";
const CELL_SELECTOR: &str = "td, [role=cell], [role=gridcell]";
const BLOCK_MENTION: &str = "[the following [text|lines]|this [text]|these lines|the (text|lines|block) [below]] [:]";

pub(super) fn read<'a>(slot: &str, at: &Reading<'a>) -> Vec<Reading<'a>> {
    match slot {
        "quoted" => {
            quotes::readings(at.ahead()).into_iter().map(|(text, rest)| at.capture(rest, Capture::Text(text))).collect()
        }
        "text" => at.read("({quoted}|{block})"),
        "block" => block(at),
        "texts" => at.read("{text} [(, and|,|and|&) {texts}]"),
        "number" => at.read("({digits}|{quoted})"),
        "digits" => number(at).into_iter().collect(),
        "name" => bare(at, is_name_character, |_| true),
        "path" => {
            bare(at, |c| !c.is_whitespace(), |word| word.contains(['/', '.', '{']) && !word.starts_with(is_quote))
        }
        "key" => bare(at, |c| c.is_alphanumeric() || c == '+', |_| true),
        "rest" => bare(at, |_| true, |_| true),
        "ordinal" => ordinal(at).into_iter().collect(),
        "kind" => one_of(at, &KINDS, Capture::Kind),
        "group" => one_of(at, &GROUPS, Capture::Group),
        "state" => state(at),
        "scope" => scope(at),
        "scopes" => at.read("[[,] (in|inside|within|of|on) [the] {scope} {scopes}]"),
        "target" => target(at),
        "requests" => requests(at),
        "parameters" => at.read("[the] {name} [=|:|as|set to] ({text}|{digits}) [(, and|,|and) [with] {parameters}]"),
        "person" => person(at),
        "script" => at.read("(evaluate|execute) [[the|this] [following] (script|javascript)] {text} [in the page]"),
        "program" => at.read("run [the] [script] ({quoted}|{path}) [[,] with [the] [argument|arguments] {texts}]"),
        _ => unreachable!("no slot is called {slot}"),
    }
}

fn is_quote(c: char) -> bool {
    "\"'`“”‘’„«".contains(c)
}

fn block<'a>(at: &Reading<'a>) -> Vec<Reading<'a>> {
    let Some(text) = at.block else { return Vec::new() };
    let take = |after: Reading<'a>| Reading { block: None, ..after.capture(after.rest, Capture::Text(text.into())) };
    at.read(BLOCK_MENTION).into_iter().map(take).collect()
}

/// A run of characters without quotes. A full stop at its end belongs to the sentence.
fn bare<'a>(at: &Reading<'a>, allowed: fn(char) -> bool, plausible: fn(&str) -> bool) -> Vec<Reading<'a>> {
    let ahead = at.rest.trim_start();
    let word = ahead[..ahead.find(|c| !allowed(c)).unwrap_or(ahead.len())].trim_end().trim_end_matches('.');
    let found = !word.is_empty() && plausible(word);
    found.then(|| at.capture(&ahead[word.len()..], Capture::Text(word.into()))).into_iter().collect()
}

fn number<'a>(at: &Reading<'a>) -> Option<Reading<'a>> {
    let ahead = at.ahead();
    let word = &ahead[..ahead.find(|c: char| !c.is_alphabetic()).unwrap_or(ahead.len())];
    if let Some(value) = small_number(&word.to_lowercase()) {
        return Some(at.capture(&ahead[word.len()..], Capture::Text(value.to_string())));
    }
    let digits = ahead[..ahead.find(|c: char| !c.is_ascii_digit() && !"-.,".contains(c)).unwrap_or(ahead.len())]
        .trim_end_matches(['.', ',']);
    let length = match variable_at(ahead) {
        Some((_, length)) => length,
        None => digits.replace(',', "").parse::<f64>().ok().map(|_| digits.len())?,
    };
    Some(at.capture(&ahead[length..], Capture::Text(ahead[..length].into())))
}

fn ordinal<'a>(at: &Reading<'a>) -> Option<Reading<'a>> {
    let ahead = at.ahead();
    let (word, rest) = ahead.split_at(ahead.find(|c: char| !c.is_alphanumeric()).unwrap_or(ahead.len()));
    let word = word.to_lowercase();
    let in_digits = || ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end))?.parse::<u32>().ok();
    let position = match ORDINALS.iter().position(|known| *known == word) {
        Some(index) => Position::Nth(index as u32),
        None if word == "last" => Position::Last,
        None => Position::Nth(in_digits()?.checked_sub(1)?),
    };
    Some(at.capture(rest, Capture::Position(position)))
}

fn one_of<'a, T: Copy>(at: &Reading<'a>, table: &[(T, &[&str])], capture: fn(T) -> Capture) -> Vec<Reading<'a>> {
    let spellings =
        table.iter().flat_map(|(value, spellings)| spellings.iter().map(move |spelling| (*value, spelling)));
    spellings.flat_map(|(value, spelling)| at.read_as(spelling, |_| Some(capture(value)))).collect()
}

fn state<'a>(at: &Reading<'a>) -> Vec<Reading<'a>> {
    let words = State::WORDS.into_iter().flat_map(|(state, yes, no)| [(state, true, yes), (state, false, no)]);
    words.flat_map(|(state, wanted, word)| at.read_as(word, |_| Some(Capture::State(state, wanted)))).collect()
}

/// Captures two texts: the method, which is empty for any, and the address.
fn requests<'a>(at: &Reading<'a>) -> Vec<Reading<'a>> {
    let methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
    let named = methods.into_iter().flat_map(|method| at.read_as(method, |_| Some(Capture::Text(method.into()))));
    let any = at.capture(at.rest, Capture::Text(String::new()));
    named.chain([any]).flat_map(|after| after.read("(requests|request) to {quoted}")).collect()
}

/// The first person's name is empty.
fn person<'a>(at: &Reading<'a>) -> Vec<Reading<'a>> {
    let named = at.read_as("[the] {quoted}", |r| r.text().filter(|name| !name.trim().is_empty()).map(Capture::Text));
    [named, at.read_as("the first (person|user)", |_| Some(Capture::Text(String::new())))].concat()
}

fn scope<'a>(at: &Reading<'a>) -> Vec<Reading<'a>> {
    type Build = fn(&Reading) -> Option<Scope>;
    let forms: [(&str, Build); 5] = [
        ("[{ordinal}] element {quoted} [containing {quoted}]", |r| {
            Some(Scope::Element { selector: r.text()?, containing: r.texts().nth(1), position: r.positions().next() })
        }),
        ("(dialog|modal)", |_| Some(Scope::Dialog)),
        ("(row (containing|with|that contains) {quoted}|{quoted} row)", |r| r.text().map(Scope::RowContaining)),
        ("({quoted} column|column {quoted})", |r| r.text().map(Scope::Column)),
        ("({quoted} {group}|{group} {quoted})", |r| Some(Scope::Named { name: r.text()?, kind: r.groups().next()? })),
    ];
    forms.into_iter().flat_map(|(pattern, build)| at.read_as(pattern, |r| build(r).map(Capture::Scope))).collect()
}

fn target<'a>(at: &Reading<'a>) -> Vec<Reading<'a>> {
    type Build = fn(&Reading) -> Option<Locator>;
    let forms: [(&str, Build); 6] = [
        ("[the|a|an] [{ordinal}] ({quoted} [{kind}]|text {quoted}|{block}) {scopes}", |r| r.text().map(Locator::Name)),
        ("[the|an] [{ordinal}] element {quoted} {scopes}", |r| r.text().map(Locator::Css)),
        ("[the] [{ordinal}] ({kind}|control) (next to|beside) {quoted} {scopes}", |r| r.text().map(Locator::NextTo)),
        ("[the|a|an] [{ordinal}] {kind} [named|called|labelled|labeled|containing] {quoted} {scopes}", |r| {
            r.text().map(Locator::Name)
        }),
        ("the [{ordinal}] cell {scopes}", |_| Some(Locator::Css(CELL_SELECTOR.into()))),
        ("(the|a) dialog", |_| Some(Locator::Css(DIALOG_SELECTOR.into()))),
    ];
    let assemble = |r: &Reading, locator| {
        let kind: Option<Kind> = r.kinds().next();
        Capture::Target(Target { locator, kind, position: r.positions().next(), scopes: r.scopes().collect() })
    };
    forms.into_iter().flat_map(|(pattern, build)| at.read_as(pattern, |r| Some(assemble(r, build(r)?)))).collect()
}
