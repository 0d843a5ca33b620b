//! The forms of a step that starts from another journey's checkpoint.

use super::Form;
use crate::{Intent, Start, parse_duration};

pub(super) const FORMS: &[Form<Intent>] = &[
    Form(
        "Start from the \"Setup\" checkpoint of \"journey.md\"",
        "start from [the] ({quoted} checkpoint|checkpoint {quoted}) (of|in) ({quoted}|{path}) [,] [kept for {rest}]",
        |r| {
            let mut texts = r.texts();
            start(texts.next(), texts)
        },
    ),
    Form("Start from \"login.md\"", "start from ({quoted}|{path}) [,] [kept for {rest}]", |r| start(None, r.texts())),
];

fn start(checkpoint: Option<String>, mut texts: impl Iterator<Item = String>) -> Option<Intent> {
    let file = texts.next()?.trim_end_matches(',').to_owned();
    let kept_for = texts.next().map_or(Some(Start::USUALLY_KEPT_FOR), |text| parse_duration(&text))?;
    Some(Intent::Do { file, journey: None, start: Some(Start { checkpoint, kept_for }) })
}
