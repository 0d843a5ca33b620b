//! The forms of a step that reads email.

use super::pattern::Reading;
use super::{EXPECT, Form, variable_name};
use crate::{Link, Mail, MailUse};

const EMAIL: &str = "[the|a|an] [latest|last|newest|most recent|new] (email|e-mail|mail|message) \
     [was sent|is sent|sent|to be sent|to arrive|arrives] (to|for) ({quoted}|{path}) \
     [[,] (with [the] subject|titled) {quoted}]";
const LINK: &str = "the [{ordinal}] ({quoted} (link|button)|link [(containing|to|named|called) {quoted}]) (in|from|of)";
const AS_NAME: &str = "as ({quoted}|{name}|{digits})";

pub(super) const FORMS: &[Form<Mail>] = &[
    Form("Open the link in the latest email to \"ada@example.test\"", "(open|follow|click|visit|go to) [on]", |r| {
        with_link(r, |link, after| of_email(after, "[.]", |_| Some(MailUse::Open(link.clone()))))
    }),
    Form("Remember the link in the latest email to \"ada@example.test\" as name", "remember", |r| {
        with_link(r, |link, after| {
            of_email(after, AS_NAME, |r| Some(MailUse::RememberLink { link: link.clone(), name: name(r)? }))
        })
    }),
    Form(
        "Remember the code in the latest email to \"ada@example.test\" as name",
        "remember the code (in|from|of)",
        |r| of_email(r, AS_NAME, |r| Some(MailUse::RememberCode { name: name(r)? })),
    ),
    Form("Expect the latest email to \"ada@example.test\" to contain \"text\"", EXPECT, |r| {
        of_email(r, "(to contain|contains) {text}", |r| r.text().map(MailUse::ExpectText))
    }),
    Form("Expect an email to \"ada@example.test\" with the subject \"text\"", EXPECT, |r| {
        let rest = "[arrives|to arrive] [[,] [and] (containing|that contains) {text}]";
        of_email(r, rest, |r| Some(MailUse::ExpectAny { containing: r.text() }))
    }),
];

/// Each of these forms reads to the end of the sentence by itself.
pub(super) fn parse(start: &Reading) -> Option<Mail> {
    FORMS.iter().find_map(|Form(_, pattern, build)| start.read(pattern).iter().find_map(build))
}

/// Captures anew.
fn onward<'a>(at: &Reading<'a>, pattern: &str) -> Vec<Reading<'a>> {
    Reading::new(at.rest, at.block).read(pattern)
}

fn name(reading: &Reading) -> Option<String> {
    variable_name(&reading.text()?)
}

fn with_link(at: &Reading, then: impl Fn(&Link, &Reading) -> Option<Mail>) -> Option<Mail> {
    onward(at, LINK).iter().find_map(|r| then(&Link { name: r.text(), position: r.positions().next() }, r))
}

/// Reads which email it is, and then `rest`.
fn of_email(at: &Reading, rest: &str, build: impl Fn(&Reading) -> Option<MailUse>) -> Option<Mail> {
    onward(at, EMAIL).iter().find_map(|email| {
        let purpose = onward(email, rest).iter().filter(|r| r.is_whole()).find_map(&build)?;
        Some(Mail { to: email.text()?.trim_end_matches(',').into(), subject: email.texts().nth(1), purpose })
    })
}
