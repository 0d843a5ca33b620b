//! `Start from "login.md"`: an include whose outcome, its cookies and storage, is kept for other runs.

use std::time::Duration;

use serde::Serialize;

use crate::error::nearest;
use crate::{Intent, Journey, Section};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Start {
    /// The heading up to whose end the journey runs; without one, all of it runs.
    pub checkpoint: Option<String>,
    /// How old, in real time, a kept checkpoint may be.
    pub kept_for: Duration,
}

impl Start {
    pub(crate) const USUALLY_KEPT_FOR: Duration = Duration::from_secs(3600);

    /// Leaves in `journey` only what leads to the checkpoint.
    pub(crate) fn shorten(&self, journey: &mut Journey) -> Result<(), String> {
        drop_teardown(journey);
        self.checkpoint.iter().try_for_each(|wanted| cut_after(wanted, journey))?;
        match journey.steps.iter().any(|step| step.intent.names_a_person()) {
            true => Err(format!("{} names a person, and a checkpoint keeps only one's login", journey.path.display())),
            false => Ok(()),
        }
    }
}

fn cut_after(wanted: &str, journey: &mut Journey) -> Result<(), String> {
    let folded = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let sequence = journey.sequence();
    let names: Vec<_> = sequence.iter().map(|step| step.checkpoint.as_deref().map(folded)).collect();
    let Some(last) = names.iter().rposition(|name| *name == Some(folded(wanted))) else {
        let similar = nearest(&folded(wanted), names.iter().flatten().map(String::as_str));
        let hint = similar.map(|name| format!("; did you mean \"{name}\"?")).unwrap_or_default();
        return Err(format!("{} has no checkpoint \"{wanted}\"{hint}", journey.path.display()));
    };
    let later: Vec<_> = sequence[last + 1..].iter().map(|step| step.number).collect();
    journey.steps.retain(|step| !later.contains(&step.number));
    Ok(())
}

/// A teardown would undo what other runs are about to start from.
fn drop_teardown(journey: &mut Journey) {
    journey.steps.retain(|step| step.section != Section::Teardown);
    for step in &mut journey.steps {
        if let Intent::Do { journey: Some(included), .. } = step.intent.core_mut() {
            drop_teardown(included);
        }
    }
}
