//! Targets put back into the words of a journey.

use std::fmt;

use surefoot_protocol::{Locator, Position, Scope, Target};

use crate::sentence::vocabulary::{GROUPS, KINDS, ORDINALS};

/// Displays a target as a step would name it.
pub struct Phrase<'a>(pub &'a Target);

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Target { locator, kind, position, scopes } = self.0;
        let the = the(*position);
        match (locator, kind.map(|kind| word(&KINDS, kind))) {
            (Locator::Name(name), None) if position.is_none() => write!(f, "\"{name}\""),
            (Locator::Name(name), None) => write!(f, "{the}\"{name}\""),
            (Locator::Name(name), Some(kind)) => write!(f, "{the}\"{name}\" {kind}"),
            (Locator::NextTo(text), kind) => write!(f, "{the}{} next to \"{text}\"", kind.unwrap_or("control")),
            (Locator::Css(selector), _) => write!(f, "{the}element `{selector}`"),
        }?;
        f.write_str(&scopes_phrase(scopes))
    }
}

fn the(position: Option<Position>) -> String {
    match position {
        Some(Position::Last) => "the last ".into(),
        Some(Position::Nth(index)) => match ORDINALS.get(index as usize) {
            Some(word) => format!("the {word} "),
            None => format!("the {}th ", index + 1),
        },
        None => "the ".into(),
    }
}

/// Each scope with a space before it.
pub fn scopes_phrase(scopes: &[Scope]) -> String {
    let phrase = |scope: &Scope| match scope {
        Scope::Dialog => " in the dialog".into(),
        Scope::RowContaining(text) => format!(" in the row containing \"{text}\""),
        Scope::Column(header) => format!(" in the \"{header}\" column"),
        Scope::Named { name, kind } => format!(" in the \"{name}\" {}", word(&GROUPS, *kind)),
        Scope::Element { selector, containing, position } => {
            let containing = containing.as_ref().map(|text| format!(" containing \"{text}\"")).unwrap_or_default();
            format!(" in {}element `{selector}`{containing}", the(*position))
        }
    };
    scopes.iter().map(phrase).collect()
}

fn word<T: PartialEq>(table: &[(T, &[&'static str])], wanted: T) -> &'static str {
    table.iter().find(|(value, _)| *value == wanted).map_or("", |(_, spellings)| spellings[0])
}
