//! Expressions that `export` writes, which mean something only as a whole.

use std::sync::LazyLock;

use super::Reader;
use crate::Result;
use crate::draft::duration;
use crate::syntax::{Expr, Pattern};
use crate::value::{Reading, Value};
use crate::words::quoted;

/// Is given what stands in the pattern's holes.
type Meaning = fn(&mut Reader, &[&Expr]) -> Result<Value>;

const NOTHING: Meaning = |_, _| Ok(Value::Nothing);

const IDIOMS: &[(&str, Meaning)] = &[
    ("({ unique: Math.random().toString(36).slice(2, 10).padEnd(8, '0') })", |_, _| Ok(Value::Variables)),
    ("page.on('download', (download) => downloads.push(download))", NOTHING),
    ("context.on('response', (response) => responses.push(response))", NOTHING),
    ("context.on('weberror', (error) => problems.push(error.error().message))", NOTHING),
    ("context.on('response', (response) => response.status() >= 500 && problems.push(response.url()))", NOTHING),
    ("expect(problems).toEqual([])", |reader, _| {
        reader.test.draft.settings.insert("strict", "true".into());
        Ok(Value::Nothing)
    }),
    ("expect.poll(() => context.pages().at(-1) !== page).toBe(true)", |reader, _| reader.step("Switch to the new tab")),
    ("expect.poll(() => context.pages().length).toBeGreaterThanOrEqual($count)", NOTHING),
    ("page = context.pages().at(-1)", NOTHING),
    ("page = context.pages()[0]", |reader, _| reader.step("Switch to the first tab")),
    ("page = context.pages()[$index]", |reader, holes| {
        let index = reader.value(holes[0])?.number()?;
        reader.step(format!("Switch to tab {}", index + 1.0))
    }),
    ("expect.poll(() => responses.some($test)).toBe(true)", |reader, holes| {
        let test = reader.value(holes[0])?.closure()?;
        reader.request_claim(&test.function).and_then(|claim| reader.step(format!("Expect {claim}")))
    }),
    ("expect.poll(() => downloads.findLast((d) => $test)).toBeTruthy()", |reader, holes| {
        download_name(reader, holes[0]).and_then(|name| reader.expect_download(&name, None))
    }),
    ("readFile(downloads.findLast((d) => $test).path(), 'utf8')", |reader, holes| {
        download_name(reader, holes[0]).map(|name| Value::Reading(Reading::DownloadContent(name)))
    }),
    (
        r"$place.evaluate((element) => parseFloat(String(element.value ?? element.innerText).replace(/[^\d.-]/g, '')))",
        |reader, holes| Ok(Value::Reading(Reading::Amount(reader.value(holes[0])?.place()?))),
    ),
    ("intercept(context, $method, $part, (route) => stub(route, $status, $body))", |reader, holes| {
        let (requests, status, body) = (requests(reader, holes)?, reader.value(holes[2])?, reader.value(holes[3])?);
        reader.stub(&requests, status.number()?, &body.text()?)
    }),
    ("intercept(context, $method, $part, (route) => route.abort())", |reader, holes| {
        requests(reader, holes).and_then(|requests| reader.step(format!("Fail {requests}")))
    }),
    ("intercept(context, $method, $part, (route) => route.continue())", |reader, holes| {
        requests(reader, holes).and_then(|requests| reader.step(format!("Restore {requests}")))
    }),
    (
        "intercept(context, $method, $part, (route) => void setTimeout(() => route.continue().catch(() => {}), $ms))",
        |reader, holes| {
            let (requests, ms) = (requests(reader, holes)?, reader.value(holes[2])?.number()?);
            reader.step(format!("Delay {requests} by {}", duration(ms as u64)))
        },
    ),
    ("expect(equals(evaluate(page, $source), $expected)).toBe(true)", |reader, holes| {
        let (source, expected) = (reader.value(holes[0])?, reader.value(holes[1])?);
        reader.evaluate(0, &[source]).and_then(|_| reader.expect_result(&expected))
    }),
    ("expect.poll(() => accessibilityProblems($scope)).toEqual([])", |reader, holes| {
        let scopes = reader.value(holes[0])?.place()?.as_scopes()?;
        reader.step(format!("Expect no accessibility problems{scopes}"))
    }),
    ("$expectation().then(() => true, () => false)", |reader, holes| {
        let function = reader.value(holes[0])?.closure()?;
        let items = reader.steps_of(|reader| reader.follow(&function, &[]).map(drop))?;
        let claim = match items.as_slice() {
            [item] if item.block.is_none() => {
                ["Expect ", "Check that "].iter().find_map(|verb| item.sentence.strip_prefix(verb))
            }
            _ => None,
        };
        Ok(Value::Reading(Reading::Claim(0, stated(claim.ok_or("the condition is no expectation")?), None)))
    }),
];

impl Reader<'_> {
    pub(super) fn idiom(&mut self, expression: &Expr) -> Option<Result<Value>> {
        static PATTERNS: LazyLock<Vec<Pattern>> =
            LazyLock::new(|| IDIOMS.iter().map(|idiom| Pattern::new(idiom.0)).collect());
        let mut idioms = IDIOMS.iter().filter(|_| self.is_export).zip(PATTERNS.iter());
        let (meaning, holes) =
            idioms.find_map(|((_, meaning), pattern)| Some((meaning, pattern.holes(expression)?)))?;
        Some(meaning(self, &holes))
    }
}

/// `"Box" is checked`, from `"Box" to be checked`.
fn stated(claim: &str) -> String {
    match claim.rsplit_once(" to be ").filter(|(_, state)| state.chars().all(char::is_alphabetic)) {
        Some((target, state)) if let Some(target) = target.strip_suffix(" not") => format!("{target} is not {state}"),
        Some((target, state)) => format!("{target} is {state}"),
        None => claim.into(),
    }
}

/// From a method, or null for any, and a part of the address.
fn requests(reader: &mut Reader, holes: &[&Expr]) -> Result<String> {
    let method = reader.value(holes[0])?.numeral().map(|method| method + " ").unwrap_or_default();
    Ok(format!("{method}requests to {}", quoted(&reader.value(holes[1])?.text()?)?))
}

fn download_name(reader: &mut Reader, test: &Expr) -> Result<String> {
    static FORMS: LazyLock<[Pattern; 2]> = LazyLock::new(|| {
        ["$d.suggestedFilename() === $name", "new RegExp($pattern).test($d.suggestedFilename())"].map(Pattern::new)
    });
    if let Some(holes) = FORMS[0].holes(test) {
        return reader.value(holes[1])?.text();
    }
    let holes = FORMS[1].holes(test).ok_or("a step knows a download by its name")?;
    Ok(reader.value(holes[0])?.text()?.trim_start_matches('^').trim_end_matches('$').replace(".*", "*"))
}
