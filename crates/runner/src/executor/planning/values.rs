//! The variables that a planner knows of, and texts written with them.

use surefoot_journey::variables::{self, Piece, UNIQUE};
use surefoot_journey::{Goal, Intent, Journey};

use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome};
use crate::live::sentence::templated;

pub(super) struct Values {
    /// Those that the goal names come first. One that is or holds a secret has no value.
    pub known: Vec<(String, Option<String>)>,
    named_by_goal: usize,
}

/// Whether a text may hold a secret. Only one that goes into a field or a check may.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrecy {
    Allowed,
    Refused,
}

impl Run<'_> {
    /// A secret is there only if the goal names it, so that no page can talk a planner into using another.
    pub(super) fn values_for(&self, goal: &Goal, journey: &Journey) -> Values {
        let value = |name: &str| {
            let value = self.fill(&format!("{{{{{name}}}}}")).ok()?;
            Some((self.recorder.redactor.redact(&value) == value).then_some(value))
        };
        let mut known: Vec<(String, Option<String>)> = Vec::new();
        for name in variables::names(&goal.text) {
            let value = if variables::secret_name(&name).is_some() { Some(None) } else { value(&name) };
            known.extend(value.filter(|_| known.iter().all(|(known, _)| *known != name)).map(|value| (name, value)));
        }
        let named_by_goal = known.len();
        let remembered = journey.steps.iter().flat_map(|step| match step.intent.core() {
            Intent::Remember { name, .. } => vec![name.clone()],
            Intent::Goal(goal) => goal.remembers(),
            _ => Vec::new(),
        });
        for name in [UNIQUE.into()].into_iter().chain(journey.settings.fixtures.keys().cloned()).chain(remembered) {
            let value = value(&name).flatten().filter(|_| known.iter().all(|(known, _)| *known != name));
            known.extend(value.map(|value| (name, Some(value))));
        }
        Values { known, named_by_goal }
    }
}

impl Values {
    /// A model's text, with variables in place of their values. [`Halt::Unmet`] names one that it may not use.
    pub fn template(&self, text: &str, secrecy: Secrecy) -> Outcome<String> {
        let public = self.known.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_deref()?)));
        let public: Vec<_> = public.collect();
        // A short value may be in a text by chance, but hardly as all of it when the goal has named it.
        let mut named = self.known[..self.named_by_goal].iter();
        if let Some((name, _)) = named.find(|(_, value)| value.as_deref() == Some(text) && !text.is_empty()) {
            return Ok(format!("{{{{{name}}}}}"));
        }
        let piece = |piece| match piece {
            Piece::Text(text) if variables::names(text).next().is_some() => Ok(format!("\\{text}")),
            Piece::Text(text) => Ok(templated(text, &public)),
            Piece::Variable(name) => match self.known.iter().find(|(known, _)| *known == name) {
                Some((_, None)) if secrecy == Secrecy::Refused => Err(format!("{{{{{name}}}}} may only fill a field")),
                Some(_) => Ok(format!("{{{{{name}}}}}")),
                None => Err(format!("{{{{{name}}}}} is not among the variables")),
            },
        };
        variables::pieces(text).into_iter().map(piece).collect::<Result<_, _>>().map_err(Halt::Unmet)
    }

    /// `template` with the values that a planner may see.
    pub fn shown(&self, template: &str) -> String {
        let value =
            |name: &str| self.known.iter().find(|(known, _)| known == name).and_then(|(_, value)| value.clone());
        let filled = variables::substitute(template, |name| value(name).or_else(|| Some(format!("{{{{{name}}}}}"))));
        filled.unwrap_or_else(|_| template.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_become_variables_and_secrets_stay_in_fields() {
        let known = [("count", Some("2")), ("secret.pin", None), ("unique", Some("k3j9x0aa")), ("size", Some("9"))];
        let known = known.map(|(name, value)| (name.to_owned(), value.map(str::to_owned))).into();
        let values = Values { known, named_by_goal: 2 };
        let written = |text, secrecy| values.template(text, secrecy).unwrap_or_else(|halt| halt.reason());
        assert_eq!(written("2", Secrecy::Refused), "{{count}}");
        assert_eq!(written("9", Secrecy::Refused), "9");
        assert_eq!(written("ada@k3j9x0aa.test \\{{a}}", Secrecy::Refused), "ada@{{unique}}.test \\{{a}}");
        assert_eq!(written("{{ Secret.PIN }}", Secrecy::Allowed), "{{secret.pin}}");
        assert_eq!(written("/x?{{secret.pin}}", Secrecy::Refused), "{{secret.pin}} may only fill a field");
        assert_eq!(written("{{secret.key}}", Secrecy::Allowed), "{{secret.key}} is not among the variables");
    }
}
