//! The forms of a step that runs a script, in the page or on the machine.

use super::pattern::Reading;
use super::{Form, variable_name};
use crate::{Evaluation, Intent, Program};

pub(super) const FORMS: &[Form<Intent>] = &[
    Form("Evaluate `localStorage.clear()`", "{script}", |r| evaluation(r, None, None)),
    Form(
        "Evaluate `document.title` and remember the result as name",
        "{script} [,] [and] remember (the (result|value)|its (result|value)|it) as ({quoted}|{name}|{digits})",
        |r| evaluation(r, None, Some(variable_name(&r.texts().nth(1)?)?)),
    ),
    Form(
        "Evaluate `window.scrollY` and expect \"0\"",
        "{script} [,] [and] expect [(the (result|value)|it) [to be|to equal]] ({quoted}|{digits}|{key})",
        |r| evaluation(r, Some(r.texts().nth(1)?), None),
    ),
    Form("Run \"seed.sh\" with \"text\"", "{program}", |r| program(r.texts().collect(), None)),
    Form(
        "Run \"seed.sh\" and remember the output as name",
        "{program} [,] [and] remember [the|its] output as ({quoted}|{name}|{digits})",
        |r| {
            let mut texts: Vec<_> = r.texts().collect();
            let name = variable_name(&texts.pop()?)?;
            program(texts, Some(name))
        },
    ),
];

fn evaluation(reading: &Reading, expected: Option<String>, name: Option<String>) -> Option<Intent> {
    Some(Intent::Evaluate(Evaluation { source: reading.text()?, expected, name }))
}

fn program(texts: Vec<String>, name: Option<String>) -> Option<Intent> {
    let (file, arguments) = texts.split_first()?;
    Some(Intent::Run(Program { file: file.trim_end_matches(',').into(), arguments: arguments.into(), name }))
}
