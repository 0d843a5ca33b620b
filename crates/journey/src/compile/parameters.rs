//! Checks the parameters of a `Do`.

use std::collections::BTreeSet;

use crate::Journey;
use crate::error::nearest;
use crate::variables::{Texts, UNIQUE, secret_name};

/// A slip in a name must not leave the included journey with its default.
pub(super) fn check(with: &[(String, String)], journey: &Journey) -> Result<(), String> {
    let mut known = BTreeSet::new();
    if !with.is_empty() {
        gather(journey, &mut known);
    }
    for (index, (name, _)) in with.iter().enumerate() {
        if name == UNIQUE || secret_name(name).is_some() {
            return Err(format!("`{name}` cannot be the name of a parameter"));
        } else if with[..index].iter().any(|(earlier, _)| earlier == name) {
            return Err(format!("the parameter `{name}` is given twice"));
        } else if !known.contains(name) {
            let similar = nearest(name, known.iter().map(String::as_str));
            let hint = similar.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            return Err(format!("{} does not use {{{{{name}}}}}{hint}", journey.path.display()));
        }
    }
    Ok(())
}

fn gather(journey: &Journey, names: &mut BTreeSet<String>) {
    let settings = &journey.settings;
    names.extend(settings.fixtures.keys().cloned());
    names.extend(settings.fixtures.values().chain(&settings.entrypoint).flat_map(Texts::variables));
    for step in &journey.steps {
        names.extend(step.intent.variables());
        step.intent.included().into_iter().for_each(|included| gather(included, names));
    }
}
