//! What a checkpoint depends on, so that a change to any of it gives another.

use std::collections::BTreeSet;

use serde_json::Value;
use surefoot_journey::Journey;
use surefoot_journey::variables::Texts;

/// A journey's steps and settings, with those that it includes, wherever its file lies and whatever its prose says.
pub(crate) fn content_of(journey: &Journey) -> Value {
    let steps = journey.steps.iter().map(|step| match step.intent.included() {
        Some(included) => serde_json::json!([step.section, step.text, content_of(included)]),
        None => serde_json::json!([step.section, step.intent]),
    });
    serde_json::json!([journey.settings, steps.collect::<Vec<_>>()])
}

#[derive(Default)]
pub(crate) struct Names {
    /// Fixtures, secrets and whatever else the steps are given.
    pub given: BTreeSet<String>,
    pub remembered: BTreeSet<String>,
}

pub(crate) fn variables_of(journey: &Journey) -> Names {
    let mut names = Names::default();
    gather(journey, &mut names);
    names
}

fn gather(journey: &Journey, names: &mut Names) {
    let settings = &journey.settings;
    names.given.extend(settings.fixtures.keys().cloned());
    names.given.extend(settings.fixtures.values().chain(&settings.entrypoint).flat_map(Texts::variables));
    for step in &journey.steps {
        let used = step.intent.variables().into_iter();
        names.given.extend(used.filter(|name| !names.remembered.contains(name)));
        names.remembered.extend(step.intent.remembered().map(str::to_owned));
        step.intent.included().into_iter().for_each(|included| gather(included, names));
    }
}
