//! What two versions of a journey have in common, and which steps can be taken again on recorded answers.

use surefoot_journey::variables::secret_variables;
use surefoot_journey::{Action, Expectation, Intent, Journey, Section, Step};

use crate::executor::sightings::upcoming;

/// How many of their first steps run alike.
pub fn shared_steps(one: &Journey, other: &Journey) -> usize {
    let has_same_rules = |section| {
        one.section(section).count() == other.section(section).count()
            && one.section(section).zip(other.section(section)).all(|(one, other)| is_same_step(one, other))
    };
    if (&one.path, &one.settings, secret_variables(one)) != (&other.path, &other.settings, secret_variables(other))
        || ![Section::Always, Section::Recovery].into_iter().all(has_same_rules)
    {
        return 0;
    }
    let (ones, others) = (one.sequence(), other.sequence());
    let is_alike = |(one, other): &(&&Step, &&Step)| one.number == other.number && is_same_step(one, other);
    let alike = ones.iter().zip(&others).take_while(is_alike).count();
    // An action watches for what the expectations after it will ask about.
    (0..=alike).rev().find(|&end| upcoming(&ones[end..], &[]) == upcoming(&others[end..], &[])).unwrap_or(0)
}

pub(super) fn is_same_step(one: &Step, other: &Step) -> bool {
    (&one.text, &one.intent) == (&other.text, &other.intent)
}

pub(super) fn has_teardown(journey: &Journey) -> bool {
    journey.steps.iter().any(|it| it.section == Section::Teardown || it.intent.included().is_some_and(has_teardown))
}

/// Whether all that its steps do goes through the page and its network. A spare never runs teardown.
pub(super) fn is_repeatable(journey: &Journey) -> bool {
    use Action::*;
    journey.steps.iter().filter(|step| step.section != Section::Teardown).all(|step| match step.intent.core() {
        _ if step.intent.names_a_person() => false,
        Intent::Do { journey: Some(included), start: None, .. } => is_repeatable(included),
        Intent::Act(Upload { .. } | AnswerDialog { .. } | Network(_)) | Intent::Remember { .. } => true,
        Intent::Api(_) => true,
        other => is_on_the_tape(other),
    })
}

/// Whether the step leaves nothing behind but commands to the page, and time.
pub(super) fn is_on_the_tape(intent: &Intent) -> bool {
    use Action::*;
    match intent.core() {
        Intent::Expect(Expectation::Visual(visual)) => visual.files().is_empty(),
        Intent::Expect(_) => true,
        Intent::Act(GoTo(_) | Back | Forward | Reload | ScrollTo(_) | Wait(_)) => true,
        Intent::Act(SwitchToNewTab | SwitchToFirstTab | SwitchToTab(_) | CloseTab) => true,
        Intent::Act(Click(_) | DoubleClick(_) | RightClick(_) | Hover(_) | SetChecked { .. } | Drag { .. }) => true,
        Intent::Act(Fill { .. } | Type { .. } | Select { .. } | Press(_) | LeaveField) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_shared_up_to_the_first_that_would_run_differently() {
        let old = "- Reload\n- Click \"A\"\n- Expect to see \"B\"\n- Expect to see \"C\"\n";
        let compiled = |text: String| surefoot_journey::compile("j.md".as_ref(), text, &|_| true).unwrap();
        for (new, shared) in [
            (format!("# Title\n\nProse.\n\n{old}"), 4),
            (format!("{old}- Reload\n## Teardown\n- Reload"), 4),
            (old.replace("\"C\"", "\"D\""), 3),
            (old.replace("to see \"C\"", "never to see \"C\""), 1),
            (format!("{old}## Always\n- Expect not to see \"E\""), 0),
            (format!("{old}- Fill in \"F\" with \"{{{{secret.f}}}}\""), 0),
            (format!("---\nlocale: de-DE\n---\n{old}"), 0),
        ] {
            assert_eq!(shared_steps(&compiled(old.into()), &compiled(new.clone())), shared, "{new}");
        }
    }
}
