//! What an expression stands for, as far as can be told without running it.

use std::rc::Rc;
use std::sync::Arc;

use crate::Result;
use crate::place::Place;
use crate::syntax::Function;
use crate::words::{self, Wanted};

/// Tabs are numbered from 0 as they open.
pub type Tab = usize;

#[derive(Debug, Clone)]
pub enum Value {
    Nothing,
    Bool(bool),
    Number(f64),
    /// May hold [variables](words::variable).
    Text(String),
    Regex(String),
    List(Rc<[Value]>),
    Object(Rc<[(String, Value)]>),
    Function(Closure),
    /// What the file does not define, by its dotted name, such as `test.step`. A module's is empty.
    Global(String),
    /// A function that `export` wrote.
    Helper(String),
    /// A page, or with a dotted name a part of it, such as `keyboard`.
    Page(Tab, String),
    Place(Place),
    Reading(Reading),
    /// `expect(subject)`, and whether `.not` follows.
    Subject(Box<Value>, bool),
    Pending(Event),
    Download,
    Chooser,
    /// The object in which an exported test keeps the journey's variables.
    Variables,
    /// What came of a statement that was marked, with its name.
    Unknown(String),
}

#[derive(Debug, Clone)]
pub struct Closure {
    pub function: Arc<Function>,
    pub frame: usize,
}

/// What only a run can tell. It holds for the moment at which it is asked, so no variable can keep it.
#[derive(Debug, Clone)]
pub enum Reading {
    /// Whether it is visible, or with `false` whether it is not.
    Seen(Place, bool),
    /// What follows `Expect` if this is true, and if it is false where a step can say that.
    Claim(Tab, String, Option<String>),
    Text(Place),
    Value(Place),
    Amount(Place),
    Count(Place),
    /// The rows inside it.
    Rows(Place),
    Address(Tab),
    Title(Tab),
    /// Of the latest `Evaluate`, and of the latest `Run`.
    Result,
    Output,
    /// A link or a code, in a step's words.
    Mail(String),
    DownloadName,
    DownloadContent(String),
    /// A part of the answer to the API call with this number.
    Answer(usize, AnswerPart),
}

#[derive(Debug, Clone)]
pub enum AnswerPart {
    Response,
    Status,
    Succeeded,
    /// The path in its JSON, which is empty for all of it.
    Body(String),
}

#[derive(Debug, Clone)]
pub enum Event {
    Popup,
    Download,
    Chooser,
    /// With the step that expects it.
    Response(String),
}

impl Value {
    pub fn text(&self) -> Result<String> {
        match self {
            Value::Text(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            Value::Bool(bool) => Ok(bool.to_string()),
            other => Err(other.instead_of("a text")),
        }
    }

    pub fn number(&self) -> Result<f64> {
        if let Value::Number(number) = self { Ok(*number) } else { Err(self.instead_of("a number")) }
    }

    /// A number as a step writes it, which may be a variable.
    pub fn numeral(&self) -> Result<String> {
        words::template(&self.text()?)
    }

    pub fn bool(&self) -> Result<bool> {
        if let Value::Bool(bool) = self { Ok(*bool) } else { Err(self.instead_of("true or false")) }
    }

    pub fn place(&self) -> Result<Place> {
        match self {
            Value::Place(place) => Ok(place.clone()),
            Value::Page(tab, part) if part.is_empty() => Ok(Place::page(*tab)),
            other => Err(other.instead_of("a locator")),
        }
    }

    pub fn closure(&self) -> Result<Closure> {
        if let Value::Function(closure) = self { Ok(closure.clone()) } else { Err(self.instead_of("a function")) }
    }

    /// A string, which may be a part of the text, or a regular expression.
    pub fn wanted(&self) -> Result<Wanted> {
        match self {
            Value::Regex(source) => Wanted::from_regex(source),
            other => Ok(Wanted { text: other.text()?, is_whole: false }),
        }
    }

    /// The items of a list, or else itself.
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// The entries of an object that may be left out.
    pub fn entries(&self) -> Result<&[(String, Value)]> {
        match self {
            Value::Object(entries) => Ok(entries),
            Value::Nothing => Ok(&[]),
            other => Err(other.instead_of("an object")),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        let entry = self.entries().ok()?.iter().rfind(|(name, _)| name == key);
        entry.map(|(_, value)| value).filter(|value| !matches!(value, Value::Nothing))
    }

    pub fn only_keys(&self, known: &[&str]) -> Result<()> {
        let unknown = self.entries()?.iter().find(|(key, _)| !known.contains(&key.as_str()));
        unknown.map_or(Ok(()), |(key, _)| Err(format!("no step has the option {key}")))
    }

    pub fn instead_of(&self, wanted: &str) -> String {
        match self {
            Value::Global(name) if !name.is_empty() => format!("{name} is not defined in this file"),
            Value::Unknown(name) => format!("{name} could not be followed"),
            Value::Reading(_) => "a step cannot compute with what the page shows".into(),
            _ => format!("{wanted} is needed here"),
        }
    }
}

/// One that is left out is `Nothing`.
pub fn argument(arguments: &[Value], index: usize) -> &Value {
    arguments.get(index).unwrap_or(&Value::Nothing)
}
