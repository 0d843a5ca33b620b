//! A Playwright locator, as the chain of searches that make it.

mod phrase;
mod roles;
mod selectors;

use surefoot_protocol::Position;

pub use self::phrase::{Use, ordinal};
use crate::Result;
use crate::value::{Tab, Value, argument};
use crate::words::{Wanted, spaced};

const MAX_LINKS: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub tab: Tab,
    /// Outermost first. The page itself has none.
    links: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq)]
struct Link {
    by: By,
    containing: Option<Wanted>,
    position: Option<Position>,
    /// The next link searches the document in this frame.
    is_frame: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum By {
    Role(String, Option<String>),
    Text(String),
    Label(String),
    Placeholder(String),
    Title(String),
    Css(String),
    /// The rest come only from an exported test.
    Field(String),
    NextTo(String),
    Column(String),
    /// The selector of a scope.
    Scope(String),
}

impl Place {
    pub fn page(tab: Tab) -> Self {
        Self { tab, links: Vec::new() }
    }

    /// The locator that a method gives, or none if the method gives no locator.
    pub fn method(&self, method: &str, arguments: &[Value]) -> Option<Result<Self>> {
        let (first, second) = (argument(arguments, 0), argument(arguments, 1));
        let named = |by: fn(String) -> By| second.only_keys(&["exact"]).and_then(|()| self.inner(by(name(first)?)));
        let selected = || first.text().and_then(|selector| self.selected(&selector));
        Some(match method {
            "getByRole" => self.by_role(first, second),
            "getByText" => named(By::Text),
            "getByLabel" => named(By::Label),
            "getByPlaceholder" => named(By::Placeholder),
            "getByTitle" => named(By::Title),
            "getByAltText" => named(|name| By::Role("img".into(), Some(name))),
            "getByTestId" => first.text().and_then(|id| self.inner(By::Css(selectors::attribute("data-testid", &id)))),
            "locator" => selected().and_then(|place| place.filtered(second)),
            // Any frame, which is where a journey looks anyway.
            "frameLocator" if arguments.is_empty() => Ok(self.clone()),
            "frameLocator" => selected().and_then(|place| place.into_frame()),
            "contentFrame" => self.clone().into_frame(),
            "filter" => self.clone().filtered(first),
            "first" => self.clone().at(0.0),
            "last" => self.clone().at(-1.0),
            "nth" => first.number().and_then(|index| self.clone().at(index)),
            "describe" => Ok(self.clone()),
            _ => return None,
        })
    }

    pub fn selected(&self, selector: &str) -> Result<Self> {
        selectors::select(self, selector)
    }

    pub fn inner(&self, by: By) -> Result<Self> {
        let mut place = self.clone();
        match (place.links.last_mut(), by) {
            (Some(Link { by: By::Css(outer), containing: None, position: None, is_frame: false }), By::Css(inner)) => {
                *outer = crate::words::bounded(selectors::descendant(outer, &inner))?;
            }
            (_, by) => place.links.push(Link { by, containing: None, position: None, is_frame: false }),
        }
        if place.links.len() > MAX_LINKS { Err("the locator has too many parts".into()) } else { Ok(place) }
    }

    fn by_role(&self, role: &Value, options: &Value) -> Result<Self> {
        options.only_keys(&["name", "exact", "level"])?;
        let name = options.get("name").map(name).transpose()?;
        let Some(level) = options.get("level") else { return self.inner(By::Role(role.text()?, name)) };
        // A scope holds its own element, so the heading is found within itself.
        let heading = self.inner(By::Css(format!("h{}", level.number()?)))?;
        if name.is_some() { heading.inner(By::Role(role.text()?, name)) } else { Ok(heading) }
    }

    fn last_link(&mut self) -> Result<&mut Link> {
        self.links.last_mut().ok_or_else(|| "a locator is needed here".into())
    }

    fn filtered(self, options: &Value) -> Result<Self> {
        options.only_keys(&["hasText", "visible"])?;
        if options.get("visible").map(Value::bool).transpose()? == Some(false) {
            return Err("a step finds only what is visible".into());
        }
        match options.get("hasText") {
            Some(text) => self.containing(text.wanted()?),
            None => Ok(self),
        }
    }

    pub fn containing(mut self, wanted: Wanted) -> Result<Self> {
        let link = self.last_link()?;
        if link.containing.is_some() || link.position.is_some() {
            return Err("a target has one filter, before its position".into());
        }
        link.containing = Some(Wanted { text: readable(&wanted.text)?, ..wanted });
        Ok(self)
    }

    /// From 0, and -1 for the last.
    pub fn at(mut self, index: f64) -> Result<Self> {
        let link = self.last_link()?;
        if link.position.is_some() || index.fract() != 0.0 || !(-1.0..1e6).contains(&index) {
            return Err("a target has one position, counted from the start, or is the last".into());
        }
        link.position = Some(if index < 0.0 { Position::Last } else { Position::Nth(index as u32) });
        Ok(self)
    }

    pub fn into_frame(mut self) -> Result<Self> {
        self.last_link()?.is_frame = true;
        Ok(self)
    }

    pub fn is_selector(&self, selector: &str) -> bool {
        matches!(self.links.last(), Some(Link { by: By::Css(own), containing: None, .. }) if own == selector)
    }

    /// Whether it surely takes text.
    pub fn is_text_field(&self) -> bool {
        self.links.last().is_some_and(|link| match &link.by {
            By::Role(role, _) => ["textbox", "searchbox", "spinbutton"].contains(&role.as_str()),
            other => matches!(other, By::Placeholder(_)),
        })
    }

    /// What else `getByLabel` finds, besides a field.
    pub fn by_aria_label(&self) -> Option<Self> {
        let mut place = self.clone();
        let link = place.links.last_mut()?;
        let By::Label(label) = &link.by else { return None };
        link.by = By::Css(selectors::attribute_holding("aria-label", label));
        Some(place)
    }
}

fn name(value: &Value) -> Result<String> {
    readable(&value.wanted()?.text)
}

fn readable(text: &str) -> Result<String> {
    let is_readable = |c: char| !c.is_whitespace() && !matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    if text.contains(is_readable) { Ok(spaced(text)) } else { Err("the name has no words, only an icon".into()) }
}
