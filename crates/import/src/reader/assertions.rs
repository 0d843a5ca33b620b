//! `expect(subject).matcher(...)`

use super::Reader;
use crate::Result;
use crate::draft::Source;
use crate::place::{Place, Use};
use crate::value::{Reading, Tab, Value, argument};
use crate::words::{Wanted, quoted, spaced};

/// How a text is compared.
const CONTAINS: [&str; 3] = ["toContain", "toContainText", "toMatch"];
const EQUALS: [&str; 7] = ["toBe", "toEqual", "toStrictEqual", "toHaveText", "toHaveValue", "toHaveURL", "toHaveTitle"];

impl Reader<'_> {
    pub(super) fn assertion(
        &mut self,
        subject: Value,
        negated: bool,
        matcher: &str,
        arguments: &[Value],
    ) -> Result<Value> {
        let reading = match (subject, matcher) {
            (Value::Page(tab, _), "toHaveURL") => Reading::Address(tab),
            (Value::Page(tab, _), "toHaveTitle") => Reading::Title(tab),
            (Value::Place(place), "toHaveText" | "toContainText") => Reading::Text(place),
            (Value::Place(place), "toHaveValue") => Reading::Value(place),
            (Value::Place(place), "toHaveCount") => Reading::Count(place),
            (subject, "toHaveScreenshot") if self.is_export && !negated => {
                return self.expect_picture(&subject, arguments);
            }
            (Value::Place(place), _) => return self.expect_state(&place, negated, matcher, arguments),
            (Value::Reading(reading), _) => reading,
            (Value::Page(..), _) => return Err(no_expectation(matcher, negated)),
            (other, _) => return Err(other.instead_of("something of the page")),
        };
        self.options(argument(arguments, 1), &["ignoreCase", "useInnerText"])?;
        self.compare(reading, negated, matcher, argument(arguments, 0))
    }

    fn expect_state(&mut self, place: &Place, negated: bool, matcher: &str, arguments: &[Value]) -> Result<Value> {
        let texts = || arguments.iter().take(2).map(|it| it.text().unwrap_or_default()).collect::<Vec<_>>().join("=");
        let has_operands = matches!(matcher, "toHaveAttribute" | "toHaveJSProperty");
        let (state, wanted) = match (matcher, if has_operands { texts() } else { String::new() }.as_str()) {
            ("toBeVisible", _) => ("visible", true),
            ("toBeHidden", _) => ("visible", false),
            ("toBeChecked", _) => ("checked", true),
            ("toBeEnabled", _) => ("enabled", true),
            ("toBeDisabled", _) => ("disabled", true),
            ("toBeFocused", _) => ("focused", true),
            ("toBeEmpty", _) if !negated => ("empty", true),
            ("toHaveAttribute", test) if let Some(state) = aria_state(test) => state,
            ("toHaveJSProperty", "validity.valid=false") => ("invalid", true),
            _ => return Err(no_expectation(matcher, negated)),
        };
        self.options(argument(arguments, if has_operands { 2 } else { 0 }), &[])?;
        let (wanted, purpose) = (wanted != negated, if state == "checked" { Use::Toggle } else { Use::Other });
        match state {
            "visible" => self.expect_sight(place, wanted),
            _ => self.step_in(place.tab, format!("Expect {} {}to be {state}", place.target(purpose)?, not(!wanted))),
        }
    }

    pub(super) fn expect_sight(&mut self, place: &Place, wanted: bool) -> Result<Value> {
        if let Some(other) = place.by_aria_label().filter(|_| !wanted) {
            self.expect_sight(&other, false)?;
        }
        self.step_in(place.tab, format!("Expect {}to see {}", not(!wanted), place.target(Use::See)?))
    }

    fn compare(&mut self, reading: Reading, negated: bool, matcher: &str, expected: &Value) -> Result<Value> {
        let refusal = || no_expectation(matcher, negated);
        let is_equality = EQUALS.contains(&matcher) || matcher == "toHaveCount";
        let truth = || match matcher {
            "toBeTruthy" | "toBeFalsy" => Ok((matcher == "toBeTruthy") != negated),
            _ if is_equality => expected.bool().map(|wanted| wanted != negated),
            _ => Err(refusal()),
        };
        let wanted = || match expected.wanted()? {
            wanted if is_equality && !matches!(expected, Value::Regex(_)) => Ok(Wanted { is_whole: true, ..wanted }),
            wanted if is_equality || CONTAINS.contains(&matcher) => Ok(wanted),
            _ => Err(refusal()),
        };
        match reading {
            Reading::Seen(place, seen) => self.expect_sight(&place, truth()? == seen),
            Reading::Claim(tab, claim, opposite) => self
                .step_in(tab, format!("Check that {}", if truth()? { claim } else { opposite.ok_or_else(refusal)? })),
            Reading::Address(tab) => self.expect_address(tab, &wanted()?, negated),
            Reading::Text(place) => self.expect_text(&place, &wanted()?, negated),
            Reading::Answer(call, part) => self.expect_answer(call, &part, negated, matcher, expected),
            _ if negated => Err(refusal()),
            Reading::Result if is_equality => self.expect_result(expected),
            Reading::Title(tab) => {
                let Wanted { text, is_whole } = wanted()?;
                self.step_in(
                    tab,
                    format!("Expect the title to {} {}", if is_whole { "be" } else { "contain" }, quoted(&text)?),
                )
            }
            Reading::Value(place) if wanted()?.is_whole => {
                self.switch_to(place.tab)?;
                let start = format!("Expect {} to have the value", place.target(Use::Other)?);
                self.step_ending_in(start, &wanted()?.text, Source::Other)
            }
            Reading::Count(place) if is_equality => self.expect_count(&place, expected.number()?),
            Reading::Count(place) if matcher == "toBeGreaterThan" => {
                self.expect_sight(&place.at(expected.number()?)?, true)
            }
            Reading::Rows(place) if is_equality => {
                let count = expected.numeral()?;
                let rows = if count == "1" { "row" } else { "rows" };
                self.step_in(place.tab, format!("Expect {count} {rows}{}", place.as_scopes()?))
            }
            Reading::Amount(place) if matches!(matcher, "toBeGreaterThanOrEqual" | "toBeLessThanOrEqual") => {
                let bound = if matcher == "toBeLessThanOrEqual" { "most" } else { "least" };
                self.step_in(
                    place.tab,
                    format!("Expect {} to be at {bound} {}", place.target(Use::Other)?, expected.numeral()?),
                )
            }
            Reading::DownloadName => match wanted()? {
                Wanted { text, is_whole: true } => self.expect_download(&text, None),
                Wanted { text, .. } => self.expect_download(&format!("*{text}*"), None),
            },
            Reading::DownloadContent(name) if matcher == "toContain" => {
                self.expect_download(&name, Some(&expected.text()?))
            }
            _ => Err(refusal()),
        }
    }

    pub(super) fn expect_address(&mut self, tab: Tab, wanted: &Wanted, negated: bool) -> Result<Value> {
        // A part of an address keeps its origin, which may be just what is checked.
        let (verb, text) = match (wanted.is_whole, negated) {
            (true, true) => return Err("no step expects the URL to be any other".into()),
            (true, false) => ("be", self.address(&wanted.text)),
            (false, _) => ("contain", wanted.text.clone()),
        };
        self.step_in(tab, format!("Expect the URL {}to {verb} {}", not(negated), quoted(&text)?))
    }

    fn expect_text(&mut self, place: &Place, wanted: &Wanted, negated: bool) -> Result<Value> {
        let text = quoted(&spaced(&wanted.text))?;
        let sentence = match (wanted.is_whole, negated, place.as_scopes()) {
            (true, false, _) => format!("Expect {} to have the text {text}", place.target(Use::Other)?),
            (true, true, _) => return Err("no step expects a text to be any other".into()),
            (false, _, _) if wanted.text.trim().is_empty() => return Err("every text contains nothing".into()),
            (false, false, Ok(scopes)) => format!("Expect to see {text}{scopes}"),
            (false, false, Err(_)) => format!("Expect {} to show the text {text}", place.target(Use::Other)?),
            (false, true, scopes) => {
                // Playwright fails if the element itself is missing.
                self.expect_sight(place, true)?;
                format!("Expect not to see {text}{}", scopes?)
            }
        };
        self.step_in(place.tab, sentence)
    }

    fn expect_count(&mut self, place: &Place, count: f64) -> Result<Value> {
        if count < 1.0 {
            return self.expect_sight(place, false);
        }
        self.expect_sight(&place.clone().at(count - 1.0)?, true)?;
        self.expect_sight(&place.clone().at(count)?, false)
    }
}

/// From `aria-expanded=true`.
fn aria_state(test: &str) -> Option<(&'static str, bool)> {
    let (name, value) = test.strip_prefix("aria-")?.split_once('=')?;
    let state = ["selected", "expanded", "checked", "disabled", "invalid"].into_iter().find(|state| *state == name)?;
    Some((state, value.parse().ok()?))
}

fn not(negated: bool) -> &'static str {
    if negated { "not " } else { "" }
}

pub(super) fn no_expectation(matcher: &str, negated: bool) -> String {
    format!("no step checks what {}{matcher} does", if negated { "not." } else { "" })
}
