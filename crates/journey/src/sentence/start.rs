//! The forms of a step that does another journey, or starts from its checkpoint.

use super::{Form, variable_name};
use crate::{Intent, Start, parse_duration};

/// `Run` alone does a journey, unless its name has a script's ending.
const SCRIPT_ENDINGS: [&str; 10] = ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "php"];
/// With parameters it needs a journey's, as a script takes arguments too.
const JOURNEY_ENDINGS: [&str; 3] = ["md", "markdown", "txt"];

pub(super) const FORMS: &[Form<Intent>] = &[
    Form("Do \"login.md\"", "do ({quoted}|{path})", |r| include(r.texts(), None)),
    Form("Do \"login.md\" with user \"ada\"", "do ({quoted}|{path}) [,] with [:] {parameters}", |r| {
        include(r.texts(), None)
    }),
    Form("Run \"login.md\"", "run ({quoted}|{path}) [[,] with [:] {parameters}]", |r| {
        let file = r.text()?.to_lowercase();
        let ending = file.rsplit_once('.').and_then(|(_, rest)| rest.split([',', ' ']).next()).unwrap_or_default();
        let is_journey = match r.texts().count() {
            1 => !SCRIPT_ENDINGS.contains(&ending),
            _ => JOURNEY_ENDINGS.contains(&ending),
        };
        is_journey.then_some(())?;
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
