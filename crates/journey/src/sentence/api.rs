//! The forms of a step that calls an API, reads its answer, or files a ticket.

use super::Form;
use super::pattern::Reading;
use crate::api::{AnswerTest, Api, Call};

const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

pub(super) const FORMS: &[Form<Api>] = &[
    Form(
        "Call POST \"/api/users\" with `{\"name\": \"Ada\"}`",
        "(call {name}|send [a|an] {name} [request] to) ({quoted}|{path})",
        call,
    ),
    Form(
        "Remember \"user.id\" from the answer as name",
        "remember ({quoted} (from|in|of) the|the) (answer|response) as ({quoted}|{name})",
        |r| {
            let (path, name) = path_and_last(r)?;
            Some(Api::Remember { path, name: super::variable_name(&name)? }).filter(|_| r.is_whole())
        },
    ),
    Form("File a ticket in \"github\"", "file [a] ticket [in {quoted}]", |r| {
        r.is_whole().then(|| Api::FileTicket { tracker: r.text() })
    }),
];

/// As they follow `Expect`.
pub(super) const CHECKS: &[Form<Api>] = &[
    Form(
        "Expect \"user.name\" in the answer to be \"Ada\"",
        "[{quoted} (in|of)] the (answer|response) (to be|is|to equal|equals) ({text}|{digits}|{key})",
        |r| check(r, AnswerTest::Is),
    ),
    Form(
        "Expect the answer to contain \"text\"",
        "[{quoted} (in|of)] the (answer|response) (to contain|contains) {text}",
        |r| check(r, AnswerTest::Contains),
    ),
    Form(
        "Expect the answer not to contain \"text\"",
        "[{quoted} (in|of)] the (answer|response) (not to|to not|does not) contain {text}",
        |r| check(r, AnswerTest::Lacks),
    ),
    Form(
        "Expect \"users\" in the answer to have 3 items",
        "[{quoted} (in|of)] the (answer|response) (to have|has) {digits} (items|item)",
        |r| check(r, AnswerTest::HasItems),
    ),
];

/// Each of these forms reads to the end of the sentence by itself.
pub(super) fn parse(start: &Reading) -> Option<Api> {
    (FORMS.iter().find_map(|Form(_, pattern, build)| start.read(pattern).iter().find_map(build)))
        .or_else(|| start.read(super::EXPECT).iter().find_map(|rest| super::whole(rest, CHECKS)))
}

fn path_and_last(reading: &Reading) -> Option<(Option<String>, String)> {
    let mut texts: Vec<_> = reading.texts().collect();
    let last = texts.pop()?;
    Some((texts.pop(), last))
}

fn check(reading: &Reading, test: AnswerTest) -> Option<Api> {
    path_and_last(reading).map(|(path, expected)| Api::Expect { path, test, expected })
}

fn call(reading: &Reading) -> Option<Api> {
    let mut texts = reading.texts();
    let method = Some(texts.next()?.to_uppercase()).filter(|method| METHODS.contains(&method.as_str()))?;
    clauses(reading, Call { method, url: texts.next()?, headers: Vec::new(), body: None, status: None }).map(Api::Call)
}

/// The headers, the body and the status, in any order.
fn clauses(at: &Reading, call: Call) -> Option<Call> {
    const MAX_HEADERS: usize = 20;
    if at.is_whole() {
        return Some(call);
    }
    let clause = |pattern: &str, open: bool, add: fn(Call, String) -> Option<Call>| {
        let readings = if open { Reading::new(at.rest, at.block).read(pattern) } else { Vec::new() };
        // Only the shortest reading goes on, so that the work stays in line with the number of clauses.
        let last = readings.iter().find(|reading| reading.is_whole());
        let next = readings.first().and_then(|first| clauses(first, add(call.clone(), first.text()?)?));
        next.or_else(|| add(call.clone(), last?.text()?))
    };
    let header = |mut call: Call, text: String| {
        let (name, value) = text.split_once(':')?;
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        call.headers.push((name.into(), value.trim().into()));
        is_name.then_some(call)
    };
    (clause("[,] [and] [with] [the] header {quoted}", call.headers.len() < MAX_HEADERS, header))
        .or_else(|| {
            let pattern = "[,] [and] (expect|expecting) [the] [status] {number}";
            clause(pattern, call.status.is_none(), |call, status| Some(Call { status: Some(status), ..call }))
        })
        .or_else(|| {
            let pattern = "[,] (and with|with|and) [the] [body|json] {text}";
            clause(pattern, call.body.is_none(), |call, body| Some(Call { body: Some(body), ..call }))
        })
}
