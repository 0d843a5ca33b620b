//! The forms of a step that says who acts.

use super::Form;
use super::pattern::Reading;
use crate::Intent;

pub(super) const FORMS: &[Form<Intent>] =
    &[Form("Continue as \"reviewer\"", "(continue|act|go on) as {person}", |r| r.text().map(Intent::ContinueAs))];

/// The name after `As`, and then what `rest` makes of the remainder.
pub(super) fn prefixed(after_as: &Reading, rest: impl Fn(&Reading) -> Option<Intent>) -> Option<Intent> {
    let reading = after_as.read("{person} [,|:]").into_iter().next().filter(|reading| !reading.is_whole())?;
    // A second name would make the first idle.
    reading.read("as {person}").is_empty().then_some(())?;
    Some(Intent::As { person: reading.text()?, then: Box::new(rest(&reading)?) })
}
