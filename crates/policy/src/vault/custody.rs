//! Who chose a step, and where its text is about to go.

use serde::Serialize;
use surefoot_protocol::Sensitive;

use super::{Secret, canonical};

/// Who chose a step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    /// It is written in a journey.
    #[default]
    Journey,
    /// A planner or an MCP client, which a page may have steered, now or when it wrote a lock file.
    Model,
}

/// Where a text is about to go.
#[derive(Debug, Clone, Copy)]
pub struct Sink<'a> {
    pub origin: &'a str,
    /// The field's name and kind. None for an address, a key, a dialog, an option or an API call.
    pub field: Option<(&'a str, Option<Sensitive>)>,
}

impl Secret {
    /// Whether a model may put it there. Any other field could show it to whoever planted the instruction.
    pub fn suits(&self, name: &str, sink: Sink) -> bool {
        let words = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        sink.field.is_some_and(|(label, sensitive)| {
            let (name, label) = (canonical(name), words(label));
            // `secret.admin_email` suits "Email" and "Email address".
            let mut endings = name.match_indices('_').map(|(at, _)| &name[at..]).chain([name.as_str()]).map(words);
            sensitive.is_some()
                || self.binding.fields.iter().any(|field| words(field) == label)
                || endings.any(|ending| ending.len() > 3 && label.starts_with(&ending))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vault::{Binding, Source};

    #[test]
    fn a_model_puts_a_secret_only_into_a_field_that_is_meant_for_it() {
        let secret = Secret::new("x", Binding { fields: vec!["Log-in".into()], ..Binding::default() }, Source::Store);
        let suits = |field| secret.suits("admin.email", Sink { origin: "", field });
        assert!(suits(Some(("Anything", Some(Sensitive::Password)))));
        assert!(suits(Some(("E-mail address", None))) && suits(Some(("login *", None))));
        assert!(!suits(Some(("Comment", None))) && !suits(Some(("", None))) && !suits(None));
    }
}
