//! A step in prose, which a planner turns into plain steps.

mod prose;

use serde::Serialize;

use crate::{Intent, Journey, Step};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Goal {
    pub text: String,
    /// The number of the step that holds it.
    pub step: u32,
    /// What the lock file has for it, numbered from 1. Empty if it has never been solved.
    pub locked: Vec<Step>,
}

impl Goal {
    pub(crate) fn new(text: &str, step: u32) -> Self {
        Self { text: text.trim().into(), step, locked: Vec::new() }
    }

    /// Whether all of it is an expectation, so that nothing may be done to make it true.
    pub fn only_looks(&self) -> bool {
        prose::sentences(&self.text).into_iter().all(|sentence| prose::claim(sentence) == Some(sentence))
    }

    /// Whether any of it is an expectation.
    pub fn expects(&self) -> bool {
        prose::sentences(&self.text).into_iter().any(|sentence| prose::claim(sentence).is_some())
    }

    /// The quoted texts, variables and numbers in its expectations. A check that leaves one out checks something else.
    pub fn particulars(&self) -> Vec<String> {
        prose::sentences(&self.text).into_iter().filter_map(prose::claim).flat_map(prose::particulars).collect()
    }

    /// Whether it has all of `text` in quotes.
    pub fn quotes(&self, text: &str) -> bool {
        prose::quoted(&self.text).iter().any(|quoted| quoted.eq_ignore_ascii_case(text))
    }

    /// Whether it has `file` in quotes, or as a word that looks like a file's name.
    pub fn names(&self, file: &str) -> bool {
        let mut words = self.text.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ';']));
        let is_named = prose::quoted(&self.text).iter().any(|text| text == file) || words.any(|word| word == file);
        is_named && std::path::Path::new(file).extension().is_some()
    }

    /// The variables that it sets with `remember ... as NAME`.
    pub fn remembers(&self) -> Vec<String> {
        prose::sentences(&self.text).into_iter().flat_map(prose::remembered).collect()
    }
}

impl Journey {
    /// Those of its own steps, in file order.
    pub fn goals(&self) -> impl Iterator<Item = (&Step, &Goal)> {
        self.steps.iter().filter_map(|step| match step.intent.core() {
            Intent::Goal(goal) => Some((step, goal)),
            _ => None,
        })
    }

    /// Whether a goal that is sure to run, here or in an included journey, has no locked steps.
    pub fn needs_planner(&self) -> bool {
        self.goals().any(|(step, goal)| goal.locked.is_empty() && !step.intent.is_conditional())
            || self.steps.iter().filter_map(|step| step.intent.included()).any(Journey::needs_planner)
    }
}

impl Intent {
    /// Whether a run can pass without it.
    pub fn is_conditional(&self) -> bool {
        match self {
            Intent::As { then, .. } => then.is_conditional(),
            other => matches!(other, Intent::If { .. } | Intent::Ideally(_)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expectations_are_told_from_actions() {
        for (text, only_looks, particulars) in [
            ("Check the box for newsletters", false, None),
            ("Reply with \"You should verify. Expect delays\"", false, None),
            ("A visitor should be able to sign in", false, None),
            ("Verify your email address", true, Some(vec![])),
            ("Expect \"Acme\" to owe 1,200.50", true, Some(vec!["Acme", "1,200.50"])),
            ("The cart shouldn't list {{Item}}. It must be empty.", true, Some(vec!["{{item}}"])),
            ("Add 2 of “Tongs”, and the total should be '$69'", false, Some(vec!["$69"])),
            ("Rename it to \"B\". Then check that Ada's row says `Done`.", false, Some(vec!["Done"])),
        ] {
            let goal = Goal::new(text, 1);
            assert_eq!((goal.only_looks(), goal.expects()), (only_looks, particulars.is_some()), "{text}");
            assert_eq!(goal.particulars(), particulars.unwrap_or_default(), "{text}");
        }
    }

    #[test]
    fn a_goal_may_remember() {
        assert_eq!(Goal::new("Order it, and remember the order number as Order.", 1).remembers(), ["order"]);
        assert!(Goal::new("Sign in as ada and tick \"Remember me as admin\"", 1).remembers().is_empty());
    }
}
