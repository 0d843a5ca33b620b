//! The forms of what can be expected, as they follow `Expect`, `Check that`, `Wait until` or `If`.

use surefoot_protocol::Scope;

use super::pattern::Reading;
use super::{Form, visual};
use crate::Expectation::{self, *};
use crate::Part;

pub(super) const FORMS: &[Form<Expectation>] = &[
    Form("Expect to see \"text\"", "[to|you|I|we] [can] see [:] {target}", |r| r.target().map(See)),
    Form(
        "Expect not to see \"text\"",
        "(not to|to not|[you|I|we] (do not|don't|don’t|cannot)) see [:] {target}",
        |r| r.target().map(NotSee),
    ),
    Form("Expect to briefly see \"text\"", "([to|you|I|we] briefly see|briefly to see|to see briefly) {target}", |r| {
        r.target().map(BrieflySee)
    }),
    Form("Expect never to see \"text\"", "(never to|[to|you|I|we] never) see {target}", |r| r.target().map(NeverSee)),
    Form(
        "Expect \"name\" to be visible",
        "{target} [(to be|is|are) (visible|shown|displayed) {scopes}|appears|to appear]",
        |r| r.target().map(See),
    ),
    Form(
        "Expect \"name\" to be hidden",
        "{target} ((not to be|to not be|is not|isn't|isn’t|is no longer) (visible|shown|displayed)|(to be|is) (hidden|gone|invisible))",
        |r| r.target().map(NotSee),
    ),
    Form("Expect \"name\" to disappear", "{target} (to disappear|disappears|has disappeared)", |r| {
        r.target().map(Disappear)
    }),
    Form(
        "Expect \"name\" to have the value \"x\"",
        "{target} (to have|has) [the] value [:] ({text}|{digits}) {scopes}",
        |r| Some(Has { target: r.target()?, part: Part::Value, expected: r.text()? }),
    ),
    Form("Expect \"name\" to have the text \"x\"", "{target} (to have|has) [the] text [:] {text} {scopes}", |r| {
        Some(Has { target: r.target()?, part: Part::Text, expected: r.text()? })
    }),
    Form("Expect \"name\" to be empty", "{target} (to be|is) empty", |r| {
        Some(Has { target: r.target()?, part: Part::Value, expected: String::new() })
    }),
    Form(
        "Expect \"name\" to be at least 1",
        "{target} (to be|is) at least {number} [[,] [and] at most {number}]",
        |r| Some(InRange { target: r.target()?, least: r.text(), most: r.texts().nth(1) }),
    ),
    Form("Expect \"name\" to be at most 9", "{target} (to be|is) at most {number}", |r| {
        Some(InRange { target: r.target()?, least: None, most: r.text() })
    }),
    Form("Expect \"name\" to be disabled", "{target} (to be|is) {state} {scopes}", |r| state(r, true)),
    Form("Expect \"name\" not to be checked", "{target} (not to be|to not be|is not|isn't|isn’t) {state}", |r| {
        state(r, false)
    }),
    Form("Expect the URL to contain \"x\"", "[the] [page] (url|address) (to contain|contains) {text}", |r| {
        r.text().map(UrlContains)
    }),
    Form(
        "Expect the URL not to contain \"x\"",
        "[the] [page] (url|address) (not to|to not|does not|doesn't|doesn’t) contain {text}",
        |r| r.text().map(UrlLacks),
    ),
    Form("Expect the URL to be \"/path\"", "[the] [page] (url|address) (to be|is) {text}", |r| r.text().map(UrlIs)),
    Form("Expect the title to be \"x\"", "[the] [page] title (to be|is) {text}", |r| r.text().map(TitleIs)),
    Form("Expect the title to contain \"x\"", "[the] [page] title (to contain|contains) {text}", |r| {
        r.text().map(TitleContains)
    }),
    Form("Expect 3 rows in the \"name\" table", "[to see|there (are|is)] [exactly] {digits} (rows|row) {scopes}", rows),
    Form("Expect no rows", "[to see|there are] no rows {scopes}", |r| {
        Some(Rows { count: "0".into(), scopes: r.scopes().collect() })
    }),
    Form("Expect the \"name\" table to have 3 rows", "[the] {scope} (to have|has) {digits} (rows|row)", rows),
    Form(
        "Expect a download named \"x.csv\" containing \"y\"",
        "[there is] [a] download (named|called) {quoted} [[,] (containing|contains|that contains|to contain) {text}]",
        |r| Some(Download { name: r.text()?, containing: r.texts().nth(1) }),
    ),
    Form(
        "Expect a POST request to \"/api/x\" to answer 201",
        "[a|an] {name} request [was (made|sent)|is (made|sent)] to {quoted} [(to answer|answers|answered) [with] {number}]",
        request,
    ),
    Form("Expect \"name\" to overlap \"name\"", "{target} (to overlap|overlaps) [with] {target}", |r| {
        visual::overlaps(r, true)
    }),
    Form(
        "Expect \"name\" not to overlap \"name\"",
        "{target} (not to|to not|does not|doesn't|doesn’t) overlap [with] {target}",
        |r| visual::overlaps(r, false),
    ),
    Form("Expect \"name\" to be clipped", "{target} (to be|is) (clipped|cut off|truncated)", |r| {
        visual::clipped(r, true)
    }),
    Form(
        "Expect \"name\" not to be clipped",
        "{target} (not to be|to not be|is not|isn't|isn’t) (clipped|cut off|truncated)",
        |r| visual::clipped(r, false),
    ),
    Form(
        "Expect the \"name\" image to show the text \"x\"",
        "({target}|the [{ordinal}] canvas {scopes}) (to show|shows) [the] [text] [:] {text}",
        |r| visual::shows(r, true),
    ),
    Form(
        "Expect the canvas not to show the text \"x\"",
        "({target}|the [{ordinal}] canvas {scopes}) (not to|to not|does not|doesn't|doesn’t) show [the] [text] [:] {text}",
        |r| visual::shows(r, false),
    ),
    Form(
        "Expect \"name\" to match the picture \"x.png\" within 1%",
        "({target}|[the] (page|screen|viewport)) (to match|matches|to look like|looks like) [the] \
         [picture|image|screenshot] {quoted} [[,] within {digits} (%|percent|per cent)]",
        visual::matches,
    ),
    Form(
        "Expect no accessibility problems",
        "[to see|there (are|to be)|the page (to have|has)] no (accessibility|a11y) (problems|issues|violations|errors) \
         {scopes} [on the page]",
        |r| Some(Accessible { scopes: r.scopes().collect() }),
    ),
];

fn state(reading: &Reading, affirmed: bool) -> Option<Expectation> {
    let (state, wanted) = reading.state()?;
    Some(State { target: reading.target()?, state, wanted: wanted == affirmed })
}

fn rows(reading: &Reading) -> Option<Expectation> {
    let count = reading.text().filter(|count| !count.contains(['-', '.']) || count.contains('{'))?;
    Some(Rows { count, scopes: reading.scopes().collect::<Vec<Scope>>() })
}

fn request(reading: &Reading) -> Option<Expectation> {
    let mut texts = reading.texts();
    let method = texts.next()?.to_uppercase();
    (!matches!(method.as_str(), "A" | "AN" | "NO")).then_some(())?;
    Some(Request { method, url: texts.next()?, status: texts.next() })
}
