//! The forms of a step that does another journey, or starts from its checkpoint.

use super::{Form, variable_name};
use crate::{Intent, Start, parse_duration};

/// `Run` does a journey only if its name ends in one of these, and is otherwise for a script.
const JOURNEY_ENDINGS: [&str; 3] = [".md", ".markdown", ".txt"];

pub(super) const FORMS: &[Form<Intent>] = &[
    Form("Do \"login.md\"", "do ({quoted}|{path})", |r| include(r.texts(), None)),
    Form("Do \"login.md\" with user \"ada\"", "do ({quoted}|{path}) [,] with [:] {parameters}", |r| {
        include(r.texts(), None)
    }),
    Form("Run \"login.md\"", "run ({quoted}|{path}) [[,] with [:] {parameters}]", |r| {
        let file = r.text()?.to_lowercase();
        JOURNEY_ENDINGS.iter().any(|ending| file.trim_end_matches(',').ends_with(ending)).then_some(())?;
        include(r.texts(), None)
    }),
    Form(
        "Start from the \"Setup\" checkpoint of \"journey.md\"",
        "start from [the] ({quoted} checkpoint|checkpoint {quoted}) (of|in) ({quoted}|{path}) \
         [[,] with {parameters}] [,] [kept for {rest}]",
        |r| start(r.text(), r.texts().skip(1).collect()),
    ),
    Form(
        "Start from \"login.md\"",
        "start from ({quoted}|{path}) [[,] with {parameters}] [,] [kept for {rest}]",
        |r| start(None, r.texts().collect()),
    ),
];

/// `texts` are the file, and then each parameter's name and value.
fn include(mut texts: impl Iterator<Item = String>, start: Option<Start>) -> Option<Intent> {
    let (file, mut with) = (texts.next()?.trim_end_matches(',').to_owned(), Vec::new());
    while let Some(name) = texts.next() {
        with.push((variable_name(&name)?, texts.next()?));
    }
    Some(Intent::Do { file, journey: None, start, with })
}

fn start(checkpoint: Option<String>, mut texts: Vec<String>) -> Option<Intent> {
    // What is left over after the file and the pairs is the duration.
    let duration = texts.len().is_multiple_of(2).then(|| texts.pop()).flatten();
    let kept_for = duration.map_or(Some(Start::USUALLY_KEPT_FOR), |text| parse_duration(&text))?;
    include(texts.into_iter(), Some(Start { checkpoint, kept_for }))
}
