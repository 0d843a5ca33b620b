//! A locator in the words of a journey.

use surefoot_protocol::Position;

use super::selectors::{attribute_holding, frame_name};
use super::{By, Link, Place, roles};
use crate::Result;
use crate::words::{quoted, ticked};

/// What the step does with its target, which decides how a bare name is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    See,
    Toggle,
    Other,
}

impl Place {
    pub fn target(&self, purpose: Use) -> Result<String> {
        match self.links.as_slice() {
            [] => Err("a locator is needed here".into()),
            // How the recorder finds a control whose label is not tied to it.
            [outer @ .., label, Link { by: By::Role(role, None), containing: None, position: None, .. }]
                if let (Some(text), Some(kind)) = (label.whole_text(), roles::kind(role)) =>
            {
                Ok(format!("the {kind} next to {}{}", quoted(text)?, scopes(outer)?))
            }
            [outer @ .., link] => match link.target(purpose)? {
                dialog if outer.is_empty() && dialog == format!("the element `{}`", roles::DIALOG) => {
                    Ok("the dialog".into())
                }
                target => Ok(target + &scopes(outer)?),
            },
        }
    }

    /// As the scopes of another target, each with a space before it.
    pub fn as_scopes(&self) -> Result<String> {
        if self.links.len() == 1 && self.is_selector("body") { Ok(String::new()) } else { scopes(&self.links) }
    }
}

fn scopes(links: &[Link]) -> Result<String> {
    links.iter().rev().map(Link::scope).collect()
}

/// From 0, and -1 for the last.
pub fn ordinal(index: i64) -> String {
    match index.saturating_add(1) {
        ..=0 => "last".into(),
        number @ 1..=5 => ["first", "second", "third", "fourth", "fifth"][number as usize - 1].into(),
        number if number % 100 / 10 == 1 => format!("{number}th"),
        number => format!("{number}{}", ["th", "st", "nd", "rd"].get(number as usize % 10).unwrap_or(&"th")),
    }
}

impl Link {
    fn the(&self) -> String {
        match self.position {
            None => "the".into(),
            Some(Position::Last) => format!("the {}", ordinal(-1)),
            Some(Position::Nth(index)) => format!("the {}", ordinal(index.into())),
        }
    }

    /// Such elements nest, so a filter on their text finds all that are around that text.
    fn is_wrapper(&self) -> bool {
        matches!(&self.by, By::Css(selector) if matches!(selector.rsplit(' ').next(), Some("div" | "span" | "*")))
    }

    fn whole_text(&self) -> Option<&str> {
        self.containing
            .as_ref()
            .filter(|wanted| wanted.is_whole && self.is_wrapper())
            .map(|wanted| wanted.text.as_str())
    }

    fn filter(&self) -> Option<&String> {
        self.containing.as_ref().map(|wanted| &wanted.text)
    }

    fn target(&self, purpose: Use) -> Result<String> {
        let the = self.the();
        let named = |name: &str, kind: &str| Ok(format!("{the} {} {kind}", quoted(name)?));
        let bare =
            |name: &str| Ok(if self.position.is_some() { format!("{the} {}", quoted(name)?) } else { quoted(name)? });
        let element = |selector: &str| Ok(format!("{the} element {}", ticked(selector)?));
        let within_itself = || Link { position: None, ..self.clone() }.scope();
        match (&self.by, self.filter()) {
            (By::Role(role, Some(name)), None) | (By::Role(role, None), Some(name)) => match roles::kind(role) {
                Some(kind) => named(name, kind),
                None => element(&roles::selector(role)?).and_then(|target: String| Ok(target + &within_itself()?)),
            },
            (By::Role(role, None), None) => element(&roles::selector(role)?),
            // The position counts wrappers around the same text.
            (By::Css(selector), Some(text)) if self.is_wrapper() => match selector.rsplit_once(' ') {
                Some((outer, _)) => {
                    Ok(format!("{} in the element {}", quoted(text)?, ticked(outer.trim_end_matches([' ', '>']))?))
                }
                None => quoted(text),
            },
            (By::Css(selector), Some(_)) => element(selector).and_then(|target| Ok(target + &within_itself()?)),
            (By::Css(selector), None) => element(selector),
            (_, Some(_)) => Err("a target has a name or a filter, and not both".into()),
            (By::Title(title), _) if purpose == Use::See => element(&attribute_holding("title", title)),
            (By::Label(name), _) if purpose == Use::See => named(name, "field"),
            (By::Field(name) | By::Placeholder(name), _) if purpose != Use::Toggle => named(name, "field"),
            (By::Text(name) | By::Label(name) | By::Title(name) | By::Field(name) | By::Placeholder(name), _) => {
                bare(name)
            }
            (By::NextTo(label), _) => Ok(format!("{the} field next to {}", quoted(label)?)),
            (By::Column(_) | By::Scope(_), _) => Err("a scope is no target".into()),
        }
    }

    fn scope(&self) -> Result<String> {
        let named = |name: &str, group: &str| Ok(format!(" in the {} {group}", quoted(name)?));
        let row = |text: &str| Ok(format!(" in the row containing {}", quoted(text)?));
        let element = |selector: &str, text: Option<&String>| {
            let containing = text.map(|text| quoted(text)).transpose()?.map(|text| format!(" containing {text}"));
            Ok(format!(" in {} element {}{}", self.the(), ticked(selector)?, containing.unwrap_or_default()))
        };
        match (&self.by, self.filter(), self.position) {
            (By::Title(name), None, None) if self.is_frame => named(name, "frame"),
            (By::Css(selector), None, None) if let Some(name) = frame_name(selector) => named(name, "frame"),
            (By::Css(selector), Some(text), None) if matches!(selector.as_str(), "tr" | "tbody tr" | "li") => row(text),
            (By::Css(_), Some(_), _) if self.is_wrapper() => Err("no scope is any wrapper around a text".into()),
            (By::Css(selector) | By::Scope(selector), text, _) => element(selector, text),
            (By::Role(role, None), None, None) if role.ends_with("dialog") => Ok(" in the dialog".into()),
            (By::Role(role, Some(text)), None, None) | (By::Role(role, None), Some(text), None)
                if role == "row" || role == "listitem" =>
            {
                row(text)
            }
            (By::Role(role, Some(name)), None, position) => match (roles::group(role), position) {
                (Some(group), None) => named(name, group),
                (Some(_), Some(_)) => Err("a named scope has no position".into()),
                (None, _) => element(&roles::selector(role)?, Some(name)),
            },
            (By::Role(role, None), text, _) => element(&roles::selector(role)?, text),
            (By::Label(name), None, None) => named(name, "section"),
            (By::Title(title), text, _) => element(&attribute_holding("title", title), text),
            (By::Column(name), None, None) => named(name, "column"),
            _ => Err("a step cannot look inside this locator".into()),
        }
    }
}
