//! A sentence in no built-in form, which may still stand under `If`, `Ideally` or `As`.

use super::expectations;
use super::pattern::Reading;
use crate::{Goal, Intent};

/// The goal of step `number`.
pub(crate) fn goal(sentence: &str, number: u32) -> Intent {
    let of_a_person = |after: &Reading| super::people::prefixed(after, |rest| Some(of_anyone(rest.rest, number)));
    Reading::new(sentence, None).read("as").iter().find_map(of_a_person).unwrap_or_else(|| of_anyone(sentence, number))
}

fn of_anyone(sentence: &str, number: u32) -> Intent {
    let conditional = |sentence| branch(sentence, number).unwrap_or_else(|| Intent::Goal(Goal::new(sentence, number)));
    match Reading::new(sentence, None).read("ideally [,|:]").first() {
        Some(after) => Intent::Ideally(Box::new(conditional(after.rest))),
        None => conditional(sentence),
    }
}

/// Only a comma or `then` shows where the condition ends and the prose begins.
fn branch(sentence: &str, number: u32) -> Option<Intent> {
    let rest = Reading::new(sentence, None).read("(if|when|whenever)").first()?.rest;
    expectations::FORMS.iter().find_map(|super::Form(_, pattern, build)| {
        Reading::new(rest, None).read(pattern).iter().find_map(|reading| {
            let prose = reading.read("((,|:) [then]|then)").first().filter(|after| !after.is_whole())?.rest;
            Some(Intent::If { condition: build(reading)?, then: Box::new(Intent::Goal(Goal::new(prose, number))) })
        })
    })
}
